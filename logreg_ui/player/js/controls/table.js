// A table among the panels. A cell that opens a picture, or chooses its row, is a button.
import { element } from "../dom.js";
/** @import {Cell} from "../scene.js" */
/** @import {Send} from "../types.js" */

/** @param {Cell[][]} rows The first row and the first column are headings. @param {Send} [send] */
export function table(rows, send) {
  /** @param {Cell} cell */
  function content({ words, detail, colour, opens, choose, chosen }) {
    const answer = element("b", { style: `color: var(--lp-${colour})` }, words);
    if (choose && send) return [element("button", { "aria-pressed": String(chosen) }, answer)];
    if (!(opens && send)) return [answer, detail && `: ${detail}`];
    const onclick = (/** @type {MouseEvent} */ event) =>
      event.detail < 2 && send({ kind: "OpenStressTest", ...opens });
    return [element("button", { title: "Open this picture", "data-testid": "trial", onclick }, answer)];
  }
  const lines = rows.map((row, i) => {
    const cells = row.map((cell, j) => element(i && j ? "td" : "th", {}, ...content(cell)));
    const [{ choose, chosen }] = row;
    const onclick = choose && (() => send?.({ kind: "Change", values: choose }));
    return element("tr", { onclick, "data-chosen": chosen || undefined }, ...cells);
  });
  return element("table", { "data-terms": rows.some(([first]) => first.choose) || undefined }, ...lines);
}
