// What outlives Python's session: the state, for as long as the tab; and the lecture, which tabs share.
// Browsers share storage among all the paths of an origin, so each name ends in this site's path.
import { deleteUnused, readRecord } from "./database.js";
import { Entries } from "./entries.js";

/** Frames on one page share the tab's storage, so each goes by its place among them. */
const FRAME =
  parent === window ? "" : Array.from({ length: parent.length }, (_, i) => parent[i]).indexOf(window);

/** One entry of the browser's storage, which may be full or forbidden. */
export class Item {
  /** @param {"sessionStorage" | "localStorage"} area @param {string} name @param {() => void} onFailure */
  constructor(area, name, onFailure) {
    this.area = area;
    this.name = name;
    this.onFailure = onFailure;
  }

  /** @template T @param {(area: globalThis.Storage) => T} use */
  attempt(use) {
    try {
      return use(window[this.area]);
    } catch {
      this.onFailure();
    }
  }

  get text() {
    return this.attempt((area) => area.getItem(this.name)) ?? "";
  }

  read() {
    return this.attempt((area) => JSON.parse(area.getItem(this.name) ?? "null"));
  }

  /** Says whether it was written. @param {unknown} value */
  write(value) {
    return this.attempt((area) => (area.setItem(this.name, JSON.stringify(value)), true)) ?? false;
  }

  remove() {
    this.attempt((area) => area.removeItem(this.name));
  }
}

export class Storage {
  /** @param {string} base The address of the home page. @param {() => void} onFailure */
  constructor(base, onFailure) {
    this.path = new URL(".", base).pathname;
    this.onFailure = onFailure;
    this.state = new Entries(this.ofTab("state"), onFailure);
    /** A file that has been chosen, until the state has taken it in. */
    this.upload = new Entries(this.ofTab("upload"), onFailure);
    /** Other requests that a reload should not lose, and the address at which they were made. */
    this.unsent = this.ofTab("unsent");
    this.version2 = new Version2(onFailure);
    /** Duplicating a tab copies its storage while this is set. A reload first clears it. */
    this.inUse = this.ofTab("in-use");
  }

  /** @param {string} name @param {() => void} [onFailure] */
  ofTab(name, onFailure = this.onFailure) {
    return new Item("sessionStorage", `logreg-${name}${FRAME}:${this.path}`, onFailure);
  }

  /** @param {string} name @param {() => void} [onFailure] */
  ofBrowser(name, onFailure = this.onFailure) {
    return new Item("localStorage", `logreg-${name}:${this.path}`, onFailure);
  }

  async load() {
    await Promise.all([this.state.load(), this.upload.load(), this.version2.load()]);
    deleteUnused().catch(() => {});
  }

  /** The state's parts, and the version of their format. */
  get stored() {
    const parts = this.state.all;
    return parts.length ? { parts, version: 3 } : { parts: this.version2.parts, version: 2 };
  }

  /** See `Entries.replace`. @param {Record<string, string>} keys @param {Record<string, string>} news */
  keep(keys, news) {
    const lacking = this.state.replace(keys, news);
    if (!lacking.length && !this.state.behind) this.version2.removeState();
    return lacking;
  }

  get behind() {
    return this.state.behind || this.upload.behind;
  }
}

/** What version 2 stored, under names without a path. It is read until today's names have its content. */
class Version2 {
  /** @param {() => void} onFailure */
  constructor(onFailure) {
    this.state = new Item("sessionStorage", `logreg-state${FRAME}`, onFailure);
    this.unsent = new Item("sessionStorage", `logreg-unsent${FRAME}`, onFailure);
    /** It may be that of any site on this origin, so none removes it. */
    this.lecture = new Item("localStorage", "logreg-lecture", onFailure);
    /** @type {string[][]} */
    this.parts = [];
  }

  async load() {
    for (const [name, key, small, id] of this.state.read() ?? []) {
      const large = id && (await readRecord(id).catch(this.state.onFailure));
      this.parts.push([name, key, large?.sealed ?? small]);
    }
  }

  removeState() {
    if (this.parts.splice(0).length) for (const item of [this.state, this.unsent]) item.remove();
  }
}
