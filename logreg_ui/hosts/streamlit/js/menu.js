// The menu. It is one element, because Streamlit would redraw ten links of its own at every change.
import { element } from "../../../player/js/dom.js";

/**
 * @param {Element} parent
 * @param {{base: string, here: string, groups: [string, string[][]][]}} site
 * @param {(path: string) => void} go Switches page without a reload, which would end the session.
 */
export function showMenu(parent, { base, here, groups }, go) {
  /** @param {string[]} place */
  function link([path, name]) {
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      go(path);
    };
    return element(
      "a",
      { href: base + path, "aria-current": path === here ? "page" : undefined, onclick },
      name,
    );
  }
  const entries = groups.flatMap(([group, places]) => [element("b", {}, group), ...places.map(link)]);
  parent.querySelector("nav")?.remove();
  parent.append(element("nav", { class: "lp-menu", "aria-label": "Pages" }, ...entries));
}
