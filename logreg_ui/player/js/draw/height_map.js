// A landscape: a contour map, or a surface that can be turned.
import { contour } from "./contours.js";
import { blend, channels, paintRaster, spread } from "./raster.js";
import { clamp } from "./tensors.js";
/** @import {HeightMap} from "../scene.js" */
/** @import {Box, Frame, Painter, Scale} from "../types.js" */

const LEVELS = 14;
const TILE = 4;
const PITCH = 0.55;

/** @param {Frame} frame @returns {(height: number) => number[]} */
function ramp({ colour }) {
  const [low, high] = [channels(colour("low")), channels(colour("high"))];
  return (height) => blend(low, high, height);
}

/** @param {HeightMap} mark @param {Frame} frame */
function paintMap({ z: { values, shape }, x, y, rings }, frame) {
  const [size, tint] = [shape[0], ramp(frame)];
  const [left, top, right, bottom] = [...frame.place(x[0], y[1]), ...frame.place(x[1], y[0])];
  const box = { left, top, right, bottom };
  const fromTop = Array.from(values, (_, i) => values[(size - 1 - Math.floor(i / size)) * size + (i % size)]);
  paintRaster(frame, box, size, size, (i, put) => put(tint(fromTop[i]), 1));
  /** @param {number} level */
  const lineAt = (level) => spread(contour(fromTop, size, level), box, size, size);
  const colour = frame.colour("soft");
  for (let i = 0.5; i < LEVELS; i++) frame.pen.path(lineAt(i / LEVELS), { colour, width: 1, opacity: 0.5 });
  for (const level of rings) frame.pen.path(lineAt(level), { colour, width: 2 });
}

/** Tiles from the back to the front. @param {HeightMap} mark @param {Frame} frame */
function paintSurface({ z: { values, shape }, x, y }, frame) {
  const [last, tint] = [shape[0] - 1, ramp(frame)];
  const tiles = [];
  /** @type {(i: number, j: number) => number[]} */
  const node = (i, j) => [
    x[0] + ((x[1] - x[0]) * i) / last,
    y[0] + ((y[1] - y[0]) * j) / last,
    values[j * shape[0] + i],
  ];
  for (let i = 0; i < last; i += TILE) {
    for (let j = 0; j < last; j += TILE) {
      const corners = [
        node(i, j),
        node(i + TILE, j),
        node(i + TILE, j + TILE),
        node(i, j + TILE),
        node(i, j),
      ];
      const [u, v, height] = node(i + TILE / 2, j + TILE / 2);
      tiles.push({
        height,
        depth: frame.place(u, v, 0)[1],
        points: corners.flatMap(([a, b, c]) => frame.place(a, b, c)),
      });
    }
  }
  for (const { height, points } of tiles.sort((a, b) => a.depth - b.depth)) {
    frame.pen.path(points, { colour: `rgb(${tint(height).map(Math.round)})`, fill: 1, width: 0 });
    frame.pen.path(points, { colour: frame.colour("soft"), width: 0.6, opacity: 0.5 });
  }
}

/** @param {HeightMap} mark @returns {Painter[]} */
export const relief = (mark) => [
  { moves: false, paint: (frame) => (frame.solid ? paintSurface : paintMap)(mark, frame) },
];

/**
 * From (x, y, height between 0 and 1) to pixels, seen from `yaw` radians round the vertical.
 * @param {Box} box @param {Scale} x @param {Scale} y @param {number} yaw @returns {Frame["place"]}
 */
export function solidView(box, x, y, yaw) {
  const size = Math.min((box.right - box.left) / 1.45, (box.bottom - box.top) / 1.5);
  const tall = Math.min(box.bottom - box.top - 0.85 * size, 1.1 * size);
  const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
  return (a, b, z = 0) => {
    const u = clamp((a - x.low) / (x.high - x.low) - 0.5, -1e3, 1e3);
    const v = clamp((b - y.low) / (y.high - y.low) - 0.5, -1e3, 1e3);
    const up = PITCH * size * (u * sin + v * cos) + tall * (z - 0.5);
    return [(box.left + box.right) / 2 + size * (u * cos - v * sin), (box.top + box.bottom) / 2 - up];
  };
}
