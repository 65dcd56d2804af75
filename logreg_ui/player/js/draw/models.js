// Scores from recorded weights. This is all that the browser knows of a model: it cannot train one.
import { clamp, rowAt } from "./tensors.js";
/** @import {GridModel, LinearModel, Model, NetworkModel} from "../scene.js" */
/** @import {Frame, ScoreGrid} from "../types.js" */

/** @typedef {(x: number, y: number) => Float64Array} Scorer Each call overwrites the last answer. */

const CELL = 7;

/** @param {LinearModel} model @param {number} time @returns {Scorer} */
function linear({ weights, powers }, time) {
  const w = rowAt(weights, time);
  const m = w.length / (powers.length + 1);
  const degree = powers[powers.length - 1][1];
  const [scores, xs, ys] = [m, degree + 1, degree + 1].map((size) => new Float64Array(size).fill(1));
  return (x, y) => {
    for (let p = 1; p <= degree; p++) {
      xs[p] = xs[p - 1] * x;
      ys[p] = ys[p - 1] * y;
    }
    for (let c = 0; c < m; c++) {
      let sum = w[powers.length * m + c];
      for (let j = 0; j < powers.length; j++) sum += w[j * m + c] * xs[powers[j][0]] * ys[powers[j][1]];
      scores[c] = sum;
    }
    return scores;
  };
}

/** The hidden units' activity, and a final 1. @param {NetworkModel} model @param {number} time @returns {Scorer} */
export function hiddenLayer({ weights, hidden }, time) {
  const w = rowAt(weights, time);
  const activity = new Float64Array(hidden + 1).fill(1);
  return (x, y) => {
    for (let j = 0; j < hidden; j++) {
      activity[j] = 1 - 2 / (1 + Math.exp(2 * (w[j] * x + w[hidden + j] * y + w[2 * hidden + j]))); // tanh
    }
    return activity;
  };
}

/** @param {NetworkModel} model @param {number} time @returns {Scorer} */
function network(model, time) {
  const output = rowAt(model.weights, time).subarray(3 * model.hidden);
  const layer = hiddenLayer(model, time);
  const scores = new Float64Array(1);
  return (x, y) => {
    const activity = layer(x, y);
    scores[0] = 0;
    for (let j = 0; j < output.length; j++) scores[0] += output[j] * activity[j];
    return scores;
  };
}

/** @param {GridModel} model @returns {Scorer} */
function grid({ scores: { values, shape }, x: across, y: up }) {
  const [size, , m] = shape;
  const scores = new Float64Array(m);
  /** @type {(value: number, range: number[]) => number} */
  const index = (value, [low, high]) => clamp((value - low) / (high - low), 0, 1 - 1e-9) * (size - 1);
  return (x, y) => {
    const u = index(x, across);
    const v = index(y, up);
    for (let c = 0; c < m; c++) {
      const corner = (Math.floor(v) * size + Math.floor(u)) * m + c;
      const below = values[corner] + (u % 1) * (values[corner + m] - values[corner]);
      const next = corner + size * m;
      scores[c] = below + (v % 1) * (values[next] + (u % 1) * (values[next + m] - values[next]) - below);
    }
    return scores;
  };
}

/** @param {Model} model @param {number} time */
export function scorer(model, time) {
  if (model.kind === "GridModel") return grid(model);
  return model.kind === "LinearModel" ? linear(model, time) : network(model, time);
}

/** @param {Model} model */
export const moves = (model) => model.kind !== "GridModel" && model.weights.shape[0] > 1;

/** @param {ArrayLike<number>} scores @param {number} cut */
export function predicted(scores, cut) {
  if (scores.length === 1) return Number(scores[0] >= cut);
  let best = 0;
  for (let c = 1; c < scores.length; c++) if (scores[c] > scores[best]) best = c;
  return best;
}

/** @param {ArrayLike<number>} scores @param {Float64Array} into */
export function softmax(scores, into) {
  const top = scores[predicted(scores, 0)];
  let sum = 0;
  for (let c = 0; c < into.length; c++) sum += into[c] = Math.exp(scores[c] - top);
  for (let c = 0; c < into.length; c++) into[c] /= sum;
  return into;
}

/**
 * Each score over the whole panel, row by row from the top. Marks with one model share the work.
 * @param {Model} model @param {Frame} frame
 * @returns {ScoreGrid}
 */
export function scoreGrid(model, { box, x, y, time, grids }) {
  const key = model.kind === "GridModel" ? model.scores : model.weights;
  const known = grids.get(key);
  if (known) return known;
  const columns = Math.ceil((box.right - box.left) / CELL) + 1;
  const rows = Math.ceil((box.bottom - box.top) / CELL) + 1;
  const score = scorer(model, time);
  const planes = Array.from(score(0, 0), () => new Float64Array(columns * rows));
  for (let i = 0; i < columns * rows; i++) {
    const across = x.low + ((x.high - x.low) * (i % columns)) / (columns - 1);
    const scores = score(across, y.high - ((y.high - y.low) * Math.floor(i / columns)) / (rows - 1));
    for (let c = 0; c < scores.length; c++) planes[c][i] = scores[c];
  }
  grids.set(key, { columns, rows, planes });
  return { columns, rows, planes };
}
