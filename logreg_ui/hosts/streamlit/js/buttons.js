// Streamlit's buttons and links carry their request in their key: see blocks.py. They are sent like
// the player's, so that a press outlives a lost connection, and a double click can count as one.
/** @import {Request} from "../../js/outbox.js" */

const KEY = /st-key-do-([0-9a-f]+)-\d+(-repeats)?/;
/** Streamlit sends what is typed a moment later, and a press must not overtake that. */
const TYPING_MS = 200;

/** @param {(request: Request, button: Element) => void} press */
export function listenToButtons(press) {
  let typed = -Infinity;
  addEventListener("input", () => (typed = performance.now()), true);
  /** @param {MouseEvent} event */
  function onClick(event) {
    const target = event.target instanceof Element && event.target.closest("button:enabled, a");
    const key = target && target.closest("[class*=st-key-do-]")?.className.match(KEY);
    if (!key || (target.matches("a") && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.detail > 1 && !key[2]) return;
    const go = () => press(JSON.parse(decodeURIComponent(key[1].replace(/../g, "%$&"))), target);
    if (performance.now() - typed < TYPING_MS) setTimeout(go, TYPING_MS);
    else go();
  }
  addEventListener("click", onClick, true);
}

/**
 * Gives a function that hands the keyboard back, if the answer to a press takes its button away:
 * to the same button wherever it has moved, or to its like, or to the first that remains.
 * @param {Element} pressed
 */
export function refocus(pressed) {
  /** @param {Element} button */
  const keyOf = (button) => button.closest("[class*=st-key-do-]")?.className.match(KEY)?.[0];
  const all = () => [...document.querySelectorAll("[data-testid=stMain] [class*=st-key-do-] button:enabled")];
  const alike = () => all().filter((button) => button.textContent === pressed.textContent);
  const [key, nth, byKeyboard] = [
    keyOf(pressed),
    alike().indexOf(pressed),
    pressed.matches(":focus-visible"),
  ];
  return () => {
    if (!byKeyboard || nth < 0 || document.activeElement !== document.body) return;
    const next = all().find((button) => keyOf(button) === key) ?? alike()[nth] ?? alike().at(-1) ?? all()[0];
    /** @type {HTMLElement | undefined} */ (next)?.focus();
  };
}

/** The second half of a double click would land behind the dialog that the first opens, and shut it. */
export function ignoreSecondClick() {
  const signal = AbortSignal.timeout(450);
  /** @param {Event} event */
  const swallow = (event) =>
    (event.target instanceof Element && event.target.closest("[role=dialog]")) || event.stopPropagation();
  for (const type of ["pointerdown", "pointerup", "mousedown", "mouseup", "click"])
    addEventListener(type, swallow, { capture: true, signal });
}
