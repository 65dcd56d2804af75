import assert from "node:assert/strict";
import test from "node:test";
import { Clock } from "../../logreg_ui/player/js/playback/clock.js";

/** A clock of 300 steps, with frames that come only when `run` says so. */
function setUp(calm = false) {
  let [now, waiting] = [0, undefined];
  Object.assign(globalThis, {
    matchMedia: () => ({ matches: calm }),
    requestAnimationFrame: (frame) => void (waiting = frame),
    cancelAnimationFrame: () => (waiting = undefined),
  });
  performance.now = () => now;
  const [times, rests] = [[], []];
  const clock = new Clock(
    () => times.push(clock.time),
    () => rests.push([clock.step, clock.speed]),
  );
  clock.setLength(300);
  function run(frames, milliseconds = 20) {
    for (let i = 0; i < frames && waiting; i++) {
      const frame = waiting;
      waiting = undefined;
      frame((now += milliseconds));
    }
  }
  return { clock, run, times, rests };
}

test("time grows e-fold in 2.2 seconds, or sooner at speed", () => {
  for (const [speed, frames] of [
    ["1", 110],
    ["2", 55],
  ]) {
    const { clock, run } = setUp();
    clock.applyCue({ at: 9, speed, play: true });
    run(frames);
    assert.ok(Math.abs(clock.time + 1 - 10 * Math.E) < 1e-9);
  }
});

test("it rests once at the end, and plays again from the start", () => {
  const { clock, run, rests } = setUp();
  clock.toggle();
  run(1000);
  assert.deepEqual([clock.playing, rests], [false, [[300, "1"]]]);
  clock.toggle();
  assert.deepEqual([clock.playing, clock.step], [true, 0]);
});

test("a new speed is reported even while playing", () => {
  const { clock, rests } = setUp();
  clock.toggle();
  clock.setSpeed("4");
  assert.deepEqual(rests, [[0, "4"]]);
});

test("a tab that slept does not jump ahead", () => {
  const { clock, run } = setUp();
  clock.toggle();
  run(1, 60_000);
  assert.equal(clock.step, 0);
});

test("quick hops add up, and glide", () => {
  const { clock, run, rests } = setUp();
  clock.hop(1);
  run(2);
  assert.ok(clock.time > 0 && clock.time < 1);
  clock.hop(1);
  run(100);
  assert.deepEqual([clock.time, rests], [2, [[2, "1"]]]);
});

test("the place stays within the run", () => {
  const { clock, run } = setUp();
  clock.seek(-4);
  assert.equal(clock.step, 0);
  clock.scrub(1);
  assert.deepEqual([clock.step, clock.position], [300, 1]);
  clock.seek(25);
  clock.hop(1);
  clock.setLength(25);
  run(100);
  assert.deepEqual([clock.step, clock.time], [25, 25]);
});

test("with reduced motion, nothing starts by itself and only whole steps show", () => {
  const { clock, run, times } = setUp(true);
  clock.applyCue({ at: 3, speed: "1", play: true });
  assert.equal(clock.playing, false);
  clock.hop(1);
  clock.toggle();
  run(100);
  assert.ok(clock.step > 4 && times.every(Number.isInteger));
});
