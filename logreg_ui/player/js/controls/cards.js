// A card for each run: what it is, its figures at this step, and how it ends.
import { drawing, element, refill, setText } from "../dom.js";
import { spell } from "../draw/format.js";
import { DoubleClicks } from "./clicks.js";
/** @import {Request, Send} from "../types.js" */
/** @import {Card, CureButton, Words} from "../scene.js" */

export class Cards {
  /** @param {Send} [send] */
  constructor(send) {
    this.send = send;
    this.clicks = new DoubleClicks();
    this.root = element("div", { class: "lp-cards" });
    /** @type {[HTMLElement, Words][]} */
    this.figures = [];
    /** @type {Card[]} */
    this.cards = [];
    /** @type {[HTMLElement, Node, number, Node?][]} Each card's line: what it says before its ending, and from then. */
    this.sayings = [];
  }

  /** @param {Card[]} cards */
  show(cards) {
    this.cards = cards;
    this.figures = [];
    this.sayings = [];
    refill(
      this.root,
      cards.map((card, i) => this.build(card, i, cards.length > 1)),
    );
  }

  /** @param {number} step */
  draw(step) {
    for (const [node, words] of this.figures) setText(node, spell(words, step));
    for (const [line, before, ending, after] of this.sayings) {
      const now = step >= ending && after ? after : before;
      if (line.firstChild !== now) line.replaceChildren(now);
    }
  }

  /** The figures in a sentence a run, for screen readers. @param {number} step */
  summary(step) {
    const runs = this.cards.map(({ name, detail, figures }) => {
      return `${[name, detail].filter(Boolean).join(", ")}: ${figures.map(([label, words]) => `${label} ${spell(words, step)}`).join(", ")}.`;
    });
    return runs.length ? `Step ${step}. ${runs.join(" ")}` : "";
  }

  /** The second click of a pair may land on a button that the first has just put there. @param {Request} request */
  sender(request) {
    return (/** @type {MouseEvent} */ event) => this.clicks.isSecond(event) || this.send?.(request);
  }

  /** @param {Card} card @param {number} i @param {boolean} rivals */
  build(card, i, rivals) {
    const { colour, figures, chosen, choose, tag } = card;
    const numbers = figures.map(([label, words]) => {
      const number = element("b");
      this.figures.push([number, words]);
      return element("span", {}, `${label} `, number);
    });
    const attributes = {
      class: "lp-card",
      style: `--run: var(--lp-${colour})`,
      "data-chosen": rivals && chosen,
      "data-testid": "card",
    };
    const label = [tag, chosen && "chosen"].filter(Boolean).join(": ");
    const flag = Boolean(rivals && choose && label) && element("i", {}, label);
    const parts = [
      this.heading(card, i, rivals),
      element("div", { class: "lp-figures" }, ...numbers),
      this.outcome(card),
    ];
    return element("div", attributes, element("div", {}, ...parts), flag);
  }

  /** @param {Card} card @param {number} i @param {boolean} rivals */
  heading({ name, detail, dash, chosen, choose }, i, rivals) {
    const swatch = drawing("0 0 38 10", { d: "M0 5h38", "stroke-dasharray": dash.join(" ") || undefined });
    const title = [element("b", {}, swatch, name), element("span", {}, detail)];
    if (!(this.send && rivals && choose)) return element("div", { class: "lp-name" }, ...title);
    const onclick = this.sender({ kind: "Change", values: choose });
    return element(
      "button",
      { class: "lp-name", "aria-pressed": chosen, "data-key": `run ${i}`, onclick },
      ...title,
    );
  }

  /** @param {Card} card */
  outcome({ progress, ending, cure }) {
    if (!ending && !progress.length) return undefined;
    const [line, before] = [element("p"), element("span", { class: "lp-progress" })];
    this.figures.push([before, progress]);
    const after =
      ending &&
      element(
        "span",
        {},
        element("b", { class: `lp-${ending.tone}` }, `Outcome: ${ending.name.toLowerCase()}. `),
        element("span", { class: "lp-why" }, ending.sentence),
        " ",
        this.send && cure && this.cureButton(cure),
      );
    if (after) line.dataset.ending = after.textContent ?? "";
    this.sayings.push([line, before, ending?.step ?? Infinity, after]);
    return line;
  }

  /** @param {CureButton} cure */
  cureButton({ label, run, values }) {
    const onclick = this.sender({ kind: "ApplyCure", run, values });
    return element("button", { "data-key": `cure ${run}`, "data-testid": "cure", onclick }, label);
  }
}
