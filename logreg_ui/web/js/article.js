// Scrolling in a page that has anchors, or several figures.
// Python computes one figure at a time: the one most in view. The others keep their last picture.
import { element } from "../../player/js/dom.js";

const FIGURE = "[data-role=figure]";
const WAITING = ":scope > [data-role=waiting] > button";
const SETTLE_MS = 80;

/** @param {Element} box */
function heightInView(box) {
  const { top, bottom } = box.getBoundingClientRect();
  return Math.max(0, Math.min(bottom, innerHeight) - Math.max(top, 0));
}

export class Article {
  /** @param {HTMLElement} root The page, which scrolls. @param {() => boolean} isBusy */
  constructor(root, isBusy) {
    this.root = root;
    this.isBusy = isBusy;
    /** @type {Map<Element, {still: Element, release: () => void}>} By figure. */
    this.stills = new Map();
    /** The anchor of the link that is being followed. */
    this.anchor = location.hash.slice(1);
    /** @type {Element | null} The figure that was asked for where it stands, as scrolling does. */
    this.requested = null;
    /** @type {Element | null} It is kept in view while formulas are typeset, until the user acts. */
    this.target = null;
    this.timer = 0;
    this.hasScrolled = false;
    root.addEventListener("scroll", () => {
      this.hasScrolled = true;
      this.check();
    });
    addEventListener("click", (event) => this.click(event), true);
    for (const kind of ["wheel", "pointerdown", "keydown"])
      addEventListener(kind, () => (this.target = null), { capture: true, passive: true });
    const presenting = { attributeFilter: ["data-lp-present"] };
    new MutationObserver(() => this.live?.scrollIntoView()).observe(document.documentElement, presenting);
  }

  get figures() {
    return [...this.root.querySelectorAll(FIGURE)];
  }

  get live() {
    return this.figures.find((each) => !each.querySelector(WAITING));
  }

  /** Whether there is text to scroll through, as there is not in present mode. */
  get isReading() {
    return Boolean(this.live) && !document.documentElement.hasAttribute("data-lp-present");
  }

  get liveIsOutOfView() {
    return Boolean(this.live && !heightInView(this.live));
  }

  /** @param {MouseEvent} event */
  click(event) {
    if (!(event.target instanceof Element) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    this.requested = event.target.closest("[data-role=waiting]")?.parentElement ?? this.requested;
    const link = event.target.closest("a[data-request]");
    if (!(link instanceof HTMLAnchorElement)) return;
    this.anchor = link.hash.slice(1);
    if (link.pathname !== location.pathname || !this.anchor) return;
    event.preventDefault();
    event.stopPropagation();
    this.land();
  }

  /** At a new place, which is scrolled to unless the reader is already there. */
  arrive() {
    const stays = Boolean(this.requested) && this.requested === this.live;
    this.requested = null;
    if (!stays) this.land();
  }

  /** Go to the link's anchor, or else to the one that Python gave the page. */
  land() {
    this.target = document.getElementById(this.anchor) ?? document.getElementById("landing");
    this.anchor = "";
    if (this.target?.matches("[data-role=article]")) this.target = null;
    if (this.target) this.target.scrollIntoView();
    else if (this.hasScrolled) this.root.scrollTo(0, 0); // otherwise it would only force a layout
  }

  /** Typesetting has changed the heights. */
  settle() {
    this.target?.scrollIntoView();
    this.target = null;
    this.check();
  }

  /** Once scrolling pauses, ask for the figure that is most in view. */
  check() {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      const [best] = this.figures.sort((a, b) => heightInView(b) - heightInView(a));
      const lead = best && this.live ? heightInView(best) - heightInView(this.live) : 0;
      // One that was refused is not asked for again.
      const button = lead > 0 && best !== this.requested && !this.isBusy() && best.querySelector(WAITING);
      if (button instanceof HTMLElement) button.click();
    }, SETTLE_MS);
  }

  /** Set the live figure's picture aside. @param {() => void} release Frees its player. */
  keepStill(release) {
    const figure = this.live;
    if (!figure) return;
    const still = element("div", { class: "lp-still", inert: "" }, ...figure.childNodes);
    for (const each of still.querySelectorAll("[data-testid], [data-stage]"))
      for (const hook of ["data-testid", "data-stage"]) each.removeAttribute(hook);
    this.stills.set(figure, { still, release });
  }

  /** After the page has been rewritten. @param {boolean} samePage */
  restoreStills(samePage) {
    for (const [figure, { still, release }] of this.stills) {
      if (samePage && figure.isConnected && figure.querySelector(WAITING)) {
        if (still.parentNode !== figure) figure.append(still);
        continue;
      }
      release();
      still.remove();
      this.stills.delete(figure);
    }
  }
}
