// A card for each run: what it is, its figures at this step, and how it ends.
import { drawing, element, refill, setText } from "./dom.js";
import { spell } from "./format.js";
/** @import {Channel} from "./channel.js" */
/** @import {Card, Words} from "./scene.js" */

export class Cards {
  /** @param {Channel} channel */
  constructor(channel) {
    this.channel = channel;
    this.root = element("div", { class: "lp-cards" });
    /** @type {[HTMLElement, Words][]} */
    this.figures = [];
    /** @type {Card[]} */
    this.cards = [];
  }

  /** @param {Card[]} cards */
  show(cards) {
    this.cards = cards;
    this.figures = [];
    refill(
      this.root,
      cards.map((card, i) => this.build(card, i, cards.length > 1)),
    );
  }

  /** @param {number} step */
  draw(step) {
    for (const [node, words] of this.figures) setText(node, spell(words, step));
  }

  /** The figures in a sentence a run, for screen readers. @param {number} step */
  summary(step) {
    const runs = this.cards.map(({ name, detail, figures }) => {
      return `${[name, detail].filter(Boolean).join(", ")}: ${figures.map(([label, words]) => `${label} ${spell(words, step)}`).join(", ")}.`;
    });
    return runs.length ? `Step ${step}. ${runs.join(" ")}` : "";
  }

  /** @param {Card} card @param {number} i @param {boolean} rivals */
  build({ name, detail, colour, dash, figures, chosen, choose, tag, ending, cure }, i, rivals) {
    const live = Boolean(this.channel.post);
    const choosing = live &&
      rivals &&
      choose && { "aria-pressed": chosen, "data-key": `run ${i}`, onclick: () => this.channel.send(choose) };
    const swatch = drawing("0 0 38 10", { d: "M0 5h38", "stroke-dasharray": dash.join(" ") || undefined });
    const title = [element("b", {}, swatch, name), element("span", {}, detail)];
    const head = element(choosing ? "button" : "div", { class: "lp-name", ...choosing }, ...title);
    const numbers = figures.map(([label, words]) => {
      const number = element("b");
      this.figures.push([number, words]);
      return element("span", {}, `${label} `, number);
    });
    const remedy =
      live &&
      cure != null &&
      element(
        "button",
        { "data-key": `cure ${i}`, onclick: () => this.channel.send(cure.values, { cure: cure.run }) },
        cure.label,
      );
    const outcome =
      ending &&
      element(
        "p",
        {},
        element("b", { class: `lp-${ending.tone}` }, `Outcome: ${ending.name.toLowerCase()}. `),
        element("span", {}, ending.sentence),
        " ",
        remedy,
      );
    const attributes = {
      class: "lp-card",
      style: `--run: var(--lp-${colour})`,
      "data-chosen": rivals && chosen,
      "data-testid": "card",
    };
    const label = [tag, chosen && "chosen"].filter(Boolean).join(": ");
    const flag = Boolean(rivals && choose && label) && element("i", {}, label);
    return element(
      "div",
      attributes,
      element("div", {}, head, element("div", { class: "lp-figures" }, ...numbers), outcome),
      flag,
    );
  }
}
