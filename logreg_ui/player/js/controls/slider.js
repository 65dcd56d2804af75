// A number: slid over its stops, or typed exactly.
import { element } from "../dom.js";
import { nearestStop, nextStop, spelt, typedNumber } from "./numbers.js";
import { rangeInput } from "./range.js";
/** @import {Slider} from "../scene.js" */
/** @import {Widget} from "./chooser.js" */

/** @typedef {(value: number, gesture?: string, live?: boolean) => void} Choose */

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** @param {Slider} control @param {Choose} choose @returns {Widget<number>} */
export function slider(control, choose) {
  const { name, label, stops, help } = control;
  let [value, gesture] = [control.value, ""];
  const attributes = {
    max: stops.length - 1,
    "aria-label": label,
    "aria-valuemin": control.low,
    "aria-valuemax": control.high,
    "data-key": name,
  };
  const range = rangeInput(attributes, (stop) =>
    choose(stops[stop], (gesture ||= String(Math.random())), true),
  );
  const box = element("input", {
    class: "lp-number",
    "aria-label": `Exact value: ${label}`,
    inputmode: control.low < 0 ? "text" : "decimal",
    autocomplete: "off",
  });
  const problem = element("small", { class: "lp-bad", role: "alert", hidden: "" });
  const root = element(
    "div",
    { class: "lp-slider", title: help || undefined, "data-secondary": control.secondary || undefined },
    element("span", {}, element("dfn", {}, label)),
    box,
    range,
    problem,
  );
  range.disabled = box.disabled = control.disabled;

  function release() {
    if (gesture) choose(value, gesture, false);
    gesture = "";
  }
  for (const end of ["change", "pointerup", "pointercancel", "blur"]) range.addEventListener(end, release);
  range.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const next = nextStop(stops, value, ARROWS[event.key]);
    if (next !== undefined) choose(next);
  });
  box.addEventListener("focus", () => box.select());
  box.addEventListener("change", () => {
    const typed = typedNumber(box.value, control);
    [problem.hidden, problem.textContent] = typeof typed === "number" ? [true, ""] : [false, typed];
    if (typeof typed === "number") choose(typed);
    box.defaultValue = box.value = spelt(value);
  });
  return {
    root,
    show(shown) {
      if (shown !== value) problem.hidden = true;
      value = shown;
      range.valueAsNumber = nearestStop(stops, value);
      range.setAttribute("aria-valuenow", String(value));
      range.setAttribute("aria-valuetext", spelt(value));
      range.style.setProperty("--filled", `${(100 * range.valueAsNumber) / (stops.length - 1)}%`);
      if (box.value === box.defaultValue) box.defaultValue = box.value = spelt(value); // unless being typed in
    },
  };
}
