// The two ways in: from the Streamlit page, and from a saved HTML file.
import { listenForKeys } from "./keys.js";
import { showMenu } from "./menu.js";
import { Player } from "./player.js";
import { savePng, saveSvg } from "./snapshot.js";
/** @import {Delivery} from "./types.js" */

// One player outlives every rerun and page switch, and is put back where it is wanted.
const player = new Player();
listenForKeys(player);

export const menu = showMenu;

/** @param {boolean} dark */
export function setTheme(dark) {
  const theme = dark ? "dark" : "light";
  if (document.documentElement.dataset.lpTheme === theme) return;
  document.documentElement.dataset.lpTheme = theme;
  player.measure();
}

/** @param {Element} parent @param {Delivery} delivery @param {(request: object) => void} [post] */
export function mount(parent, delivery, post) {
  if (player.root.parentNode !== parent) parent.append(player.root);
  player.channel.post = post;
  player.show(delivery);
}

/** The server writes the settings into the address; the place in the playback is ours to add. */
function notePlace() {
  if (!player.root.isConnected || !player.clock.steps) return;
  const address = new URL(location.href);
  const rest = address.search
    .slice(1)
    .split("&")
    .filter((part) => part && !/^(at|speed)=/.test(part));
  const { step, speed } = player.clock;
  address.search = [
    ...rest,
    ...(step ? [`at=${step}`] : []),
    ...(speed === "1" ? [] : [`speed=${speed}`]),
  ].join("&");
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}

/** Streamlit's dialog about a lost server would block a picture that still works. */
function dismissConnectionError() {
  const dialog = document.querySelector("[role=dialog]");
  if (!player.root.isConnected || !dialog?.textContent?.includes("Connection error")) return;
  /** @type {HTMLElement | null} */ (dialog.querySelector("[aria-label=Close]"))?.click();
}

export function joinStreamlit() {
  setInterval(dismissConnectionError, 250);
  let timer = 0;
  player.onRest = () => {
    clearTimeout(timer);
    timer = window.setTimeout(notePlace, 100);
  };
  addEventListener(
    "click",
    ({ target }) => {
      if (!(target instanceof Element)) return;
      if (target.closest(".st-key-save-png button")) savePng(player);
      if (target.closest(".st-key-save-svg button")) saveSvg(player);
    },
    true,
  );
}
