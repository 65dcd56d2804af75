// The data: where it lies, or sized by its gradient, on a loss curve, or seen from a hidden layer.
import { hiddenLayer, predicted, scorer } from "./models.js";
import { clamp, lookUp, rowAt } from "./tensors.js";
/** @import {Model, Points} from "../scene.js" */
/** @import {Frame, Painter} from "../types.js" */

/** @typedef {(x: number, y: number, label: number, i: number) => number[]} Seat Gives pixels and a radius. */

/** An order in which no class lies on top of another, since points come sorted by class. @param {number} count */
const mixed = (count) => [...Array(count).keys()].sort((a, b) => ((a * GOLDEN) % 1) - ((b * GOLDEN) % 1));
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** @param {number} count */
const usualRadius = (count) => clamp(5.5 * (200 / count) ** 0.3, 2, 6.5);

/** @param {Points} mark @param {Frame} frame @returns {Seat} */
function positionsOf({ placement, labels }, { place, time, box }) {
  const r = usualRadius(labels.values.length);
  if (placement?.kind === "SizedByScore") {
    const score = scorer(placement.model, time);
    return (x, y, label, i) => {
      const size = lookUp(placement.curves[label], score(x, y)[0]) * placement.reach.values[i];
      return [...place(x, y), Math.min(1.7 * r * Math.sqrt(size), 5 * r)];
    };
  }
  if (placement?.kind === "OnCurve") {
    const score = scorer(placement.model, time);
    return (x, y, label) => {
      const along = (placement.margin ? 2 * label - 1 : 1) * score(x, y)[0];
      const [across, up] = place(along, lookUp(placement.curves[label], along));
      return [clamp(across, box.left, box.right), Math.max(up, box.top), r];
    };
  }
  if (placement?.kind === "Projection") {
    const [layer, projection] = [hiddenLayer(placement.model, time), rowAt(placement.matrices, time)];
    return (x, y) => {
      const activity = layer(x, y);
      const [u, v] = [0, 1].map((k) =>
        activity.reduce((sum, value, j) => sum + value * projection[2 * j + k], 0),
      );
      return [...place(u, v), r];
    };
  }
  return (x, y) => [...place(x, y), r];
}

/** @param {Points} mark @returns {Painter[]} */
export function points(mark) {
  const {
    x: { values: xs },
    y: { values: ys },
    labels: { values: labels },
    judge,
    placement,
  } = mark;
  const sized = placement?.kind === "SizedByScore";
  const order = mixed(labels.length);
  const colours = mark.tints?.colours ?? [0, 1, 2, 3, 4, 5].map((c) => `class${c}`);
  const tints = mark.tints?.index.values ?? labels;
  /** @param {Frame} frame */
  function markers(frame) {
    const seat = positionsOf(mark, frame);
    const styles = colours.map((name) => ({
      colour: frame.colour(name),
      edge: labels.length > 1000 ? undefined : frame.colour("paper"),
      opacity: mark.faint ? 0.45 : sized ? 0.75 : 1,
    }));
    const outlines = styles.map(({ colour }) => ({
      colour,
      hollow: true,
      width: usualRadius(labels.length) / 3,
    }));
    for (const i of order) {
      const [x, y, r] = seat(xs[i], ys[i], labels[i], i);
      if (mark.held?.values[i]) frame.pen.marker(labels[i], x, y, 0.8 * r, outlines[tints[i]]);
      else if (r > 0.8) frame.pen.marker(labels[i], x, y, r, styles[tints[i]]);
    }
  }
  /** @param {Model} judge @param {Frame} frame */
  function mistakes(judge, { pen, place, time, colour }) {
    if (judge.kind !== "GridModel" && rowAt(judge.weights, time).every((w) => w === 0)) return; // no sides yet
    const [score, r] = [scorer(judge, time), usualRadius(labels.length)];
    const style = { colour: colour("ink"), hollow: true, width: r / 4, opacity: 0.7 };
    for (let i = 0; i < labels.length; i++) {
      if (predicted(score(xs[i], ys[i]), judge.cut) === labels[i]) continue;
      const [x, y] = place(xs[i], ys[i]);
      pen.marker(0, x, y, 1.55 * r, style);
    }
  }
  const painters = [{ moves: Boolean(placement), paint: markers }];
  /** Where a point is, however small its gradient. @param {Frame} frame */
  function places({ pen, place, colour }) {
    for (let i = 0; i < labels.length; i++) {
      const [x, y] = place(xs[i], ys[i]);
      pen.marker(labels[i], x, y, 0.75 * usualRadius(labels.length), {
        colour: colour(colours[tints[i]]),
        hollow: true,
        opacity: 0.75,
      });
    }
  }
  if (sized) return [{ moves: false, paint: places }, ...painters];
  return judge ? [...painters, { moves: true, paint: (frame) => mistakes(judge, frame) }] : painters;
}
