// Two ways to draw the same picture: on a canvas, and as SVG.
/** @import {Box, Pen, Style} from "../types.js" */

const FONT = '"Source Sans", "Source Sans 3", system-ui, sans-serif';
/** What XML forbids or no font draws: control characters, half a pair of surrogates, and non-characters. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]/gu;
/** @param {string} words */
const printable = (words) => words.replace(UNPRINTABLE, " ");
const ARM = 0.42;
/** Outlines of the markers of classes 1 to 5; class 0 is a circle. */
const OUTLINES = [
  [],
  [0, -1.3, 1.2, 0.85, -1.2, 0.85],
  [-0.9, -0.9, 0.9, -0.9, 0.9, 0.9, -0.9, 0.9],
  [0, -1.3, 1.2, 0, 0, 1.3, -1.2, 0],
  [0, 1.3, 1.2, -0.85, -1.2, -0.85],
  [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ].flatMap(([c, s]) =>
    [
      [1.3, -ARM],
      [1.3, ARM],
      [ARM, ARM],
    ].flatMap(([x, y]) => [c * x - s * y, s * x + c * y]),
  ),
];

/** @param {Partial<Style>} style */
const fontOf = ({ weight = 400, size = 16 }) => `${weight} ${size}px ${FONT}`;
/** @type {(shape: number, x: number, y: number, r: number) => number[]} */
const outline = (shape, x, y, r) => OUTLINES[shape].map((v, i) => v * r + (i % 2 ? y : x));

/** @param {number[]} points @param {(x: number, y: number, lifted: boolean) => void} visit */
function walk(points, visit) {
  let lifted = true;
  for (let i = 0; i < points.length; i += 2) {
    const gap = Number.isNaN(points[i] + points[i + 1]);
    if (!gap) visit(points[i], points[i + 1], lifted);
    lifted = gap;
  }
}

/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

const ruler = contextOf(document.createElement("canvas"));

/** @param {string} words @param {Partial<Style>} style */
export function textWidth(words, style) {
  ruler.font = fontOf(style);
  return ruler.measureText(printable(words)).width;
}

/** @param {CanvasRenderingContext2D} c @returns {Pen} */
export function canvasPen(c) {
  /** @param {number[]} points */
  const follow = (points) => walk(points, (x, y, lifted) => (lifted ? c.moveTo(x, y) : c.lineTo(x, y)));
  /** @type {(colour: string, width: number, opacity: number, dash?: number[]) => void} */
  const ink = (colour, width, opacity, dash = []) => {
    c.strokeStyle = colour;
    c.lineWidth = width;
    c.lineJoin = "round";
    c.globalAlpha = opacity;
    c.setLineDash(dash);
  };
  /** @type {(colour: string, opacity: number) => void} */
  const flood = (colour, opacity) => {
    c.fillStyle = colour;
    c.globalAlpha = opacity;
    c.fill();
  };
  return {
    path(points, { colour, width = 2, dash, opacity = 1, fill }) {
      c.beginPath();
      follow(points);
      if (fill) flood(colour, fill);
      ink(colour, width, opacity, dash);
      if (width) c.stroke();
    },
    marker(shape, x, y, r, { colour, hollow, edge, width = 1, opacity = 1 }) {
      c.beginPath();
      if (shape) follow(outline(shape, x, y, r));
      else c.arc(x, y, r, 0, 2 * Math.PI);
      c.closePath();
      if (!hollow) flood(colour, opacity);
      if (!hollow && !edge) return;
      ink(edge ?? colour, width, opacity);
      c.stroke();
    },
    text(words, x, y, style) {
      c.save();
      c.translate(x, y);
      if (style.upright) c.rotate(-Math.PI / 2);
      Object.assign(c, { font: fontOf(style), textAlign: style.align ?? "center", textBaseline: "middle" });
      ink(style.edge ?? style.colour, 4, 1);
      if (style.edge) c.strokeText(printable(words), 0, 0);
      c.fillStyle = style.colour;
      c.fillText(printable(words), 0, 0);
      c.restore();
    },
    image(source, { left, top, right, bottom }) {
      c.globalAlpha = 1;
      c.drawImage(source, left, top, right - left, bottom - top);
    },
    clipped({ left, top, right, bottom }, draw) {
      c.save();
      c.beginPath();
      c.rect(left, top, right - left, bottom - top);
      c.clip();
      draw();
      c.restore();
    },
  };
}

/** @param {Element} parent @param {string} tag @param {Record<string, unknown>} [attributes] */
export function svgChild(parent, tag, attributes = {}) {
  const child = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) child.setAttribute(name, String(value));
  }
  return parent.appendChild(child);
}

/** @param {Element} root @returns {Pen} */
export function svgPen(root) {
  let parent = root;
  /** @param {number[]} points */
  const data = (points) => {
    let d = "";
    walk(points, (x, y, lifted) => (d += `${lifted ? "M" : "L"}${x.toFixed(2)} ${y.toFixed(2)}`));
    return d;
  };
  /** @param {Box} box */
  const area = (box) => ({
    x: box.left,
    y: box.top,
    width: box.right - box.left,
    height: box.bottom - box.top,
  });
  return {
    path(points, { colour, width = 2, dash, opacity = 1, fill = 0 }) {
      svgChild(parent, "path", {
        d: data(points),
        fill: fill ? colour : "none",
        "fill-opacity": fill,
        stroke: colour,
        "stroke-width": width,
        "stroke-opacity": opacity,
        "stroke-linejoin": "round",
        "stroke-dasharray": dash?.join(" ") || undefined,
      });
    },
    marker(shape, x, y, r, { colour, hollow, edge, width = 1, opacity = 1 }) {
      const look = { fill: hollow ? "none" : colour, stroke: edge ?? (hollow ? colour : "none"), opacity };
      const form = shape ? { d: `${data(outline(shape, x, y, r))}Z` } : { cx: x, cy: y, r };
      svgChild(parent, shape ? "path" : "circle", { ...form, ...look, "stroke-width": width });
    },
    text(words, x, y, style) {
      svgChild(parent, "text", {
        transform: `translate(${x} ${y})${style.upright ? " rotate(-90)" : ""}`,
        style: `font: ${fontOf(style)}; paint-order: stroke; stroke-width: 4; stroke-linejoin: round`,
        // The file may be opened where our font is missing, and a wider one would collide.
        textLength: textWidth(words, style).toFixed(1),
        lengthAdjust: "spacingAndGlyphs",
        fill: style.colour,
        stroke: style.edge,
        "text-anchor": style.align === "left" ? "start" : style.align === "right" ? "end" : "middle",
        "dominant-baseline": "central",
      }).textContent = printable(words);
    },
    image(source, box) {
      svgChild(parent, "image", { href: source.toDataURL(), preserveAspectRatio: "none", ...area(box) });
    },
    clipped(box, draw) {
      const outer = parent;
      const { x, y, width, height } = area(box);
      parent = svgChild(outer, "svg", { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` });
      draw();
      parent = outer;
    },
  };
}
