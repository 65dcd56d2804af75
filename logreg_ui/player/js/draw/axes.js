// Everything round a panel's contents: room, axes, title, legend and notes.
import { spell } from "./format.js";
import { textWidth } from "./pens.js";
import { equalRanges, makeScale, ticksOf } from "./scales.js";
import { fitted, write } from "./text.js";
/** @import {LegendEntry, Panel as PanelSpec} from "../scene.js" */
/** @import {Box, Frame, Layout} from "../types.js" */

const TITLE = { size: 20, weight: 700 };
const KEY = { size: 15, weight: 600 };
const LABEL = { size: 17, weight: 400 };
const ROW = 19;

/** @param {LegendEntry} entry */
const keyWidth = (entry) => textWidth(entry.text, KEY) + (entry.dash ? 30 : 0) + 12;

/** Where each legend entry goes: beside a short title, or in rows below it. @param {PanelSpec} spec @param {number} room */
function legendPlaces({ legend, title }, room) {
  const total = legend.reduce((sum, entry) => sum + keyWidth(entry), 0);
  const beside = typeof title === "string" && textWidth(title, TITLE) + total < room;
  let [x, row] = beside ? [room - total + 12, 0] : [0, 1];
  return legend.map((entry) => {
    if (x > 0 && x + keyWidth(entry) > room + 13) [x, row] = [0, row + 1];
    x += keyWidth(entry);
    return { entry, x: x - keyWidth(entry), row };
  });
}

/**
 * @param {PanelSpec} spec @param {number} width @param {number} height @param {number} smallest The least size of text.
 * @param {boolean} stacked Whether the next panel lies under it, and so can lend it an x axis.
 * @returns {Layout}
 */
export function layOut(spec, width, height, smallest, stacked) {
  const bare = spec.x.bare && stacked;
  const titleHeight = Math.max(
    30,
    6 + fitted(spell(spec.title, Infinity), TITLE, width - 8, smallest).height,
  );
  const labels = ticksOf(spec.y, spec.y.range, height / 42).map(([, label]) => textWidth(label, {}));
  const numbers = Math.max(spec.timeline ? 38 : 20, ...labels) + 10;
  const unframed = spec.look === "solid" || spec.look === "blank";
  const left = unframed ? 6 : numbers + (spec.y.label ? 20 : 0);
  const room = spec.tallest ? Math.min(width - left - 14, height - 93) : width - left - 14;
  const rows = legendPlaces(spec, room).at(-1)?.row ?? 0;
  const below = bare || unframed ? 8 : 44;
  const box = { left, right: width - 14, top: titleHeight + ROW * rows, bottom: height - below };
  if (spec.tallest) {
    const side = Math.min(box.right - box.left, box.bottom - box.top);
    Object.assign(box, {
      right: box.left + side,
      bottom: Math.min(box.bottom, box.top + spec.tallest * side),
    });
  }
  const sizes = [box.right - box.left, box.bottom - box.top].map((size) => Math.max(size, 1));
  const ranges = [spec.x.range, spec.y.range];
  const [across, up] = spec.equal ? equalRanges(ranges, sizes) : ranges;
  return {
    box,
    bare,
    smallest,
    titleHeight,
    width,
    x: makeScale(spec.x, across, box.left, box.right),
    y: makeScale(spec.y, up, box.bottom, box.top),
  };
}

/** @param {Box} box */
export const outlineOf = ({ left, top, right, bottom }) => [
  left,
  top,
  right,
  top,
  right,
  bottom,
  left,
  bottom,
  left,
  top,
];

/** @param {PanelSpec} spec @param {Frame} frame */
function paintFlatAxes(spec, { pen, box, x, y, colour, bare, smallest, width }) {
  const [soft, grid] = [
    { colour: colour("soft") },
    { colour: colour("grid"), width: spec.look === "plain" ? 0 : 1 },
  ];
  const longest = textWidth(ticksOf(spec.x, [x.low, x.high], 4).at(-1)?.[1] ?? "", {});
  const most = (box.right - box.left) / Math.max(52, longest + 26);
  for (const [value, label] of ticksOf(spec.x, [x.low, x.high], most)) {
    pen.path([x.pixel(value), box.top, x.pixel(value), box.bottom], grid);
    const middle = Math.min(x.pixel(value), box.right + 14 - textWidth(label, {}) / 2);
    if (!bare) pen.text(label, middle, box.bottom + 14, soft);
  }
  for (const [value, label] of ticksOf(spec.y, [y.low, y.high], (box.bottom - box.top) / 36)) {
    pen.path([box.left, y.pixel(value), box.right, y.pixel(value)], grid);
    pen.text(label, box.left - 7, y.pixel(value), { ...soft, align: "right" });
  }
  const across = spec.x.label + (spec.x.scale === "linear" ? "" : " (log scale)");
  const xLabel = fitted(across, LABEL, width - 8, smallest);
  const centre = Math.min((box.left + box.right) / 2, width - 4 - xLabel.width / 2);
  if (!bare) write(pen, xLabel, centre, box.bottom + 33, soft);
  const yLabel = fitted(spec.y.label, LABEL, box.bottom - box.top + 40, smallest);
  write(pen, yLabel, Math.max(10, yLabel.height / 2), (box.top + box.bottom) / 2, { ...soft, upright: true });
  pen.path(outlineOf(box), { colour: colour("rule"), width: 2 });
}

/** @param {PanelSpec} spec @param {Frame} frame */
function paintFloor(spec, { pen, x, y, place, colour }) {
  const corners = [
    [x.low, y.low],
    [x.high, y.low],
    [x.high, y.high],
    [x.low, y.high],
    [x.low, y.low],
  ];
  pen.path(
    corners.flatMap(([u, v]) => place(u, v)),
    { colour: colour("rule"), width: 1.5 },
  );
  const beyond = 0.12 * (x.high - x.low);
  /** @type {(words: string, ends: number[][]) => void} */
  const name = (words, ends) => {
    const [across, up] = ends.sort((a, b) => b[1] - a[1])[0]; // on the nearer side
    pen.text(words, across, up, { colour: colour("soft"), size: 17 });
  };
  name(
    spec.x.label,
    [y.low - beyond, y.high + beyond].map((v) => place((x.low + x.high) / 2, v)),
  );
  name(
    spec.y.label,
    [x.low - beyond, x.high + beyond].map((u) => place(u, (y.low + y.high) / 2)),
  );
}

/** @param {PanelSpec} spec @param {Frame} frame */
export function paintAxes(spec, frame) {
  const { pen, box, colour, titleHeight, width } = frame;
  if (spec.look !== "blank") (spec.look === "solid" ? paintFloor : paintFlatAxes)(spec, frame);
  for (const { entry, x, row } of legendPlaces(spec, box.right - box.left)) {
    const [left, y, ink] = [
      Math.min(box.left + x, width + 10 - keyWidth(entry)),
      row ? titleHeight - 12 + ROW * row : 16,
      colour(entry.colour),
    ];
    const dash = entry.dash?.map((length) => length * 0.6);
    if (dash) pen.path([left, y, left + 25, y], { colour: ink, dash, width: entry.width });
    pen.text(entry.text, left + (dash ? 30 : 0), y, {
      ...KEY,
      colour: entry.colour === "rule" ? colour("soft") : ink,
      align: "left",
    });
  }
}

/** One line for runs of which the same is true. @param {string[]} notes */
function merged(notes) {
  /** @type {Map<string, string[]>} */
  const runs = new Map();
  for (const note of notes) {
    const [, run, rest] = note.match(/^Run (\d): (.*)/) ?? ["", "", note];
    runs.set(rest, [...(runs.get(rest) ?? []), run]);
  }
  return [...runs].map(([rest, who]) =>
    who[0] ? `Run${who[1] ? "s" : ""} ${who.join(", ")}: ${rest}` : rest,
  );
}

/** The words that may change with the step. @param {PanelSpec} spec @param {Frame} frame */
export function paintCaptions(spec, { pen, box, step, colour, notes, smallest, titleHeight, width }) {
  const title = fitted(spell(spec.title, step), TITLE, width - 8, smallest);
  const left = title.width > width - 4 - box.left ? 4 : box.left;
  write(pen, title, left, titleHeight / 2, { colour: colour(spec.titleColour), align: "left" });
  let bottom = box.bottom - 1;
  for (const note of merged(notes).reverse()) {
    const text = fitted(note, KEY, box.right - box.left - 12, smallest);
    const [top, right] = [bottom - text.height - 6, box.left + text.width + 12];
    const backing = { colour: colour("paper"), fill: 0.88, width: 0 };
    pen.path(outlineOf({ left: box.left + 1, right, top, bottom }), backing);
    write(pen, text, box.left + 6, (top + bottom) / 2, { colour: colour("ink"), align: "left" });
    bottom = top;
  }
}
