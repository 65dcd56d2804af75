// Handles that are drawn, so that they can be seen to be draggable.
/** @import {Handle} from "../scene.js" */
/** @import {Frame} from "../types.js" */

export const KNOB = 12;

/** @param {Handle[]} handles @param {{key: string, at: number[]} | undefined} carried @param {Frame} frame */
export function paintKnobs(handles, carried, { pen, place, colour }) {
  for (const { key, at, knob } of handles.filter((handle) => handle.knob)) {
    const [u, v] = key === carried?.key ? carried.at : at;
    const [[x, y], arm] = [place(u, v), 0.55 * KNOB];
    pen.marker(0, x, y, KNOB, { colour: colour("paper"), edge: colour(knob), width: 3, opacity: 0.92 });
    pen.path([x - arm, y, x + arm, y, NaN, NaN, x, y - arm, x, y + arm], { colour: colour(knob), width: 3 });
  }
}
