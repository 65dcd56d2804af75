// What the mouse or a finger does on a panel.
import { element } from "./dom.js";
import { figure } from "./format.js";
import { scorer, softmax } from "./models.js";
import { clamp, lookUp } from "./tensors.js";
/** @import {Drag} from "./editor.js" */
/** @import {Panel} from "./panel.js" */
/** @import {Player} from "./player.js" */

const REACH = { mouse: 13, finger: 22 };

/** Move the nearest start. @param {Player} player @param {Panel} panel @param {number[]} at @returns {Drag} */
function moveHandle({ channel }, { spec: { handles }, layout: { x, y } }, at) {
  /** @param {{at: number[]}} handle */
  const distance = (handle) => Math.hypot(x.pixel(handle.at[0]) - at[0], y.pixel(handle.at[1]) - at[1]);
  const {
    key,
    limit,
    at: [, , ...rest],
  } = [...handles].sort((a, b) => distance(a) - distance(b))[0];
  return (to, finished) => {
    const place = [x.value(to[0]), y.value(to[1])].map((value) => clamp(value, -limit, limit).toFixed(2));
    channel.send({ [key]: [...place, ...rest].join("_") }, { live: !finished });
  };
}

/** @param {Player} player @param {Panel} panel @param {number[]} at @returns {Drag} */
function turn(player, panel, at) {
  const from = panel.yaw;
  return (to) => {
    for (const each of player.panels) {
      each.yaw = from + (to[0] - at[0]) / 80;
      each.forget();
    }
  };
}

/**
 * @param {Player} player @param {Panel} panel @param {number[]} at @param {number} reach
 * @returns {[string, Drag | undefined]} The mouse's shape here, and what a press would begin.
 */
function gestureAt(player, panel, at, reach) {
  const {
    spec,
    layout: { box, x },
  } = panel;
  if (at[0] < box.left || at[0] > box.right || at[1] < box.top || at[1] > box.bottom) return ["", undefined];
  if (spec.look === "solid") return ["grab", turn(player, panel, at)];
  if (spec.timeline) return ["col-resize", (to) => player.clock.seek(x.value(to[0]))];
  if (!player.channel.post) return ["", undefined];
  if (spec.handles.length) return ["crosshair", moveHandle(player, panel, at)];
  const drag = player.editor.grab(panel, at, reach);
  return [drag ? (player.editor.tool === "move" ? "grab" : "crosshair") : "", drag];
}

/** The shaded model's scores and probabilities at a point. @param {Panel} panel @param {number[]} at @param {number} step */
function reading({ spec, layout: { x, y, box } }, at, step) {
  const mark = spec.marks.find((each) => each.kind === "Shade");
  if (!spec.probe.length || !mark || at[0] < box.left || at[1] < box.top || at[1] > box.bottom) return [];
  const [u, v] = [x.value(at[0]), y.value(at[1])];
  const scores = scorer(mark.model, step)(u, v);
  const chances = mark.tones ? [lookUp(mark.tones, scores[0])] : softmax(scores, scores.slice());
  const rows = [...scores].map((score, c) => {
    const name = mark.tones ? "" : `${spec.probe[c]}: `;
    const chance = `, P${mark.tones ? `(${spec.probe[1]})` : ""} = ${chances[c].toFixed(2)}`;
    return `${name}s = ${figure(score)}${mark.probable ? chance : ""}`;
  });
  return [`At (${figure(u)}, ${figure(v)})`, ...rows].map((words) => element("div", {}, words));
}

/** @param {Player} player @param {Panel} panel */
export function listen(player, panel) {
  const { canvas } = panel;
  /** @type {Drag | undefined} */
  let drag;
  /** @type {number[]} */
  let last = [];
  /** @param {{clientX: number, clientY: number}} event */
  const where = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [(clientX - left) / panel.zoom, (clientY - top) / panel.zoom];
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const [[x, y], { box }] = [where(event), panel.layout];
    last = [clamp(x, box.left, box.right), clamp(y, box.top, box.bottom)];
    drag?.(last, false);
    player.draw();
  };
  const release = () => {
    if (!drag) return;
    drag(last, true);
    drag = undefined;
    panel.held = false;
  };
  // A touch that begins no gesture is left to scroll the page.
  canvas.addEventListener("touchstart", (event) => drag && event.preventDefault(), { passive: false });
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    [, drag] = gestureAt(
      player,
      panel,
      where(event),
      event.pointerType === "touch" ? REACH.finger : REACH.mouse,
    );
    if (!drag) return;
    panel.held = true;
    canvas.setPointerCapture(event.pointerId);
    player.tip([], event);
    follow(event);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (drag) return follow(event);
    canvas.style.cursor = gestureAt(player, panel, where(event), REACH.mouse)[0];
    player.tip(player.clock.playing ? [] : reading(panel, where(event), player.clock.step), event);
  });
  canvas.addEventListener("pointerleave", (event) => player.tip([], event));
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
}
