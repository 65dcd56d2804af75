// The browser's side of the Streamlit host: one of these a page, whatever Streamlit redraws.
import { element } from "../../../player/js/dom.js";
import { Connection } from "../../js/connection.js";
import { AT_THE_START, Host } from "../../js/host.js";
import { Blocks } from "../../../web/js/blocks.js";
import { Projector } from "../../../rooms/js/projector.js";
import { becomeLecturer, signed } from "../../../rooms/js/standing.js";
import { offerTheWayBack } from "../../../rooms/js/wandering.js";
import { ignoreSecondClick, listenToButtons, refocus } from "./buttons.js";
import { sendDrafts } from "./drafts.js";
import { Uploads } from "./uploads.js";
/** @import {Packed} from "../../../player/js/types.js" */
/** @import {Delivery} from "../../js/connection.js" */
/** @import {Picture} from "../../js/host.js" */
/** @import {Rail} from "../../../rooms/js/projector.js" */
/** @import {Request} from "../../js/outbox.js" */

/** @typedef {Delivery & Picture & {needsFiles?: true, script: string, dialog: boolean, link: string, rail?: Rail, uploader: import("./uploads.js").Box | null}} Drawn `script` is the page that Streamlit ran. */
/** @template T @typedef {{data: [T], parentElement: Element, setStateValue: (name: string, value: object) => void}} Component */
/** @typedef {{after: string, scenes: [string, number, Packed][]}} Ahead See app/ahead.py. */

const page = document.documentElement;
const base = () => location.origin + location.pathname.replace(/[^/]*$/, "");
const ROUTES = {
  base,
  page: () => location.pathname.split("/").at(-1) ?? "",
  href: (to = "") => base() + to,
  // Streamlit's own message. From it Community Cloud writes the address bar, which a reload opens.
  tellParent: (queryParams = "") =>
    parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams }, "*"),
};

class StreamlitHost extends Host {
  constructor() {
    super(new Connection(ROUTES, true), ".st-key-beside > :has(> .st-key-words), [data-testid=stMain]");
    /** @type {Ahead | undefined} */
    this.early = undefined;
    /** Called once all that was asked for is on screen. */
    this.answered = () => {};
    this.pages = new Blocks(element("div"), (request) => {
      this.send(request);
      makeRoom();
    });
    this.uploads = new Uploads(this.connection);
    this.hasMenu = this.hasDialog = false;
    this.projector = new Projector(
      base,
      (request) => this.press(request),
      () => this.connection.post(),
    );
    /** Where a room was last told that playback stands. */
    this.told = "";
  }

  /** Saved up for a server's return, presses would close a vote before phones could send their answers. @param {1 | -1} way */
  turn(way) {
    return this.projector.away || super.turn(way);
  }

  /** Phones stop where she does. */
  notePlayback() {
    super.notePlayback();
    const seek = { kind: "Seek", cue: this.drawn?.cue.id, ...this.playback };
    const [told, moved] = [this.told, this.playback.at !== this.drawn?.cue.at];
    this.told = JSON.stringify(seek);
    const news = told !== this.told && (moved || JSON.parse(told || "{}").cue === seek.cue);
    if (news && this.projector.line && !this.behind) this.connection.send(seek);
  }

  /** @param {Request} request */
  send(request) {
    if (request.kind === "ShowDialog" && request.name) ignoreSecondClick();
    if (request.kind === "OpenRoom") becomeLecturer();
    if (!request.gesture && !this.behind) this.showEarly(request);
    return super.send(request);
  }

  /** @param {Component<Ahead>} component */
  ahead({ data: [early] }) {
    this.early = early;
  }

  /** The picture for this request, if it was sent ahead. @param {Request} request */
  showEarly({ kind, name, index, value }) {
    const { early, drawn } = this;
    if (!early || !drawn || early.after !== drawn.scene?.id) return;
    for (const [text, stop, scene] of early.scenes) {
      const asked = JSON.parse(text);
      const same = asked.kind === kind && asked.name === name && asked.index === index && stop === value;
      if (same) this.player?.show({ scene, cue: drawn.cue, undo: drawn.undo, behind: true });
    }
  }

  /** @param {Component<never>} component */
  connect({ parentElement, setStateValue }) {
    const paper = getComputedStyle(parentElement).getPropertyValue("--st-background-color");
    page.dataset.lpTheme = parseInt(paper.slice(1, 3), 16) < 128 ? "dark" : "light";
    this.player?.setTheme(page.dataset.lpTheme === "dark");
    this.connection.connect((post) => setStateValue("post", signed(post)));
  }

  /** @param {Component<string>} component */
  menu({ parentElement, data: [html] }) {
    this.pages.show(html);
    if (this.pages.root.parentNode !== parentElement) parentElement.append(this.pages.root);
    if (!this.hasMenu) makeRoom();
    this.hasMenu = true;
  }

  /** @param {Component<Drawn>} component */
  deliver({ parentElement, setStateValue, data: [delivery] }) {
    const { connection } = this;
    if (delivery.needsFiles) return connection.sendFiles();
    connection.transmitQuickly = delivery.scene ? (post) => setStateValue("post", signed(post)) : undefined;
    if (!connection.receive(delivery)) return;
    if (connection.known) this.uploads.follow(delivery.uploader);
    const { cue, link, script } = delivery; // with no cue, it only sends the browser to another page
    if (cue) {
      this.projector.show(delivery.rail);
      this.draw(parentElement, delivery);
      this.hasDialog = delivery.dialog;
      this.takeLink(link, delivery.acknowledged);
    }
    const written = connection.writeAddress(delivery, cue ? this.playback : AT_THE_START);
    if (written && script !== delivery.page) connection.address.announce();
    this.finish(delivery);
    if (delivery.whole && !this.behind) this.settle();
  }

  settle() {
    setTimeout(this.answered, 100);
    this.answered = () => {};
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
  offerTheWayBack();
  const host = new StreamlitHost();
  // Streamlit adds an entry when a page's run arrives just after Back has left that page.
  history.pushState = () => {};
  listenToButtons((request, button) => {
    host.answered = refocus(button);
    host.press(request);
  });
  // Streamlit hears Escape only from inside its dialog, which a download can leave.
  addEventListener("keydown", ({ key, target }) => {
    const inside = target instanceof Element && target.closest("[role=dialog], [role=listbox]");
    if (key === "Escape" && host.hasDialog && !inside) host.send({ kind: "ShowDialog", name: "" });
  });
  sendDrafts();
  const app = document.querySelector(".stApp") ?? page;
  let connected = true;
  new MutationObserver(() => {
    if (connected === (app.getAttribute("data-test-connection-state") === "CONNECTED")) return;
    connected = !connected;
    host.connection.doubt();
    host.projector.reach(connected);
    if (connected) host.answered = () => host.uploads.sendHeld();
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });
  setInterval(() => connected || dismissConnectionError(), 250);
  SMALL.addEventListener("change", makeRoom);
  host.connection.start();
  return host;
}
