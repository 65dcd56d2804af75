// A model on the plane: its shading and its boundary.
import { clipLine, contour } from "./contours.js";
import { figure } from "./format.js";
import { moves, predicted, scoreGrid, softmax } from "./models.js";
import { channels, paintRaster, spread } from "./raster.js";
import { lookUp, rowAt } from "./tensors.js";
/** @import {Boundary, LinearModel, Model, Shade} from "../scene.js" */
/** @import {Frame, Painter} from "../types.js" */

const TINT = 0.3;
const BEYOND_PROBABILITY = 0.44;

/** @param {Shade} mark @returns {Painter[]} */
export function shade({ model, tones, probable, faint, clear }) {
  if (clear) return [];
  /** @param {Frame} frame */
  function paint(frame) {
    const { columns, rows, planes } = scoreGrid(model, frame);
    const colours = [0, 1, 2, 3, 4, 5].map((c) => channels(frame.colour(`class${c}`)));
    const scores = new Float64Array(planes.length);
    paintRaster(frame, frame.box, columns, rows, (i, put) => {
      if (tones) {
        const lean = 2 * lookUp(tones, planes[0][i]) - 1;
        const beyond = Math.min(1, 12 * Math.max(0, Math.abs(lean) - 1));
        const opacity = TINT * Math.min(1, Math.abs(lean)) + (BEYOND_PROBABILITY - TINT) * beyond;
        return put(colours[Number(lean > 0)], faint ? opacity / 2.5 : opacity);
      }
      for (let c = 0; c < scores.length; c++) scores[c] = planes[c][i];
      if (probable) softmax(scores, scores);
      const best = predicted(scores, 0);
      const top = scores[best];
      scores[best] = -Infinity;
      put(colours[best], 1.2 * TINT * Math.min(1, top - scores[predicted(scores, 0)]));
    });
  }
  return [{ moves: moves(model), paint }];
}

/** @param {number} count @returns {number[][]} */
const pairs = (count) => [...Array(count).keys()].flatMap((a) => [...Array(a).keys()].map((b) => [a, b]));

/** @param {LinearModel} model @param {number} level @param {Frame} frame */
function straightBoundary(model, level, { time, x, y, place }) {
  const w = rowAt(model.weights, time);
  const m = w.length / 3;
  const planes = Array.from({ length: m }, (_, c) => [w[c], w[m + c], w[2 * m + c]]);
  if (m === 1) planes.push([0, 0, level]);
  /** @type {(a: number, b: number) => number[]} */
  const lead = (a, b) => planes[a].map((value, j) => value - planes[b][j]);
  const walls = [
    [1, 0, -x.low],
    [-1, 0, x.high],
    [0, 1, -y.low],
    [0, -1, y.high],
  ];
  return pairs(planes.length).flatMap(([a, b]) => {
    const rivals = planes.flatMap((_, c) => (c === a || c === b ? [] : [lead(a, c)]));
    const ends = clipLine(lead(a, b), [...walls, ...rivals]);
    return ends.length ? [...ends.flatMap(([u, v]) => place(u, v)), NaN, NaN] : [];
  });
}

/** @param {Model} model @param {number} level @param {Frame} frame */
function curvedBoundary(model, level, frame) {
  const { columns, rows, planes } = scoreGrid(model, frame);
  if (planes.length === 1) return spread(contour(planes[0], columns, level), frame.box, columns, rows);
  const lines = pairs(planes.length).flatMap(([a, b]) => {
    /** @param {number} i */
    const onTop = (i) =>
      [a, b].includes(
        predicted(
          planes.map((p) => p[i] + p[i + columns + 1]),
          0,
        ),
      );
    return contour(
      planes[a].map((value, i) => value - planes[b][i]),
      columns,
      0,
      onTop,
    );
  });
  return spread(lines, frame.box, columns, rows);
}

/** What to say of a boundary that looks odd. @param {Boundary} mark @param {boolean} visible @param {Frame} frame */
function remark({ model, divergedAt = Infinity }, visible, { time, step, x }) {
  if (model.kind === "GridModel") return "";
  if (step >= divergedAt) return `diverged, stopped at step ${divergedAt}`;
  const w = rowAt(model.weights, time);
  const slopes = w.subarray(0, -(model.kind === "LinearModel" ? w.length / (model.powers.length + 1) : 1));
  if (slopes.every((value) => value === 0)) return "the weights are zero, so there is no boundary";
  if (!visible) return "the boundary is off the screen";
  const vertical = w.length === 3 && w[1] === 0;
  return vertical
    ? `the boundary is vertical, at ${x.axis.label} = ${figure((model.cut - w[2]) / w[0])}`
    : "";
}

/** @param {Boundary} mark @returns {Painter[]} */
export function boundary(mark) {
  const { model, dash, width, level = model.cut } = mark;
  /** @param {Frame} frame */
  function paint(frame) {
    const straight = model.kind === "LinearModel" && model.powers.length === 2;
    const points = straight ? straightBoundary(model, level, frame) : curvedBoundary(model, level, frame);
    if (width > 3)
      frame.pen.path(points, { colour: frame.colour("paper"), width: width + 3, dash, opacity: 0.8 });
    frame.pen.path(points, { colour: frame.colour(mark.colour), width, dash });
    const odd = mark.name && remark(mark, points.length > 0, frame);
    if (odd) frame.notes.push(`${mark.name}: ${odd}`);
  }
  return [{ moves: moves(model), paint }];
}
