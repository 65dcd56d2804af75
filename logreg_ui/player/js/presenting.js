// Present mode, and the list of keys.
import { element } from "./dom.js";

const KEYS = [
  ["Space", "Play or pause"],
  ["← →", "One step back or forward"],
  ["Home, End", "The first or the last step"],
  ["Page Down, Page Up", "On or back through a lesson or a lecture"],
  ["P", "Present: full screen, with large type"],
  ["Ctrl+Z", "Undo the last change to the points"],
  ["?", "This list"],
];

export function togglePresenting() {
  const page = document.documentElement;
  // Where full screen is refused, as in a frame, the picture still fills the window.
  if (page.toggleAttribute("data-lp-present")) page.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

export function stopPresenting() {
  if (document.documentElement.hasAttribute("data-lp-present")) togglePresenting();
}

export function showKeys() {
  const open = document.querySelector(".lp-keys");
  if (open) return open.remove();
  const rows = KEYS.flatMap(([key, meaning]) => [element("dt", {}, key), element("dd", {}, meaning)]);
  const close = element("form", { method: "dialog" }, element("button", {}, "Close"));
  const dialog = element(
    "dialog",
    { class: "lp-keys", "aria-label": "Keys", onclose: () => dialog.remove() },
    element("dl", {}, ...rows),
    close,
  );
  document.body.appendChild(dialog).showModal();
}
