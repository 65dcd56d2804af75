// Still charts. Plotly is fetched only by a page that has one.
import { element } from "../../../player/js/dom.js";
import { load } from "../../../web/js/loading.js";

export class Charts {
  /** @param {string} plotly The address of its script. */
  constructor(plotly) {
    this.plotly = plotly;
    /** @type {WeakMap<Element, string>} */
    this.charts = new WeakMap();
    this.resizes = new ResizeObserver((entries) => {
      for (const { target } of entries)
        if (!target.isConnected) this.resizes.unobserve(target);
        else if (target.querySelector("svg"))
          /** @type {any} */ (window).Plotly.Plots.resize(target.firstChild);
    });
  }

  async plot() {
    if (!document.querySelector("[data-figure]")) return;
    await load(this.plotly).catch(() => {});
    const { Plotly } = /** @type {any} */ (window);
    for (const holder of /** @type {NodeListOf<HTMLElement>} */ (
      document.querySelectorAll("[data-figure]")
    )) {
      const text = holder.dataset.figure ?? "";
      const version = text + document.documentElement.dataset.lpTheme;
      if (!Plotly) holder.textContent = "This chart could not be fetched.";
      else if (this.charts.get(holder) !== version) {
        this.charts.set(holder, version);
        if (!holder.firstElementChild) {
          holder.replaceChildren(element("div"));
          this.resizes.observe(holder);
        }
        const { data, layout } = JSON.parse(text);
        const config = { displaylogo: false, showSendToCloud: false };
        await Plotly.react(holder.firstElementChild, data, { ...layout, template: theme(holder) }, config);
      }
    }
  }
}

/** @param {Element} holder */
function theme(holder) {
  const style = getComputedStyle(holder);
  const [paper, ink, grid] = ["paper", "ink", "grid"].map((name) => style.getPropertyValue(`--lp-${name}`));
  const axis = { gridcolor: grid, zerolinecolor: grid, automargin: true, title: { standoff: 8 } };
  const colours = {
    paper_bgcolor: paper,
    plot_bgcolor: paper,
    font: { color: ink, family: style.fontFamily },
  };
  const scene = { xaxis: { gridcolor: grid }, yaxis: { gridcolor: grid }, zaxis: { gridcolor: grid } };
  return { layout: { ...colours, xaxis: axis, yaxis: axis, scene, title: { x: 0, xanchor: "left" } } };
}
