// What the site and Streamlit do alike with the page, the player and the connection.

import { openNotes } from "../../lectures/js/notes.js";
import { scrolledOn } from "../../lectures/js/scrolling.js";
import { element } from "../../player/js/dom.js";
import { Player } from "../../player/js/player.js";
import { Article } from "../../web/js/article.js";
import { typeset } from "../../web/js/formulas.js";
import { Page } from "../../web/js/page.js";
import { addPageKeys, togglePresenting } from "./keyboard.js";
import { savedPicture } from "./saving.js";

/** @import {Destination} from "./address.js" */
/** @import {Picture} from "./connection.js" */
/** @import {Request} from "./outbox.js" */
/** @import {Delivery, TabConnection} from "./tab.js" */

export const SMALL_SCREEN = matchMedia("(width < 700px) or (height < 500px)");
export const AT_THE_START = { at: 0, speed: "1" };
const html = document.documentElement;

export class Host {
  /** @param {TabConnection} connection @param {HTMLElement} root @param {string[]} katex Its files. */
  constructor(connection, root, katex) {
    this.connection = connection;
    this.page = new Page(root, (request) => this.press(request));
    this.article = new Article(root, () => this.behind);
    this.katex = katex;
    /** @type {Player | undefined} */
    this.player = undefined;
    /** The player's parent, whose own parent may change at any time. */
    this.holder = element("div");
    /** @type {Picture | undefined} */
    this.drawn = undefined;
    /** The link that was copied, and the request whose answer may change it. */
    this.copied = "";
    this.copying = 0;
    this.timer = 0;
    /** @type {(open: boolean) => void} Each host has its own sidebar. */
    this.setSidebar = () => {};
    this.preference = connection.storage.ofBrowser("more-controls", () => {});
    this.moreControls = Boolean(this.preference.read());
    addPageKeys({
      player: () => (this.article.liveIsOutOfView ? undefined : this.player),
      turn: (way) => this.turn(way),
      undo: () => this.send({ kind: "Undo" }),
      redo: () => this.send({ kind: "Redo" }),
    });
    // A page that the browser froze and brought back has missed what the tab has kept since.
    addEventListener("pageshow", (event) => event.persisted && location.reload());
  }

  get playback() {
    return this.player?.steps ? this.player.place : AT_THE_START;
  }

  get behind() {
    return this.connection.behind;
  }

  /** The one that Copy copies. */
  get link() {
    return this.drawn?.link ?? "";
  }

  /** The sidebar goes with them, unless it would cover the picture. @param {boolean} on */
  setMoreControls(on) {
    this.preference.write((this.moreControls = on));
    if (!SMALL_SCREEN.matches) this.setSidebar(on);
  }

  /** @param {Request} request */
  needsPlayback(request) {
    return Boolean(this.player?.steps) && !request.gesture;
  }

  /** Each request tells Python where playback stands. @param {Request} request */
  send(request) {
    html.removeAttribute("data-lp-answered");
    const seek = this.needsPlayback(request) && { kind: "Seek", cue: this.drawn?.cue.id, ...this.playback };
    return this.connection.send(request, seek || undefined);
  }

  /** @param {1 | -1} way */
  turn(way) {
    const { root } = this.page;
    if (this.article.isReading) return root.scrollBy(0, 0.85 * way * root.clientHeight);
    return Boolean(this.drawn?.turns) && (scrolledOn(way) || this.send({ kind: "TurnPage", way }));
  }

  /** A button's request, some of which are the browser's to meet. @param {Request} request */
  press(request) {
    if (savedPicture(this.player, request)) return;
    this.connection.address.replacing = Boolean(this.article.requested) && request.kind === "ShowPart";
    if (request.kind === "OpenNotes") return openNotes((way) => this.turn(way));
    const number = this.send(request);
    if (request.kind === "CopyLink" && copy(this.link)) [this.copied, this.copying] = [this.link, number];
  }

  /** Says whether it is at another place than the last. @param {Picture & Destination} picture */
  show(picture) {
    const values = new URLSearchParams(picture.query);
    const place = [picture.page, ...["lesson", "slide", "part"].map((name) => values.get(name))].join();
    const { article, page } = this;
    const [moved, samePage] = [place !== page.place, page.place.startsWith(`${picture.page},`)];
    if (moved && samePage && article.live) this.keepStill();
    page.show(picture.html, this.behind, place);
    article.restoreStills(samePage);
    typeset(this.katex).then(() => article.settle());
    this.draw(picture);
    if (moved) article.arrive();
    return moved;
  }

  /** The next figure gets a player of its own. */
  keepStill() {
    const { player } = this;
    player?.clock.halt();
    this.article.keepStill(() => player?.destroy());
    [this.player, this.holder] = [undefined, element("div")];
  }

  /** @param {Picture} picture */
  draw(picture) {
    const [{ scene, cue, undo }, parent] = [(this.drawn = picture), this.page.stage];
    if (!scene || !parent) {
      this.player?.destroy();
      this.player = undefined;
      return;
    }
    if (this.holder.parentNode !== parent) parent.append(this.holder);
    this.player ??= new Player(this.holder, {
      send: (request) => this.send(request),
      onRest: () => this.notePlayback(),
      present: togglePresenting,
      moreControls: { get: () => this.moreControls, set: (on) => this.setMoreControls(on) },
    });
    this.player.setTheme(html.dataset.lpTheme === "dark");
    this.player.show({ scene, cue, undo, behind: this.behind });
  }

  /** A title typed just before Copy reaches the link only now. @param {number} answered */
  finishCopying(answered) {
    if (!this.copying || answered < this.copying) return;
    this.copying = 0;
    if (this.link === this.copied || copy(this.link)) this.connection.send({ kind: "LinkCopied" });
  }

  /** All that a delivery asks for once it has been drawn. @param {Delivery & {toast?: string}} delivery */
  finish(delivery) {
    const { connection } = this;
    html.toggleAttribute("data-lp-answered", Boolean(delivery.whole) && connection.known && !this.behind);
    if (delivery.toast) this.page.toast(delivery.toast);
    this.finishCopying(delivery.acknowledged);
    connection.saveFiles(delivery);
  }

  /** Not at every step: Safari allows only so many writes to the address. */
  notePlayback() {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.connection.address.note(this.playback), 100);
  }
}

/** The clipboard's own interface is missing on a plain http address, as a classroom's is. @param {string} text */
function copy(text) {
  /** @param {ClipboardEvent} event */
  function onCopy(event) {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  }
  const shown = [...document.querySelectorAll("pre")].at(-1);
  if (shown) getSelection()?.selectAllChildren(shown); // Safari copies only if something is selected
  addEventListener("copy", onCopy, true);
  const done = document.execCommand("copy");
  removeEventListener("copy", onCopy, true);
  return done;
}
