// What the mouse or a finger does on a panel.
import { element } from "../dom.js";
import { figure } from "../draw/format.js";
import { scorer, softmax } from "../draw/models.js";
import { HANDLE_RADIUS } from "../draw/handles.js";
import { onceMoved } from "./editor.js";
import { LineTool } from "./pencil.js";
import { clamp, lookUp } from "../draw/tensors.js";
/** @import {Drag} from "./editor.js" */
/** @import {Panel} from "../draw/panel.js" */
/** @import {Player} from "../player.js" */
/** @import {Send} from "../types.js" */

/**
 * @typedef {object} Offer What a press would begin.
 * @property {string} cursor
 * @property {Drag} drag
 * @property {boolean} [single] A double click counts once.
 * @property {boolean} [direct] It is on a thing that is plainly there to be dragged.
 */

const REACH = { mouse: 13, finger: 22 };
/** A finger takes hold by resting for this long, or by moving this far sideways. Otherwise it scrolls. */
const [HOLD_MS, SLOP] = [300, 8];

/** The nearest handle, if a press here would move it. @param {Send} send @param {Panel} panel @param {number[]} at @param {number} reach @returns {Offer | undefined} */
function handleAt(send, panel, at, reach) {
  const { x, y } = panel.layout;
  /** @param {{at: number[]}} handle */
  const distance = (handle) => Math.hypot(x.pixel(handle.at[0]) - at[0], y.pixel(handle.at[1]) - at[1]);
  const [handle] = [...panel.spec.handles].sort((a, b) => distance(a) - distance(b));
  const onIt = handle && distance(handle) < Math.max(reach, HANDLE_RADIUS + 3);
  if (!handle || ((handle.colour || handle.choose) && !onIt)) return;
  const { key, limit, colour, choose } = handle;
  /** @type {Drag} */
  const drag = (to, gesture, live) => {
    const place = [x.value(to[0]), y.value(to[1])].map((value) => clamp(value, -limit, limit).toFixed(2));
    panel.carried = live ? { key, at: place.map(Number) } : undefined;
    const values = { ...choose, [key]: [...place, ...handle.at.slice(2)].join("_") };
    send({ kind: "Change", values, gesture, live });
  };
  if (choose) {
    /** @type {Drag} */
    const select = (_, gesture, live) => send({ kind: "Change", values: choose, gesture, live });
    return { cursor: "grab", drag: onceMoved(at, drag, select), direct: true };
  }
  return { cursor: colour ? "move" : "crosshair", drag: colour ? onceMoved(at, drag) : drag, direct: onIt };
}

/** @param {Player} player @param {Panel} panel @param {number[]} at @returns {Drag} */
function turn(player, panel, at) {
  const from = panel.yaw;
  return (to) => {
    for (const each of player.stage.panels) {
      each.yaw = from + (to[0] - at[0]) / 80;
      each.forget();
    }
  };
}

/**
 * @param {Player} player @param {Panel} panel @param {number[]} at @param {number} reach
 * @returns {Offer | undefined}
 */
function offerAt(player, panel, at, reach) {
  const { send, editor, clock } = player;
  const [{ spec }, { box, x }] = [panel, panel.layout];
  if (at[0] < box.left || at[0] > box.right || at[1] < box.top || at[1] > box.bottom) return;
  if (spec.look === "solid") return { cursor: "grab", drag: turn(player, panel, at) };
  if (spec.timeline) return { cursor: "col-resize", drag: (to) => clock.seek(x.value(to[0])) };
  if (!send || !editor) return;
  if (spec.sketch) return panel.pencil?.offer(at, reach);
  const handle = handleAt(send, panel, at, reach);
  if (handle && (editor.tool === "move" || !spec.handles[0].colour)) return handle;
  const [drag, single] = [editor.grab(panel, at, reach), editor.tool !== "move"];
  return drag && { cursor: single ? "crosshair" : "grab", drag, single };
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
  panel.pencil = player.send && new LineTool(player, panel);
  /** @type {{drag: Drag, gesture: string, pointer: number, at: number[], started: boolean} | undefined} */
  let press;
  let timer = 0;
  /** @param {{clientX: number, clientY: number}} event */
  const where = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [(clientX - left) / panel.zoom, (clientY - top) / panel.zoom];
  };
  /** @param {PointerEvent} event */
  function begin(event) {
    if (event.button || !event.isPrimary) return;
    release();
    const offer = offerAt(
      player,
      panel,
      where(event),
      event.pointerType === "touch" ? REACH.finger : REACH.mouse,
    );
    if (!offer || (offer.single && player.editor?.clicks.isSecond(event))) return;
    press = {
      drag: offer.drag,
      gesture: Math.random().toString(36).slice(2),
      pointer: event.pointerId,
      at: where(event),
      started: false,
    };
    player.tip([], event);
    if (event.pointerType !== "touch" || offer.direct) startDrag();
    else timer = window.setTimeout(startDrag, HOLD_MS);
  }
  function startDrag() {
    clearTimeout(timer);
    if (!press || press.started) return;
    press.started = canvas.toggleAttribute("data-held", true); // the axes keep still meanwhile
    canvas.setPointerCapture(press.pointer);
    press.drag(press.at, press.gesture, true);
    player.draw();
  }
  /** @param {PointerEvent} event */
  function follow(event) {
    if (press?.pointer !== event.pointerId) return;
    if (!event.buttons) return release(); // moving the canvas in the page loses its hold on the pointer
    const [[x, y], { box }] = [where(event), panel.layout];
    if (!press.started) {
      const [across, down] = [Math.abs(x - press.at[0]), Math.abs(y - press.at[1])];
      if (Math.max(across, down) < SLOP) return;
      if (down > across) return abandon();
      startDrag();
    }
    press.at = [clamp(x, box.left, box.right), clamp(y, box.top, box.bottom)];
    press.drag(press.at, press.gesture, true);
    player.draw();
  }
  function abandon() {
    clearTimeout(timer);
    press = undefined;
    canvas.removeAttribute("data-held");
  }
  function release() {
    const ended = press;
    abandon();
    ended?.drag(ended.at, ended.gesture, false);
  }
  /** @param {PointerEvent} event */
  function hover(event) {
    canvas.style.cursor = offerAt(player, panel, where(event), REACH.mouse)?.cursor ?? "";
    player.tip(player.clock.playing ? [] : reading(panel, where(event), player.clock.step), event);
  }
  /** @param {PointerEvent} event */
  const end = (event) => event.pointerId === press?.pointer && release();
  canvas.addEventListener("touchmove", (event) => press?.started && event.preventDefault(), {
    passive: false,
  });
  canvas.addEventListener("contextmenu", (event) => press && event.preventDefault());
  canvas.addEventListener("pointerdown", begin);
  canvas.addEventListener("pointermove", (event) => (press ? follow : hover)(event));
  // A finger cannot hover, so a tap gives the reading, which stays until the next press.
  canvas.addEventListener("click", (event) => event.pointerType === "touch" && hover(event));
  canvas.addEventListener("pointerleave", (event) => player.tip([], event));
  canvas.addEventListener("pointerup", end);
  canvas.addEventListener("pointercancel", (event) => (press?.started ? end(event) : abandon()));
}
