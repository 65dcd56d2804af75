// Straight lines that people drew: any number of finished ones, and the one being drawn.
import { HANDLE_RADIUS } from "./handles.js";
/** @import {Guesses} from "../scene.js" */
/** @import {Frame, Painter} from "../types.js" */

/**
 * The ends, in pixels and beyond the box, of the line through two points.
 * @param {ArrayLike<number>} line @param {Pick<Frame, "place" | "box">} frame
 */
export function rightAcross(line, { place, box }) {
  const [[x0, y0], [x1, y1]] = [place(line[0], line[1]), place(line[2], line[3])];
  const length = Math.hypot(x1 - x0, y1 - y0);
  const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
  const along = ((box.left + box.right) / 2 - x0) * dx + ((box.top + box.bottom) / 2 - y0) * dy;
  const reach = Math.hypot(box.right - box.left, box.bottom - box.top);
  return [along - reach, along + reach].flatMap((t) => [x0 + t * dx, y0 + t * dy]);
}

/** Each is fainter the more there are, so that agreement shows as a dark band. @param {Guesses} mark @returns {Painter[]} */
export function guesses({ lines: { values }, colour }) {
  const count = values.length / 4;
  const look = { width: count > 20 ? 2 : 3, opacity: Math.min(0.9, Math.max(0.08, 1.5 / Math.sqrt(count))) };
  /** @param {Frame} frame */
  function paint(frame) {
    const style = { ...look, colour: frame.colour(colour) };
    for (let i = 0; i < values.length; i += 4)
      frame.pen.path(rightAcross(values.slice(i, i + 4), frame), style);
  }
  return [{ moves: false, paint }];
}

/** With a handle on each point. The arrow keys would move the `chosen` one. @param {number[]} line @param {number} chosen @param {Frame} frame */
export function paintSketch(line, chosen, frame) {
  const { pen, place, box } = frame;
  const [ink, paper] = [frame.colour("run3"), frame.colour("paper")];
  pen.clipped(box, () => pen.path(rightAcross(line, frame), { colour: ink, width: 4 }));
  for (const end of [0, 1]) {
    const [x, y] = place(line[2 * end], line[2 * end + 1]);
    pen.marker(0, x, y, HANDLE_RADIUS, {
      colour: end === chosen ? ink : paper,
      edge: ink,
      width: 3,
      opacity: 0.92,
    });
  }
}
