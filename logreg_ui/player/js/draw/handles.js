// Handles that are drawn, so that they can be seen to be draggable.
import { textWidth } from "./pens.js";
import { clamp } from "./tensors.js";
/** @import {Handle} from "../scene.js" */
/** @import {Frame} from "../types.js" */

export const HANDLE_RADIUS = 12;

/** The first is on top. @param {Handle[]} handles @param {{key: string, at: number[]} | undefined} carried @param {Frame} frame */
export function paintHandles(handles, carried, { pen, place, colour, box }) {
  for (const handle of handles.filter((each) => each.colour).reverse()) {
    const [u, v] = handle.key === carried?.key ? carried.at : handle.at;
    const [[x, y], arm, ink] = [place(u, v), 0.55 * HANDLE_RADIUS, colour(handle.colour)];
    pen.marker(0, x, y, HANDLE_RADIUS, { colour: colour("paper"), edge: ink, width: 3, opacity: 0.92 });
    pen.path([x - arm, y, x + arm, y, NaN, NaN, x, y - arm, x, y + arm], { colour: ink, width: 3 });
    if (!handle.label) continue;
    const style = { colour: ink, edge: colour("paper"), size: 18, weight: 700 };
    const half = textWidth(handle.label, style) / 2 + 3;
    const below = y + 56 < box.bottom ? 44 : -44;
    pen.text(handle.label, clamp(x, box.left + half, box.right - half), y + below, style);
  }
}
