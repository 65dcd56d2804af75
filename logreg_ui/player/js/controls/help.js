// The list of keys.
import { element } from "../dom.js";

const PLAYING = [
  ["Space", "Play or pause"],
  ["← →", "One step back or forward"],
  ["Home, End", "The first or the last step"],
];
const PRESENTING = [["P", "Present: full screen, with large type"]];
const TURNING = [["Page Down, Page Up", "On or back through a lesson or a lecture"]];
const CHANGING = [
  ["Ctrl+Z", "Undo the last change"],
  ["Ctrl+Shift+Z", "Redo it"],
];

/** @param {Element} parent @param {{presents: boolean, changes: boolean, turns?: boolean}} abilities */
export function toggleHelp(parent, { presents, changes, turns = changes }) {
  const open = parent.querySelector(".lp-keys[open]");
  if (open instanceof HTMLDialogElement) return open.close();
  const keys = [
    ...PLAYING,
    ...(turns ? TURNING : []),
    ...(changes ? CHANGING : []),
    ...(presents ? PRESENTING : []),
    ["?", "This list"],
  ];
  const rows = keys.flatMap(([key, meaning]) => [element("dt", {}, key), element("dd", {}, meaning)]);
  const close = element("form", { method: "dialog" }, element("button", {}, "Close"));
  const dialog = element(
    "dialog",
    { class: "lp-keys", "aria-label": "Keys", onclose: () => dialog.remove() },
    element("dl", {}, ...rows),
    close,
  );
  parent.appendChild(dialog).showModal();
}
