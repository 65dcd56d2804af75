// The picture on screen, as a PNG or an SVG file.
import { outlineOf } from "./axes.js";
import { spell } from "./format.js";
import { canvasPen, contextOf, svgChild, svgPen, textWidth } from "./pens.js";
/** @import {Cell, Scene} from "../scene.js" */
/** @import {Moment} from "./panel.js" */
/** @import {Stage} from "./stage.js" */
/** @import {Pen} from "../types.js" */

const MARGIN = 16;
const LINE = 26;
const INDENT = 54;
const [HEADING, CARD] = [{ size: 24, weight: 700 }, { size: 17 }];
const PNG_SCALE = 2;
const GUTTER = 24;

/**
 * @param {Scene} scene @param {Stage} stage @param {Moment} moment
 * @param {(width: number, height: number) => (x: number, y: number) => Pen} begin
 */
function compose(scene, stage, moment, begin) {
  const panels = stage.panels.filter(({ canvas }) => canvas.clientWidth > 0);
  const { zoom } = panels[0];
  const { colour, step } = moment;
  const [boxes, above] = [packed(panels), MARGIN + LINE * (scene.cards.length + 1.4)];
  const heading = scene.title + (scene.steps ? ` (step ${step})` : "");
  const lines = scene.cards.map(({ name, detail, figures }) => {
    return `${name}. ${detail}: ${figures.map(([label, words]) => `${label} ${spell(words, step)}`).join(", ")}`;
  });
  const widths = [textWidth(heading, HEADING), ...lines.map((line) => INDENT + textWidth(line, CARD))];
  const rows = scene.columns.flatMap((column) => column.table ?? []);
  const edges = columnEdges(rows, Math.max(...boxes.map(({ right }) => right / zoom)));
  const width = 2 * MARGIN + Math.max(...widths, ...edges);
  const height =
    above + MARGIN + Math.max(1.6 * LINE * rows.length, ...boxes.map(({ bottom }) => bottom / zoom));
  const penAt = begin(width, height);
  const pen = penAt(0, 0);
  pen.path(outlineOf({ left: 0, top: 0, right: width, bottom: height }), {
    colour: colour("paper"),
    fill: 1,
    width: 0,
  });
  pen.text(heading, MARGIN, MARGIN + 10, { ...HEADING, colour: colour("ink"), align: "left" });
  scene.cards.forEach((card, i) => {
    const y = MARGIN + 16 + LINE * (i + 1);
    pen.path([MARGIN, y, MARGIN + INDENT - 10, y], {
      colour: colour(card.colour),
      dash: card.dash,
      width: 4,
    });
    pen.text(lines[i], MARGIN + INDENT, y, { ...CARD, colour: colour(card.colour), align: "left" });
  });
  rows.forEach((row, i) =>
    row.forEach((cell, j) => {
      const style = { ...CARD, colour: colour(cell.colour) };
      pen.text(inFull(cell), MARGIN + edges[j] + GUTTER, above + 1.6 * LINE * (i + 0.5), {
        ...style,
        align: "left",
      });
    }),
  );
  panels.forEach((panel, i) =>
    panel.trace(penAt(MARGIN + boxes[i].left / zoom, above + boxes[i].top / zoom), moment),
  );
}

/** @param {Cell} cell */
const inFull = ({ words, detail }) => (detail ? `${words}: ${detail}` : words);

/** Where each of a table's columns begins, and where the last ends. @param {Cell[][]} rows @param {number} left */
function columnEdges(rows, left) {
  const edges = [left];
  rows[0]?.forEach((_, j) =>
    edges.push(edges[j] + GUTTER + Math.max(...rows.map((row) => textWidth(inFull(row[j]), CARD)))),
  );
  return edges;
}

/** The panels' boxes from the first one's corner, without the sliders that part them on a phone. @param {Stage["panels"]} panels */
function packed(panels) {
  const boxes = panels.map(({ canvas }) => canvas.getBoundingClientRect());
  return boxes.map(({ x, y, width, height }) => {
    const above = new Map(boxes.filter((box) => box.y < y).map((box) => [box.y, box.height]));
    const rows = [...above.values()].reduce((sum, each) => sum + each, 0);
    const [left, top] = [x - boxes[0].x, Math.min(y - boxes[0].y, rows)];
    return { left, top, right: left + width, bottom: top + height };
  });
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
