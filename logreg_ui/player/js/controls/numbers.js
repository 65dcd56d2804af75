// The values of a slider: its stops, and what may be typed.
/** @import {Slider} from "../scene.js" */

/** @param {number} value */
export const spelt = (value) => String(Number(value.toPrecision(6))).replace("-", "−");

/** @param {number[]} stops @param {number} value */
export const nearestStop = (stops, value) =>
  stops.reduce((best, stop, i) => (Math.abs(stop - value) < Math.abs(stops[best] - value) ? i : best), 0);

/** The next stop one way from any value, on a stop or not. @param {number[]} stops @param {number} value @param {number} way */
export const nextStop = (stops, value, way) =>
  way > 0 ? stops.find((stop) => stop > value) : stops.findLast((stop) => stop < value);

/** The number in what was typed, or why there is none. @param {string} text @param {Pick<Slider, "low" | "high" | "whole">} limits */
export function typedNumber(text, { low, high, whole }) {
  const plain = text.trim().replace("−", "-");
  const value = Number((whole ? plain.replace(/,(\d{3})\b/g, "$1") : plain).replace(",", ".") || NaN);
  const fits = value >= low && value <= high && (!whole || Number.isInteger(value));
  return fits ? value : `Type a ${whole ? "whole " : ""}number from ${spelt(low)} to ${spelt(high)}.`;
}
