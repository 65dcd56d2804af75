// Requests to the server. One is in flight at a time, and what comes meanwhile is merged.
/** @import {Changes} from "./types.js" */

/** @typedef {{set: Changes, live?: boolean, action?: string, cure?: number}} Request */

const PATIENCE_MS = 3000;

export class Channel {
  /** @param {() => Changes} place Where playback stands, which goes with every request. */
  constructor(place) {
    this.place = place;
    /** @type {((request: object) => void) | undefined} Absent in a page with no server. */
    this.post = undefined;
    /** @type {Request | undefined} */
    this.waiting = undefined;
    /** @type {(Request & {seq: string}) | undefined} */
    this.flying = undefined;
    this.timer = 0;
  }

  /** @param {Changes} changes @param {Omit<Request, "set">} [options] `live` marks the middle of a drag. */
  send(changes, options = {}) {
    this.waiting = { set: { ...this.waiting?.set, ...changes }, ...options };
    this.flush();
  }

  /** A value that has been asked for and not yet drawn. @param {string} key */
  unconfirmed(key) {
    return this.waiting?.set[key] ?? this.flying?.set[key];
  }

  /** @param {string | undefined} seq */
  acknowledge(seq) {
    if (seq !== this.flying?.seq) return;
    clearTimeout(this.timer);
    this.flying = undefined;
    this.flush();
  }

  drop() {
    clearTimeout(this.timer);
    this.flying = this.waiting = undefined;
  }

  flush() {
    if (this.flying || !this.waiting) return;
    const set = { ...this.waiting.set, ...this.place() };
    this.flying = { ...this.waiting, set, seq: Math.random().toString(36).slice(2) };
    this.waiting = undefined;
    this.transmit();
  }

  /** Requests say what the settings should be, so a repeat does no harm. @param {number} [wait] */
  transmit(wait = PATIENCE_MS) {
    if (!this.flying) return;
    this.post?.(this.flying);
    this.timer = window.setTimeout(() => this.transmit(3 * wait), wait);
  }
}
