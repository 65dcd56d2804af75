// A typed formula: its box, the same typeset, and a errorSpan with its place marked.
import { element } from "../dom.js";
/** @import {ErrorSpan, TextBox, Typeset} from "../scene.js" */
/** @import {Widget} from "./chooser.js" */

const PAUSE_MS = 600;

/** What is typed is sent at a pause, or on Enter. @param {TextBox} control @param {(text: string) => void} choose @returns {Widget<string>} */
export function textBox({ name, label }, choose) {
  const root = element("input", {
    class: "lp-text-box",
    "aria-label": label,
    "data-key": name,
    placeholder: label,
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: false,
    enterkeyhint: "go",
  });
  let [known, timer] = ["", 0];
  function send() {
    clearTimeout(timer);
    if (root.value !== known) choose((known = root.value));
  }
  root.addEventListener("change", send);
  root.addEventListener("keydown", ({ key }) => key === "Enter" && send());
  root.addEventListener("input", () => {
    clearTimeout(timer);
    timer = window.setTimeout(send, PAUSE_MS);
  });
  return {
    root,
    show(text) {
      if (root.value === known && text !== known) root.value = known = text; // unless being typed in
    },
  };
}

/** @typedef {[string, ...any[]]} Written A tag, then text or children. */

/** @param {Written} written @returns {Element} */
function mathElement([tag, ...parts]) {
  const made = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  made.append(...parts.map((part) => (typeof part === "string" ? part : mathElement(part))));
  return made;
}

/** @param {Typeset} control @returns {Widget<unknown>} */
export function typeset({ label, mathml }) {
  const math = mathElement(["math", JSON.parse(mathml)]);
  return { root: element("div", { class: "lp-typeset", title: label }, math), show() {} };
}

/** @param {ErrorSpan} control @returns {Widget<unknown>} */
export function errorSpan({ label, before, culprit, after }) {
  const place = element("code", {}, before, element("mark", {}, culprit || " "), after);
  const message = element("span", {}, place, label);
  return { root: element("small", { class: "lp-formula-error lp-bad", role: "alert" }, message), show() {} };
}
