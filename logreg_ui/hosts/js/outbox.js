// Requests wait here until the server acknowledges them, however long it is away.

/** @typedef {{kind: string, gesture?: string, live?: boolean} & Record<string, unknown>} Request */

/** In a drag, the server computes one picture while the browser draws the one before. */
const [MAX_IN_FLIGHT, MIN_GAP_MS] = [2, 12];
/** Long enough for the browser to draw a picture. */
const DRAWING_MS = 50;

/** @param {Request} a @param {Request | undefined} b */
const onlyEnds = (a, b) => b?.live && JSON.stringify(a) === JSON.stringify({ ...b, live: false });

export class Outbox {
  /** @param {(quickly?: boolean) => void} post Sends all of `waiting`. */
  constructor(post) {
    this.post = post;
    /** @type {[number, Request][]} */
    this.waiting = [];
    this.count = 0;
    /** The last request that has been posted, and when. */
    this.posted = this.postedAt = 0;
    this.dragging = this.ending = false;
    /** Whether the next post is to stop the server's work on earlier requests. */
    this.urgent = true;
    /** Whether the server is working on what its last delivery left out. */
    this.completing = false;
    this.timer = 0;
  }

  get inFlight() {
    return this.waiting.filter(([number, { kind }]) => number <= this.posted && kind !== "Seek").length;
  }

  /**
   * The middle of a drag waits its turn, and only its latest request is kept. An end that changes no
   * value waits for the picture of that value. Anything else goes at once and stops the server's work, such as
   * the search for fixes that follows the drag before.
   * @param {Request} request @param {Request} [preface]
   */
  add(request, preface) {
    const [number, last] = this.waiting.at(-1) ?? [0];
    if (number > this.posted && request.gesture && last?.gesture === request.gesture) this.waiting.pop();
    for (const each of preface ? [preface, request] : [request]) this.waiting.push([++this.count, each]);
    const busy = this.inFlight > 0 || this.completing;
    const supersedes = busy && !this.dragging;
    this.dragging = Boolean(request.live);
    this.urgent = supersedes || !this.dragging;
    this.ending = Boolean(number <= this.posted && onlyEnds(request, last));
    if (!this.urgent || this.ending) this.postWhenReady();
    else this.flush(!busy && ("value" in request || "gesture" in request));
    return this.count;
  }

  /** @param {number} number */
  acknowledge(number) {
    this.waiting = this.waiting.filter(([each]) => each > number);
    this.completing = false;
    this.postWhenReady();
  }

  /** Ask for what the last delivery left out, unless a request is about to replace it. */
  complete() {
    if (this.waiting.length) return;
    this.completing = true;
    this.post();
  }

  postWhenReady() {
    clearTimeout(this.timer);
    if (this.posted === this.count || this.inFlight >= (this.ending ? 1 : MAX_IN_FLIGHT)) return;
    const early = this.ending ? DRAWING_MS : this.postedAt + MIN_GAP_MS - performance.now();
    if (early > 0) this.timer = window.setTimeout(() => this.flush(true), early);
    else this.flush(true);
  }

  /** @param {boolean} [quickly] By a way that redraws only the picture, and stops no work. */
  flush(quickly) {
    clearTimeout(this.timer);
    [this.posted, this.postedAt] = [this.count, performance.now()];
    this.post(quickly);
    this.urgent = !this.dragging;
  }
}
