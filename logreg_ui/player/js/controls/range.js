// A range input that a finger can scroll past without changing it.
import { element } from "../dom.js";

/** How far a finger must move sideways, in pixels, to be sliding and not scrolling. */
const SLIDE = 8;

/**
 * Browsers move the thumb as soon as a finger lands, so that is held back until a slide or a tap.
 * @param {Record<string, any>} attributes @param {(value: number) => void} onInput
 */
export function rangeInput(attributes, onInput) {
  const range = element("input", { type: "range", ...attributes });
  /** @type {{x: number, y: number, before: number, wanted?: number} | undefined} */
  let touch;
  function accept() {
    const wanted = touch?.wanted;
    touch = undefined;
    if (wanted !== undefined) onInput((range.valueAsNumber = wanted));
  }
  range.addEventListener("pointerdown", ({ pointerType, clientX: x, clientY: y }) => {
    touch = pointerType === "mouse" ? undefined : { x, y, before: range.valueAsNumber };
  });
  range.addEventListener("input", () => {
    if (!touch) return onInput(range.valueAsNumber);
    [touch.wanted, range.valueAsNumber] = [range.valueAsNumber, touch.before];
  });
  range.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (touch && Math.abs(clientX - touch.x) > Math.max(SLIDE, Math.abs(clientY - touch.y))) accept();
  });
  range.addEventListener("pointerup", ({ clientY }) => {
    if (touch && Math.abs(clientY - touch.y) <= SLIDE) accept();
  });
  for (const end of ["touchend", "touchcancel", "keydown"])
    range.addEventListener(end, () => (touch = undefined));
  return range;
}
