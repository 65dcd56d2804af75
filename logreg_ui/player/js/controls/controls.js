// The few controls beside the picture. Each is kept from scene to scene, so a drag never loses its hold.
import { element, setText } from "../dom.js";
import { chooser } from "./chooser.js";
import { errorSpan, textBox, typeset } from "./formula.js";
import { slider } from "./slider.js";
/** @import {PlayerControl} from "../scene.js" */
/** @import {Send} from "../types.js" */
/** @import {Widget} from "./chooser.js" */

/** @typedef {(value: any, gesture?: string, live?: boolean) => void} Choose */

/** @param {PlayerControl} control @param {Choose} choose @returns {Widget<any>} */
function build(control, choose) {
  const { label } = control;
  switch (control.kind) {
    case "Slider":
      return slider(control, choose);
    case "Chooser": {
      const { root, show } = chooser(label, control.options, choose);
      return {
        root: element("div", { class: "lp-choice" }, element("span", {}, element("dfn", {}, label)), root),
        show,
      };
    }
    case "Checkbox": {
      const box = element("input", { type: "checkbox", onchange: () => choose(box.checked) });
      return { root: element("label", { class: "lp-check" }, box, label), show: (on) => (box.checked = on) };
    }
    case "PushButton": {
      const root = element("button", { class: "lp-push", onclick: () => choose(undefined) }, label);
      return { root: Object.assign(root, { disabled: control.disabled }), show() {} };
    }
    case "TextBox":
      return textBox(control, choose);
    case "Typeset":
      return typeset(control);
    case "ErrorSpan":
      return errorSpan(control);
    case "Caption": {
      const root = element(control.heading ? "h2" : "small", { style: `color: var(--lp-${control.colour})` });
      return { root, show: (words) => setText(root, words) };
    }
  }
}

export class Controls {
  /** @param {Send} send @param {string} [look] The class of its element. */
  constructor(send, look = "lp-controls") {
    this.send = send;
    this.root = element("div", { class: look });
    /** @type {Map<string, Widget<any>>} By all of a control but its value. */
    this.widgets = new Map();
    /** @type {Map<string, unknown>} Values that have been asked for and not yet answered. */
    this.asked = new Map();
    this.count = 0;
  }

  /** @param {PlayerControl[]} controls @param {boolean} behind */
  show(controls, behind) {
    if (!behind) this.asked.clear();
    const before = this.widgets;
    this.widgets = new Map();
    for (const control of controls) {
      const value = control.kind === "Caption" ? control.label : "value" in control && control.value;
      const form = JSON.stringify({
        ...control,
        value: 0,
        label: control.kind === "Caption" ? "" : control.label,
      });
      const widget = before.get(form) ?? this.build(control);
      widget.show(this.asked.get(control.name) ?? value);
      this.widgets.set(form, widget);
    }
    // Moving an element would take the keyboard or the pointer from it, so only others are touched.
    for (const [form, { root }] of before) if (!this.widgets.has(form)) root.remove();
    [...this.widgets.values()].forEach(({ root }, i) => {
      if (this.root.children[i] !== root) this.root.insertBefore(root, this.root.children[i] ?? null);
    });
    this.count = controls.filter(({ kind }) => kind !== "Caption").length;
  }

  /** @param {import("./definitions.js").Definitions} definitions */
  markTerms(definitions) {
    for (const label of this.root.querySelectorAll("dfn")) definitions.mark(label, label.textContent ?? "");
  }

  /** @param {PlayerControl} control */
  build(control) {
    const widget = build(control, (value, gesture, live) => {
      this.asked.set(control.name, value);
      widget.show(value);
      if ("request" in control) this.send({ ...JSON.parse(control.request), value, gesture, live });
    });
    return widget;
  }
}
