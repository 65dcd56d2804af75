// The site's sidebar, which is a drawer on a small screen.

import { Blocks } from "../../../web/js/blocks.js";
import { SMALL_SCREEN } from "../../js/host.js";

/** @import {Request} from "../../js/outbox.js" */

/** An element of page.html. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export class Sidebar {
  /** @param {(request: Request) => void} press @param {boolean} open At first, on a large screen. */
  constructor(press, open) {
    this.blocks = new Blocks(byId("side"), press);
    byId("drawer").onclick = () => this.setOpen(true);
    byId("close").onclick = () => this.setOpen(false);
    SMALL_SCREEN.addEventListener("change", () => this.setOpen(open && !SMALL_SCREEN.matches));
    this.setOpen(open && !SMALL_SCREEN.matches);
  }

  /** @param {boolean} open */
  setOpen(open) {
    const [from, to] = (open ? ["drawer", "close"] : ["close", "drawer"]).map(byId);
    const byKeyboard = from.matches(":focus-visible");
    document.body.toggleAttribute("data-drawer", open);
    if (byKeyboard) to.focus();
  }

  /** @param {string} html @param {boolean} behind */
  show(html, behind) {
    this.blocks.show(html, behind);
    document.body.toggleAttribute("data-sidebar", Boolean(html));
  }
}
