// What outlives the server's session: the state, for as long as the tab; and the lecture, for good.
// The state comes in sealed parts: see kept_state.py. Their keys, and the small ones, are in the tab's
// own storage. That holds only 5 MB, so large ones move on to a database, where they are noise without it.

/** Frames on one page share the tab's storage, so each goes by its place among them. */
const FRAME =
  parent === window ? "" : Array.from({ length: parent.length }, (_, i) => parent[i]).indexOf(window);
const [STATE, UNSENT, LECTURE] = [`logreg-state${FRAME}`, `logreg-unsent${FRAME}`, "logreg-lecture"];
const SMALL = 12_000;
/** How much of the large parts the tab holds while they are on their way to the database. */
const IN_TRANSIT = 1_000_000;
const DAY = 24 * 3600 * 1000;
/** No tab is told of another's closing, so a large part goes once none has used it for this long. */
const UNUSED = 30 * DAY;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let database;

async function largeParts() {
  if (!database) {
    const opening = indexedDB.open("logreg", 1);
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore("parts", { keyPath: "id" }).createIndex("used", "used");
    database = answer(opening);
  }
  return (await database).transaction("parts", "readwrite").objectStore("parts");
}

/** @param {string} sealed */
const idOf = (sealed) => sealed.slice(0, 40);

export class Storage {
  /** @param {() => void} onFailure */
  constructor(onFailure) {
    this.onFailure = onFailure;
    /** @type {Record<string, string>} The key of each part, by its name. */
    this.keys = {};
    /** @type {Map<string, string>} */
    this.sealed = new Map();
    /** @type {Map<string, number>} When each large part was last sent to the database. */
    this.sent = new Map();
    /** @type {Set<string>} Those that are known to be there. */
    this.stored = new Set();
    /** Whether a reload would find an earlier state than the one on screen. */
    this.behind = false;
  }

  /** @template T @param {() => T} use */
  attempt(use) {
    try {
      return use();
    } catch {
      this.onFailure();
    }
  }

  async load() {
    /** @type {[string, string, string, string?][]} */
    const rows = this.attempt(() => JSON.parse(sessionStorage.getItem(STATE) ?? "[]")) ?? [];
    for (const [name, key, small, id] of rows) {
      const found = id && (await largeParts().then((parts) => answer(parts.get(id)), this.onFailure));
      if (found) this.stored.add(id);
      this.keys[name] = key;
      this.sealed.set(key, found?.sealed ?? small);
    }
    this.sweep().catch(() => {});
  }

  async sweep() {
    const parts = await largeParts();
    const stale = parts.index("used").getAllKeys(IDBKeyRange.upperBound(Date.now() - UNUSED));
    for (const id of await answer(stale)) parts.delete(id);
  }

  /** Each part's name, key and sealed text. */
  get parts() {
    return Object.entries(this.keys).map(([name, key]) => [name, key, this.sealed.get(key) ?? ""]);
  }

  /**
   * @param {Record<string, string>} keys @param {Record<string, string>} news
   * @returns {string[]} The keys of any parts that never came. Without them, nothing is replaced.
   */
  keep(keys, news) {
    for (const [key, text] of Object.entries(news)) this.sealed.set(key, text);
    const lacking = Object.values(keys).filter((key) => !this.sealed.has(key));
    if (lacking.length) return lacking;
    this.keys = keys;
    this.sealed = new Map(this.parts.map(([, key, text]) => [key, text]));
    for (const text of this.sealed.values()) if (text.length > SMALL) this.store(text).catch(this.onFailure);
    this.list();
    return [];
  }

  /** This is done at once, since a reload does not wait for the database. */
  list() {
    const rows = this.parts.map(([name, key, text]) =>
      this.stored.has(idOf(text)) ? [name, key, "", idOf(text)] : [name, key, text],
    );
    const inTransit = rows.map(([, , text]) => text.length).filter((size) => size > SMALL);
    this.behind = inTransit.reduce((sum, size) => sum + size, 0) > IN_TRANSIT;
    if (!this.behind) this.attempt(() => sessionStorage.setItem(STATE, JSON.stringify(rows)));
  }

  /** @param {string} sealed */
  async store(sealed) {
    const [id, used] = [idOf(sealed), Date.now()];
    if (used - (this.sent.get(id) ?? 0) < DAY) return;
    this.sent.set(id, used);
    const { transaction } = (await largeParts()).put({ id, used, sealed });
    await new Promise((oncomplete, onabort) => Object.assign(transaction ?? {}, { oncomplete, onabort }));
    this.stored.add(id);
    this.list();
  }

  /** Requests that a reload should not lose, and the address at which they were made. */
  get unsent() {
    return this.attempt(() => JSON.parse(sessionStorage.getItem(UNSENT) ?? "null"));
  }

  /** @param {{at: string, requests: import("./outbox.js").Request[]}} unsent */
  set unsent(unsent) {
    this.attempt(() => sessionStorage.setItem(UNSENT, JSON.stringify(unsent)));
  }

  /** The version that the lecture was changed from, and its own. */
  get lineage() {
    return (this.attempt(() => localStorage.getItem(`${LECTURE}-lineage`)) ?? " ").split(" ");
  }

  set lineage(versions) {
    this.attempt(() => localStorage.setItem(`${LECTURE}-lineage`, versions.join(" ")));
  }

  get lecture() {
    return this.attempt(() => localStorage.getItem(LECTURE)) ?? "";
  }

  set lecture(text) {
    this.attempt(() => localStorage.setItem(LECTURE, text));
  }
}
