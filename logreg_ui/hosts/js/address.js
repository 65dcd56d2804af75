// The address bar and the Back button. Nothing else writes to them: Python only says what
// belongs there. An entry of the history also holds its query in full, which may be too long to show.

/** @import {Item} from "./storage.js" */

/** @typedef {{page: string, query: string, full: string}} Destination */
/** @typedef {{at: number, speed: string}} Playback */

/**
 * @typedef {object} Routes Where a host keeps its pages.
 * @property {() => string} base The address of the home page.
 * @property {() => string} page The page that the address names.
 * @property {(page: string) => string} href
 * @property {(search: string) => void} [tellParent] Called in a frame, when its query changes.
 */

/** @param {...string} parts */
const joined = (...parts) => parts.filter(Boolean).join("&");

/** Back keeps the edits to a table's points, so they make no entry of their own. @param {Destination} to */
const entryOf = ({ page, full }) =>
  `${page}?${full.includes("&own=1") ? full.replace(/&edits=[^&]*/, "") : full}`;

export class Address {
  /**
   * @param {Routes} routes @param {Item} frame Where a frame notes its address.
   * @param {() => void} onReturn Called on Back and Forward.
   */
  constructor(routes, frame, onReturn) {
    this.routes = routes;
    this.frame = frame;
    /** The address that the enclosing page gave this frame. */
    this.source = parent === window ? "" : this.resumeFrame();
    /** @type {Destination | undefined} Absent while the entry on show is not known to be ours. */
    this.shown = undefined;
    this.announcing = false;
    /** The next move makes no entry, as when scrolling has reached another figure. */
    this.replacing = false;
    addEventListener("popstate", () => {
      if (this.announcing) return;
      this.shown = undefined;
      onReturn();
    });
  }

  /** Reloading a page loads its frames afresh, without their history. Gives the frame's source. */
  resumeFrame() {
    const [last, { href }] = [this.frame.read(), location];
    if (last && history.state?.full) return last.source;
    if (last && [last.source, last.href].includes(href)) history.replaceState(last.entry, "", last.href);
    return href;
  }

  /** The request that opens what the address names. An entry that we wrote is one being returned to. */
  get opening() {
    const { full, playback } = history.state ?? {};
    const query = full ? joined(full, playback) : location.search.slice(1);
    return { kind: "Open", page: this.routes.page(), query, returning: Boolean(full) };
  }

  /** @param {Destination} to @param {Playback} playback */
  write(to, playback) {
    const moved = this.shown && entryOf(this.shown) !== entryOf(to);
    this.shown = to;
    this.set(moved && !this.replacing ? "pushState" : "replaceState", playback);
    this.replacing = false;
  }

  /** @param {Playback} playback */
  note(playback) {
    this.set("replaceState", playback);
  }

  /** Streamlit runs another page's script on a popstate event. */
  announce() {
    this.announcing = true;
    dispatchEvent(new PopStateEvent("popstate", { state: history.state }));
    this.announcing = false;
  }

  /** @param {"pushState" | "replaceState"} how @param {Playback} playback */
  set(how, { at, speed }) {
    if (!this.shown) return;
    const { page, query, full } = this.shown;
    const playback = joined(at ? `at=${at}` : "", speed === "1" ? "" : `speed=${speed}`);
    const embedding = location.search.split(/[?&]/).filter((part) => /^embed(_options)?=/.test(part));
    const settings = query.split("&").filter((part) => !(at && part.startsWith("at=")));
    const href = `${this.routes.href(page)}?${joined(...settings, playback, ...embedding)}`;
    if (href === location.href && history.state?.full === full) return;
    History.prototype[how].call(history, { full, playback }, "", href);
    if (!this.source) return;
    this.frame.write({ source: this.source, href: location.href, entry: history.state });
    this.routes.tellParent?.(location.search);
  }
}
