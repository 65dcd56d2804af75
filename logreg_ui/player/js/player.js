// The player: cards, panels and a clock. It draws what it is given.
import { Cards } from "./cards.js";
import { Channel } from "./channel.js";
import { Clock } from "./clock.js";
import { dropDown, element, iconButton, refill, setText } from "./dom.js";
import { Editor } from "./editor.js";
import { listen } from "./gestures.js";
import { Panel } from "./panel.js";
import { showKeys, togglePresenting } from "./presenting.js";
import { unpack } from "./tensors.js";
import { Transport } from "./transport.js";
/** @import {Scene, Tool} from "./scene.js" */
/** @import {Delivery} from "./types.js" */

export class Player {
  constructor() {
    this.clock = new Clock(() => this.draw());
    this.channel = new Channel(() => ({ at: String(this.clock.step), speed: this.clock.speed }));
    this.editor = new Editor(this.channel);
    this.cards = new Cards(this.channel);
    this.transport = new Transport(this.clock);
    /** @type {Scene} */
    this.scene = { title: "", steps: 0, blind: false, cards: [], tools: [], columns: [] };
    /** @type {Panel[]} */
    this.panels = [];
    /** @type {Map<string, string>} */
    this.colours = new Map();
    this.cue = "";
    this.tiling = "";
    this.toolset = "";
    /** Called when playback comes to rest. */
    this.onRest = () => {};

    this.title = element("h1");
    this.tools = element("div", { class: "lp-tools" });
    this.stage = element("div", { class: "lp-stage" });
    this.actions = element("div", { class: "lp-actions" });
    this.tooltip = element("div", { class: "lp-tip", hidden: "" });
    this.summary = element("p", { class: "lp-summary", role: "status" });
    this.head = element("div", { class: "lp-head" }, this.title, this.tools);
    this.bar = element("div", { class: "lp-bar" }, this.transport.root, this.actions);
    const parts = [this.head, this.cards.root, this.stage, this.bar, this.tooltip, this.summary];
    this.root = element("div", { class: "lp", "data-testid": "player" }, ...parts);
    new ResizeObserver(() => this.measure()).observe(this.stage);
    document.fonts.addEventListener("loadingdone", () => this.measure());
  }

  /** @param {Delivery} delivery */
  show(delivery) {
    const { cue } = delivery;
    if (cue.id !== this.cue) this.channel.drop();
    this.channel.acknowledge(delivery.ack);
    this.scene = unpack(delivery);
    this.tile();
    this.editor.follow(this.panels.flatMap((panel) => panel.spec.marks));
    this.showControls();
    this.cards.show(this.scene.cards);
    this.cards.draw(this.clock.step);
    this.measure(() => {
      this.clock.setLength(this.scene.steps);
      if (cue.id === this.cue) return this.draw();
      this.cue = cue.id;
      this.clock.speed = cue.speed;
      this.clock.seek(cue.at);
      if (cue.play && !this.clock.calm.matches) this.clock.toggle();
    });
    this.root.dataset.run = delivery.id;
  }

  /** Give each panel its place, keeping the canvases so that nothing flickers or loses a drag. */
  tile() {
    const { columns } = this.scene;
    const specs = columns.flatMap((column) => column.panels);
    this.panels = specs.map((spec, i) => {
      if (this.panels[i]) return Object.assign(this.panels[i], { spec });
      const panel = new Panel(spec);
      listen(this, panel);
      return panel;
    });
    const tiling = JSON.stringify(
      columns.map(({ grow, panels }) => [grow, panels.map((spec) => spec.x.bare)]),
    );
    if (tiling === this.tiling) return;
    this.tiling = tiling;
    const cells = this.panels.map(({ canvas, spec }) => element("div", { "data-bare": spec.x.bare }, canvas));
    this.stage.replaceChildren(
      ...columns.map(({ grow, panels }) =>
        element("div", { style: `--grow: ${100 * grow}` }, ...cells.splice(0, panels.length)),
      ),
    );
  }

  showControls() {
    const { editor, channel, scene } = this;
    setText(this.title, scene.title);
    this.bar.hidden = !scene.steps;
    const home = scene.steps ? this.bar : this.head;
    if (this.actions.parentNode !== home) home.append(this.actions);
    const toolset = JSON.stringify([scene.tools, editor.editing?.classes, editor.edits.length]);
    if (toolset === this.toolset) return;
    this.toolset = toolset;
    const actions = [
      iconButton("Present", togglePresenting),
      element("button", { "aria-label": "Keys", title: "Keys", onclick: showKeys }, "?"),
    ];
    const requests = ["Share", "Save"].map((action) =>
      iconButton(action, () => channel.send({}, { action })),
    );
    refill(this.actions, channel.post ? [...requests, ...actions] : actions);
    if (!channel.post) return;
    const undo = Object.assign(
      iconButton("Undo", () => editor.undo()),
      { disabled: !editor.edits.length },
    );
    const editing = [dropDown("Point tool", editor.tools, editor.tool, (tool) => (editor.tool = tool)), undo];
    refill(this.tools, [
      ...(editor.editing ? editing : []),
      ...scene.tools.map((tool) => this.control(tool)),
    ]);
  }

  /** @param {Tool} tool */
  control({ key, label, value, options }) {
    if (options) return dropDown(label, options, value, (choice) => this.channel.send({ [key]: choice }));
    const onclick = () => this.channel.send({ [key]: value === "1" ? "0" : "1" });
    return element("button", { "aria-pressed": value === "1", "data-key": key, onclick }, label);
  }

  /** Fit the panels to the page as it now is. @param {() => void} [then] */
  measure(then = () => this.draw()) {
    if (!this.root.isConnected) return;
    const zoom = parseFloat(getComputedStyle(this.root).fontSize) / 16;
    this.colours.clear();
    for (const panel of this.panels) panel.measure(zoom);
    then();
  }

  get moment() {
    /** @param {string} name */
    const colour = (name) => {
      if (!this.colours.has(name))
        this.colours.set(name, getComputedStyle(this.root).getPropertyValue(`--lp-${name}`));
      return this.colours.get(name) ?? "";
    };
    return { time: this.clock.time, step: this.clock.step, blind: Boolean(this.scene.blind), colour };
  }

  draw() {
    const { step, time, playing } = this.clock;
    if (!this.root.isConnected) return playing ? this.clock.seek(step) : undefined;
    for (const panel of this.panels) panel.draw(this.moment);
    this.cards.draw(step);
    this.transport.draw();
    this.root.dataset.step = String(step);
    if (playing || time !== step) return;
    for (const panel of this.panels) panel.describe(step);
    setText(this.summary, this.cards.summary(step));
    this.onRest();
  }

  /** @param {Node[]} lines @param {MouseEvent} event */
  tip(lines, { clientX, clientY }) {
    const { left, top } = this.root.getBoundingClientRect();
    this.tooltip.hidden = !lines.length;
    this.tooltip.replaceChildren(...lines);
    this.tooltip.style.translate = `${clientX - left + 16}px calc(${clientY - top - 8}px - 100%)`;
  }
}
