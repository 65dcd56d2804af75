// Streamlit's buttons and links carry their request in their key: see blocks.py. They are sent like
// the player's, so that a press outlives a lost connection, and a double click can count as one.
/** @import {Request} from "./outbox.js" */

const KEY = /st-key-do-([0-9a-f]+)-\d+(-repeats)?/;

/** @param {(request: Request) => void} press */
export function listenToButtons(press) {
  /** @param {MouseEvent} event */
  function onClick(event) {
    const target = event.target instanceof Element && event.target.closest("button:enabled, a");
    const key = target && target.closest("[class*=st-key-do-]")?.className.match(KEY);
    if (!key || (target.matches("a") && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.detail < 2 || key[2]) press(JSON.parse(decodeURIComponent(key[1].replace(/../g, "%$&"))));
  }
  addEventListener("click", onClick, true);
}

/** The clipboard's own interface is missing on a plain http address, as a classroom's is. @param {string} text */
export function copy(text) {
  /** @param {ClipboardEvent} event */
  function onCopy(event) {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  }
  const shown = [...document.querySelectorAll("pre")].at(-1);
  if (shown) getSelection()?.selectAllChildren(shown); // Safari copies only if something is selected
  addEventListener("copy", onCopy, true);
  const done = document.execCommand("copy");
  removeEventListener("copy", onCopy, true);
  return done;
}
