// The status line: what Python is doing, with its progress.
import { element, setText } from "../../../player/js/dom.js";
import { byId } from "./sidebar.js";
/** @import {Progress} from "./downloader.js" */

const PROBLEMS = {
  stalled: "The download of Python has stalled. Check your connection.",
  failed: "Python could not be downloaded. Check your connection and retry, or reload the page.",
};

/** @param {number} bytes */
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

export class Status {
  /** @param {() => void} stop @param {() => void} retry */
  constructor(stop, retry) {
    this.words = element("span");
    this.bar = element("progress", { "aria-label": "Python's progress" });
    this.stop = element("button", { class: "lp-button", onclick: stop }, "Stop");
    this.retry = element("button", { class: "lp-button", onclick: retry }, "Retry");
    this.root = element("div", { id: "status", hidden: "" }, this.words, this.bar, this.stop, this.retry);
    byId("trouble").after(this.root);
  }

  /** @param {Progress} progress @param {boolean} hasPicture */
  starting({ arrived, total, problem }, hasPicture) {
    if (problem) return this.show("problem", PROBLEMS[problem], 0);
    const kind = hasPicture ? "quiet" : "waiting";
    const purpose = hasPicture ? "for the controls" : "to compute this link's picture";
    if (!total) this.show(kind, `Downloading Python ${purpose}`, 0);
    else if (arrived >= total) this.show(kind, `Starting Python ${purpose}`, 1);
    else
      this.show(
        kind,
        `Downloading Python ${purpose}: ${megabytes(arrived)} of ${megabytes(total)} MB`,
        arrived / total,
      );
  }

  /** @param {"quiet" | "waiting" | "problem" | "working"} kind @param {string} words @param {number} fraction */
  show(kind, words, fraction) {
    this.root.dataset.kind = kind;
    this.root.hidden = false;
    this.words.role = kind === "problem" ? "alert" : null;
    this.stop.hidden = kind !== "working";
    this.retry.hidden = kind !== "problem";
    this.bar.hidden = kind === "problem";
    this.bar.value = fraction;
    setText(this.words, words);
  }

  hide() {
    this.root.hidden = true;
  }
}
