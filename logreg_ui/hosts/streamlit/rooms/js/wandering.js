// Between a room and the playground, which are always at one address.
import { element } from "../../../../player/js/dom.js";

const KEY = "logreg-way-back";
/** See lectures/room.py. */
const ROOM = /\/[2-9b-df-hjkmnp-tvwxz]{6}$/i;

/** @param {URL} room */
export function noteTheWayBack(room) {
  sessionStorage.setItem(KEY, room.pathname);
}

/** For the playground's own page. */
export function offerTheWayBack() {
  // A process that had not yet run its script took a room's address for one of its pages.
  const asked = new URL(performance.getEntriesByType("navigation")[0]?.name || location.href);
  if (ROOM.test(asked.pathname)) return location.replace(asked);
  try {
    const href = sessionStorage.getItem(KEY);
    if (href) document.body.append(element("a", { class: "lp-way-back", href }, "← Back to the lecture"));
    document.documentElement.toggleAttribute("data-lp-wandering", Boolean(href));
  } catch {
    // Storage is refused, so Back is the only way.
  }
}
