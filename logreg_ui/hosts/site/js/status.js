// Signs of what Python is doing.
import { element, setText } from "../../../player/js/dom.js";

export class Status {
  /** @param {() => void} onclick For the Stop button. */
  constructor(onclick) {
    this.words = element("span");
    this.bar = element("progress", { "aria-label": "Python's progress" });
    this.stop = element("button", { class: "lp-button", onclick }, "Stop");
    this.sign = element("div", { id: "sign", hidden: "" }, this.words, this.bar, this.stop);
    document.body.append(this.sign);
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
}
