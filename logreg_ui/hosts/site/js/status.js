// Signs of what Python is doing, and messages that pass by themselves.
import { element, setText } from "../../../player/js/dom.js";

const TOAST_MS = 5000;

export class Status {
  /** @param {() => void} onclick For the Stop button. */
  constructor(onclick) {
    this.words = element("span");
    this.bar = element("progress", { "aria-label": "Python's progress" });
    this.stop = element("button", { class: "lp-button", onclick }, "Stop");
    this.sign = element("div", { id: "sign", hidden: "" }, this.words, this.bar, this.stop);
    this.message = element("div", { id: "toast", role: "status" });
    this.timer = 0;
    document.body.append(this.sign, this.message);
  }

  /** @param {"quiet" | "waiting" | "working"} manner @param {string} words @param {number} share */
  show(manner, words, share) {
    this.sign.dataset.manner = manner;
    this.sign.hidden = false;
    this.stop.hidden = manner !== "working";
    this.bar.value = share;
    setText(this.words, words);
  }

  hide() {
    this.sign.hidden = true;
  }

  /** @param {string} html Ours, from markdown.py. */
  toast(html) {
    this.message.innerHTML = html;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.message.replaceChildren(), TOAST_MS);
  }
}
