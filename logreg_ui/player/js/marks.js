// Lines, dots and words.
import { spell } from "./format.js";
import { fitted, textWidth } from "./pens.js";
import { clamp, rowAt } from "./tensors.js";
/** @import {Frame, Layer, Painter, Tensor} from "./types.js" */

/** @param {Layer} layer */
const moving = ({ x, y }) => x.shape.length > 1 || y.shape.length > 1;

/** Pixels of a mark that has fixed coordinates, or a row of them a step. @param {Layer} layer @param {Frame} frame */
function pixels({ x, y, z }, { place, time }) {
  /** @param {Tensor} tensor */
  const now = (tensor) => (tensor.shape.length > 1 ? rowAt(tensor, time) : tensor.values);
  const [across, up] = [now(x), now(y)];
  const points = [];
  for (let i = 0; i < up.length; i++) points.push(...place(across[i], up[i], z?.values[i]));
  return points;
}

/** @param {Frame} frame @param {number[]} point */
const keptInside = ({ box }, [x, y]) => [clamp(x, box.left, box.right), clamp(y, box.top, box.bottom)];

/** @param {Layer} layer @returns {Painter[]} */
export function line(layer) {
  const { width = 3, dash, opacity, fill, arrow } = layer;
  /** @param {Frame} frame */
  function paint(frame) {
    const [points, colour] = [pixels(layer, frame), frame.colour(layer.colour)];
    frame.pen.path(points, { colour, width, dash, opacity, fill });
    const [x0, y0, x1, y1] = points.slice(-4);
    if (!arrow || Math.hypot(x1 - x0, y1 - y0) < 3) return;
    const heading = Math.atan2(y1 - y0, x1 - x0);
    /** @param {number} turn */
    const barb = (turn) => [x1 - 13 * Math.cos(heading + turn), y1 - 13 * Math.sin(heading + turn)];
    frame.pen.path([...barb(0.45), x1, y1, ...barb(-0.45)], { colour, width });
  }
  return [{ moves: moving(layer), paint }];
}

/** @param {Layer} layer @returns {Painter[]} */
export function dots(layer) {
  const { size = 6, shape = 0, hollow, opacity } = layer;
  /** @param {Frame} frame */
  function paint(frame) {
    const points = pixels(layer, frame);
    const colour = frame.colour(layer.colour);
    const style = hollow
      ? { colour, hollow, opacity, width: 2.5 }
      : { colour, opacity, edge: frame.colour("paper") };
    for (let i = 0; i < points.length; i += 2) {
      const [x, y] = keptInside(frame, [points[i], points[i + 1]]);
      const outside = x !== points[i] || y !== points[i + 1];
      if (outside && Math.hypot(x - points[i], y - points[i + 1]) > 1) continue;
      frame.pen.marker(shape, x, y, size.values?.[i / 2] ?? size, style);
    }
  }
  return [{ moves: moving(layer), free: true, paint }];
}

/** A faint whole, a bold past, and a dot at the present. @param {Layer} layer @returns {Painter[]} */
export function trace(layer) {
  const { width = 4, dash, head = true, stairs } = layer;
  /** @type {number[]} */
  let points = [];
  /** @param {Frame} frame */
  function whole(frame) {
    points = pixels(layer, frame);
    const style = { colour: frame.colour(layer.colour), width: Math.min(width, 3), dash, opacity: 0.28 };
    if (!frame.blind) frame.pen.path(joined(points), style);
  }
  /** @param {number} time */
  function present(time) {
    const table = { values: points, shape: [points.length / 2, 2] };
    return [rowAt(table, time)[0], rowAt(table, stairs ? Math.floor(time) : time)[1]];
  }
  /** On stairs, a value holds until the next is reached. @param {number[]} path */
  const joined = (path) =>
    stairs ? path.flatMap((v, i) => (i > 1 && i % 2 === 0 ? [v, path[i - 1], v] : [v])) : path;
  /** @param {Frame} frame */
  function past({ pen, time, colour }) {
    const behind = points.slice(0, 2 * Math.floor(time) + 2);
    pen.path(joined([...behind, ...present(time)]), { colour: colour(layer.colour), width, dash });
  }
  /** @param {Frame} frame */
  function dot(frame) {
    const [x, y] = keptInside(frame, present(frame.time));
    frame.pen.marker(0, x, y, 7, {
      colour: frame.colour(layer.colour),
      edge: frame.colour("paper"),
      width: 2,
    });
  }
  const painters = [
    { moves: false, paint: whole },
    { moves: true, paint: past },
  ];
  return head ? [...painters, { moves: true, free: true, paint: dot }] : painters;
}

/** @param {Layer} layer @returns {Painter[]} */
export function text(layer) {
  const { at, z, size = 16, align, dx = 0, dy = 0 } = layer;
  /** @param {Frame} frame */
  function paint({ pen, place, colour, step, box }) {
    const words = spell(layer.text, step);
    const [x, y] = place(at[0], at[1], z?.values[0]);
    const room = layer.room ? place(at[0] + layer.room, at[1])[0] - x : Infinity;
    const style = {
      ...fitted(words, { size, weight: 600 }, room),
      colour: colour(layer.colour),
      edge: colour("paper"),
      align,
    };
    if (x < box.left - 1 || x > box.right + 1) return;
    const half = align ? 0 : textWidth(words, style) / 2 + 3;
    pen.text(words, clamp(x + dx, box.left + half, box.right - half), y + dy, style);
  }
  return [{ moves: typeof layer.text !== "string", paint }];
}

/** @param {Layer} layer @returns {Painter[]} */
export function rule(layer) {
  /** @param {Frame} frame */
  function paint({ pen, x, y, box, colour }) {
    const style = { colour: colour(layer.colour), width: 2, dash: [6, 5] };
    const words = { colour: style.colour, edge: colour("paper"), weight: 600 };
    if (layer.x === undefined) {
      const up = y.pixel(layer.y);
      pen.path([box.left, up, box.right, up], style);
      pen.text(layer.label, box.right - 6, up + (layer.below ? 13 : -12), { ...words, align: "right" });
    } else {
      const across = x.pixel(layer.x);
      const side = across > (box.left + box.right) / 2 ? -1 : 1;
      pen.path([across, box.top, across, box.bottom], style);
      pen.text(layer.label, clamp(across, box.left, box.right) + 6 * side, box.top + 14, {
        ...words,
        align: side < 0 ? "right" : "left",
      });
    }
  }
  return [{ moves: false, paint }];
}

/** @returns {Painter[]} */
export function cursor() {
  /** @param {Frame} frame */
  function paint({ pen, x, box, time, colour }) {
    pen.path([x.pixel(time), box.top, x.pixel(time), box.bottom], { colour: colour("rule"), width: 2 });
  }
  return [{ moves: true, paint }];
}
