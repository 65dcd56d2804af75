// A table among the panels. A cell with a picture behind it is a button.
import { element } from "../dom.js";
/** @import {Cell} from "../scene.js" */
/** @import {Send} from "../types.js" */

/** @param {Cell[][]} rows The first row and the first column are headings. @param {Send} [send] */
export function table(rows, send) {
  /** @param {Cell} cell */
  function content({ words, detail, colour, opens }) {
    const answer = element("b", { style: `color: var(--lp-${colour})` }, words);
    if (!(opens && send)) return [answer, detail && `: ${detail}`];
    const onclick = (/** @type {MouseEvent} */ event) =>
      event.detail < 2 && send({ kind: "OpenStressTest", ...opens });
    return [element("button", { title: "Open this picture", "data-testid": "trial", onclick }, answer)];
  }
  const lines = rows.map((row, i) =>
    element("tr", {}, ...row.map((cell, j) => element(i && j ? "td" : "th", {}, ...content(cell)))),
  );
  return element("table", {}, ...lines);
}
