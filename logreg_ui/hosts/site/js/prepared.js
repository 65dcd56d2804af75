// The screens that were computed at publishing time: see prepared.py.
/** @import {Cue} from "../../../player/js/types.js" */
/** @import {Request} from "../../js/outbox.js" */
/** @import {Page, Site} from "./main.js" */

/** @typedef {{request: Request, to: number, cue: Cue}} Step */

const LAST_SHOWN = "logreg-last-shown";
const LARGEST_KEPT = 1_000_000;

export class Prepared {
  /** @param {Site} site */
  constructor(site) {
    this.site = site;
    /** @type {Map<string, Page>} Those that have been shown, by address, for Back. */
    this.seen = new Map();
  }

  /** @param {string | number} name */
  async file(name) {
    return this.site.files[name] ?? (await fetch(`${this.site.own}${name}.json`)).json();
  }

  /** @param {number} number @returns {Promise<Page>} */
  async numbered(number) {
    const page = await this.file(number);
    const whole = { ...page, scene: page.scene && (await this.file(page.scene)) };
    this.seen.set(`${page.page}?${page.full}`, whole);
    return whole;
  }

  /** What an address opens, if that is known. @param {Request} opening @param {number} id Its cue's. */
  async opened({ page, query, returning }, id) {
    const values = new URLSearchParams(String(query));
    const [at, speed = "1"] = ["at", "speed"].map((name) => values.getAll(name).at(-1));
    if (!/^\d*$/.test(at ?? "") || !(Number(speed) > 0)) return undefined;
    for (const name of ["at", "speed", "embed", "embed_options"]) values.delete(name);
    values.sort();
    const [number, usual = 0, play = false] =
      (page === this.site.page && this.site.links[String(values)]) || [];
    const seen = this.seen.get(`${page}?${history.state?.full}`);
    const found = seen ?? (number === undefined ? undefined : await this.numbered(number));
    return (
      found && {
        ...found,
        cue: { id, at: Number(at ?? (returning ? 0 : usual)), speed, play: play && !returning },
      }
    );
  }

  /** Where a request leads from the screen on show, if that is known. @param {Page} from @param {Request} request */
  async after(from, request) {
    if (request.kind === "Open") return this.opened(request, from.cue.id + 1);
    const step = [...(from.steps ?? []), ...this.site.menu].find((each) =>
      Object.entries(each.request).every(([name, value]) => (request[name] ?? null) === value),
    );
    return step && { ...(await this.numbered(step.to)), cue: { ...step.cue, id: from.cue.id + step.cue.id } };
  }

  /** The nearest thing to a link, for a browser in which Python cannot open it. */
  usual() {
    const lesson = new URLSearchParams(location.search).get("lesson");
    return this.numbered((this.site.links[`lesson=${lesson}&v=2`] ?? this.site.links[""])[0]);
  }

  /** So that a reload shows at once what was there. A refusal loses nothing but that head start. @param {Page} page */
  remember({ page, full, title, scene, cue, undo, turns, html, query }) {
    const kept = { page, full, title, scene, cue, undo, turns, query, html: { ...html, dialog: "" } };
    const text = JSON.stringify([this.site.own, kept]);
    if (parent === window && text.length < LARGEST_KEPT)
      quietly(() => sessionStorage.setItem(LAST_SHOWN, text));
  }

  recall() {
    quietly(() => {
      const [own, page] = JSON.parse(sessionStorage.getItem(LAST_SHOWN) ?? "[]");
      sessionStorage.removeItem(LAST_SHOWN);
      if (own === this.site.own) this.seen.set(`${page.page}?${page.full}`, page);
    });
  }
}

/** @param {() => void} use */
function quietly(use) {
  try {
    use();
  } catch {
    // Storage is full or forbidden, which the connection reports.
  }
}
