// What surrounds the player on the site: the parts of page.html, and the sidebar's drawer.
import { Blocks } from "../../../web/js/blocks.js";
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
    part("drawer").onclick = () => this.openDrawer(true);
    part("shut").onclick = () => this.openDrawer(false);
    SMALL.addEventListener("change", () => this.openDrawer(!SMALL.matches));
    this.openDrawer(!SMALL.matches);
  }

  /** @param {boolean} open */
  openDrawer(open) {
    const [from, to] = (open ? ["drawer", "shut"] : ["shut", "drawer"]).map(part);
    const byKeyboard = from.matches(":focus-visible");
    document.body.toggleAttribute("data-drawer", open);
    if (byKeyboard) to.focus();
  }

  /** A new `place` is seen from its top. @param {Html} html @param {boolean} behind @param {string} place */
  show(html, behind, place) {
    PARTS.forEach((name, i) => this.parts[i].show(html[name], behind));
    document.body.toggleAttribute("data-sidebar", Boolean(html.side));
    if (place === this.place) return;
    if (this.place) part("main").parentElement?.scrollTo(0, 0); // at first it would only force a layout
    this.place = place;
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
