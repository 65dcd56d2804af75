// The controls above the picture: the point tool, Undo, and the scene's own tools.
import { dropDown, element, iconButton, refill } from "../dom.js";
import { chooser } from "./chooser.js";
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
    /** @type {import("./chooser.js").Widget<string>[]} One for each of the scene's tools. */
    this.controls = [];
    /** @type {Map<string, string>} Values that have been asked for and not yet answered. */
    this.asked = new Map();
    this.built = "";
  }

  /** @param {Tool[]} tools @param {string} undo @param {boolean} behind */
  show(tools, undo, behind) {
    if (!behind) this.asked.clear();
    this.build(tools);
    tools.forEach(({ key, value }, i) => this.controls[i].show(this.asked.get(key) ?? value));
    this.undo.hidden = !undo && !this.editor.classes;
    this.undo.disabled = !undo;
    this.undo.title = undo ? `Undo: ${undo}` : "Undo";
  }

  /** Only when the controls differ, since rebuilding would closed an open drop-down. @param {Tool[]} tools */
  build(tools) {
    const { editor } = this;
    const wanted = JSON.stringify([editor.classes, tools.map((tool) => ({ ...tool, value: "" }))]);
    if (wanted === this.built) return;
    this.built = wanted;
    this.controls = tools.map((tool) => this.control(tool));
    const pointTool = dropDown("Point tool", editor.tools, editor.tool, (tool) => editor.choose(tool));
    const views = element("div", { class: "lp-views" }, ...this.controls.map(({ root }) => root));
    refill(this.root, [...(editor.classes ? [pointTool] : []), this.undo, views]);
  }

  /** @param {Tool} tool @returns {import("./chooser.js").Widget<string>} */
  control({ key, label, options }) {
    /** @param {string} choice */
    const ask = (choice) => {
      this.asked.set(key, choice);
      control.show(choice);
      this.send({ kind: "Change", values: { [key]: choice } });
    };
    const control = options ? chooser(label, options, ask) : toggle(key, label, ask);
    return control;
  }
}

/** @param {string} key @param {string} label @param {(value: string) => void} choose */
function toggle(key, label, choose) {
  const onclick = () => choose(root.getAttribute("aria-pressed") === "true" ? "0" : "1");
  const root = element("button", { class: "lp-toggle", "data-key": key, onclick }, label);
  return {
    root,
    show: (/** @type {string} */ value) => root.setAttribute("aria-pressed", String(value === "1")),
  };
}
