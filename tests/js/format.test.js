import assert from "node:assert/strict";
import test from "node:test";
import { figure, spell, tickLabel } from "../../logreg_ui/player/js/draw/format.js";

test("a figure keeps three digits", () => {
  assert.deepEqual([0, 0.5, -1.234, 9.996, 1234.5, 0.00123].map(figure), [
    "0.00",
    "0.500",
    "−1.23",
    "10.0",
    "1235",
    "0.00123",
  ]);
});

test("extremes are written as powers or signs", () => {
  assert.deepEqual([2.5e-7, -3e12, 4.9e66, -Infinity, NaN].map(figure), [
    "2.5×10⁻⁷",
    "−3.0×10¹²",
    "4.9×10⁶⁶",
    "−∞",
    "–",
  ]);
});

test("a tick shows no rounding error", () => {
  assert.deepEqual(
    [tickLabel(0.1 + 0.2), tickLabel(1e4), tickLabel(1e4, true), tickLabel(-2e6)],
    ["0.3", "10000", "10⁴", "−2×10⁶"],
  );
});

test("live numbers follow the step, and hold after the last", () => {
  const live = (style, ...values) => ({ style, values: { values, shape: [values.length] } });
  const words = [live("count", 1, 1200), " ", live("term", 2, -2), " of ", live("percent", 0.125)];
  assert.deepEqual(
    [0, 1, 5].map((step) => spell(words, step)),
    ["1 + 2.00 of 12.5%", "1,200 − 2.00 of 12.5%", "1,200 − 2.00 of 12.5%"],
  );
});

test("a mantissa that rounds up to 10 raises the power", () => {
  assert.equal(figure(9.97e-14), "1.0×10⁻¹³");
});
