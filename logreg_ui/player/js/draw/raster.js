// Small images that are stretched smoothly over a panel.
import { contextOf } from "./pens.js";
/** @import {Box, Frame} from "../types.js" */

const scratch = document.createElement("canvas");

/** @param {string} hex */
export const channels = (hex) => [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16));

/** @param {number[]} from @param {number[]} to @param {number} part */
export const blend = (from, to, part) => from.map((value, i) => value + part * (to[i] - value));

/**
 * @param {Frame} frame @param {Box} box Where the corner samples lie.
 * @param {number} columns @param {number} rows
 * @param {(sample: number, put: (rgb: number[], opacity: number) => void) => void} colourOf
 */
export function paintRaster({ pen }, box, columns, rows, colourOf) {
  const image = new ImageData(columns, rows);
  let at = 0;
  /** @type {(rgb: number[], opacity: number) => void} */
  const put = (rgb, opacity) => {
    for (let j = 0; j < 3; j++) image.data[at++] = rgb[j];
    image.data[at++] = 255 * opacity;
  };
  for (let i = 0; i < columns * rows; i++) colourOf(i, put);
  contextOf(Object.assign(scratch, { width: columns, height: rows })).putImageData(image, 0, 0);
  const dx = (box.right - box.left) / (columns - 1) / 2;
  const dy = (box.bottom - box.top) / (rows - 1) / 2;
  pen.image(scratch, {
    left: box.left - dx,
    right: box.right + dx,
    top: box.top - dy,
    bottom: box.bottom + dy,
  });
}

/** From columns and rows to pixels. @param {number[]} points @param {Box} box @param {number} columns @param {number} rows */
export function spread(points, { left, right, top, bottom }, columns, rows) {
  return points.map((v, i) =>
    i % 2 ? top + (v * (bottom - top)) / (rows - 1) : left + (v * (right - left)) / (columns - 1),
  );
}
