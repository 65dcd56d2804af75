import assert from "node:assert/strict";
import test from "node:test";
import { lookUp, rowAt, unpack } from "../../logreg_ui/player/js/draw/tensors.js";

test("references become arrays, one for all who share it", () => {
  const values = new Float64Array([0.1, NaN]);
  const arrays = [["float64", [1, 2], Buffer.from(values.buffer).toString("base64")]];
  const { a, b, words } = unpack({ scene: '{"a":{"$":0},"b":[{"$":0}],"words":"$"}', arrays });
  assert.deepEqual([a, words], [{ values, shape: [1, 2] }, "$"]);
  assert.equal(a, b[0]);
});

test("a row is mixed between steps, and holds past the end", () => {
  const tensor = { values: [0, 10, 4, 30], shape: [2, 2] };
  assert.deepEqual(
    [0, 0.25, 7.5].map((time) => [...rowAt(tensor, time)]),
    [
      [0, 10],
      [1, 15],
      [4, 30],
    ],
  );
});

test("a gap at the next step does not spoil this one", () => {
  assert.deepEqual([...rowAt({ values: [1, NaN], shape: [2] }, 0)], [1]);
});

test("a curve is straight between its points, and level beyond them", () => {
  const curve = { x: { values: [0, 1, 5] }, y: { values: [2, 4, 0] } };
  assert.deepEqual(
    [-9, 0.5, 1, 4, Infinity].map((x) => lookUp(curve, x)),
    [2, 3, 4, 1, 0],
  );
});
