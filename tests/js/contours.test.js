import assert from "node:assert/strict";
import test from "node:test";
import { clipLine, contour } from "../../logreg_ui/player/js/draw/contours.js";

const SQUARE = [
  [1, 0, 1],
  [-1, 0, 1],
  [0, 1, 1],
  [0, -1, 1],
];
const rounded = (ends) => ends.map((end) => end.map((v) => Number(v.toFixed(9)) + 0));
const sampled = (size, f) => Array.from({ length: size * size }, (_, i) => f(i % size, Math.floor(i / size)));

/** Each line, as a list of [column, row]. */
function lines(points) {
  const found = [[]];
  for (let i = 0; i < points.length; i += 2) {
    if (Number.isNaN(points[i])) found.push([]);
    else found.at(-1).push([points[i], points[i + 1]]);
  }
  return found.slice(0, -1);
}

test("a line is cut at the walls, however small its weights", () => {
  for (const size of [1, 1e-150, 1e150]) {
    assert.deepEqual(rounded(clipLine([size, -2 * size, 0], SQUARE)), [
      [-1, -0.5],
      [1, 0.5],
    ]);
  }
});

test("a line that misses, or has no direction, has no ends", () => {
  for (const line of [
    [1, 0, -2],
    [1, 1, -3],
    [0, 0, 1],
  ])
    assert.deepEqual(clipLine(line, SQUARE), []);
});

test("a plane's contour is one exact line from edge to edge", () => {
  const found = lines(
    contour(
      sampled(4, (x) => x),
      4,
      1.25,
    ),
  );
  assert.deepEqual(found, [[0, 1, 2, 3].map((row) => [1.25, row])]);
});

test("a bowl's contour is one closed ring", () => {
  const [ring, ...others] = lines(
    contour(
      sampled(21, (x, y) => Math.hypot(x - 10, y - 10)),
      21,
      6.5,
    ),
  );
  assert.deepEqual([others, ring[0]], [[], ring.at(-1)]);
  for (const [x, y] of ring) assert.ok(Math.abs(Math.hypot(x - 10, y - 10) - 6.5) < 0.03);
});

test("a saddle gives two lines, and unwanted cells none", () => {
  assert.equal(lines(contour([1, -1, -1, 1], 2, 0)).length, 2);
  assert.deepEqual(
    contour([1, -1, -1, 1], 2, 0, () => false),
    [],
  );
});
