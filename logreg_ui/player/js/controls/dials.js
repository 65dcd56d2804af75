// The few controls beside the picture. Each is kept from scene to scene, so a drag never loses its hold.
import { element, setText } from "../dom.js";
import { chooser } from "./chooser.js";
import { slip, textBox, typeset } from "./formula.js";
import { slider } from "./slider.js";
/** @import {Dial} from "../scene.js" */
/** @import {Send} from "../types.js" */
/** @import {Widget} from "./chooser.js" */

/** @typedef {(value: any, gesture?: string, live?: boolean) => void} Choose */

/** @param {Dial} dial @param {Choose} choose @returns {Widget<any>} */
function build(dial, choose) {
  const { label } = dial;
  switch (dial.kind) {
    case "Slider":
      return slider(dial, choose);
    case "Chooser": {
      const { root, show } = chooser(label, dial.options, choose);
      return { root: element("div", { class: "lp-choice" }, element("span", {}, label), root), show };
    }
    case "Checkbox": {
      const box = element("input", { type: "checkbox", onchange: () => choose(box.checked) });
      return { root: element("label", { class: "lp-check" }, box, label), show: (on) => (box.checked = on) };
    }
    case "PushButton": {
      const root = element("button", { class: "lp-push", onclick: () => choose(undefined) }, label);
      return { root: Object.assign(root, { disabled: dial.disabled }), show() {} };
    }
    case "TextBox":
      return textBox(dial, choose);
    case "Typeset":
      return typeset(dial);
    case "Slip":
      return slip(dial);
    case "Caption": {
      const root = element(dial.heading ? "h2" : "small", { style: `color: var(--lp-${dial.colour})` });
      return { root, show: (words) => setText(root, words) };
    }
  }
}

export class Dials {
  /** @param {Send} send @param {string} [look] The class of its element. */
  constructor(send, look = "lp-dials") {
    this.send = send;
    this.root = element("div", { class: look });
    /** @type {Map<string, Widget<any>>} By all of a dial but its value. */
    this.widgets = new Map();
    /** @type {Map<string, unknown>} Values that have been asked for and not yet answered. */
    this.asked = new Map();
    this.count = 0;
  }

  /** @param {Dial[]} dials @param {boolean} behind */
  show(dials, behind) {
    if (!behind) this.asked.clear();
    const before = this.widgets;
    this.widgets = new Map();
    for (const dial of dials) {
      const value = dial.kind === "Caption" ? dial.label : "value" in dial && dial.value;
      const form = JSON.stringify({ ...dial, value: 0, label: dial.kind === "Caption" ? "" : dial.label });
      const widget = before.get(form) ?? this.build(dial);
      widget.show(this.asked.get(dial.name) ?? value);
      this.widgets.set(form, widget);
    }
    // Moving an element would take the keyboard or the pointer from it, so only others are touched.
    for (const [form, { root }] of before) if (!this.widgets.has(form)) root.remove();
    [...this.widgets.values()].forEach(({ root }, i) => {
      if (this.root.children[i] !== root) this.root.insertBefore(root, this.root.children[i] ?? null);
    });
    this.count = dials.filter(({ kind }) => kind !== "Caption").length;
  }

  /** @param {Dial} dial */
  build(dial) {
    const widget = build(dial, (value, gesture, live) => {
      this.asked.set(dial.name, value);
      widget.show(value);
      if ("request" in dial) this.send({ ...JSON.parse(dial.request), value, gesture, live });
    });
    return widget;
  }
}
