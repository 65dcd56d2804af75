// Named texts that last as long as the tab. They are listed in sessionStorage, which holds only 5 MB,
// so large ones move on to the database.
import { DAY, deleteText, newReference, readText, writeText } from "./database.js";
/** @import {Reference} from "./database.js" */
/** @import {Item} from "./storage.js" */

const SMALL = 12_000;
/** How much of the large texts sessionStorage holds while they are on their way to the database. */
const IN_TRANSIT = 1_000_000;

export class Entries {
  /** @param {Item} item @param {() => void} onFailure */
  constructor(item, onFailure) {
    this.item = item;
    this.onFailure = onFailure;
    /** @type {Record<string, string>} The key of each part, by its name. */
    this.keys = {};
    /** @type {Map<string, string>} By key, as the next one is. */
    this.texts = new Map();
    /** @type {Map<string, {reference: Reference, sent: number, stored: boolean}>} */
    this.large = new Map();
    /** Whether a reload would find earlier parts than these. */
    this.behind = false;
  }

  async load() {
    /** @type {[string, string, string | Reference][]} */
    const rows = this.item.read() ?? [];
    for (const [name, key, text] of rows) {
      const small = typeof text === "string";
      if (!small) this.large.set(key, { reference: text, sent: 0, stored: true });
      this.texts.set(key, small ? text : ((await readText(text).catch(this.onFailure)) ?? ""));
      this.keys[name] = key;
    }
  }

  /** Each part's name, key and text. */
  get all() {
    return Object.entries(this.keys).map(([name, key]) => [name, key, this.texts.get(key) ?? ""]);
  }

  /**
   * @param {Record<string, string>} keys @param {Record<string, string>} news
   * @returns {string[]} The keys of any parts that never came. Without them, nothing is replaced.
   */
  replace(keys, news) {
    for (const [key, text] of Object.entries(news)) this.texts.set(key, text);
    const lacking = Object.values(keys).filter((key) => !this.texts.has(key));
    if (lacking.length) return lacking;
    this.keys = keys;
    this.texts = new Map(this.all.map(([, key, text]) => [key, text]));
    for (const [key, text] of this.texts)
      if (text.length > SMALL) this.store(key, text).catch(this.onFailure);
    this.list();
    return [];
  }

  /** Unlike `replace`, this takes them from a duplicate of the tab too. */
  erase() {
    for (const { reference } of this.large.values()) deleteText(reference).catch(() => {});
    this.large.clear();
    this.replace({}, {});
  }

  /** This is done at once, since a reload does not wait for the database. */
  list() {
    let inTransit = 0;
    const rows = this.all.map(([name, key, text]) => {
      const large = this.large.get(key);
      if (large && !large.stored) inTransit += text.length;
      return [name, key, large?.stored ? large.reference : text];
    });
    this.behind = inTransit > IN_TRANSIT;
    if (!this.behind) this.item.write(rows);
  }

  /** It is written again each day, to show that it is in use. @param {string} key @param {string} text */
  async store(key, text) {
    const large = this.large.get(key) ?? { reference: newReference(), sent: 0, stored: false };
    if (Date.now() - large.sent < DAY) return;
    large.sent = Date.now();
    this.large.set(key, large);
    await writeText(large.reference, text);
    large.stored = true;
    this.list();
  }
}
