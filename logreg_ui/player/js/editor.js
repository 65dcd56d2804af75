// Moving, adding, relabelling and deleting points. The format is in logreg_ui/edits.py.
/** @import {Channel} from "./channel.js" */
/** @import {Panel} from "./panel.js" */
/** @import {Editing, Mark, Points} from "./scene.js" */

/** @typedef {(at: number[], finished: boolean) => void} Drag Follows the pointer, in a panel's pixels. */

/** @typedef {Points & {editing: Editing}} Editable */

/** @param {Mark} mark @returns {mark is Editable} */
const isEditable = (mark) => mark.kind === "Points" && mark.editing !== undefined;

const MARKERS = "●▲■◆▼✚";

export class Editor {
  /** @param {Channel} channel */
  constructor(channel) {
    this.channel = channel;
    this.tool = "move";
    /** @type {Editing | undefined} */
    this.editing = undefined;
    /** @type {{id: number, x: number, y: number} | undefined} The point last dragged. */
    this.carried = undefined;
  }

  /** @returns {string[]} */
  get edits() {
    return (this.channel.unconfirmed("edits") ?? this.editing?.edits ?? "").split("~").filter(Boolean);
  }

  get tools() {
    const adders = [...MARKERS]
      .slice(0, this.editing?.classes)
      .map((marker, c) => [String(c), `Add ${marker}`]);
    return [["move", "Drag points"], ...adders, ["relabel", "Relabel"], ["delete", "Delete"]];
  }

  /** Take up a new scene, whose points may be a moment behind the pointer. @param {Mark[]} marks */
  follow(marks) {
    const editable = marks.filter(isEditable);
    this.editing = editable[0]?.editing;
    if (!this.tools.some(([key]) => key === this.tool)) this.tool = "move";
    if (this.channel.unconfirmed("edits") === undefined) this.carried = undefined;
    editable.forEach((mark) => this.showCarried(mark));
  }

  undo() {
    this.carried = undefined;
    if (this.edits.length) this.channel.send({ edits: this.edits.slice(0, -1).join("~") });
  }

  /** What a press here would do, if anything. @param {Panel} panel @param {number[]} at @param {number} reach @returns {Drag | undefined} */
  grab(panel, at, reach) {
    const mark = panel.spec.marks.find(isEditable);
    if (!mark) return;
    const before = this.edits;
    /** @type {(edit: unknown[], live?: boolean) => void} */
    const record = (edit, live) =>
      this.channel.send({ edits: [...before, edit.join("_")].join("~") }, { live });
    /** @type {(id: number, label: number) => Drag} */
    const carry = (id, label) => (to, finished) => {
      const [x, y] = [panel.layout.x.value(to[0]), panel.layout.y.value(to[1])];
      this.carried = { id, x, y };
      this.showCarried(mark);
      panel.forget();
      record([id, ...asDrawn(panel, mark, x, y), label], !finished);
    };
    if (/\d/.test(this.tool))
      return carry(Math.min(0, ...before.map((edit) => parseInt(edit))) - 1, Number(this.tool));

    const i = nearest(panel, mark, at, reach);
    if (i < 0) return;
    const [id, label] = [mark.editing.ids.values[i], mark.labels.values[i]];
    if (this.tool !== "move") {
      const edit = this.tool === "delete" ? [id] : [id, (label + 1) % mark.editing.classes];
      return (_, finished) => finished && record(edit);
    }
    let moved = false;
    return (to, finished) => {
      moved ||= Math.hypot(to[0] - at[0], to[1] - at[1]) > 2;
      if (moved) carry(id, label)(to, finished);
    };
  }

  /** @param {Editable} mark */
  showCarried(mark) {
    const i = mark.editing.ids.values.indexOf(this.carried?.id ?? NaN);
    if (this.carried && i >= 0) [mark.x.values[i], mark.y.values[i]] = [this.carried.x, this.carried.y];
  }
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
