// The connection of a browser tab, which stores the state and writes the address bar. Python's end is
// tab.py, and its session may end at any time.

import { SharedLecture } from "../../lectures/js/shared_lecture.js";
import { Address } from "./address.js";
import { Connection, randomName } from "./connection.js";
import { Storage } from "./storage.js";

/** @import {Destination, Playback, Routes} from "./address.js" */
/** @import {Acknowledgement} from "./connection.js" */
/** @import {Request} from "./outbox.js" */
/** @typedef {{keys: Record<string, string>, texts: Record<string, string>, lecture: string | null, progress: Record<string, string[]>}} Stored */
/** @typedef {Acknowledgement & Destination & {stored: Stored, widgets?: Record<string, number>}} Delivery */

/** These mean nothing after a reload. */
const NOT_RESENT = [
  "Open",
  "Seek",
  "Stop",
  "Download",
  "SaveLecture",
  "CopyLink",
  "LinkCopied",
  "ShowDialog",
  "SyncLecture",
];
const LONGEST_LAG = 300;
const LARGE_HANDOVER = 50_000;

/** Such a request may not fit in sessionStorage. @param {Request} request */
const holdsAFile = ({ value }) => Boolean(Object(value).content);

export class TabConnection extends Connection {
  /** @param {Routes} routes @param {boolean} [serverOutlivesPage] */
  constructor(routes, serverOutlivesPage = false) {
    super();
    /** After a reload it has them, for as long as it keeps the session of the page before. */
    this.serverMayHaveFiles = serverOutlivesPage;
    this.loaded = this.heavy = this.hasFailed = false;
    this.storage = new Storage(routes.base(), () => this.failed());
    this.lecture = new SharedLecture(this.storage, this.outbox);
    this.progress = this.storage.ofBrowser("progress", () => {});
    this.address = new Address(routes, this.storage.ofTab("frame"), () => this.onReturn());
    this.onReturn = () => void this.send(this.address.opening);
    /** @type {((post: object) => void) | undefined} Through the player's own component. */
    this.transmitQuickly = undefined;
    /** Since when the words and widgets round the picture have lagged behind it. */
    this.lagging = Infinity;
    this.catchingUp = 0;
    /** @type {{address: Request, visited?: Request[]} | undefined} Where the page loaded, until a session has it. */
    this.arrival = { address: this.address.opening };
    /** Whether the server's session is known to hold this tab's state. */
    this.known = false;
    /** What was drawn from the parts in storage. */
    this.drawn = { acknowledged: 0, widgets: {} };
    /** @type {string[]} */
    this.lacks = [];
    /** @type {Request | undefined} One with a file that is on its way by another route. */
    this.held = undefined;
    /** @type {Request | undefined} The one that is in `storage.upload`. */
    this.storedUpload = undefined;
    /** Whether the stored state is a copy of another tab's, until a session has taken it over. */
    this.duplicate = Boolean(this.storage.inUse.read());
    this.storage.inUse.write(true);
    addEventListener("pageshow", () => this.storage.inUse.write(true));
    addEventListener("pagehide", () => this.duplicate || this.storage.inUse.remove());
    addEventListener("beforeunload", (event) => this.storage.behind && event.preventDefault());
  }

  get unanswered() {
    return this.outbox.waiting.map(([, each]) => each);
  }

  /** Requests that were made at this address before a reload, and never answered. @returns {Request[]} */
  get leftOver() {
    const { at, requests } = this.storage.unsent.read() ?? this.storage.version2.unsent.read() ?? {};
    return at && at === history.state?.full ? requests : [];
  }

  get hasLeftOvers() {
    return Boolean(this.leftOver.length || this.storage.upload.item.read()?.length);
  }

  async start() {
    const { storage, leftOver } = this;
    this.lecture.load();
    await storage.load();
    const [[at, , text] = []] = storage.upload.all;
    if (text && at === history.state?.full) this.outbox.add((this.storedUpload = JSON.parse(text)));
    else if (at !== undefined) storage.upload.erase();
    for (const request of leftOver) this.outbox.add(request);
    this.loaded = true;
    this.outbox.flush();
    addEventListener("storage", () => this.lecture.check());
  }

  /** Start again at another address, as a new page would. @param {Request} address @param {Request[]} visited */
  arriveAt(address, visited) {
    [this.tab, this.arrival] = [randomName(), { address, visited }];
    this.outbox.flush();
  }

  /** Each page has a component of its own to post through. @param {(post: object) => void} transmit */
  connect(transmit) {
    this.transmit = transmit;
    if (!this.known || this.outbox.waiting.length) this.outbox.flush();
  }

  /** A post made now goes with the first run after reconnecting, whatever starts that run. */
  resetSession() {
    this.known = this.serverMayHaveFiles = false;
    this.outbox.flush();
  }

  /** @param {Request} request @param {Request} [preface] Goes just before it, in the same post. */
  send(request, preface) {
    this.lecture.check();
    const number = super.send(request, preface);
    this.noteUnsent();
    return number;
  }

  /** @param {Request | undefined} request */
  hold(request) {
    this.held = request;
    this.noteUnsent();
  }

  failed() {
    if (this.hasFailed) return;
    this.hasFailed = true;
    this.outbox.add({ kind: "StorageFailed" });
  }

  noteUnsent() {
    const lasting = this.unanswered.filter((each) => !NOT_RESENT.includes(each.kind) && !holdsAFile(each));
    const at = history.state?.full;
    this.storage.unsent.write({ at, requests: lasting });
    const upload = this.held ?? this.unanswered.findLast(holdsAFile);
    if (upload === this.storedUpload) return;
    this.storedUpload = upload;
    this.storage.upload.erase();
    if (upload) this.storage.upload.replace({ [at]: "file" }, { file: JSON.stringify(upload) });
  }

  /** The state's parts. A file that the server may still have goes by its key alone. */
  get stored() {
    const { parts, version } = this.storage.stored;
    const byKey = this.serverMayHaveFiles && version === 3;
    const brief = parts.map(([name, key, text]) => [
      name,
      key,
      byKey && name.startsWith("file/") ? null : text,
    ]);
    return { parts: brief, version };
  }

  sendFiles() {
    if (!this.serverMayHaveFiles) return;
    this.serverMayHaveFiles = false;
    this.outbox.flush();
  }

  /** @param {boolean} [quickly] */
  post(quickly) {
    if (!this.loaded) return;
    const { lacks, arrival, duplicate } = this;
    const opened = arrival && {
      ...arrival,
      duplicate,
      lecture: this.lecture.initial,
      progress: this.progress.read() ?? {},
    };
    const handover = this.known ? null : { ...this.stored, ...this.drawn, ...opened };
    const size = handover?.parts.reduce((sum, [, , text]) => sum + (text?.length ?? 0), 0) ?? 0;
    this.heavy = size > LARGE_HANDOVER;
    const quick = quickly && this.known && performance.now() - this.lagging < LONGEST_LAG;
    const transmit = (quick && this.transmitQuickly) || this.transmit;
    const base = this.address.routes.base();
    transmit?.({ ...this.nextPost(), base, lacks, handover });
  }

  /**
   * @param {Delivery} delivery
   * @returns {boolean} Whether it may be shown. A session without this tab's state is good for a first picture.
   */
  receive(delivery) {
    const { tab, whole } = delivery;
    if (tab !== this.tab) {
      if (this.known) this.resetSession();
      return Boolean(this.arrival);
    }
    [this.known, this.arrival, this.duplicate] = [true, undefined, false];
    this.keep(delivery);
    if (whole === undefined) return true;
    this.lagging = whole ? Infinity : Math.min(this.lagging, performance.now());
    // Streamlit sends the last post with every run, so a heavy one is replaced.
    clearTimeout(this.catchingUp);
    if (this.lacks.length || this.heavy) this.post();
    else if (!whole)
      this.catchingUp = window.setTimeout(() => this.catchUp(), this.outbox.dragging ? LONGEST_LAG : 30);
    return true;
  }

  /** The state takes the place of the requests that led to it. @param {Delivery} delivery */
  keep(delivery) {
    const { acknowledged, stored, widgets = {} } = delivery;
    this.lacks = this.storage.keep(stored.keys, stored.texts);
    if (!this.lacks.length) this.drawn = { acknowledged, widgets };
    this.lecture.check();
    this.acknowledge(delivery);
    this.noteUnsent();
    if (stored.lecture) this.lecture.write(stored.lecture, `${this.tab}.${this.posts}`);
    this.addProgress(stored.progress);
  }

  /** Other tabs add theirs too. @param {Stored["progress"]} progress */
  addProgress(progress) {
    const known = this.progress.read() ?? {};
    const news = Object.entries(progress).filter(([name, done]) =>
      done.some((each) => !known[name]?.includes(each)),
    );
    for (const [name, done] of news) known[name] = [...new Set([...(known[name] ?? []), ...done])];
    if (news.length) this.progress.write(known);
  }

  catchUp() {
    if (this.lagging < Infinity) this.outbox.complete();
  }

  /** Unless the user has since asked for more. @param {Delivery} delivery @param {Playback} playback */
  writeAddress({ tab, acknowledged, page, query, full }, playback) {
    if (tab !== this.tab || acknowledged < this.outbox.count || this.outbox.dragging) return false;
    this.address.write({ page, query, full }, playback);
    return true;
  }
}
