// One view of a notebook widget. The other half is widget.py.
import { download, element, setText } from "../../../player/js/dom.js";
import { Player } from "../../../player/js/player.js";
import { Outbox } from "../../js/outbox.js";
import { Blocks } from "../../../web/js/blocks.js";
/** @import {Cue, Packed} from "../../../player/js/types.js" */
/** @import {Request} from "../../js/outbox.js" */

/**
 * @typedef {object} Picture
 * @property {Packed} scene
 * @property {Cue} cue
 * @property {string} undo
 * @property {string} notices
 * @property {string} sidebar
 * @property {string} dialog
 * @property {Record<string, number>} heard The last request of each view that it takes in.
 */
/**
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(post: object) => void} send
 * @property {(event: string, listener: (...given: any[]) => void) => void} on
 * @property {(event: string, listener: (...given: any[]) => void) => void} off
 */

const PATIENCE_MS = 1000;
const WAITING = "Waiting for the kernel. If it has stopped or restarted, run this cell again.";

class View {
  /** @param {Model} model @param {HTMLElement} parent */
  constructor(model, parent) {
    this.model = model;
    this.id = Math.random().toString(36).slice(2);
    this.outbox = new Outbox(() => this.post());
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

  get behind() {
    return this.outbox.waiting.length > 0;
  }

  /** @param {Request} request */
  send(request) {
    const picture = String(request.name).match(/^picture\.(png|svg)$/);
    if (picture) return void this.player.save(picture[1] === "png" ? "png" : "svg");
    if (request.kind === "ShowDialog") this.saving = Boolean(request.name);
    if (!this.saving) this.dialog.show("");
    // A saved replay opens where playback stood.
    const seek = request.name === "replay.html" && {
      kind: "Seek",
      cue: this.player.cue,
      ...this.player.place,
    };
    this.outbox.add(request, seek || undefined);
    this.timer ||= window.setTimeout(() => this.lose(), PATIENCE_MS);
  }

  post() {
    try {
      this.model.send({ view: this.id, requests: this.outbox.waiting });
    } catch {
      this.player.root.dataset.live = "false"; // a widget that was saved has no kernel to send to
    }
  }

  lose() {
    setText(this.waiting, WAITING);
    this.player.root.dataset.live = "false";
  }

  /** @param {{view: string, file?: string}} reply @param {DataView<ArrayBuffer>[]} buffers */
  hear({ view, file }, buffers) {
    if (view !== this.id) return;
    this.player.root.dataset.live = "true";
    if (file) download(new Blob([buffers[0]]), file);
  }

  draw() {
    /** @type {Picture} */
    const { scene, cue, undo, notices, sidebar, dialog, heard } = this.model.get("picture");
    const waited = this.outbox.waiting.length;
    this.outbox.acknowledge(heard[this.id] ?? 0);
    const { behind } = this;
    if (this.outbox.waiting.length < waited) {
      clearTimeout(this.timer);
      this.timer = behind ? window.setTimeout(() => this.lose(), PATIENCE_MS) : 0;
      setText(this.waiting, "");
      this.player.root.dataset.live = "true";
    }
    this.player.show({ scene, cue, undo, behind });
    this.notices.show(notices);
    this.sidebar.show(sidebar, behind);
    this.dialog.show(this.saving ? dialog : "", behind);
  }

  /** JupyterLab runs no command for a key that is pressed in such an element. @param {boolean} keep */
  keepKeys(keep) {
    this.host.toggleAttribute("data-lm-suppress-shortcuts", keep);
  }

  /** Of the keys that are pressed in here, the notebook hears only those like Ctrl+S. @param {KeyboardEvent} event */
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
    for (const timer of [this.timer, this.outbox.timer]) clearTimeout(timer);
    this.arrival.disconnect();
    this.themes.disconnect();
    this.player.destroy();
    this.host.remove();
  }
}

/** @param {{model: Model, el: HTMLElement}} widget */
function render({ model, el }) {
  const view = new View(model, el);
  const listeners = Object.entries({
    "change:picture": view.draw.bind(view),
    "msg:custom": view.hear.bind(view),
  });
  for (const [event, listener] of listeners) model.on(event, listener);
  view.draw();
  view.post();
  return () => {
    for (const [event, listener] of listeners) model.off(event, listener);
    view.destroy();
  };
}

export default { render };
