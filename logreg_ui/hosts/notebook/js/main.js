// One view of a notebook widget. The other half is widget.py.
import { element, setText } from "../../../player/js/dom.js";
import { Player } from "../../../player/js/player.js";
import { Connection } from "../../js/connection.js";
import { savedPicture } from "../../js/saving.js";
import { Blocks } from "../../../web/js/blocks.js";
/** @import {Acknowledgement, Picture} from "../../js/connection.js" */
/** @import {Request} from "../../js/outbox.js" */

/**
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(post: object) => void} send
 * @property {(event: string, listener: (...given: any[]) => void) => void} on
 * @property {(event: string, listener: (...given: any[]) => void) => void} off
 */

const TIMEOUT_MS = 1000;
const WAITING = "Waiting for the kernel. If it has stopped or restarted, run this cell again.";

class View {
  /** @param {Model} model @param {HTMLElement} parent */
  constructor(model, parent) {
    this.model = model;
    this.connection = new Connection();
    this.connection.transmit = (post) => this.transmit(post);
    /** The scene that this view drew before the user's last change. */
    this.settled = "";
    /** Whether this view asked for the dialog, which no other should then open. */
    this.saving = false;
    this.timer = 0;

    const send = this.send.bind(this);
    const holder = element("div", { class: "lp-holder" });
    this.notices = new Blocks(element("div"), send);
    this.sidebar = new Blocks(element("div", { class: "lp-sidebar" }), send);
    this.dialog = new Blocks(element("div"), send);
    this.waiting = element("p", { class: "lp-waiting", role: "status" });
    const parts = [holder, this.notices.root, this.sidebar.root, this.dialog.root, this.waiting];
    this.root = element("div", { class: "lp-widget" }, ...parts);
    this.host = element("div");
    this.host.attachShadow({ mode: "open" }).append(element("style", {}, model.get("styles")), this.root);
    parent.append(this.host);

    this.player = new Player(holder, { send, guest: true });
    this.player.root.dataset.live = "false";
    this.root.addEventListener("keydown", (event) => this.press(event));
    for (const event of ["focusin", "keyup"]) this.root.addEventListener(event, () => this.keepKeys(true));
    this.arrival = new ResizeObserver(() => this.followTheme());
    this.arrival.observe(this.host);
    this.themes = new MutationObserver(() => this.followTheme());
    for (const each of [document.documentElement, document.body])
      this.themes.observe(each, { attributes: true });
  }

  /** @param {Request} request */
  send(request) {
    if (savedPicture(this.player, request)) return;
    if (request.kind === "ShowDialog") this.saving = Boolean(request.name);
    if (!this.saving) this.dialog.show("");
    // A saved replay opens where playback stood.
    const seek = request.name === "replay.html" && {
      kind: "Seek",
      cue: this.player.cue,
      ...this.player.place,
    };
    this.connection.send(request, seek || undefined);
    this.timer ||= window.setTimeout(() => this.lose(), TIMEOUT_MS);
  }

  /** @param {object} post */
  transmit(post) {
    try {
      this.model.send(post);
    } catch {
      this.player.root.dataset.live = "false"; // a widget that was saved has no kernel to send to
    }
  }

  showProgress() {
    const done = this.model.get("progress");
    if (!done) return setText(this.waiting, "");
    clearTimeout(this.timer);
    this.timer = 0;
    setText(this.waiting, `Computing: ${Math.round(100 * done)}%. Interrupt the kernel to stop.`);
  }

  lose() {
    setText(this.waiting, WAITING);
    this.player.root.dataset.live = "false";
  }

  draw() {
    /** @type {Picture & Acknowledgement} */
    const delivery = this.model.get("picture");
    const [{ scene, cue, undo, html }, { connection }] = [delivery, this];
    const answered = connection.acknowledge(delivery);
    const { behind } = connection;
    if (answered) {
      clearTimeout(this.timer);
      this.timer = behind ? window.setTimeout(() => this.lose(), TIMEOUT_MS) : 0;
      setText(this.waiting, "");
      this.player.root.dataset.live = "true";
    }
    if (scene) this.player.show({ scene, cue, undo, behind });
    this.notices.show(html.above);
    this.sidebar.show(html.side, behind);
    this.dialog.show(this.saving ? html.dialog : "", behind);
    connection.saveFiles(delivery);
    if (scene && !behind && !connection.outbox.dragging) this.report(scene.id, answered);
  }

  /** marimo reruns the cells that use a widget when a view sets a trait. @param {string} scene @param {boolean} own */
  report(scene, own) {
    const changed = this.settled && this.settled !== scene;
    this.settled = scene;
    if (!(changed && own)) return;
    this.model.set("drawn", scene);
    this.model.save_changes();
  }

  /** JupyterLab runs no command for a key that is pressed in such an element. @param {boolean} keep */
  keepKeys(keep) {
    this.host.toggleAttribute("data-lm-suppress-shortcuts", keep);
  }

  /** Of the keys that are pressed in here, the notebook receives only those like Ctrl+S. @param {KeyboardEvent} event */
  press(event) {
    const typing =
      event.target instanceof Element &&
      event.target.matches("input:not([type=range], [type=checkbox], [type=radio])");
    const [command, undo] = [event.ctrlKey || event.metaKey, event.key.toLowerCase() === "z"];
    const theirs = command && !undo && !typing;
    this.keepKeys(!theirs);
    if (theirs) return;
    if (command && undo && !typing) {
      event.preventDefault();
      this.send({ kind: event.shiftKey ? "Redo" : "Undo" });
    }
    event.stopPropagation();
  }

  /** Light text means a dark notebook, whichever program it is. */
  followTheme() {
    if (!this.host.isConnected) return;
    const [red, green, blue] = (getComputedStyle(this.host).color.match(/[\d.]+/g) ?? []).map(Number);
    const dark = red + green + blue > 384;
    this.root.dataset.lpTheme = dark ? "dark" : "light";
    this.player.setTheme(dark);
  }

  destroy() {
    for (const timer of [this.timer, this.connection.outbox.timer]) clearTimeout(timer);
    this.arrival.disconnect();
    this.themes.disconnect();
    this.player.destroy();
    this.host.remove();
  }
}

/** @param {{model: Model, el: HTMLElement}} widget */
function render({ model, el }) {
  const view = new View(model, el);
  const draw = () => view.draw();
  const showProgress = () => view.showProgress();
  model.on("change:picture", draw);
  model.on("change:progress", showProgress);
  view.draw();
  view.connection.post();
  return () => {
    model.off("change:picture", draw);
    model.off("change:progress", showProgress);
    view.destroy();
  };
}

export default { render };
