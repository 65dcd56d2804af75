import assert from "node:assert/strict";
import test from "node:test";
import { Outbox } from "../../logreg_ui/hosts/js/outbox.js";

/** An outbox on a slow clock, and the values in each of its posts. */
function setUp() {
  let now = 0;
  performance.now = () => (now += 100);
  const posts = [];
  const outbox = new Outbox(() => posts.push(outbox.waiting.map(([, { value }]) => value)));
  return { outbox, posts };
}

test("a request goes with every post until it is acknowledged", () => {
  const { outbox, posts } = setUp();
  const [first] = ["a", "b"].map((value) => outbox.add({ kind: "Enter", value }));
  outbox.acknowledge(first);
  outbox.flush();
  assert.deepEqual(posts, [["a"], ["a", "b"], ["b"]]);
});

test("a drag has two requests on their way, and only the latest waits", () => {
  const { outbox, posts } = setUp();
  for (const value of [1, 2, 3, 4, 5]) outbox.add({ kind: "Enter", value, gesture: "g", live: true });
  outbox.acknowledge(1);
  assert.deepEqual(posts, [[1], [1, 2], [2, 5]]);
});

test("the end of a drag waits for the picture of its value, unless it has a new one", (t) => {
  globalThis.window = globalThis;
  t.mock.timers.enable();
  for (const [value, sentAtOnce] of [
    [1, 1],
    [2, 2],
  ]) {
    const { outbox, posts } = setUp();
    outbox.add({ kind: "Enter", value: 1, gesture: "g", live: true });
    outbox.add({ kind: "Enter", value, gesture: "g", live: false });
    assert.equal(posts.length, sentAtOnce);
    outbox.acknowledge(1);
    t.mock.timers.runAll();
    assert.equal(posts.length, 2);
    assert.equal(posts[1].at(-1), value);
  }
});

test("the start of a drag stops the work on an earlier request, and its middle does not", () => {
  const urgent = [];
  const outbox = new Outbox((quickly) => urgent.push(outbox.urgent && !quickly));
  outbox.add({ kind: "Undo" });
  outbox.add({ kind: "Enter", value: 1, gesture: "g", live: true });
  outbox.add({ kind: "Enter", value: 2, gesture: "g", live: true });
  outbox.acknowledge(2);
  assert.deepEqual(urgent, [true, true, false]);
});

test("the start of a drag stops the work on the rest of a delivery, until that has arrived", () => {
  for (const arrived of [false, true]) {
    const urgent = [];
    const outbox = new Outbox((quickly) => urgent.push(outbox.urgent && !quickly));
    outbox.complete();
    if (arrived) outbox.acknowledge(0);
    outbox.add({ kind: "Enter", value: 1, gesture: "g", live: true });
    assert.deepEqual(urgent, [true, !arrived]);
  }
});
