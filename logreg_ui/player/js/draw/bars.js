// Named numbers as bars, in as many columns as keep their names legible.
import { figure } from "./format.js";
import { textWidth } from "./pens.js";
import { clamp, rowAt } from "./tensors.js";
import { fitted, write } from "./text.js";
/** @import {Bars} from "../scene.js" */
/** @import {Frame, Painter} from "../types.js" */

const ROW = { least: 17, most: 44 };
const [NARROWEST, SMALLEST_TYPE, EDGE] = [110, 15, 4];

/**
 * The bars that get a name: the longest first, and then those that have room.
 * @param {number[]} values @param {number} rows A column's. @param {number} span The rows that a name covers.
 */
function named(values, rows, span) {
  /** @type {number[]} */
  const chosen = [];
  for (const i of [...values.keys()].sort((a, b) => Math.abs(values[b]) - Math.abs(values[a]))) {
    const clear = (/** @type {number} */ j) =>
      Math.abs(i - j) >= span || Math.floor(i / rows) !== Math.floor(j / rows);
    if (chosen.every(clear)) chosen.push(i);
  }
  return chosen;
}

/** @param {Bars} mark @returns {Painter[]} */
export function bars({ names, values, reach, colour }) {
  /** @param {Frame} frame */
  function paint({ pen, box, step, colour: ink, smallest }) {
    const [width, height] = [box.right - box.left, box.bottom - box.top - 2 * EDGE];
    const wanted = Math.ceil(names.length / Math.max(1, Math.floor(height / ROW.least)));
    const columns = clamp(wanted, 1, Math.max(1, Math.floor(width / NARROWEST)));
    const rows = Math.ceil(names.length / columns);
    const [across, down] = [width / columns, Math.min(ROW.most, height / rows)];
    const font = { size: clamp(Math.floor(down) - 2, SMALLEST_TYPE, 18), weight: 600 };
    const legible = named([...rowAt(values, Infinity)], rows, Math.ceil(SMALLEST_TYPE / down));
    const forNames = Math.min(0.5 * across, 8 + Math.max(...names.map((name) => textWidth(name, font))));
    const forNumbers = across - forNames > 110 ? 4 * font.size : 6;
    const half = (across - forNames - forNumbers) / 2;
    rowAt(values, step).forEach((value, i) => {
      const left = box.left + across * Math.floor(i / rows);
      const [x, y] = [left + forNames + half, box.top + EDGE + down * ((i % rows) + 0.5)];
      const words = { colour: ink(value ? "ink" : "soft"), align: /** @type {const} */ ("right") };
      const labelled = legible.includes(i);
      if (labelled) write(pen, fitted(names[i], font, forNames - 7, smallest), left + forNames - 6, y, words);
      pen.path([x, y - down / 2, x, y + down / 2], { colour: ink("rule"), width: 1 });
      if (labelled && forNumbers > 6) {
        const number = value ? figure(value) : "0";
        write(pen, fitted(number, font, forNumbers - 8, smallest), left + across - 4, y, words);
      }
      if (value === 0) {
        return pen.marker(0, x, y, Math.min(7, 0.3 * down), { colour: ink("bad"), hollow: true, width: 2 });
      }
      const end = x + Math.sign(value) * clamp((half * Math.abs(value)) / reach, 1.5, half);
      const [top, bottom] = [y - 0.36 * down, y + 0.36 * down];
      pen.path([x, top, end, top, end, bottom, x, bottom], { colour: ink(colour), fill: 0.9, width: 0 });
    });
  }
  return [{ moves: true, paint }];
}
