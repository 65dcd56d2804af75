// A card for each run: what it is, its figures at this step, and how it ends.
import { drawing, element, setText } from "../dom.js";
import { spell } from "../draw/format.js";
import { DoubleClicks } from "./clicks.js";
/** @import {Request, Send} from "../types.js" */
/** @import {Definitions} from "./definitions.js" */
/** @import {Card, CureButton, Words} from "../scene.js" */

export class Cards {
  /** @param {Definitions} definitions @param {Send} [send] */
  constructor(definitions, send) {
    this.definitions = definitions;
    /** @type {Set<string | undefined>} The terms that the keyboard can already reach. */
    this.reachable = new Set();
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

  /** @param {Card[]} cards @param {number} step */
  show(cards, step) {
    this.cards = cards;
    this.figures = [];
    this.sayings = [];
    this.reachable.clear();
    const held = [...this.root.children].findIndex((card) => card.matches(":focus-within"));
    const key = this.root.querySelector(":focus")?.getAttribute("data-key");
    this.root.replaceChildren(...cards.map((card, i) => this.build(card, i, cards.length > 1)));
    this.draw(step);
    // A fix that has worked leaves no button, so the keyboard stays on its card.
    const card = this.root.children[held];
    const same = [...(card?.querySelectorAll("[data-key]") ?? [])].find(
      (each) => each.getAttribute("data-key") === key,
    );
    const next = same ?? (card && Object.assign(card, { tabIndex: -1 }));
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }

  /** @param {number} step */
  draw(step) {
    for (const [node, words] of this.figures) setText(node, spell(words, step));
    for (const [line, before, ending, after] of this.sayings) {
      const now = step >= ending && after ? after : before;
      if (line.firstChild !== now) line.replaceChildren(now);
    }
  }

  /** The figures in a sentence a run, for screen readers. @param {string} unit @param {number} step */
  summary(unit, step) {
    const runs = this.cards.map(({ name, detail, figures }) => {
      return `${[name, detail].filter(Boolean).join(", ")}: ${figures.map(([label, words]) => `${label} ${spell(words, step)}`).join(", ")}.`;
    });
    return runs.length ? `${unit} ${step}. ${runs.join(" ")}` : "";
  }

  /** The second click of a pair may land on a button that the first has just put there. @param {Request} request */
  sender(request) {
    return (/** @type {MouseEvent} */ event) => this.clicks.isSecond(event) || this.send?.(request);
  }

  /** A term is marked where it first appears. @param {string} words @param {string} [label] Its key among the definitions. */
  label(words, label = words) {
    const node = element("dfn", { tabindex: 0, "data-key": `term ${label}` }, words);
    const term = this.definitions.mark(node, label);
    if (!term || this.reachable.has(term)) return words;
    this.reachable.add(term);
    return node;
  }

  /** @param {Card} card @param {number} i @param {boolean} rivals */
  build(card, i, rivals) {
    const { colour, figures, chosen, choose, tag } = card;
    const numbers = figures.map(([label, words]) => {
      const number = element("b");
      this.figures.push([number, words]);
      return element("span", {}, this.label(label), " ", number);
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
    /** @param {Node | string} named */
    const title = (named) => [element("b", {}, swatch, named), element("span", {}, detail)];
    if (!(this.send && rivals && choose))
      return element("div", { class: "lp-name" }, ...title(this.label(name)));
    const term = element("dfn", {}, name); // the keyboard reaches it through the button
    this.definitions.mark(term, name);
    const onclick = this.sender({ kind: "Change", values: choose });
    return element(
      "button",
      { class: "lp-name", "aria-pressed": chosen, "data-key": `run ${i}`, onclick },
      ...title(term),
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
        element(
          "b",
          { class: `lp-${ending.tone}` },
          "Outcome: ",
          this.label(ending.name.toLowerCase(), ending.name),
          `${ending.count}. `,
        ),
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
