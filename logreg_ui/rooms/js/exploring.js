// Between a room and the playground, which are always at one address.
import { element } from "../../player/js/dom.js";
import { attempt, Ballots } from "./ballots.js";
import { RoomSocket } from "./socket.js";

const KEY = "logreg-way-back";
const BACK = "← Back to the lecture";
/** See lectures/room.py. */
const ROOM = /\/[2-9b-df-hjkmnp-tvwxz]{6}$/i;

/** @param {URL} room */
export function rememberRoom(room) {
  attempt(() => sessionStorage.setItem(KEY, room.pathname));
}

export const roomLink = () => attempt(() => sessionStorage.getItem(KEY));

/** For the playground's own page. */
export function showLinkToRoom() {
  // A process that had not yet run its script took a room's address for one of its pages.
  const asked = new URL(performance.getEntriesByType("navigation")[0]?.name || location.href);
  if (ROOM.test(asked.pathname))
    fetch(asked, { method: "HEAD" }).then(({ headers }) => headers.has("X-Room") && location.replace(asked));
  const href = roomLink();
  if (!href) return;
  const bar = document.body.appendChild(element("a", { class: "lp-way-back", href }, BACK));
  document.documentElement.toggleAttribute("data-lp-exploring", true);
  const room = new URL(href, location.href);
  /** @param {{view?: {open: boolean}, ended?: string}} message */
  function receive({ view, ended }) {
    if (ended) sessionStorage.removeItem(KEY); // so that from its next load, this tab is like any other
    if (view)
      bar.textContent = bar.toggleAttribute("data-asking", view.open) ? `${BACK}: a vote is open` : BACK;
  }
  new RoomSocket(room, { device: new Ballots(room).device }, { receive, change() {} });
}
