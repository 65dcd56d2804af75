// Formulas and still charts. Their libraries are fetched only by a page that has one.
import { element } from "../../../player/js/dom.js";

export class Libraries {
  /** @param {Record<string, string>} assets */
  constructor(assets) {
    this.assets = assets;
    /** @type {Record<string, Promise<unknown>>} */
    this.loading = {};
    /** @type {WeakMap<Element, string>} */
    this.charts = new WeakMap();
    this.resizes = new ResizeObserver((entries) => {
      for (const { target } of entries)
        if (!target.isConnected) this.resizes.unobserve(target);
        else if (target.querySelector("svg"))
          /** @type {any} */ (window).Plotly.Plots.resize(target.firstChild);
    });
  }

  /** One that fails to come is asked for again next time. @param {string} name */
  load(name) {
    const path = this.assets[name];
    return (this.loading[name] ??= new Promise((onload, reject) => {
      const onerror = () => reject(delete this.loading[name]);
      const [tag, source] = name.endsWith(".css")
        ? /** @type {const} */ (["link", { rel: "stylesheet", href: path }])
        : /** @type {const} */ (["script", { src: path }]);
      document.head.append(element(tag, { ...source, onload, onerror }));
    }));
  }

  fill() {
    return Promise.all([this.typeset(), this.plot()]);
  }

  async typeset() {
    const waiting = () =>
      /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-tex]:not(:has(*))")]);
    if (!waiting().length) return;
    await Promise.all([this.load("katex.js"), this.load("katex.css")]).catch(() => {});
    const { katex } = /** @type {any} */ (window);
    for (const holder of waiting()) {
      const { tex = "", display } = holder.dataset;
      if (katex)
        katex.render(tex, holder, { displayMode: display !== undefined, throwOnError: false, maxSize: 20 });
      else holder.textContent = tex;
    }
  }

  async plot() {
    if (!document.querySelector("[data-figure]")) return;
    await this.load("plotly.js").catch(() => {});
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
