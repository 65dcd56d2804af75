// The scene's panels, side by side.
import { element } from "../dom.js";
import { Panel } from "./panel.js";
/** @import {Cell, Column} from "../scene.js" */

/** At which a legend is as small as text may be. */
const LEAST_ZOOM = 0.8;

/** @param {Column["panels"]} panels */
const isCurves = (panels) => panels.every((spec) => spec.timeline);

/** The least width and height inside the axes, in pixels of the page. */
const LEAST = { width: 150, height: 80, heightOfData: 135 };

/** @param {Panel} panel */
function isCramped({ layout: { box }, zoom, spec }) {
  const [width, height] = [box.right - box.left, box.bottom - box.top].map((size) => size * zoom);
  return width < LEAST.width || height < (spec.equal ? LEAST.heightOfData : LEAST.height);
}

export class Stage {
  /** @param {(panel: Panel) => void} onNewPanel @param {(rows: Cell[][]) => Node} table */
  constructor(onNewPanel, table) {
    this.table = table;
    this.onNewPanel = onNewPanel;
    this.root = element("div", { class: "lp-stage" });
    /** @type {Panel[]} */
    this.panels = [];
    /** @type {Map<string, string>} */
    this.colours = new Map();
    this.tiling = "";
  }

  /** The canvases are kept, so that nothing flickers or loses a drag. @param {Column[]} columns */
  show(columns) {
    const specs = columns.flatMap((column) => column.panels);
    this.panels = specs.map((spec, i) => {
      if (this.panels[i]) return Object.assign(this.panels[i], { spec });
      const panel = new Panel(spec);
      this.onNewPanel(panel);
      return panel;
    });
    for (const { canvas, spec } of this.panels) {
      if (spec.probe.length) canvas.dataset.testid = "data-plot";
      else delete canvas.dataset.testid;
    }
    const alike = specs.every((spec) => spec.equal);
    this.root.dataset.twins = String(alike && columns.length === 2);
    const tiling = JSON.stringify(
      columns.map(({ grow, panels, table }) => [
        grow,
        Boolean(table),
        panels.map((spec) => [spec.x.bare, spec.timeline, spec.optional]),
      ]),
    );
    if (tiling === this.tiling) return this.renewTables(columns);
    this.tiling = tiling;
    const cells = this.panels.map(({ canvas, spec }) =>
      element("div", { "data-bare": spec.x.bare, "data-optional": spec.optional }, canvas),
    );
    this.root.replaceChildren(
      ...columns.map(({ grow, panels, table }) =>
        element(
          "div",
          {
            style: `--grow: ${100 * grow}`,
            class: table
              ? panels.length
                ? "lp-tabulated"
                : "lp-report"
              : isCurves(panels)
                ? "lp-curves"
                : undefined,
          },
          ...cells.splice(0, panels.length),
          table && this.table(table),
        ),
      ),
    );
  }

  /** The canvases stay, since one may be held, and so does the keyboard's place. @param {Column[]} columns */
  renewTables(columns) {
    columns.forEach(({ table }, i) => {
      const [old, fresh] = [this.root.children[i].querySelector("table"), table && this.table(table)];
      if (!old || !(fresh instanceof Element) || old.isEqualNode(fresh)) return;
      const focused = [...old.querySelectorAll("button")].findIndex((each) => each.matches(":focus"));
      old.replaceWith(fresh);
      fresh.querySelectorAll("button")[focused]?.focus();
    });
  }

  /** Fit the panels to the page and the theme as they now are. */
  measure() {
    const zoom = Math.max(LEAST_ZOOM, parseFloat(getComputedStyle(this.root).fontSize) / 16);
    this.colours.clear();
    this.root.removeAttribute("data-crowded");
    this.measurePanels(zoom);
    const crowded = this.panels.some((panel) => panel.spec.optional && isCramped(panel));
    if (this.root.toggleAttribute("data-crowded", crowded)) this.measurePanels(zoom);
  }

  /** @param {number} zoom */
  measurePanels(zoom) {
    const lefts = this.panels.map(({ canvas }) => canvas.getBoundingClientRect().left);
    this.panels.forEach((panel, i) => panel.measure(zoom, lefts[i] === lefts[i + 1]));
  }

  /** @param {string} name */
  colour(name) {
    const colour = this.colours.get(name) ?? getComputedStyle(this.root).getPropertyValue(`--lp-${name}`);
    this.colours.set(name, colour);
    return colour;
  }
}
