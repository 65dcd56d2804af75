// The picture on screen, as a PNG or an SVG file.
import { outlineOf } from "./axes.js";
import { spell } from "./format.js";
import { canvasPen, contextOf, svgChild, svgPen } from "./pens.js";
/** @import {Scene} from "../scene.js" */
/** @import {Moment} from "./panel.js" */
/** @import {Stage} from "./stage.js" */
/** @import {Pen} from "../types.js" */

const MARGIN = 16;
const LINE = 26;
const PNG_SCALE = 2;

/**
 * @param {Scene} scene @param {Stage} stage @param {Moment} moment
 * @param {(width: number, height: number) => (x: number, y: number) => Pen} begin
 */
function compose(scene, { root, panels }, moment, begin) {
  const { zoom } = panels[0];
  const { colour, step } = moment;
  const area = root.getBoundingClientRect();
  const above = MARGIN + LINE * (scene.cards.length + 1.4);
  const [width, height] = [area.width / zoom + 2 * MARGIN, above + area.height / zoom + MARGIN];
  const penAt = begin(width, height);
  const pen = penAt(0, 0);
  pen.path(outlineOf({ left: 0, top: 0, right: width, bottom: height }), {
    colour: colour("paper"),
    fill: 1,
    width: 0,
  });
  const heading = scene.title + (scene.steps ? ` (step ${step})` : "");
  pen.text(heading, MARGIN, MARGIN + 10, { colour: colour("ink"), size: 24, weight: 700, align: "left" });
  scene.cards.forEach((card, i) => {
    const y = MARGIN + 16 + LINE * (i + 1);
    const figures = card.figures.map(([label, words]) => `${label} ${spell(words, step)}`).join(", ");
    pen.path([MARGIN, y, MARGIN + 44, y], { colour: colour(card.colour), dash: card.dash, width: 4 });
    pen.text(`${card.name}. ${card.detail}: ${figures}`, MARGIN + 54, y, {
      colour: colour(card.colour),
      size: 17,
      align: "left",
    });
  });
  for (const panel of panels) {
    const { left, top } = panel.canvas.getBoundingClientRect();
    panel.trace(penAt(MARGIN + (left - area.left) / zoom, above + (top - area.top) / zoom), moment);
  }
}

/** @param {Scene} scene @param {Stage} stage @param {Moment} moment @returns {Promise<Blob | null>} */
export function asPng(scene, stage, moment) {
  const canvas = document.createElement("canvas");
  compose(scene, stage, moment, (width, height) => {
    const context = contextOf(
      Object.assign(canvas, { width: PNG_SCALE * width, height: PNG_SCALE * height }),
    );
    return (x, y) => {
      context.setTransform(PNG_SCALE, 0, 0, PNG_SCALE, PNG_SCALE * x, PNG_SCALE * y);
      return canvasPen(context);
    };
  });
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** @param {Scene} scene @param {Stage} stage @param {Moment} moment */
export function asSvg(scene, stage, moment) {
  const holder = document.createElement("div");
  compose(scene, stage, moment, (width, height) => {
    const svg = svgChild(holder, "svg", { width, height, viewBox: `0 0 ${width} ${height}` });
    return (x, y) => svgPen(svgChild(svg, "g", { transform: `translate(${x} ${y})` }));
  });
  const text = new XMLSerializer().serializeToString(holder.children[0]);
  return new Blob([text], { type: "image/svg+xml" });
}
