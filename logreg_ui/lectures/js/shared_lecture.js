// The user's lecture, which all the tabs of a browser share. hosts/tab.py says when this tab changed it.

/** @import {Outbox} from "../../hosts/js/outbox.js" */
/** @import {Storage} from "../../hosts/js/storage.js" */
/** @typedef {{text: string, version: string, parent: string}} Stored `parent` is the version that it was changed from. */

export class SharedLecture {
  /** @param {Storage} storage @param {Outbox} outbox */
  constructor(storage, outbox) {
    this.storage = storage;
    this.outbox = outbox;
    this.item = storage.ofBrowser("lecture");
    /** The version that this tab changed, if it could not store the change. */
    this.aheadOf = storage.ofTab("lecture-ahead-of");
    /** As this tab last read or wrote it. */
    this.text = this.version = "";
    /** @type {{version: string, text: string} | undefined} The one that this tab last wrote over. */
    this.replaced = undefined;
  }

  /** @returns {Stored} */
  get stored() {
    return this.item.read() ?? { text: this.storage.version2.lecture.text, version: "", parent: "" };
  }

  load() {
    ({ text: this.text, version: this.version } = this.stored);
  }

  /** For a new session: nothing, if the tab's own state has a later lecture. */
  get initial() {
    const isAhead = this.storage.state.all.length > 0 && this.aheadOf.read() === this.version;
    return isAhead ? "" : this.text;
  }

  /** Tell Python if another tab has changed it. */
  check() {
    const { text, version, parent } = this.stored;
    if (!text || version === this.version) return;
    // A tab that wrote at the same moment as this one has not seen this one's last change.
    const before = this.replaced && this.replaced.version === parent ? this.replaced.text : this.text;
    this.outbox.add({ kind: "SyncLecture", text, before });
    [this.text, this.version, this.replaced] = [text, version, undefined];
  }

  /** Unless another tab's change has yet to be merged with it. @param {string} text @param {string} version */
  write(text, version) {
    if (this.outbox.waiting.some(([, { kind }]) => kind === "SyncLecture")) return;
    const parent = this.version;
    if (!this.item.write({ text, version, parent })) return void this.aheadOf.write(parent);
    this.replaced = { version: parent, text: this.text };
    [this.text, this.version] = [text, version];
  }
}
