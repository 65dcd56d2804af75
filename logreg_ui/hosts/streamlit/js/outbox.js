// Requests wait here until the server acknowledges them, however long it is away.

/** @typedef {{kind: string, gesture?: string, live?: boolean} & Record<string, unknown>} Request */

export class Outbox {
  /** @param {() => void} post Sends all of `waiting`. */
  constructor(post) {
    this.post = post;
    /** @type {[number, Request][]} */
    this.waiting = [];
    this.count = 0;
    /** The last request that has been posted. */
    this.posted = 0;
    this.dragging = false;
  }

  /**
   * The middle of a drag waits for the answer to the last post, and only its latest request is
   * kept. Anything else goes at once, which stops whatever work the server is doing.
   * @param {Request} request @param {Request} [preface]
   */
  add(request, preface) {
    const [number, last] = this.waiting.at(-1) ?? [0];
    if (number > this.posted && request.gesture && last?.gesture === request.gesture) this.waiting.pop();
    const busy = this.waiting.some(([each]) => each <= this.posted);
    for (const each of preface ? [preface, request] : [request]) this.waiting.push([++this.count, each]);
    this.dragging = Boolean(request.live);
    if (!(this.dragging && busy)) this.flush();
    return this.count;
  }

  /** @param {number} number */
  acknowledge(number) {
    this.waiting = this.waiting.filter(([each]) => each > number);
    if (number >= this.posted && this.waiting.length) this.flush();
  }

  flush() {
    this.posted = this.count;
    this.post();
  }
}
