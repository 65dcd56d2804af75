// What each post says of this browser's part in rooms: see session.py.
import { attempt, randomName } from "./ballots.js";
import { wayBack } from "./wandering.js";

const KEY = "logreg-lecturer";

/** Before it opens a room, so that another of its tabs can take that up. */
export function becomeLecturer() {
  attempt(() => localStorage.getItem(KEY) || localStorage.setItem(KEY, randomName()));
}

/** @param {object} post */
export function signed(post) {
  return { ...post, browser: attempt(() => localStorage.getItem(KEY)), wandering: Boolean(wayBack()) };
}
