// The browser's side of the Streamlit host: one of these a page, whatever Streamlit redraws.
import { download, element } from "../../../player/js/dom.js";
import { Player } from "../../../player/js/player.js";
import { joinPage, togglePresenting } from "../../page.js";
import { base } from "./address.js";
import { copy, ignoreSecondClick, listenToButtons, refocus } from "./buttons.js";
import { Connection } from "./connection.js";
import { rememberUploads } from "./uploads.js";
import { showMenu } from "./menu.js";
/** @import {Cue, Packed} from "../../../player/js/types.js" */
/** @import {Delivery} from "./connection.js" */
/** @import {Request} from "./outbox.js" */

/** @typedef {Delivery & {scene: Packed | null, cue?: Cue, undo: string, turns: boolean, dialog: boolean, link: string}} Drawn */
/** @template T @typedef {{data: [T], parentElement: Element, setStateValue: (name: string, value: object) => void}} Component */
/** @typedef {{after: string, scenes: [string, number, Packed][]}} Ahead See app/ahead.py. */

const page = document.documentElement;

class Host {
  constructor() {
    this.connection = new Connection();
    /** @type {Player | undefined} */
    this.player = undefined;
    /** Streamlit may make a new parent for it at any time. */
    this.holder = element("div");
    /** @type {Drawn | undefined} */
    this.drawn = undefined;
    /** @type {Ahead | undefined} */
    this.early = undefined;
    /** Called once all that was asked for is on screen. */
    this.answered = () => {};
    /** The link on screen, and the request whose answer may change it just after it is copied. */
    this.link = "";
    this.copying = 0;
    this.hasMenu = false;
    this.timer = 0;
  }

  get playback() {
    return this.player?.steps ? this.player.place : { at: 0, speed: "1" };
  }

  /** The server hears where playback stands with each request. @param {Request} request */
  send(request) {
    page.removeAttribute("data-lp-answered");
    const seek = this.player?.steps &&
      !request.gesture && { kind: "Seek", cue: this.drawn?.cue?.id, ...this.playback };
    if (request.kind === "ShowDialog" && request.name) ignoreSecondClick();
    if (!request.gesture && !this.connection.outbox.waiting.length) this.showEarly(request);
    return this.connection.send(request, seek || undefined);
  }

  /** @param {Component<Ahead>} component */
  ahead({ data: [early] }) {
    this.early = early;
  }

  /** The picture for this request, if it was sent ahead. @param {Request} request */
  showEarly({ kind, name, index, value }) {
    const { early, drawn } = this;
    if (!early || !drawn?.cue || early.after !== drawn.scene?.id) return;
    for (const [text, stop, scene] of early.scenes) {
      const asked = JSON.parse(text);
      const same = asked.kind === kind && asked.name === name && asked.index === index && stop === value;
      if (same) this.player?.show({ scene, cue: drawn.cue, undo: drawn.undo, behind: true });
    }
  }

  /** @param {Request} request */
  press(request) {
    const picture = String(request.name).match(/^picture\.(png|svg)$/);
    if (picture) return this.player?.save(picture[1] === "png" ? "png" : "svg");
    const number = this.send(request);
    if (request.kind === "CopyLink" && copy(this.link)) this.copying = number;
  }

  /** @param {Component<never>} component */
  connect({ parentElement, setStateValue }) {
    const paper = getComputedStyle(parentElement).getPropertyValue("--st-background-color");
    page.dataset.lpTheme = parseInt(paper.slice(1, 3), 16) < 128 ? "dark" : "light";
    this.player?.setTheme(page.dataset.lpTheme === "dark");
    this.connection.connect((post) => setStateValue("post", post));
  }

  /** @param {Component<Omit<Parameters<typeof showMenu>[1], "base">>} component */
  menu({ parentElement, data: [site] }) {
    showMenu(parentElement, { ...site, base: base() }, (path) => {
      this.send({ kind: "Go", page: path });
      makeRoom();
    });
    if (!this.hasMenu) makeRoom();
    this.hasMenu = true;
  }

  /** @param {Component<Drawn>} component */
  deliver({ parentElement, setStateValue, data: [delivery] }) {
    const { connection } = this;
    connection.transmitQuickly = delivery.scene ? (post) => setStateValue("post", post) : undefined;
    if (!connection.receive(delivery)) return;
    const { cue, link } = delivery;
    const behind = connection.outbox.waiting.length > 0;
    if (cue) {
      this.draw(parentElement, delivery, cue, behind);
      this.takeLink(link, delivery.acknowledged);
    }
    connection.writeAddress(delivery, cue ? this.playback : { at: 0, speed: "1" });
    page.toggleAttribute("data-lp-answered", Boolean(delivery.whole) && connection.known && !behind);
    if (delivery.whole && !behind) this.settle();
    for (const [, name, content] of connection.newFiles(delivery))
      fetch(`data:application/octet-stream;base64,${content}`)
        .then((response) => response.blob())
        .then((file) => download(file, name));
  }

  /** @param {Element} parent @param {Drawn} delivery @param {Cue} cue @param {boolean} behind */
  draw(parent, delivery, cue, behind) {
    const { scene, undo } = (this.drawn = delivery);
    if (!scene) {
      this.player?.destroy();
      this.player = undefined;
      return;
    }
    if (this.holder.parentNode !== parent) parent.append(this.holder);
    this.player ??= new Player(this.holder, {
      send: (request) => this.send(request),
      onRest: () => this.notePlayback(),
      present: togglePresenting,
    });
    this.player.setTheme(page.dataset.lpTheme === "dark");
    this.player.show({ scene, cue, undo, behind });
  }

  /** A title typed just before Copy reaches the link only now. @param {string} link @param {number} answered */
  takeLink(link, answered) {
    const stale = link !== this.link;
    this.link = link;
    if (!this.copying || answered < this.copying) return;
    this.copying = 0;
    if (!stale || copy(link)) this.connection.send({ kind: "LinkCopied" });
  }

  settle() {
    setTimeout(this.answered, 100);
    this.answered = () => {};
  }

  /** Not at every step: Safari allows only so many writes to the address. */
  notePlayback() {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.connection.address.note(this.playback), 100);
  }
}

const SMALL = matchMedia("(width < 700px) or (height < 500px)");

/** On a phone, either way up, the sidebar stays shut until it is wanted. */
function makeRoom() {
  const open = "[data-testid=stSidebar][data-collapsed=false] [data-testid=stSidebarCollapseButton] button";
  if (SMALL.matches) /** @type {HTMLElement | null} */ (document.querySelector(open))?.click();
}

/** Streamlit's dialog about a lost server would block a picture that still works. */
function dismissConnectionError() {
  const dialog = [...document.querySelectorAll("[role=dialog]")].at(-1);
  if (!dialog?.textContent?.includes("Connection error")) return;
  /** @type {HTMLElement | null} */ (dialog.querySelector("[aria-label=Close]"))?.click();
}

/** @param {string} styles */
export function start(styles) {
  document.head.append(element("style", {}, styles));
  const host = new Host();
  joinPage({
    player: () => host.player,
    turn: (way) => Boolean(host.drawn?.turns) && host.send({ kind: "TurnPage", way }),
    undo: () => host.send({ kind: "Undo" }),
    redo: () => host.send({ kind: "Redo" }),
  });
  listenToButtons((request, button) => {
    host.answered = refocus(button);
    host.press(request);
  });
  // Streamlit hears Escape only from inside its dialog, which a download can leave.
  addEventListener("keydown", ({ key, target }) => {
    const inside = target instanceof Element && target.closest("[role=dialog], [role=listbox]");
    if (key === "Escape" && host.drawn?.dialog && !inside) host.send({ kind: "ShowDialog", name: "" });
  });
  const uploadAgain = rememberUploads();
  const app = document.querySelector(".stApp") ?? page;
  let connected = true;
  new MutationObserver(() => {
    if (connected === (app.getAttribute("data-test-connection-state") === "CONNECTED")) return;
    connected = !connected;
    host.connection.doubt();
    if (connected) host.answered = uploadAgain;
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });
  setInterval(() => connected || dismissConnectionError(), 250);
  // A page that the browser froze and brought back has missed what the tab has kept since.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  SMALL.addEventListener("change", makeRoom);
  host.connection.start();
  return host;
}
