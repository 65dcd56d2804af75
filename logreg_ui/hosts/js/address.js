// The address bar and the Back button. Nothing else writes to them: Python only says what
// belongs there. An entry of the history also holds its query in full, which may be too long to show.

/** @typedef {{page: string, query: string, full: string}} Destination */
/** @typedef {{at: number, speed: string}} Playback */

/**
 * @typedef {object} Routes Where a host keeps its pages.
 * @property {() => string} base The address of the home page.
 * @property {() => string} page The page that the address names.
 * @property {(page: string) => string} href
 */

/** @param {...string} parts */
const joined = (...parts) => parts.filter(Boolean).join("&");

export class Address {
  /** @param {Routes} routes @param {() => void} onReturn Called on Back and Forward. */
  constructor(routes, onReturn) {
    this.routes = routes;
    /** @type {Destination | undefined} Absent while the entry on show is not known to be ours. */
    this.shown = undefined;
    this.announcing = false;
    addEventListener("popstate", () => {
      if (this.announcing) return;
      this.shown = undefined;
      onReturn();
    });
  }

  /** The request that opens what the address names. An entry that we wrote is one being returned to. */
  get opening() {
    const { full, playback } = history.state ?? {};
    const query = full ? joined(full, playback) : location.search.slice(1);
    return { kind: "Open", page: this.routes.page(), query, returning: Boolean(full) };
  }

  /** @param {Destination} to @param {Playback} playback */
  write(to, playback) {
    const moved = this.shown && (this.shown.page !== to.page || this.shown.full !== to.full);
    this.shown = to;
    this.set(moved ? "pushState" : "replaceState", playback);
  }

  /** @param {Playback} playback */
  note(playback) {
    this.set("replaceState", playback);
  }

  /** Streamlit runs another page's script when it hears that the history has moved. */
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
    if (href !== location.href || history.state?.full !== full)
      History.prototype[how].call(history, { full, playback }, "", href);
  }
}
