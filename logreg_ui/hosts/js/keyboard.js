// What a page that is all ours adds to the player: present mode, and keys that work anywhere.
// A control that was reached by Tab keeps its keys; one that was clicked does not, so that Space
// plays straight after a lecturer has changed something.
import { toggleHelp } from "../../player/js/controls/help.js";
/** @import {Player} from "../../player/js/player.js" */

/**
 * @typedef {object} Page An action that returns false leaves its key to the browser.
 * @property {() => Player | undefined} player
 * @property {(way: 1 | -1) => unknown} [turn]
 * @property {() => unknown} [undo]
 * @property {() => unknown} [redo]
 */

const TYPING =
  "textarea, [role=option], [aria-expanded=true][role=combobox], input:not([type=range], [type=radio], [type=checkbox], [role=combobox])";
const SLIDERS = "[role=slider], input[type=range]";
const CONTROLS = `${SLIDERS}, a, button, input, select, summary`;

export function togglePresenting() {
  const page = document.documentElement;
  // Where full screen is refused, as in a frame, the picture still fills the window.
  if (page.toggleAttribute("data-lp-present")) page.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

function stopPresenting() {
  if (document.documentElement.hasAttribute("data-lp-present")) togglePresenting();
}

/**
 * @param {Page} page @param {KeyboardEvent} event @param {Element} target @param {boolean} tabbing
 * @returns {(() => unknown) | false | undefined}
 */
function actionFor(page, event, target, tabbing) {
  const [{ key }, { turn, undo, redo }] = [event, page];
  const clicker = key === "PageDown" || key === "PageUp";
  const inABox = target.matches("input:not([role=combobox])"); // where those keys do nothing
  if ((target.closest(TYPING) && !(clicker && inABox)) || event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) return key.toLowerCase() === "z" && (event.shiftKey ? redo : undo);
  if (key !== "?" && target.closest("dialog, [role=dialog][aria-modal=true]")) return undefined;
  if (tabbing && target.closest("select, [role=combobox]")) return undefined;
  if (clicker) return turn && (() => turn(key === "PageDown" ? 1 : -1));
  if (key.toLowerCase() === "p") return togglePresenting;
  const player = page.player();
  if (!player?.root.isConnected)
    return key === "?" && (() => toggleHelp(document.body, { presents: true, changes: true }));
  return !keepsKey(target, key, tabbing, player) && (() => player.press(event));
}

/** Whether the control in focus needs a key of the player's. @param {Element} target @param {string} key @param {boolean} tabbing @param {Player} player */
function keepsKey(target, key, tabbing, player) {
  const slider = target.closest(SLIDERS);
  if (key === " ") return tabbing && !slider && target.closest(CONTROLS);
  const ours = player.root.contains(target) && !target.closest(".lp-controls, .lp-formula");
  return key !== "?" && !ours && (slider || (tabbing && target.closest("input")));
}

/** @param {Page} page */
export function addPageKeys(page) {
  let tabbing = true;
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key === "Tab") tabbing = true;
    if (event.key === "Escape") stopPresenting();
    const action = event.target instanceof Element && actionFor(page, event, event.target, tabbing);
    if (!action || action() === false) return;
    event.preventDefault();
    event.stopPropagation();
  }
  // In the capture phase: before the player's own listener, and any widget that stops keys bubbling.
  addEventListener("keydown", onKey, true);
  addEventListener("pointerdown", () => (tabbing = false), true);
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || stopPresenting());
}
