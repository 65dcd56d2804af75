// A term's definition, shown by hovering over it, tapping it, or reaching its control by Tab.
import { element } from "../dom.js";
/** @import {Definition} from "../scene.js" */

const GAP = 6;

export class Definitions {
  constructor() {
    this.root = element("div", { class: "lp-definition", role: "tooltip", hidden: "" });
    /** @type {Record<string, Definition>} By the text of a label. */
    this.known = {};
  }

  /** @param {HTMLElement} player */
  listen(player) {
    /** @param {Event} event */
    const termAt = ({ target }) => (target instanceof Element ? target.closest("[data-term]") : null);
    player.addEventListener(
      "pointermove",
      (event) => event.pointerType === "touch" || this.show(termAt(event)),
    );
    player.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.show(null));
    player.addEventListener("click", (event) => this.show(termAt(event)));
    player.addEventListener("keydown", () => this.show(null));
    player.addEventListener("focusout", ({ relatedTarget }) => {
      if (relatedTarget instanceof Node && !player.contains(relatedTarget)) this.show(null);
    });
    player.addEventListener("keyup", ({ key, target }) => {
      if (!(key === "Tab" && target instanceof Element)) return;
      const control = target.closest("[data-term], .lp-name, .lp-controls > *");
      this.show(control?.matches("[data-term]") ? control : control?.querySelector("[data-term]"));
    });
  }

  /** Underlines a label that holds a term, and gives the term. @param {HTMLElement} node @param {string} label */
  mark(node, label) {
    const term = Object.hasOwn(this.known, label) ? this.known[label].term : undefined;
    if (term) node.dataset.term = term;
    return term;
  }

  /** Above the term, clear of its slider; or under it, where there is no room. @param {Element | null | undefined} node */
  show(node) {
    const found = Object.values(this.known).find(({ term }) => term === node?.getAttribute("data-term"));
    this.root.hidden = !found;
    if (!found || !node) return;
    this.root.replaceChildren(element("b", {}, `${found.term}. `), found.text);
    const [at, { offsetWidth, offsetHeight }] = [node.getBoundingClientRect(), this.root];
    const frame = (this.root.offsetParent ?? document.body).getBoundingClientRect();
    const below = at.top - GAP - offsetHeight < 0;
    const left = Math.max(0, Math.min(at.left - frame.left, frame.width - offsetWidth));
    const top = (below ? at.bottom + GAP : at.top - GAP - offsetHeight) - frame.top;
    this.root.style.translate = `${left}px ${top}px`;
  }
}
