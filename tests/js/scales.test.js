import assert from "node:assert/strict";
import test from "node:test";
import { equalRanges, makeScale, ticksOf } from "../../logreg_ui/player/js/draw/scales.js";

const labels = (axis, range, most) =>
  ticksOf({ scale: "linear", ...axis }, range, most)
    .map(([, label]) => label)
    .join(" ");

test("each scale has its own middle, and can be read backwards", () => {
  for (const [scale, range, middle] of [
    ["linear", [-2, 6], 2],
    ["log", [0.01, 100], 1],
    ["steps", [0, 99], 9],
  ]) {
    const { pixel, value } = makeScale({ scale }, range, 300, 100);
    assert.ok(Math.abs(pixel(middle) - 200) < 1e-9, scale);
    assert.ok(Math.abs(value(200) - middle) < 1e-9, scale);
  }
});

test("far values stay within what a canvas can draw", () => {
  assert.equal(makeScale({ scale: "linear" }, [0, 1], 0, 100).pixel(1e300), 1e6);
  assert.ok(Number.isFinite(makeScale({ scale: "log" }, [1, 10], 0, 100).pixel(-1)));
});

test("equal scales widen one range about its middle", () => {
  assert.deepEqual(
    equalRanges(
      [
        [0, 2],
        [0, 4],
      ],
      [200, 100],
    ),
    [
      [-3, 5],
      [0, 4],
    ],
  );
});

test("ticks fall on round numbers", () => {
  assert.equal(labels({}, [-0.1, 0.31], 5), "−0.1 0 0.1 0.2 0.3");
  assert.equal(labels({ percent: true }, [0, 1], 3), "0% 50% 100%");
  assert.equal(labels({ whole: true }, [0, 2], 10), "0 1 2");
  assert.equal(labels({ scale: "log" }, [1e-8, 1], 3), "10⁻⁵ 1");
  assert.equal(labels({ scale: "steps" }, [0, 300], 3), "0 1 10 100");
  assert.equal(labels({ ticks: [[0.5, "½"]] }, [0, 1], 9), "½");
});

test("an axis with no room still has two ticks", () => {
  assert.equal(labels({}, [0, 10], -1), "0 5 10");
});
