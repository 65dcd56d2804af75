// What any page that is all ours does with its player and its connection, whoever draws the rest.
import { download, element } from "../../player/js/dom.js";
import { Player } from "../../player/js/player.js";
import { openNotes } from "./notes.js";
import { joinPage, togglePresenting } from "./page.js";
import { scrolledOn } from "./scrolling.js";
/** @import {Cue, Packed} from "../../player/js/types.js" */
/** @import {Connection, Delivery} from "./connection.js" */
/** @import {Request} from "./outbox.js" */

/** @typedef {{scene: Packed | null, cue: Cue, undo: string, turns: boolean}} Picture */

export const AT_THE_START = { at: 0, speed: "1" };
const page = document.documentElement;

export class Host {
  /** @param {Connection} connection @param {string} scrollers Selects what may scroll on a slide. */
  constructor(connection, scrollers) {
    this.connection = connection;
    this.scrollers = scrollers;
    /** @type {Player | undefined} */
    this.player = undefined;
    /** The player's parent, whose own parent may change at any time. */
    this.holder = element("div");
    /** @type {Picture | undefined} */
    this.drawn = undefined;
    /** The link on screen; the one that was copied; and the request whose answer may outdate that. */
    this.link = this.copied = "";
    this.copying = 0;
    this.timer = 0;
    joinPage({
      player: () => this.player,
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
    return this.connection.outbox.waiting.length > 0;
  }

  /** @param {Request} request */
  needsPlayback(request) {
    return Boolean(this.player?.steps) && !request.gesture;
  }

  /** Python hears where playback stands with each request. @param {Request} request */
  send(request) {
    page.removeAttribute("data-lp-answered");
    const seek = this.needsPlayback(request) && { kind: "Seek", cue: this.drawn?.cue.id, ...this.playback };
    return this.connection.send(request, seek || undefined);
  }

  /** @param {1 | -1} way */
  turn(way) {
    return (
      Boolean(this.drawn?.turns) && (scrolledOn(this.scrollers, way) || this.send({ kind: "TurnPage", way }))
    );
  }

  /** A button's request, some of which are the browser's to meet. @param {Request} request */
  press(request) {
    const picture = String(request.name).match(/^picture\.(png|svg)$/);
    if (picture) return this.player?.save(picture[1] === "png" ? "png" : "svg");
    if (request.kind === "OpenNotes") return openNotes((way) => this.turn(way));
    const number = this.send(request);
    if (request.kind === "CopyLink" && copy(this.link)) [this.copied, this.copying] = [this.link, number];
  }

  /** @param {Element | null} parent @param {Picture} picture */
  draw(parent, picture) {
    const { scene, cue, undo } = (this.drawn = picture);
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
    });
    this.player.setTheme(page.dataset.lpTheme === "dark");
    this.player.show({ scene, cue, undo, behind: this.behind });
  }

  /** A title typed just before Copy reaches the link only now. @param {string} link @param {number} answered */
  takeLink(link, answered) {
    this.link = link;
    if (!this.copying || answered < this.copying) return;
    this.copying = 0;
    if (link === this.copied || copy(link)) this.connection.send({ kind: "LinkCopied" });
  }

  /** All that a delivery asks for once it has been drawn. @param {Delivery} delivery */
  finish(delivery) {
    const { connection } = this;
    page.toggleAttribute("data-lp-answered", Boolean(delivery.whole) && connection.known && !this.behind);
    for (const [, name, content] of connection.newFiles(delivery))
      fetch(`data:application/octet-stream;base64,${content}`)
        .then((response) => response.blob())
        .then((file) => download(file, name));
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
