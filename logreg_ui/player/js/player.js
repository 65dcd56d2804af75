// The player: cards, panels and a clock, in one element. It draws what it is given.
import { Cards } from "./controls/cards.js";
import { Controls } from "./controls/controls.js";
import { Definitions } from "./controls/definitions.js";
import { Editor } from "./controls/editor.js";
import { listen } from "./controls/gestures.js";
import { toggleHelp } from "./controls/help.js";
import { table } from "./controls/table.js";
import { Toolbar } from "./controls/toolbar.js";
import { download, element, icon, iconButton, setText } from "./dom.js";
import { asPng, asSvg } from "./draw/snapshot.js";
import { Stage } from "./draw/stage.js";
import { unpack } from "./draw/tensors.js";
import { Clock } from "./playback/clock.js";
import { Transport } from "./playback/transport.js";
/** @import {PushButton, Scene} from "./scene.js" */
/** @import {Cue, Packed, Send} from "./types.js" */

/** @type {Record<string, (player: Player) => void>} */
const KEYS = {
  " ": ({ clock }) => clock.toggle(),
  ArrowLeft: ({ clock }) => clock.hop(-1),
  ArrowRight: ({ clock }) => clock.hop(1),
  Home: ({ clock }) => clock.seek(0),
  End: ({ clock }) => clock.seek(clock.steps),
  "?": (player) => player.help(),
};

/** @typedef {{get: () => boolean, set: (on: boolean) => void}} Preference */

const KEEP = "Add to my lecture";

export class Player {
  /**
   * @param {Element} parent Positioned, and with a height: the player fills it.
   * @param {object} [host]
   * @param {Send} [host.send] Without it, the player is a replay and offers no changes.
   * @param {() => void} [host.onRest] Called when playback comes to rest or the speed changes.
   * @param {() => void} [host.present] Called by the Present button.
   * @param {Preference} [host.moreControls] Whether a compact scene shows all of its controls.
   * @param {boolean} [host.guest] In another program's page there is no link to share, and no page to turn.
   */
  constructor(parent, { send, onRest = () => {}, present, moreControls, guest = false } = {}) {
    /** Whether a request may have left something on screen that the scene does not say. */
    this.unsettled = false;
    /** @type {Send | undefined} */
    this.send =
      send &&
      ((request) => {
        this.unsettled = true;
        send(request);
      });
    this.present = present;
    this.guest = guest;
    this.moreControls = moreControls;
    this.toolsOnSlides = false;
    /** @type {Scene} */
    this.scene = {
      title: "",
      steps: 0,
      countsEpochs: false,
      blind: false,
      cards: [],
      tools: [],
      columns: [],
      about: "",
      hint: "",
      controls: [],
      formula: [],
      slide: false,
      compact: false,
      definitions: {},
    };
    this.cue = NaN;

    this.clock = new Clock(() => this.draw(), onRest);
    this.stage = new Stage(
      (panel) => listen(this, panel),
      (rows) => table(rows, this.send),
    );
    this.definitions = new Definitions();
    this.cards = new Cards(this.definitions, this.send);
    this.editor = this.send && new Editor(this.send);
    this.toolbar = this.send && this.editor && new Toolbar(this.send, this.editor);
    this.controls = this.send && new Controls(this.send);
    this.formula = this.send && new Controls(this.send, "lp-formula");
    this.transport = new Transport(this.clock);

    this.title = element("h1", { class: "lp-head" });
    this.keep = element(
      "button",
      { class: "lp-keep", "aria-label": KEEP, title: KEEP },
      icon("Keep"),
      element("span", {}, KEEP),
    );
    this.keep.onclick = (event) => this.push(this.scene.keep, event);
    this.reveal = element("button", {
      class: "lp-reveal",
      onclick: (/** @type {MouseEvent} */ event) => event.detail < 2 && this.toggleTools(),
    });
    this.actions = element("div", { class: "lp-actions" }, ...this.actionButtons());
    this.onward = element("button", {
      class: "lp-onward",
      onclick: (/** @type {MouseEvent} */ event) => this.push(this.scene.onward, event),
    });
    this.about = element("span");
    this.hint = element("b");
    this.words = element("p", { class: "lp-about" }, this.about, " ", this.hint);
    this.bar = element(
      "div",
      { class: "lp-bar" },
      this.transport.root,
      this.actions,
      send && this.reveal,
      send && this.onward,
    );
    this.tooltip = element("div", { class: "lp-tip", hidden: "" });
    this.summary = element("p", { class: "lp-summary", role: "status" });
    const middle = [
      this.cards.root,
      this.formula?.root,
      this.controls?.root,
      this.toolbar?.root,
      this.stage.root,
    ];
    const parts = [
      this.title,
      this.words,
      ...middle,
      this.bar,
      this.tooltip,
      this.definitions.root,
      this.summary,
    ];
    const hooks = { "data-testid": "player", "data-live": send && "true" };
    this.root = parent.appendChild(element("div", { class: "lp", tabindex: -1, ...hooks }, ...parts));
    this.definitions.listen(this.root);
    this.root.addEventListener("pointerdown", (event) => this.tip([], event));
    this.root.addEventListener("keydown", (event) => keptByControl(event) || this.press(event));

    this.refit = this.refit.bind(this);
    /** The sizes for which the panels were last measured. */
    this.measured = "";
    this.resizes = new ResizeObserver(() => this.sizes === this.measured || this.refit());
    this.watch();
    document.fonts.addEventListener("loadingdone", this.refit);
  }

  /**
   * @param {object} delivery
   * @param {Packed} delivery.scene
   * @param {Cue} delivery.cue
   * @param {string} [delivery.undo] What Undo would undo.
   * @param {boolean} [delivery.behind] Whether some request has yet to be answered.
   */
  show({ scene, cue, undo = "", behind = false }) {
    const redraw = scene.id !== this.root.dataset.run || (this.unsettled && !behind);
    this.unsettled &&= behind;
    if (redraw) this.setScene(unpack(scene), behind);
    this.toolbar?.show(this.scene.tools, undo, behind);
    this.controls?.show(this.scene.controls, behind);
    this.controls?.markTerms(this.definitions);
    this.formula?.show(this.scene.formula, behind);
    this.root.dataset.controls = !this.controls?.count ? "none" : this.controls.count > 3 ? "many" : "few";
    this.root.dataset.run = scene.id;
    if (redraw) this.measure();
    if (cue.id !== this.cue) {
      this.cue = cue.id;
      this.clock.applyCue(cue);
    } else if (redraw) this.clock.tick();
  }

  get place() {
    return { at: this.clock.step, speed: this.clock.speed };
  }

  get steps() {
    return this.clock.steps;
  }

  /** @param {boolean} dark */
  setTheme(dark) {
    const theme = dark ? "dark" : "light";
    if (this.root.dataset.lpTheme === theme) return;
    this.root.dataset.lpTheme = theme;
    if (!this.root.dataset.run) return; // there is nothing to draw yet
    this.measure();
    this.draw();
  }

  /** @param {KeyboardEvent} event @returns {boolean} Whether the player used the key. */
  press(event) {
    this.definitions.show(null);
    if (event.ctrlKey || event.metaKey || event.altKey || !(event.key in KEYS)) return false;
    if (!this.steps && event.key !== "?") return false; // with nothing to play, they scroll the page
    event.preventDefault();
    KEYS[event.key](this);
    return true;
  }

  /** Download the picture on screen. @param {"png" | "svg"} format */
  async save(format) {
    const file = await (format === "png" ? asPng : asSvg)(this.scene, this.stage, this.moment);
    if (file) download(file, `picture.${format}`);
  }

  destroy() {
    this.clock.halt();
    this.resizes.disconnect();
    document.fonts.removeEventListener("loadingdone", this.refit);
    this.root.remove();
  }

  actionButtons() {
    const { send, present } = this;
    return [
      send && present && this.keep,
      send && !this.guest && iconButton("Share", () => send({ kind: "ShowDialog", name: "share" })),
      send && iconButton("Save", () => send({ kind: "ShowDialog", name: "save" })),
      present && iconButton("Present", () => present()),
      element("button", { "aria-label": "Keys", title: "Keys", onclick: () => this.help() }, "?"),
    ];
  }

  /** A double click counts once. @param {PushButton | undefined} button @param {MouseEvent} event */
  push(button, { detail }) {
    if (detail < 2 && button) this.send?.(JSON.parse(button.request));
  }

  get hasTools() {
    return this.scene.compact ? Boolean(this.moreControls?.get()) : this.toolsOnSlides;
  }

  toggleTools() {
    if (this.scene.compact) this.moreControls?.set(!this.hasTools);
    else this.toolsOnSlides = !this.toolsOnSlides;
    this.showTools();
  }

  showTools() {
    const shown = this.root.toggleAttribute("data-tools", this.hasTools);
    setText(this.reveal, shown ? "Fewer controls" : "More controls");
  }

  help() {
    const changes = Boolean(this.send);
    toggleHelp(this.root, { presents: Boolean(this.present), changes, turns: changes && !this.guest });
  }

  /** @param {Scene} scene @param {boolean} behind */
  setScene(scene, behind) {
    this.scene = scene;
    this.clock.setLength(scene.steps);
    this.stage.show(scene.columns);
    for (const panel of this.stage.panels) panel.pencil?.follow(behind);
    this.editor?.follow(this.stage.panels, behind);
    this.definitions.known = scene.definitions;
    this.cards.show(scene.cards, this.clock.step);
    setText(this.title, scene.title);
    setText(this.about, scene.about);
    setText(this.hint, scene.hint);
    setText(this.onward, scene.onward?.label ?? "");
    this.words.hidden = !scene.about && !scene.hint;
    this.root.toggleAttribute("data-slide", scene.slide);
    this.root.toggleAttribute("data-compact", scene.compact);
    this.showTools();
    this.reveal.hidden = !(scene.tools.length || scene.controls.length || this.editor?.classes);
    this.keep.hidden = !scene.keep;
    this.onward.hidden = !(scene.onward && this.send);
    this.transport.root.hidden = !scene.steps;
  }

  /** Out of the page there is nothing to measure, so ask to be told of a return, even at the same size. */
  measure() {
    if (this.root.isConnected) this.stage.measure();
    else this.watch();
    this.measured = this.sizes;
  }

  get sizes() {
    const boxes = [this.root, ...this.stage.panels.map((panel) => panel.canvas)];
    return boxes.map((box) => `${box.clientWidth} ${box.clientHeight}`).join();
  }

  /** On a phone the stage has no box of its own. */
  watch() {
    this.resizes.disconnect();
    for (const each of [this.root, this.stage.root]) this.resizes.observe(each);
  }

  refit() {
    this.measured = "";
    if (!this.root.isConnected) return;
    this.measure();
    this.draw();
  }

  get moment() {
    const { time, step } = this.clock;
    return {
      time,
      step,
      blind: this.scene.blind,
      live: Boolean(this.send),
      colour: (/** @type {string} */ name) => this.stage.colour(name),
    };
  }

  draw() {
    const { step, playing, resting } = this.clock;
    this.root.dataset.step = String(step);
    if (!this.root.isConnected) return playing ? this.clock.seek(step) : undefined;
    for (const panel of this.stage.panels) panel.draw(this.moment);
    this.cards.draw(step);
    const unit = this.scene?.countsEpochs ? "Epoch" : "Step";
    this.transport.draw(unit);
    if (!resting) return;
    for (const panel of this.stage.panels) panel.describe(step);
    setText(this.summary, this.cards.summary(unit, step));
  }

  /** @param {Node[]} lines @param {MouseEvent} event */
  tip(lines, { clientX, clientY }) {
    const { left, top, width } = this.root.getBoundingClientRect();
    this.tooltip.hidden = !lines.length;
    this.tooltip.replaceChildren(...lines);
    if (!lines.length) return;
    const across = Math.min(clientX - left + 16, width - this.tooltip.offsetWidth);
    this.tooltip.style.translate = `${across}px calc(${clientY - top - 8}px - 100%)`;
  }
}

/** @param {KeyboardEvent} event */
function keptByControl({ key, target }) {
  const keepers = `dialog, select, .lp-number, ${key === " " ? "button, [type=checkbox]" : ":is(.lp-controls, .lp-formula) input"}`;
  return (
    target instanceof Element && target.closest(key === "?" ? ".lp-text-box" : `.lp-text-box, ${keepers}`)
  );
}
