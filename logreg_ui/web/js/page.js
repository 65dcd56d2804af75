// The regions of a page that every host with pages draws alike. css/page.css lays them out.

import { element } from "../../player/js/dom.js";
import { Blocks } from "./blocks.js";

/** @import {Request} from "../../hosts/js/outbox.js" */

const TOAST_MS = 5000;

export class Page {
  /** @param {HTMLElement} root Has the class lp-page. @param {(request: Request) => void} press */
  constructor(root, press) {
    this.root = root;
    const region = (name = "") => new Blocks(element("div", { class: `lp-${name}` }), press);
    this.above = region("above");
    this.main = region("main");
    this.dialog = region("overlay");
    this.message = element("div", { class: "lp-toast", role: "status" });
    this.place = "";
    this.timer = 0;
    root.append(this.above.root, this.main.root);
    document.body.append(this.dialog.root, this.message);
  }

  /**
   * @param {Record<"above" | "main" | "dialog", string>} html @param {boolean} behind @param {string} place
   */
  show(html, behind, place) {
    for (const name of /** @type {const} */ (["above", "main", "dialog"]))
      this[name].show(html[name], behind);
    this.place = place;
  }

  /** Where the player goes. */
  get stage() {
    return this.root.querySelector("[data-stage]");
  }

  /** @param {string} html Ours, from markdown.py. */
  toast(html) {
    this.message.innerHTML = html;
    this.message.removeAttribute("data-top");
    const { top, bottom } = this.message.getBoundingClientRect();
    const cards = this.root.querySelector(".lp-cards")?.getBoundingClientRect();
    this.message.toggleAttribute("data-top", Boolean(cards && cards.top < bottom && top < cards.bottom));
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.message.replaceChildren(), TOAST_MS);
  }
}
