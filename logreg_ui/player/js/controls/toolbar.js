// The controls above the picture: the point tool, Undo, and the scene's own tools.
import { dropDown, element, iconButton, refill } from "../dom.js";
/** @import {Tool} from "../scene.js" */
/** @import {Send} from "../types.js" */
/** @import {Editor} from "./editor.js" */

export class Toolbar {
  /** @param {Send} send @param {Editor} editor */
  constructor(send, editor) {
    this.send = send;
    this.editor = editor;
    this.root = element("div", { class: "lp-tools" });
    this.undo = iconButton("Undo", () => send({ kind: "Undo" }));
    /** @type {HTMLElement[]} One for each of the scene's tools. */
    this.controls = [];
    /** @type {Map<string, string>} Values that have been asked for and not yet answered. */
    this.asked = new Map();
    this.built = "";
  }

  /** @param {Tool[]} tools @param {string} undo @param {boolean} behind */
  show(tools, undo, behind) {
    if (!behind) this.asked.clear();
    this.build(tools);
    tools.forEach(({ key, value }, i) => showValue(this.controls[i], this.asked.get(key) ?? value));
    this.undo.hidden = !undo && !this.editor.classes;
    this.undo.disabled = !undo;
    this.undo.title = undo ? `Undo: ${undo}` : "Undo";
  }

  /** Only when the controls differ, since rebuilding would shut an open drop-down. @param {Tool[]} tools */
  build(tools) {
    const { editor } = this;
    const wanted = JSON.stringify([editor.classes, tools.map((tool) => ({ ...tool, value: "" }))]);
    if (wanted === this.built) return;
    this.built = wanted;
    this.controls = tools.map((tool) => this.control(tool));
    const pointTool = dropDown("Point tool", editor.tools, editor.tool, (tool) => editor.choose(tool));
    refill(this.root, [...(editor.classes ? [pointTool] : []), this.undo, ...this.controls]);
  }

  /** @param {Tool} tool */
  control({ key, label, value, options }) {
    /** @param {string} choice */
    const ask = (choice) => {
      this.asked.set(key, choice);
      showValue(control, choice);
      this.send({ kind: "Change", values: { [key]: choice } });
    };
    const onclick = () => ask(control.getAttribute("aria-pressed") === "true" ? "0" : "1");
    /** @type {HTMLElement} */
    const control = options
      ? dropDown(label, options, value, ask)
      : element("button", { "data-key": key, onclick }, label);
    return control;
  }
}

/** @param {HTMLElement} control @param {string} value */
function showValue(control, value) {
  if (!(control instanceof HTMLSelectElement)) control.setAttribute("aria-pressed", String(value === "1"));
  else if (control.value !== value) control.value = value;
}
