// Text in a limited width. It shrinks to a legible minimum, and then wraps.
import { textWidth } from "./pens.js";
/** @import {Pen, Style} from "../types.js" */

/** @typedef {{lines: string[], size: number, weight: number, width: number, height: number}} FittedText */

/** In pixels of the page. */
export const SMALLEST_TEXT = 12;
const LINE_HEIGHT = 1.1;

/**
 * @param {string} words @param {{size: number, weight: number}} font @param {number} room
 * @param {number} smallest `SMALLEST_TEXT` in the panel's units.
 * @returns {FittedText}
 */
export function fitted(words, font, room, smallest) {
  const style = { ...font };
  while (style.size > smallest && textWidth(words, style) > room)
    style.size = Math.max(style.size - 1, smallest);
  const lines = textWidth(words, style) > room ? wrapped(words, style, room) : [words];
  const width = Math.max(...lines.map((line) => textWidth(line, style)));
  return { ...style, lines, width, height: LINE_HEIGHT * style.size * lines.length };
}

/** @param {string} words @param {Partial<Style>} style @param {number} room */
function wrapped(words, style, room) {
  const [first, ...rest] = words.split(" ");
  const lines = [first];
  for (const word of rest) {
    const longer = `${lines.at(-1)} ${word}`;
    if (textWidth(longer, style) <= room) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** Centred on `y`; or on `x`, if it is upright. @param {Pen} pen @param {FittedText} text @param {number} x @param {number} y @param {Style} style */
export function write(pen, { lines, size, weight }, x, y, style) {
  lines.forEach((line, i) => {
    const offset = LINE_HEIGHT * size * (i - (lines.length - 1) / 2);
    const [across, down] = style.upright ? [x + offset, y] : [x, y + offset];
    pen.text(line, across, down, { ...style, size, weight });
  });
}
