// From values to pixels, and where the ticks go.
import { tickLabel } from "./format.js";
import { clamp } from "./tensors.js";
/** @import {Axis} from "../scene.js" */
/** @import {Scale} from "../types.js" */

/** @type {Record<string, ((value: number) => number)[]>} */
const WARPS = {
  linear: [(v) => v, (v) => v],
  log: [(v) => Math.log(Math.max(v, 1e-300)), Math.exp],
  steps: [Math.log1p, Math.expm1],
};

/** @param {Axis} axis @param {number[]} range @param {number} from @param {number} to @returns {Scale} */
export function makeScale(axis, [low, high], from, to) {
  const [warp, unwarp] = WARPS[axis.scale];
  const origin = warp(low);
  const gain = (to - from) / (warp(high) - origin);
  return {
    axis,
    low,
    high,
    pixel: (value) => clamp(from + (warp(value) - origin) * gain, -1e6, 1e6),
    value: (pixel) => unwarp(origin + (pixel - from) / gain),
  };
}

/** Widen one range so that a unit is as long across as up. @param {number[][]} ranges @param {number[]} sizes */
export function equalRanges(ranges, sizes) {
  const unit = Math.max(...ranges.map(([low, high], i) => (high - low) / sizes[i]));
  return ranges.map(([low, high], i) => [-1, 1].map((side) => (low + high + side * unit * sizes[i]) / 2));
}

/** @param {number} low @param {number} high @param {number} most @param {number} [finest] */
function evenTicks(low, high, most, finest = 0) {
  const least = Math.max((high - low) / most, finest);
  const unit = 10 ** Math.floor(Math.log10(least));
  const gap = unit * ([1, 2, 5].find((size) => size * unit >= least) ?? 10);
  const first = Math.ceil(low / gap - 1e-9);
  return Array.from({ length: Math.floor(high / gap + 1e-9) - first + 1 }, (_, i) => (first + i) * gap);
}

/** @param {number} low @param {number} high @param {number} most */
function logTicks(low, high, most) {
  const decades = Math.log10(high / low);
  if (decades < 0.8) return evenTicks(low, high, most);
  const powers = evenTicks(Math.log10(low) - 0.99, Math.log10(high), most + 0.5, 1);
  const sizes = 3 * decades <= most ? [1, 2, 5] : 2 * decades <= most + 1 ? [1, 3] : [1];
  return powers.flatMap((p) => sizes.map((size) => size * 10 ** p)).filter((v) => v >= low && v <= high);
}

/** @param {Axis} axis @param {number[]} range @param {number} most @returns {[number, string][]} */
export function ticksOf(axis, [low, high], most) {
  if (axis.ticks) return axis.ticks;
  const values = {
    linear: () => evenTicks(low, high, Math.max(most, 2.6), axis.whole ? 1 : 0),
    log: () => logTicks(low, high, Math.max(most, 2.6)),
    steps: () => [0, ...logTicks(1, Math.max(high, 10), most).filter((v) => v <= high)],
  }[axis.scale]();
  if (values.length < 2 && most < 8) return ticksOf(axis, [low, high], Math.max(most, 2.6) * 1.5);
  return values.map((v) => [v, axis.percent ? `${tickLabel(100 * v)}%` : tickLabel(v, axis.scale === "log")]);
}
