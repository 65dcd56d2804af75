// Building elements. Children are nodes or text, never markup, so a user's words stay words.
import { svgChild } from "./draw/pens.js";

/** @type {Record<string, string>} */
const ICONS = {
  Play: "M6 3l15 9-15 9z",
  Pause: "M5 4h5v16H5zM14 4h5v16h-5z",
  Restart: "M4 4h3v16H4zM21 4v16L8 12z",
  "Step back": "M16 3l2.5 2.5L12 12l6.5 6.5L16 21l-9-9z",
  "Step forward": "M8 3L5.5 5.5 12 12l-6.5 6.5L8 21l9-9z",
  Undo: "M9 3v4h5a7 7 0 010 14H8v-3h6a4 4 0 000-8H9v4L2 8.5z",
  Share: "M12 2l6 6h-4.5v8h-3V8H6zM3 12h3v7h12v-7h3v10H3z",
  Save: "M12 17l-6-6h4.5V2h3v9H18zM3 19h18v3H3z",
  Keep: "M2 4h20v16H2zM4.5 6.5v11h15v-11zM10.75 8h2.5v2.75H16v2.5h-2.75V16h-2.5v-2.75H8v-2.5h2.75z",
  Present: "M3 3h7v3H6v4H3zM14 3h7v7h-3V6h-4zM3 14h3v4h4v3H3zM18 14h3v7h-7v-3h4z",
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, any>} [attributes] Those named on... are handlers.
 * @param {...(Node | string | false | undefined)} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value !== undefined) made.setAttribute(name, value);
  }
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

/** @param {string} viewBox @param {Record<string, unknown>} path */
export function drawing(viewBox, path) {
  const svg = svgChild(document.createElement("i"), "svg", { viewBox, "aria-hidden": true });
  svgChild(svg, "path", path);
  return svg;
}

/** @param {string} name */
export const icon = (name) => drawing("0 0 24 24", { d: ICONS[name] });

/** @param {string} name @param {() => void} onclick */
export const iconButton = (name, onclick) =>
  element("button", { "aria-label": name, title: name, "data-key": name, onclick }, icon(name));

/** @param {string} label @param {string[][]} options @param {string} value @param {(value: string) => void} choose */
export function dropDown(label, options, value, choose) {
  const choices = options.map(([key, words]) => element("option", { value: key }, words));
  const select = element("select", { "aria-label": label, title: label, "data-key": label }, ...choices);
  select.value = value;
  select.addEventListener("change", () => choose(select.value));
  return select;
}

/** Replace an element's children, keeping the keyboard's place. @param {HTMLElement} parent @param {Node[]} children */
export function refill(parent, children) {
  const key = parent.querySelector(":focus")?.getAttribute("data-key");
  parent.replaceChildren(...children);
  /** @type {HTMLElement | null} */ (parent.querySelector(`[data-key="${key}"]`))?.focus();
}

/** @param {Blob} file @param {string} name */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Node} node @param {string} words */
export function setText(node, words) {
  if (node.textContent !== words) node.textContent = words;
}
