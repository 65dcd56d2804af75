// The scene's panels, side by side.
import { element } from "../dom.js";
import { Panel } from "./panel.js";
/** @import {Cell, Column} from "../scene.js" */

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
    const alike = specs.every((spec) => spec.equal) && specs.length === columns.length;
    this.root.dataset.twins = String(alike && columns.length === 2);
    const tiling = JSON.stringify(
      columns.map(({ grow, panels, table }) => [grow, table, panels.map((spec) => spec.x.bare)]),
    );
    if (tiling === this.tiling) return;
    this.tiling = tiling;
    const cells = this.panels.map(({ canvas, spec }) => element("div", { "data-bare": spec.x.bare }, canvas));
    this.root.replaceChildren(
      ...columns.map(({ grow, panels, table }) =>
        element(
          "div",
          { style: `--grow: ${100 * grow}`, class: table && "lp-report" },
          ...cells.splice(0, panels.length),
          table && this.table(table),
        ),
      ),
    );
  }

  /** Fit the panels to the page and the theme as they now are. */
  measure() {
    const zoom = parseFloat(getComputedStyle(this.root).fontSize) / 16;
    this.colours.clear();
    for (const panel of this.panels) panel.measure(zoom);
  }

  /** @param {string} name */
  colour(name) {
    const colour = this.colours.get(name) ?? getComputedStyle(this.root).getPropertyValue(`--lp-${name}`);
    this.colours.set(name, colour);
    return colour;
  }
}
