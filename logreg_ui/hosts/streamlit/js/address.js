// The address bar and the Back button. Nothing else writes to them: the server only says what
// belongs there. An entry of the history also holds its query in full, which may be too long to show.

/** @typedef {{page: string, query: string, full: string}} Destination */
/** @typedef {{at: number, speed: string}} Playback */

export const base = () => location.origin + location.pathname.replace(/[^/]*$/, "");
const pageNow = () => location.pathname.split("/").at(-1) ?? "";

/** @param {...string} parts */
const joined = (...parts) => parts.filter(Boolean).join("&");

/** The request that opens what the address names. An entry that we wrote is one being returned to. */
export function opening() {
  const { full, playback } = history.state ?? {};
  const query = full ? joined(full, playback) : location.search.slice(1);
  return { kind: "Open", page: pageNow(), query, returning: Boolean(full) };
}

export class Address {
  /** @param {() => void} onReturn Called on Back and Forward. */
  constructor(onReturn) {
    /** @type {Destination | undefined} Absent while the entry on show is not known to be ours. */
    this.shown = undefined;
    this.announcing = false;
    // Streamlit adds an entry when a page's run arrives just after Back has left that page.
    history.pushState = () => {};
    addEventListener("popstate", () => {
      if (this.announcing) return;
      this.shown = undefined;
      onReturn();
    });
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
    const href = `${base()}${page}?${joined(...settings, playback, ...embedding)}`;
    if (href !== location.href || history.state?.full !== full)
      History.prototype[how].call(history, { full, playback }, "", href);
  }
}
