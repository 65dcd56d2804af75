// Playback. Time runs on a log scale, so each of Newton's few steps takes about a second while
// the long tail of gradient descent passes quickly.
import { clamp } from "../draw/tensors.js";
/** @import {Cue} from "../types.js" */

const SECONDS_PER_E_FOLD = 2.2;
const HOP_SECONDS = 0.22;

export class Clock {
  /** @param {() => void} onTick @param {() => void} onRest Also called when the speed changes. */
  constructor(onTick, onRest) {
    this.onTick = onTick;
    this.onRest = onRest;
    /** The step at which it last came to rest, unless it has moved since. */
    this.restedAt = NaN;
    this.steps = 0;
    this.step = 0;
    /** What is drawn: between two steps while moving. */
    this.time = 0;
    this.speed = "1";
    this.playing = false;
    this.request = 0;
    this.calm = matchMedia("(prefers-reduced-motion: reduce)");
  }

  /** From 0 at the start to 1 at the end. */
  get position() {
    return this.steps ? Math.log1p(this.time) / Math.log1p(this.steps) : 0;
  }

  get resting() {
    return !this.playing && this.time === this.step;
  }

  tick() {
    this.onTick();
    const before = this.restedAt;
    this.restedAt = this.resting ? this.step : NaN;
    if (this.resting && before !== this.step) this.onRest();
  }

  /** Keeps the place, and the end stays the end. Nothing is drawn until the next tick. @param {number} steps */
  setLength(steps) {
    const ended = this.resting && this.step > 0 && this.step === this.steps;
    this.steps = steps;
    if (!ended && Math.max(this.time, this.step) <= steps) return;
    this.halt();
    this.time = this.step = steps;
  }

  /** @param {string} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.onRest();
  }

  /** With reduced motion, nothing plays until the user asks. @param {Cue} cue */
  applyCue({ at, speed, play, forced }) {
    this.speed = speed;
    this.restedAt = NaN;
    this.seek(at);
    if (play && (forced || !this.calm.matches)) this.toggle();
  }

  halt() {
    cancelAnimationFrame(this.request);
    this.playing = false;
  }

  /** @param {number} step */
  seek(step) {
    this.halt();
    this.time = this.step = clamp(Math.round(step), 0, this.steps);
    this.tick();
  }

  /** @param {number} position */
  scrub(position) {
    this.seek(Math.expm1(position * Math.log1p(this.steps)));
  }

  /** @param {number} by */
  hop(by) {
    const from = this.time;
    const to = clamp(this.step + by, 0, this.steps);
    if (this.calm.matches) return this.seek(to);
    this.playing = false;
    this.step = to;
    let done = 0;
    this.animate((seconds) => {
      done = Math.min(1, done + seconds / HOP_SECONDS);
      this.time = done < 1 ? from + (to - from) * done * (2 - done) : to;
      return done < 1;
    });
  }

  toggle() {
    if (this.playing || !this.steps) return this.seek(this.step);
    if (this.step >= this.steps) this.time = this.step = 0;
    this.playing = true;
    let exact = this.time;
    this.animate((seconds) => {
      const growth = (seconds * Number(this.speed)) / SECONDS_PER_E_FOLD;
      exact = Math.min(this.steps, Math.expm1(Math.log1p(exact) + growth));
      this.step = Math.round(exact);
      this.time = this.calm.matches ? this.step : exact;
      return (this.playing = exact < this.steps);
    });
  }

  /** @param {(seconds: number) => boolean} advance Says whether to go on. */
  animate(advance) {
    cancelAnimationFrame(this.request);
    let before = performance.now();
    /** @param {number} now */
    const frame = (now) => {
      if (advance(clamp((now - before) / 1000, 0, 0.1))) this.request = requestAnimationFrame(frame);
      before = now;
      this.tick();
    };
    this.request = requestAnimationFrame(frame);
    this.tick();
  }
}
