// One plot on one canvas. What holds still is drawn once and kept.
import { layOut, paintAxes, paintCaptions } from "./axes.js";
import { guesses } from "./guesses.js";
import { bars } from "./bars.js";
import { paintHandles } from "./handles.js";
import { spell } from "./format.js";
import { cursor, dots, label, line, milestone, rule, trace } from "./marks.js";
import { canvasPen, contextOf } from "./pens.js";
import { points } from "./points.js";
import { boundary, shade } from "./regions.js";
import { SMALLEST_TEXT } from "./text.js";
import { relief, solidView } from "./height_map.js";
/** @import {Mark, Panel as PanelSpec} from "../scene.js" */
/** @import {Frame, Painter, Pen} from "../types.js" */

/** @type {{[Kind in Mark["kind"]]: (mark: Extract<Mark, {kind: Kind}>) => Painter[]}} */
const PAINTERS = {
  Bars: bars,
  Boundary: boundary,
  Cursor: cursor,
  Dots: dots,
  Guesses: guesses,
  Label: label,
  Line: line,
  Milestone: milestone,
  Points: points,
  HeightMap: relief,
  Rule: rule,
  Shade: shade,
  Trace: trace,
};

/** @param {Mark} mark */
const paintersOf = (mark) => /** @type {(mark: Mark) => Painter[]} */ (PAINTERS[mark.kind])(mark);

/** @typedef {{time: number, step: number, blind: boolean, live: boolean, colour: (name: string) => string}} Moment */

export class Panel {
  /** @param {PanelSpec} spec */
  constructor(spec) {
    this.spec = spec;
    this.canvas = document.createElement("canvas");
    this.canvas.setAttribute("role", "img");
    /** Pixels of the page for each of ours, so that plots grow with the type. */
    this.zoom = 1;
    this.size = [1, 1];
    this.layout = layOut(spec, 1, 1, SMALLEST_TEXT, true);
    this.yaw = 0.6;
    /** @type {{key: string, at: number[]} | undefined} The handle under the pointer, which the scene may lag. */
    this.carried = undefined;
    /** @type {import("../controls/pencil.js").LineTool | undefined} */
    this.pencil = undefined;
    /** @type {{painters: Painter[], still: boolean, image?: HTMLCanvasElement, notes: string[]}[]} */
    this.sheets = [];
    /** @type {HTMLCanvasElement[]} */
    this.images = [];
    /** @type {string[]} */
    this.notes = [];
    /** In a drag each scene is drawn only once, so nothing is stored until the second time. */
    this.drawn = false;
  }

  /** @param {number} zoom @param {boolean} stacked See `layOut`. */
  measure(zoom, stacked) {
    const { clientWidth, clientHeight } = this.canvas;
    this.zoom = zoom;
    this.size = [clientWidth / zoom, clientHeight / zoom];
    this.resize(
      this.canvas,
      Math.round(clientWidth * devicePixelRatio),
      Math.round(clientHeight * devicePixelRatio),
    );
    if (!this.canvas.hasAttribute("data-held"))
      this.layout = layOut(this.spec, this.size[0], this.size[1], SMALLEST_TEXT / zoom, stacked);
    this.forget();
  }

  /** Sort the painters into sheets that hold still and sheets that move. */
  forget() {
    const axes = {
      moves: false,
      free: true,
      paint: (/** @type {Frame} */ frame) => paintAxes(this.spec, frame),
    };
    const painters = [axes, ...this.spec.marks.flatMap(paintersOf)];
    if (this.spec.timeline) painters.sort((a, b) => Number(a.moves) - Number(b.moves));
    [this.sheets, this.drawn] = [[], false];
    const { left, right, top, bottom } = this.layout.box;
    if (!(right > left && bottom > top)) return; // no room for more than the title
    for (const painter of painters) {
      const last = this.sheets.at(-1);
      if (last?.still === !painter.moves) last.painters.push(painter);
      else this.sheets.push({ painters: [painter], still: !painter.moves, notes: [] });
    }
  }

  /** @param {Moment} moment */
  draw(moment) {
    const { width, height } = this.canvas;
    if (!width || !height) return;
    const frame = this.frame(this.penFor(this.canvas), moment);
    const whole = { left: 0, top: 0, right: this.size[0], bottom: this.size[1] };
    this.sheets.forEach((sheet, i) => {
      // A few lines are quicker to draw again than to copy from a stored image.
      const light =
        i > 0 && sheet.painters.length < 4 && !this.spec.marks.some((mark) => mark.kind === "Points");
      if (!sheet.still || light || !this.drawn) return paintAll(sheet.painters, frame);
      if (!sheet.image) {
        sheet.image = this.resize((this.images[i] ??= document.createElement("canvas")), width, height);
        paintAll(sheet.painters, { ...frame, pen: this.penFor(sheet.image), notes: sheet.notes });
      }
      frame.pen.image(sheet.image, whole);
      frame.notes.push(...sheet.notes);
    });
    if (moment.live) paintHandles(this.spec.handles, this.carried, frame);
    this.pencil?.paint(frame);
    paintCaptions(this.spec, frame);
    [this.notes, this.drawn] = [frame.notes, true];
  }

  /** The whole picture, with any pen. @param {Pen} pen @param {Moment} moment */
  trace(pen, moment) {
    const frame = this.frame(pen, moment);
    for (const sheet of this.sheets) paintAll(sheet.painters, frame);
    paintCaptions(this.spec, frame);
  }

  /** @param {number} step */
  describe(step) {
    const { title, x, y, legend } = this.spec;
    const axes = `${y.label || "Plotted"} against ${x.label}`;
    const parts = [spell(title, step), axes, legend.map((entry) => entry.text).join(", "), ...this.notes];
    this.canvas.setAttribute("aria-label", [...parts, this.pencil?.description].filter(Boolean).join(". "));
  }

  /** @param {Pen} pen @param {Moment} moment @returns {Frame} */
  frame(pen, moment) {
    const { box, x, y } = this.layout;
    const solid = this.spec.look === "solid";
    /** @type {Frame["place"]} */
    const place = solid ? solidView(box, x, y, this.yaw) : (u, v) => [x.pixel(u), y.pixel(v)];
    return {
      ...moment,
      ...this.layout,
      pen,
      taken: [],
      curves: [],
      place,
      solid,
      notes: this.spec.note ? [this.spec.note] : [],
      grids: new Map(),
    };
  }

  /** @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
  resize(canvas, width, height) {
    return canvas.width === width && canvas.height === height
      ? canvas
      : Object.assign(canvas, { width, height });
  }

  /** A pen on a cleared canvas. @param {HTMLCanvasElement} canvas */
  penFor(canvas) {
    const context = contextOf(canvas);
    context.setTransform(canvas.width / this.size[0], 0, 0, canvas.height / this.size[1], 0, 0);
    context.clearRect(0, 0, this.size[0], this.size[1]);
    return canvasPen(context);
  }
}

/** @param {Painter[]} painters @param {Frame} frame */
function paintAll(painters, frame) {
  for (const { paint, free } of painters) {
    if (free) paint(frame);
    else frame.pen.clipped(frame.box, () => paint(frame));
  }
}
