// Moving, adding, relabelling and deleting points.
import { DoubleClicks } from "./clicks.js";
/** @import {Send} from "../types.js" */
/** @import {Panel} from "../draw/panel.js" */
/** @import {Editing, Mark, Points} from "../scene.js" */

/** @typedef {(at: number[], gesture: string, live: boolean) => void} Drag Follows the pointer, in a panel's pixels. */

/** @typedef {Points & {editing: Editing}} Editable */

/** @param {Mark} mark @returns {mark is Editable} */
const isEditable = (mark) => mark.kind === "Points" && mark.editing !== undefined;

const MARKERS = "●▲■◆▼✚";

export class Editor {
  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    /** "move", "relabel", "delete", or the number of a class to add to. */
    this.tool = "move";
    this.clicks = new DoubleClicks();
    /** @type {Editable[]} */
    this.marks = [];
    /** @type {{is: (id: number) => boolean, x: number, y: number} | undefined} The point last dragged. */
    this.carried = undefined;
  }

  /** 0 where the points cannot be edited. */
  get classes() {
    return this.marks[0]?.editing.classes ?? 0;
  }

  get tools() {
    const adders = [...MARKERS].slice(0, this.classes).map((marker, c) => [String(c), `Add ${marker}`]);
    return [["move", "Drag points"], ...adders, ["relabel", "Relabel"], ["delete", "Delete"]];
  }

  /** @param {string} tool */
  choose(tool) {
    this.tool = tool;
    this.clicks.forget();
  }

  /** Take up a new scene, whose points may be `behind` the pointer. @param {Panel[]} panels @param {boolean} behind */
  follow(panels, behind) {
    this.marks = panels.flatMap((panel) => panel.spec.marks).filter(isEditable);
    if (!this.tools.some(([key]) => key === this.tool)) this.tool = "move";
    if (!behind) this.carried = undefined;
    this.showCarried();
  }

  /** What a press here would do, if anything. @param {Panel} panel @param {number[]} at @param {number} reach @returns {Drag | undefined} */
  grab(panel, at, reach) {
    const mark = panel.spec.marks.find(isEditable);
    if (!mark) return;
    if (/\d/.test(this.tool)) return this.carry(panel, mark, null, Number(this.tool));
    const i = nearest(panel, mark, at, reach);
    if (i < 0) return;
    const [id, label] = [mark.editing.ids.values[i], mark.labels.values[i]];
    if (this.tool === "move") return onceMoved(at, this.carry(panel, mark, id, label));
    const edit = { id, label: this.tool === "delete" ? null : (label + 1) % this.classes, place: null };
    return (_, gesture, live) => live || this.send({ kind: "EditPoint", ...edit, gesture, live });
  }

  /** @param {Panel} panel @param {Editable} mark @param {number | null} id @param {number} label @returns {Drag} */
  carry(panel, mark, id, label) {
    // Added points have negative ids. While another edit is unanswered, a new one may not be ours.
    const [known, alone] = [mark.editing.ids.values, !this.carried];
    /** @param {number} other */
    const is = (other) => (id === null ? alone && other < 0 && !known.includes(other) : other === id);
    return (to, gesture, live) => {
      const [x, y] = [panel.layout.x.value(to[0]), panel.layout.y.value(to[1])];
      this.carried = { is, x, y };
      this.showCarried();
      panel.forget();
      this.send({ kind: "EditPoint", id, label, place: asDrawn(panel, mark, x, y), gesture, live });
    };
  }

  showCarried() {
    if (!this.carried) return;
    for (const { editing, x, y } of this.marks) {
      const i = editing.ids.values.findIndex(this.carried.is);
      if (i >= 0) [x.values[i], y.values[i]] = [this.carried.x, this.carried.y];
    }
  }
}

/** A click is no drag. @param {number[]} from @param {Drag} drag @param {Drag} [until] @returns {Drag} */
export function onceMoved(from, drag, until) {
  let moved = false;
  return (to, gesture, live) => {
    moved ||= Math.hypot(to[0] - from[0], to[1] - from[1]) > 2;
    (moved ? drag : until)?.(to, gesture, live);
  };
}

/** @param {Panel} panel @param {Editable} mark @param {number[]} at @param {number} reach */
function nearest({ layout }, { x, y }, at, reach) {
  let best = -1;
  for (let i = 0; i < x.values.length; i++) {
    const distance = Math.hypot(layout.x.pixel(x.values[i]) - at[0], layout.y.pixel(y.values[i]) - at[1]);
    if (distance < reach) [best, reach] = [i, distance];
  }
  return best;
}

/** In the generator's units, to a fraction of a pixel. @param {Panel} panel @param {Editable} mark @param {number} x @param {number} y */
function asDrawn({ layout }, { editing }, x, y) {
  return [layout.x, layout.y].map(({ low, high }, j) => {
    const decimals = 3 - Math.floor(Math.log10((high - low) / editing.stretch[j]));
    return Number((([x, y][j] - editing.shift) / editing.stretch[j]).toFixed(Math.max(decimals, 0)));
  });
}
