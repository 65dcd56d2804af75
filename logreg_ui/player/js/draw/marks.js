// Lines, dots and words.
import { spell } from "./format.js";
import { clamp, rowAt } from "./tensors.js";
import { fitted, write } from "./text.js";
/** @import {Dots, Label, Line, Milestone, Rule, Tensor, Trace} from "../scene.js" */
/** @import {Frame, Painter} from "../types.js" */

/** @param {Line | Dots} mark */
const moving = ({ x, y }) => x.shape.length > 1 || y.shape.length > 1;

/** Pixels of a mark that has fixed coordinates, or a row of them a step. @param {{x: Tensor, y: Tensor, z?: Tensor}} mark @param {Frame} frame */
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

/** @param {Line} mark @returns {Painter[]} */
export function line(mark) {
  const { width, dash, fill, arrow } = mark;
  /** @param {Frame} frame */
  function paint(frame) {
    const [points, colour] = [pixels(mark, frame), frame.colour(mark.colour)];
    frame.pen.path(points, { colour, width, dash, fill });
    const [x0, y0, x1, y1] = points.slice(-4);
    if (!arrow || Math.hypot(x1 - x0, y1 - y0) < 3) return;
    const heading = Math.atan2(y1 - y0, x1 - x0);
    /** @param {number} turn */
    const barb = (turn) => [x1 - 13 * Math.cos(heading + turn), y1 - 13 * Math.sin(heading + turn)];
    frame.pen.path([...barb(0.45), x1, y1, ...barb(-0.45)], { colour, width });
  }
  return [{ moves: moving(mark), paint }];
}

/** @param {Dots} mark @returns {Painter[]} */
export function dots(mark) {
  const { size, shape, hollow } = mark;
  /** @param {Frame} frame */
  function paint(frame) {
    const points = pixels(mark, frame);
    const colour = frame.colour(mark.colour);
    const style = hollow ? { colour, hollow, width: 2.5 } : { colour, edge: frame.colour("paper") };
    for (let i = 0; i < points.length; i += 2) {
      const [x, y] = keptInside(frame, [points[i], points[i + 1]]);
      const outside = x !== points[i] || y !== points[i + 1];
      if (outside && Math.hypot(x - points[i], y - points[i + 1]) > 1) continue;
      frame.pen.marker(shape, x, y, size.values[i / 2] ?? size.values[0], style);
    }
  }
  return [{ moves: moving(mark), free: true, paint }];
}

/** A faint whole, a bold past, and a dot at the present. @param {Trace} mark @returns {Painter[]} */
export function trace(mark) {
  const { width, dash, head, stairs } = mark;
  /** @type {number[]} */
  let points = [];
  /** @param {Frame} frame */
  function whole(frame) {
    points = pixels(mark, frame);
    const style = { colour: frame.colour(mark.colour), width: Math.min(width, 3), dash, opacity: 0.28 };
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
  function past({ pen, time, colour, curves }) {
    curves.push(points);
    const behind = points.slice(0, 2 * Math.floor(time) + 2);
    pen.path(joined([...behind, ...present(time)]), { colour: colour(mark.colour), width, dash });
  }
  /** @param {Frame} frame */
  function dot(frame) {
    const [x, y] = keptInside(frame, present(frame.time));
    frame.pen.marker(0, x, y, 7, {
      colour: frame.colour(mark.colour),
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

/** The nearest x at which text of this width is not cut off. @param {Frame["box"]} box @param {number} x @param {number} width @param {Label["align"]} align */
function keptWithin(box, x, width, align) {
  const before = width * { left: 0, center: 0.5, right: 1 }[align];
  return clamp(x, box.left + 3 + before, box.right - 3 - width + before);
}

/** @param {Label} mark @returns {Painter[]} */
export function label(mark) {
  const { size, align, dx, dy } = mark;
  /** @param {Frame} frame */
  function paint({ pen, place, colour, step, box, smallest }) {
    const words = spell(mark.words, step);
    const [x, y] = place(mark.x, mark.y, mark.z);
    const room = mark.room ? place(mark.x + mark.room, mark.y)[0] - x : Infinity;
    if (x < box.left - 1 || x > box.right + 1) return;
    const text = fitted(words, { size, weight: 600 }, Math.min(room, box.right - box.left - 6), smallest);
    const style = { colour: colour(mark.colour), edge: colour("paper"), align };
    write(pen, text, keptWithin(box, x + dx, text.width, align), y + dy, style);
  }
  return [{ moves: typeof mark.words !== "string", paint }];
}

/** @param {Milestone} mark @returns {Painter[]} */
export function milestone(mark) {
  /** @param {Frame} frame */
  function paint(frame) {
    const { pen, box, taken, colour } = frame;
    if (frame.step < mark.step || frame.blind) return;
    const words = box.right - box.left < 200 ? mark.shortLabel : mark.label;
    const [x, y] = keptInside(frame, frame.place(mark.step, mark.y));
    const text = fitted(words, { size: 16, weight: 700 }, box.right - box.left - 6, frame.smallest);
    const left = keptWithin(box, x + 8, text.width, "left");
    const spots = [-1, 1, -2, 2, -3, 3].map((row) => {
      const top = row < 0 ? y - 7 + row * text.height : y + 7 + (row - 1) * text.height;
      return { left, right: left + text.width, top, bottom: top + text.height };
    });
    const open = spots.filter(
      (spot) =>
        spot.top >= box.top && spot.bottom <= box.bottom && !taken.some((other) => overlap(spot, other)),
    );
    const free = open.find((spot) => !frame.curves.some((curve) => crosses(curve, spot))) ?? open[0];
    const style = { colour: colour(mark.colour), edge: colour("paper") };
    pen.marker(0, x, y, 5, { colour: style.edge, edge: style.colour, width: 2.5 });
    if (!free) return; // its card gives the count too
    taken.push(free);
    write(pen, text, left, (free.top + free.bottom) / 2, { ...style, align: "left" });
  }
  return [{ moves: true, free: true, paint }];
}

/** @param {number[]} curve x, y, x, y... @param {Frame["box"]} box */
function crosses(curve, box) {
  for (let i = 2; i < curve.length; i += 2) {
    const [top, bottom] = [Math.min(curve[i - 1], curve[i + 1]), Math.max(curve[i - 1], curve[i + 1])];
    if (overlap({ left: curve[i - 2], right: curve[i], top, bottom }, box)) return true;
  }
  return false;
}

/** @param {Frame["box"]} a @param {Frame["box"]} b */
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @param {Rule} mark @returns {Painter[]} */
export function rule(mark) {
  /** @param {Frame} frame */
  function paint({ pen, x, y, box, colour, smallest }) {
    const style = { colour: colour(mark.colour), width: 2, dash: [6, 5] };
    const text = fitted(mark.label, { size: 16, weight: 600 }, box.right - box.left - 12, smallest);
    const words = { colour: style.colour, edge: colour("paper") };
    if (mark.axis === "y") {
      const [up, gap] = [y.pixel(mark.value), text.height / 2 + 4];
      pen.path([box.left, up, box.right, up], style);
      const middle = clamp(up + (mark.below ? gap : -gap), box.top + gap, box.bottom - gap);
      if (up >= box.top && up <= box.bottom)
        write(pen, text, box.right - 6, middle, { ...words, align: "right" });
    } else {
      const across = x.pixel(mark.value);
      const align = across > (box.left + box.right) / 2 ? "right" : "left";
      pen.path([across, box.top, across, box.bottom], style);
      const edge = keptWithin(box, across + (align === "left" ? 6 : -6), text.width, align);
      write(pen, text, edge, box.top + 5 + text.height / 2, { ...words, align });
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
