// An element that shows what html.py writes, and turns the use of it into requests.
import { Controls } from "../../player/js/controls/controls.js";
import { element } from "../../player/js/dom.js";
import { entered, reset } from "./fields.js";
import { patch } from "./patch.js";
/** @import {Request} from "../../hosts/js/outbox.js" */
/** @import {Box} from "./fields.js" */

export class Blocks {
  /** @param {HTMLElement} root @param {(request: Request) => void} send */
  constructor(root, send) {
    this.root = root;
    this.send = send;
    this.html = "";
    /** @type {WeakMap<Element, Controls>} */
    this.sliders = new WeakMap();
    /** @type {EventTarget | null} A box whose text has not been sent yet. */
    this.typing = null;
    /** Radio buttons of one name are one group in the whole document. */
    this.name = Math.random().toString(36);
    root.classList.add("lp-blocks");
    root.addEventListener("click", (event) => this.click(event));
    root.addEventListener("input", (event) => this.input(event));
    root.addEventListener("change", (event) => this.change(event));
    root.addEventListener("keydown", (event) => this.submit(event));
    root.addEventListener("cancel", (event) => this.closeDialog(event), true);
  }

  /** @param {string} html @param {boolean} [behind] Whether some request has yet to be answered. */
  show(html, behind = false) {
    if (html !== this.html) this.rewrite(html);
    for (const holder of this.all("[data-slider]")) this.slide(holder, behind);
    for (const box of /** @type {Box[]} */ (this.all("[data-look] :is(input, select, textarea)")))
      if (!behind && box !== this.typing) reset(box);
    const dialog = this.root.querySelector("dialog[role]:not([open])");
    if (dialog instanceof HTMLDialogElement) dialog.showModal();
  }

  /** @param {string} selector */
  all(selector) {
    return /** @type {HTMLElement[]} */ ([...this.root.querySelectorAll(selector)]);
  }

  /** The keyboard follows a button that moves. @param {string} html */
  rewrite(html) {
    const model = Object.assign(element("template"), { innerHTML: (this.html = html) }).content;
    for (const box of model.querySelectorAll("input"))
      if (box.type === "radio") box.name = this.name + box.dataset.of;
    const held = this.all("button[data-request]:focus-visible")[0];
    const request = held?.dataset.request;
    if (!model.querySelector("dialog")) this.root.querySelector("dialog")?.close(); // hands the keyboard back
    patch(this.root, model);
    if (!held || (held.isConnected && held.dataset.request === request)) return;
    const buttons = this.all(".lp-button:enabled");
    (
      buttons.find((each) => each.dataset.request === request) ?? (held.isConnected ? held : buttons[0])
    )?.focus();
  }

  /** A slider is the player's own. @param {HTMLElement} holder @param {boolean} behind */
  slide(holder, behind) {
    const controls = this.sliders.get(holder) ?? new Controls(this.send);
    this.sliders.set(holder, controls);
    if (!holder.firstChild) holder.append(controls.root);
    controls.show([{ kind: "Slider", ...JSON.parse(holder.dataset.slider ?? "") }], behind);
  }

  /** A double click is one press, unless the button says that it repeats. @param {MouseEvent} event */
  click(event) {
    const { target, detail, ctrlKey, metaKey, shiftKey } = event;
    if (target instanceof HTMLDialogElement && detail === 1) return this.closeDialog(event);
    const pressed = target instanceof Element && target.closest(":is(button, a, summary)[data-request]");
    if (!(pressed instanceof HTMLElement) || (pressed.matches("a") && (ctrlKey || metaKey || shiftKey)))
      return;
    event.preventDefault();
    if (detail > 1 && !pressed.hasAttribute("data-repeats")) return;
    const request = JSON.parse(pressed.dataset.request ?? "");
    if (pressed.matches("summary")) request.value = pressed.parentElement?.toggleAttribute("open");
    this.send(request);
  }

  /** Enter in an answer's box presses the main button under it. @param {KeyboardEvent} event */
  submit({ key, target }) {
    if (key !== "Enter" || !(target instanceof Element)) return;
    const button = target.closest("[data-look=live]")?.nextElementSibling?.querySelector("[data-primary]");
    if (button instanceof HTMLElement) button.click();
  }

  /** @param {Event} event */
  closeDialog(event) {
    if (!(event.target instanceof HTMLDialogElement && event.target.role)) return;
    event.preventDefault();
    this.all(".lp-close")[0]?.click();
  }

  /** @param {Event} event */
  input(event) {
    this.typing = event.target;
    if (event.target instanceof Element && event.target.closest("[data-look=live], [data-look=draft]"))
      this.change(event);
  }

  /** @param {Event} event */
  change({ target }) {
    const box = /** @type {Box} */ (target);
    const field = box.closest("[data-look]");
    this.typing = null;
    if (!(field instanceof HTMLElement)) return;
    field.querySelector(":scope > [role=alert]")?.remove();
    /** @param {unknown} value */
    const send = (value) => this.send({ ...JSON.parse(field.dataset.request ?? ""), value });
    /** @param {unknown} problem */
    const refuse = (problem) => {
      if (!(problem instanceof RangeError)) throw problem;
      field.append(element("small", { role: "alert" }, problem.message));
      reset(box);
    };
    try {
      const value = entered(box);
      if (value instanceof Promise) value.then(send, refuse);
      else send(value);
    } catch (problem) {
      refuse(problem);
    }
  }
}
