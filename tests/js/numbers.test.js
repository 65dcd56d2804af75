import assert from "node:assert/strict";
import test from "node:test";
import { nearestStop, nextStop, typedNumber } from "../../logreg_ui/player/js/controls/numbers.js";

const STOPS = [0.1, 0.2, 0.5, 1];

test("a typed value sits at the nearest stop, and steps to the next one either way", () => {
  assert.deepEqual(
    [0, 0.3, 0.4, 7].map((value) => nearestStop(STOPS, value)),
    [0, 1, 2, 3],
  );
  assert.deepEqual(
    [-1, 1].map((way) => nextStop(STOPS, 0.3, way)),
    [0.2, 0.5],
  );
  assert.deepEqual(
    [-1, 1].map((way) => nextStop(STOPS, 1, way)),
    [0.5, undefined],
  );
});

test("a comma is a decimal mark, or groups the digits of a whole number", () => {
  assert.equal(typedNumber(" −0,25 ", { low: -1, high: 1, whole: false }), -0.25);
  assert.equal(typedNumber("1,500", { low: 1, high: 2500, whole: true }), 1500);
});

test("anything else is answered with the limits", () => {
  for (const text of ["", "many", "2.5", "0", "2501"])
    assert.equal(
      typedNumber(text, { low: 1, high: 2500, whole: true }),
      "Type a whole number from 1 to 2500.",
    );
});
