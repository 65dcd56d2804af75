// The lecturer's notes in a window of their own, for the screen that the room does not see. It
// copies what the page holds out of sight, and passes a clicker's presses back.
import { element } from "../../player/js/dom.js";

const SOURCE = "[data-role=presenter-notes]";
const STYLE = `body { margin: 1em 1.4em; font: 22px/1.4 system-ui, sans-serif }
  :root { color-scheme: light dark } h2 { margin: 0 0 0.5em; font-size: 1.3em }`;
/** @type {Record<string, 1 | -1>} */
const TURNS = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };

/** @type {Window | null} */
let opened = null;

/** @param {(way: 1 | -1) => unknown} turn */
export function openNotes(turn) {
  if (opened && !opened.closed) return opened.focus();
  opened = window.open("", "_blank", "popup,width=680,height=640");
  if (!opened) return alert("Let this page open a window, and then try again.");
  opened.document.write("<!doctype html>");
  opened.document.close();
  follow(opened);
  opened.addEventListener("keydown", (event) => {
    if (!(event.key in TURNS)) return;
    event.preventDefault();
    turn(TURNS[event.key]);
  });
  addEventListener("pagehide", () => opened?.close());
}

/** @param {Window} notes */
function follow(notes) {
  let shown = "";
  function copy() {
    const source = document.querySelector(SOURCE);
    const sheets = [...document.querySelectorAll("link[rel=stylesheet]")];
    const now = `${sheets.length}${source?.innerHTML}`;
    if (now === shown) return;
    shown = now;
    const links = sheets.map((link) =>
      element("link", { rel: "stylesheet", href: /** @type {HTMLLinkElement} */ (link).href }),
    );
    notes.document.head.replaceChildren(
      element("title", {}, "My notes"),
      ...links,
      element("style", {}, STYLE),
    );
    notes.document.body.replaceChildren(...(source?.cloneNode(true).childNodes ?? ["No notes."]));
  }
  copy();
  notes.setInterval(copy, 150);
}
