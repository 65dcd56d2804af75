// Numbers as words.
import { rowAt } from "./tensors.js";
/** @import {Live, Words} from "../scene.js" */

/** @param {number} power */
const raised = (power) => [...String(power)].map((c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(c)] ?? "⁻").join("");

/** Three significant digits, keeping zeros so that a changing number holds still. @param {number} value */
export function figure(value) {
  if (Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return value < 0 ? "−∞" : "∞";
  const exponent = Number(value.toExponential(2).split("e")[1]);
  const [mantissa, power] = value.toExponential(1).split("e");
  const plain = exponent > -4 && exponent < 5;
  const text = plain ? value.toFixed(Math.max(0, 2 - exponent)) : `${mantissa}×10${raised(Number(power))}`;
  return text.replace("-", "−");
}

/** A round number on an axis. @param {number} value @param {boolean} [power] Prefer 10ⁿ. */
export function tickLabel(value, power = false) {
  const [mantissa, exponent] = value.toExponential(9).split("e").map(Number);
  const plain = power ? Math.abs(exponent) < 4 : exponent > -5 && exponent < 6;
  if (plain) return String(Number(value.toPrecision(10))).replace("-", "−");
  return `${mantissa === 1 ? "" : `${mantissa}×`}10${raised(exponent)}`.replace("-", "−");
}

/** @type {Record<Live["style"], (value: number) => string>} */
const STYLES = {
  figure,
  term: (value) => `${value < 0 ? "−" : "+"} ${figure(Math.abs(value))}`,
  percent: (value) => `${(100 * value).toFixed(1)}%`,
  // Not by toLocaleString, whose first call would hold up the first picture.
  count: (value) => value.toFixed(0).replace(/\B(?=(\d{3})+$)/g, ","),
};

/** Fill in the live numbers for this step. @param {Words} words @param {number} step */
export function spell(words, step) {
  if (typeof words === "string") return words;
  return words
    .map((part) => (typeof part === "string" ? part : STYLES[part.style](rowAt(part.values, step)[0])))
    .join("");
}
