// The browser's side of the Streamlit host. There is one for the page, whatever Streamlit redraws.

import { element } from "../../../player/js/dom.js";
import { Blocks } from "../../../web/js/blocks.js";
import { katexIn, typeset } from "../../../web/js/formulas.js";
import { AT_THE_START, Host, SMALL_SCREEN } from "../../js/host.js";
import { TabConnection } from "../../js/tab.js";
import { closeSidebar, openSidebar, watchConnection } from "./markup.js";
import { Uploads } from "./uploads.js";

/** @import {Picture} from "../../js/connection.js" */
/** @import {Request} from "../../js/outbox.js" */
/** @import {Delivery} from "../../js/tab.js" */
/** @import {Box} from "./uploads.js" */
/** @typedef {Delivery & Picture & {needsFiles?: true, script: string, sidebar: boolean, form: boolean, uploader: Box | null}} Drawn `script` is the page that Streamlit ran. */
/** @template T @typedef {{data: [T], parentElement: Element, setStateValue: (name: string, value: object) => void}} Component */
/**
 * @typedef {object} Plugin The browser's side of a feature's `Service`, from its server.bundle.js.
 * @property {() => object} fields Added to each post.
 * @property {(request: Request) => void} onSend
 * @property {(delivery: any) => void} onDelivery
 * @property {(connected: boolean) => void} onConnection
 * @property {() => void} onRest Called when playback stops.
 * @property {() => boolean} blocksClicker
 */

const html = document.documentElement;
const base = () => location.origin + location.pathname.replace(/[^/]*$/, "");
const ROUTES = {
  base,
  page: () => location.pathname.split("/").at(-1) ?? "",
  href: (to = "") => base() + to,
  // Streamlit's own message. From it Community Cloud writes the address bar, which a reload opens.
  tellParent: (queryParams = "") =>
    parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams }, "*"),
};
/** Streamlit sends what is entered in a widget a moment later, and a press must not overtake that. */
const WIDGET_DELAY_MS = 200;

export class StreamlitHost extends Host {
  /** @param {string} katex The folder of its files. @param {{attach: (host: StreamlitHost) => Plugin}[]} plugins */
  constructor(katex, plugins) {
    super(new TabConnection(ROUTES, true), element("div", { class: "lp-page" }), katexIn(base() + katex));
    /** @type {Map<Element, Blocks>} The HTML that lies among Streamlit's own elements, by its parent. */
    this.segments = new Map();
    /** @type {Element | undefined} Where the picture goes on a page that is a form. */
    this.slot = undefined;
    this.hasMenu = false;
    this.setSidebar = (/** @type {boolean} */ open) => (open ? openSidebar() : closeSidebar());
    this.uploads = new Uploads(this.connection);
    this.lastEntry = -Infinity;
    /** @type {Request[]} Those that are waiting for a widget's value to be sent, in order. */
    this.delayed = [];
    this.delayTimer = 0;
    this.reconnected = false;
    this.plugins = plugins.map((plugin) => plugin.attach(this));
    addEventListener("input", ({ target }) => this.noteEntry(target), true);
    watchConnection((connected) => this.onConnection(connected));
  }

  /** For plugins too, so that none needs a copy of the renderer. @param {HTMLElement} root */
  blocks(root) {
    return new Blocks(root, (request) => this.press(request));
  }

  /** @param {EventTarget | null} box */
  noteEntry(box) {
    if (box instanceof Element && !box.closest(".lp-blocks")) this.lastEntry = performance.now();
  }

  /** @param {Request} request */
  press(request) {
    const flush = () => this.delayed.splice(0).forEach((each) => super.press(each));
    this.delayed.push(request);
    clearTimeout(this.delayTimer);
    if (performance.now() - this.lastEntry > WIDGET_DELAY_MS) flush();
    else this.delayTimer = window.setTimeout(flush, WIDGET_DELAY_MS);
  }

  /** @param {1 | -1} way */
  turn(way) {
    return this.plugins.some((plugin) => plugin.blocksClicker()) || super.turn(way);
  }

  notePlayback() {
    super.notePlayback();
    for (const plugin of this.plugins) plugin.onRest();
  }

  /** @param {Request} request */
  send(request) {
    for (const plugin of this.plugins) plugin.onSend(request);
    if (request.kind === "Go") closeSidebarOnPhones();
    html.toggleAttribute("data-lp-waiting", !request.gesture);
    return super.send(request);
  }

  /** @param {Component<unknown>} component */
  transmitter({ setStateValue }) {
    return (/** @type {object} */ post) =>
      setStateValue("post", Object.assign(post, ...this.plugins.map((plugin) => plugin.fields())));
  }

  /** @param {Component<never>} component */
  connect(component) {
    const paper = getComputedStyle(component.parentElement).getPropertyValue("--st-background-color");
    html.dataset.lpTheme = parseInt(paper.slice(1, 3), 16) < 128 ? "dark" : "light";
    this.player?.setTheme(html.dataset.lpTheme === "dark");
    this.connection.connect(this.transmitter(component));
  }

  /** @param {boolean} connected */
  onConnection(connected) {
    html.toggleAttribute("data-lp-offline", !connected);
    this.reconnected = connected;
    this.connection.resetSession();
    for (const plugin of this.plugins) plugin.onConnection(connected);
  }

  /** @param {Component<{name: string, html: string}>} component */
  showHtml({ parentElement, data: [{ name, html: content }] }) {
    if (name === "menu" && !this.hasMenu) closeSidebarOnPhones();
    this.hasMenu ||= name === "menu";
    for (const parent of this.segments.keys()) if (!parent.isConnected) this.segments.delete(parent);
    const blocks = this.segments.get(parentElement) ?? this.blocks(element("div"));
    this.segments.set(parentElement, blocks);
    blocks.root.dataset.segment = name;
    blocks.root.classList.toggle("lp-main", name.startsWith("page"));
    if (blocks.root.parentNode !== parentElement) parentElement.append(blocks.root);
    blocks.show(content, this.behind);
    typeset(this.katex);
  }

  /** @param {Component<never>} component */
  keepSlot({ parentElement }) {
    this.slot = parentElement;
    if (html.hasAttribute("data-lp-form")) this.mountIn(parentElement);
  }

  /** @param {Element | null} parent */
  mountIn(parent) {
    if (this.page.root.parentNode !== parent) parent?.append(this.page.root);
  }

  /** @param {Component<Drawn>} component */
  deliver(component) {
    const [{ connection }, { parentElement }, [delivery]] = [this, component, component.data];
    if (delivery.needsFiles) return connection.sendFiles();
    connection.transmitQuickly = delivery.scene ? this.transmitter(component) : undefined;
    if (!connection.receive(delivery)) return;
    if (connection.known) this.uploads.follow(delivery.uploader);
    const { cue, script } = delivery; // with no cue, it only sends the browser to another page
    if (cue) {
      html.toggleAttribute("data-lp-form", delivery.form);
      // Not in the component itself: between two quick runs of its fragment, Streamlit may remove that.
      const container = parentElement.closest(".st-key-whole-page");
      this.mountIn(delivery.form && this.slot?.isConnected ? this.slot : container);
      html.toggleAttribute("data-lp-no-sidebar", !delivery.sidebar);
      html.toggleAttribute("data-lp-waiting", this.behind && !connection.outbox.dragging);
      this.show(delivery);
      if (delivery.whole) for (const blocks of this.segments.values()) blocks.show(blocks.html, this.behind);
      for (const plugin of this.plugins) plugin.onDelivery(delivery);
    }
    const written = connection.writeAddress(delivery, cue ? this.playback : AT_THE_START);
    if (written && script !== delivery.page) connection.address.announce();
    this.finish(delivery);
    if (!(this.reconnected && delivery.whole) || this.behind) return;
    this.reconnected = false;
    setTimeout(() => this.uploads.sendHeld(), 100);
  }
}

/** On a phone, either way up, the sidebar stays closed until it is wanted. */
function closeSidebarOnPhones() {
  if (SMALL_SCREEN.matches) closeSidebar();
}

/** @param {string} styles @param {ConstructorParameters<typeof StreamlitHost>} rest */
export function start(styles, ...rest) {
  document.head.append(element("style", {}, styles));
  const host = new StreamlitHost(...rest);
  // Streamlit adds an entry when a page's run arrives just after Back has left that page.
  history.pushState = () => {};
  SMALL_SCREEN.addEventListener("change", closeSidebarOnPhones);
  host.connection.start();
  return host;
}
