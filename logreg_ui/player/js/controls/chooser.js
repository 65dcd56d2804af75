// A choice: its main options side by side, and all of them a level down, grouped.
import { element } from "../dom.js";
/** @import {Options} from "../scene.js" */

/** @template T @typedef {{root: HTMLElement, show: (value: T) => void}} Widget */

/** @param {string} label @param {Options} options @param {(value: string) => void} choose @returns {Widget<string>} */
export function chooser(label, { main, groups }, choose) {
  const buttons = main.map(([key, words]) =>
    element("button", { "data-key": `${label} ${key}`, onclick: () => choose(key) }, words),
  );
  const lists = groups.flatMap(([name, members]) => {
    const options = members.map(([value, words]) => element("option", { value }, words));
    return name ? [element("optgroup", { label: name }, ...options)] : options;
  });
  const select = element("select", { "aria-label": label, title: label, "data-key": label }, ...lists);
  select.addEventListener("change", () => choose(select.value));
  // The drop-down is invisible, over a label, which says "More" while a main option is chosen.
  const face = element("span", { "aria-hidden": true });
  const more = element("span", { class: "lp-more" }, face, select);
  const root = element("div", { class: "lp-chooser", role: "group" }, ...buttons, lists.length > 0 && more);
  return {
    root,
    show(value) {
      buttons.forEach((button, i) => button.setAttribute("aria-pressed", String(main[i][0] === value)));
      if (select.value !== value) select.value = value;
      const inSight = main.some(([key]) => key === value);
      more.dataset.chosen = String(!inSight);
      face.replaceChildren(
        element("i", {}, "More"),
        element("span", {}, select.selectedOptions[0]?.textContent ?? ""),
      );
    },
  };
}
