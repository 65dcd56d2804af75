// What surrounds the player on the site: the parts of page.html, and the sidebar's drawer.
import { Blocks } from "../../web/js/blocks.js";
/** @import {Request} from "../../js/outbox.js" */

/** @typedef {Record<"above" | "main" | "side" | "dialog", string>} Html */

const PARTS = /** @type {const} */ (["above", "main", "side", "dialog"]);
const SMALL = matchMedia("(width < 700px) or (height < 500px)");

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export class Frame {
  /** @param {(request: Request) => void} press */
  constructor(press) {
    this.parts = PARTS.map((name) => new Blocks(part(name), press));
    this.place = "";
    part("drawer").onclick = () => this.openDrawer(!document.body.hasAttribute("data-drawer"));
    SMALL.addEventListener("change", () => this.openDrawer(!SMALL.matches));
    this.openDrawer(!SMALL.matches);
  }

  /** @param {boolean} open */
  openDrawer(open) {
    document.body.toggleAttribute("data-drawer", open);
    part("drawer").setAttribute("aria-expanded", String(open));
  }

  /** A new `place` is seen from its top. @param {Html} html @param {boolean} behind @param {string} place */
  show(html, behind, place) {
    PARTS.forEach((name, i) => this.parts[i].show(html[name], behind));
    document.body.toggleAttribute("data-sidebar", Boolean(html.side));
    if (place === this.place) return;
    this.place = place;
    part("main").parentElement?.scrollTo(0, 0);
    if (SMALL.matches) this.openDrawer(false);
  }

  get stage() {
    return document.querySelector("[data-stage]");
  }

  /** The link that Copy copies. */
  get link() {
    return [...document.querySelectorAll(".lp-permalink")].at(-1)?.textContent ?? "";
  }

  /** @param {string} words */
  warn(words) {
    Object.assign(part("trouble"), { textContent: words, hidden: false });
  }
}
