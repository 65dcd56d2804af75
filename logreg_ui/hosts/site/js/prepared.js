// The screens that can be shown without Python: those computed at publishing time (see prepared.py),
// and the one that the tab showed before a reload.
/** @import {Request} from "../../js/outbox.js" */
/** @import {Item} from "../../js/storage.js" */
/** @import {Shown, Site} from "./main.js" */

/** @typedef {Record<string, [number, number, boolean]>} Index By query: a screen, its step, and whether it plays. */

const LARGEST_KEPT = 1_000_000;

/** A lesson's later stages are left out, since their text has the numbers of a run. @param {string} query */
function placeOf(query) {
  const values = new URLSearchParams(query);
  return ["lesson", "part", "lecture", "slide"].map((name) => values.get(name)).join();
}

export class Prepared {
  /** @param {Site} site @param {Item} lastShown */
  constructor(site, lastShown) {
    this.site = site;
    this.lastShown = lastShown;
    const [own, page] = lastShown.read() ?? [];
    lastShown.remove();
    /** @type {Shown | undefined} */
    this.last = own === site.own ? page : undefined;
  }

  /** @param {string | number} name */
  async file(name) {
    return (this.site.files[name] ??= await (await fetch(`${this.site.own}${name}.json`)).json());
  }

  /** @param {number} number @returns {Promise<Shown>} */
  async numbered(number) {
    const page = await this.file(number);
    return { ...page, scene: page.scene && (await this.file(page.scene)) };
  }

  /** @param {unknown} page @returns {Promise<Index>} */
  index(page) {
    return this.file(`index-${page}`);
  }

  /** What the address on show opens, if that is known. @param {Request} opening @returns {Promise<Shown | undefined>} */
  async opened({ page, query, returning }) {
    const values = new URLSearchParams(String(query));
    const [at, speed = "1"] = ["at", "speed"].map((name) => values.getAll(name).at(-1));
    if (!/^\d*$/.test(at ?? "") || !(Number(speed) > 0)) return undefined;
    for (const name of ["at", "speed", "embed", "embed_options"]) values.delete(name);
    values.sort();
    const { last } = this;
    const isLast = last && last.page === page && last.full === history.state?.full;
    const [number, usual = 0, play = false] = (await this.index(page))[String(values)] ?? [];
    const found = isLast ? last : number === undefined ? undefined : await this.numbered(number);
    const cue = { id: 0, at: Number(at ?? (returning ? 0 : usual)), speed, play: play && !returning };
    return found && { ...found, cue };
  }

  /** The address's lesson, figure or slide, with its usual settings. @param {unknown} page */
  async usual(page) {
    const index = await this.index(page).catch(() => this.index(this.site.page));
    const wanted = placeOf(location.search);
    const queries = Object.keys(index).filter((query) => placeOf(query) === wanted);
    const [shortest = ""] = queries.sort((a, b) => a.length - b.length);
    return this.numbered(index[shortest][0]);
  }

  /** A notice, such as that a computation was stopped, is untrue after a reload. @param {Shown} shown */
  remember({ page, query, full, place, links, playsFirst, title, scene, undo, turns, html, hasNotice }) {
    if (hasNotice) return;
    const about = { page, query, full, place, links, playsFirst, title, undo, turns };
    const kept = [this.site.own, { ...about, scene, html: { ...html, dialog: "" } }];
    if (parent === window && JSON.stringify(kept).length < LARGEST_KEPT) this.lastShown.write(kept);
  }
}
