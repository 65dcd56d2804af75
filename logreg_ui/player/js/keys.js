// The keyboard. A control that was reached by Tab keeps its keys; one that was clicked does not,
// so that Space plays straight after a lecturer has changed something.
import { showKeys, stopPresenting, togglePresenting } from "./presenting.js";
/** @import {Player} from "./player.js" */

const TYPING =
  "textarea, [role=option], [aria-expanded=true][role=combobox], input:not([type=range], [type=radio], [type=checkbox], [role=combobox])";
const SLIDERS = "[role=slider], input[type=range]";
const CONTROLS = `${SLIDERS}, a, button, input, select, summary`;

/** The page's own buttons decide what comes next; a lesson's come before a lecture's. @param {string} way */
function turnPage(way) {
  const buttons = ["lesson", "lecture"].map((owner) =>
    document.querySelector(`[class*=st-key-${owner}-${way}] button:enabled`),
  );
  const button = /** @type {HTMLElement | undefined} */ (buttons.find(Boolean));
  button?.click();
  return Boolean(button);
}

/** @param {Player} player */
export function listenForKeys(player) {
  const { clock, editor } = player;
  let tabbing = true;
  /** @type {Record<string, () => unknown>} */
  const playback = {
    " ": () => clock.toggle(),
    ArrowLeft: () => clock.hop(-1),
    ArrowRight: () => clock.hop(1),
    Home: () => clock.seek(0),
    End: () => clock.seek(clock.steps),
  };
  /** @type {Record<string, () => unknown>} */
  const anywhere = {
    PageDown: () => turnPage("next"),
    PageUp: () => turnPage("back"),
    p: togglePresenting,
    P: togglePresenting,
    "?": showKeys,
  };

  /** @param {KeyboardEvent} event @param {Element} target */
  function actionFor({ key, ctrlKey, metaKey, altKey }, target) {
    if (target.closest(TYPING) || altKey) return undefined;
    if (ctrlKey || metaKey) return key === "z" && player.root.isConnected ? () => editor.undo() : undefined;
    if (key !== "?" && target.closest("dialog, [role=dialog][aria-modal=true]")) return undefined;
    if (tabbing && target.closest("select, [role=combobox]")) return undefined;
    if (key in anywhere) return anywhere[key];
    const slider = target.closest(SLIDERS);
    const ours = player.root.contains(target);
    const taken =
      key === " "
        ? tabbing && !slider && target.closest(CONTROLS)
        : !ours && (slider || (tabbing && target.closest("input")));
    return taken || !player.root.isConnected ? undefined : playback[key];
  }

  // In the capture phase, because Streamlit's widgets stop keys from bubbling.
  addEventListener(
    "keydown",
    (event) => {
      if (event.key === "Tab") tabbing = true;
      if (event.key === "Escape") stopPresenting();
      const action = event.target instanceof Element && actionFor(event, event.target);
      if (!action || action() === false) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
  addEventListener("pointerdown", () => (tabbing = false), true);
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || stopPresenting());
}
