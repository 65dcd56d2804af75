// Drawing a straight line on a panel: by a stroke, by its two handles, or from the keyboard.
import { figure } from "../draw/format.js";
import { paintSketch } from "../draw/guesses.js";
import { clamp } from "../draw/tensors.js";
/** @import {Drag} from "./editor.js" */
/** @import {Panel} from "../draw/panel.js" */
/** @import {Player} from "../player.js" */
/** @import {Frame} from "../types.js" */

/** In pixels. Anything shorter is a tap, which says nothing of a direction. */
const SHORTEST = 12;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HELP = "Draw a line: the arrow keys move one end, further with Shift, and Enter picks the other.";

export class LineTool {
  /** @param {Player} player @param {Panel} panel */
  constructor(player, panel) {
    this.player = player;
    this.panel = panel;
    /** @type {number[]} Two points, in the plot's units; or none. */
    this.line = [];
    /** The end that the keys move, once they have been used. */
    this.chosen = -1;
    /** The request and the line that the scene last had, and the line that was last sent. */
    this.request = this.given = this.sent = "";
    panel.canvas.addEventListener("keydown", (event) => this.press(event));
    panel.canvas.addEventListener("keyup", () => this.send());
    panel.canvas.addEventListener("blur", () => this.send());
  }

  /** Take up a new scene, whose line may be `behind` the user's. @param {boolean} behind */
  follow(behind) {
    const { spec, canvas } = this.panel;
    const { request = "", line = [] } = spec.sketch ?? {};
    const busy = behind || canvas.hasAttribute("data-held") || String(this.line) !== this.sent;
    if (request !== this.request || (String(line) !== this.given && !busy)) {
      this.line = [...line];
      this.sent = String(line);
    }
    if (request !== this.request) this.chosen = -1;
    [this.request, this.given] = [request, String(line)];
    canvas.setAttribute("role", request ? "application" : "img");
    if (request) canvas.tabIndex = 0;
    else canvas.removeAttribute("tabindex");
  }

  get ends() {
    const { x, y } = this.panel.layout;
    return [0, 2]
      .filter((i) => i < this.line.length)
      .map((i) => [x.pixel(this.line[i]), y.pixel(this.line[i + 1])]);
  }

  /** @param {number[][]} ends In pixels. */
  place(ends) {
    const { x, y, box } = this.panel.layout;
    const [a, b] = ends.map(([u, v]) => [clamp(u, box.left, box.right), clamp(v, box.top, box.bottom)]);
    if (Math.hypot(a[0] - b[0], a[1] - b[1]) < SHORTEST) return;
    this.line = [a, b].flatMap(([u, v]) => [x.value(u), y.value(v)]);
  }

  /** On a handle it moves that end, and anywhere else it starts afresh. @param {number[]} at @param {number} reach @returns {{cursor: string, drag: Drag, direct: boolean}} */
  offer(at, reach) {
    const { ends } = this;
    const end = ends.findIndex(([x, y]) => Math.hypot(x - at[0], y - at[1]) < reach + 4);
    /** @type {Drag} */
    const drag = (to, _, live) => {
      this.chosen = -1;
      this.place(end < 0 ? [at, to] : ends.map((each, i) => (i === end ? to : each)));
      if (!live) this.send();
    };
    return { cursor: end < 0 ? "crosshair" : "move", drag, direct: true };
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const way = ARROWS[event.key];
    if (!this.request || event.altKey || !(way || event.key === "Enter")) return;
    event.preventDefault();
    const { left, right, top, bottom } = this.panel.layout.box;
    const level = [0.25, 0.75].map((share) => [left + share * (right - left), (top + bottom) / 2]);
    const [ends, by] = [this.line.length ? this.ends : level, (bottom - top) / (event.shiftKey ? 8 : 40)];
    this.chosen = way ? Math.max(this.chosen, 0) : (this.chosen + 1) % 2;
    if (way) ends[this.chosen] = ends[this.chosen].map((value, i) => value + by * way[i]);
    this.place(ends);
    this.player.draw();
  }

  send() {
    if (!this.request || String(this.line) === this.sent) return;
    this.sent = String(this.line);
    this.player.send?.({ ...JSON.parse(this.request), value: this.line });
    this.player.draw();
  }

  /** @param {Frame} frame */
  paint(frame) {
    if (this.line.length) paintSketch(this.line, this.chosen, frame);
  }

  get description() {
    const [a, b, c, d] = this.line.map((value) => figure(value));
    return this.request && (a ? `Your line goes through (${a}, ${b}) and (${c}, ${d}). ${HELP}` : HELP);
  }
}
