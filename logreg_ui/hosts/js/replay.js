// The script of a saved HTML replay: see exports/replay.py.
import { Player } from "../../player/js/player.js";
import { addPageKeys, togglePresenting } from "./keyboard.js";

/** @param {Element} parent @param {Parameters<Player["show"]>[0]} delivery */
export function start(parent, delivery) {
  const player = new Player(parent, { present: togglePresenting });
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  document.body.classList.toggle("dark", dark);
  player.setTheme(dark);
  player.show(delivery);
  addPageKeys({ player: () => player });
}
