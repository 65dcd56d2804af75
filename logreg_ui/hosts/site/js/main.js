// The browser's side of the site. Prepared screens stand in until Python, in its worker, answers.
import { Connection } from "../../js/connection.js";
import { Host } from "../../js/host.js";
import { Engine } from "./engine.js";
import { Frame } from "./frame.js";
import { Libraries } from "./libraries.js";
import { Prepared } from "./prepared.js";
import { Status } from "./status.js";
/** @import {Destination, Routes} from "../../js/address.js" */
/** @import {Delivery} from "../../js/connection.js" */
/** @import {Picture} from "../../js/host.js" */
/** @import {Request} from "../../js/outbox.js" */
/** @import {Report} from "./engine.js" */
/** @import {Html} from "./frame.js" */
/** @import {Step} from "./prepared.js" */

/** @typedef {Picture & Destination & {title: string, toast?: string, html: Html, steps?: Step[]}} Page */
/**
 * @typedef {object} Site See pages.py.
 * @property {string} page
 * @property {string} own The folder of the prepared screens and of the worker's script.
 * @property {Record<string, string>} assets
 * @property {Step[]} menu
 * @property {Record<string, [number, number, boolean]>} links
 * @property {Record<string, any>} files Those that came in the page itself.
 */

/** Python's start takes every core, so the first picture is painted before it. */
const HEAD_START_MS = 250;
const NEEDS_PYTHON = "That needs Python, which is not running here.";

class SiteHost extends Host {
  /** @param {Site} site @param {Routes} routes */
  constructor(site, routes) {
    super(new Connection(routes), "[data-role=words], main");
    this.site = site;
    this.frame = new Frame((request) => this.press(request));
    this.prepared = new Prepared(site);
    this.libraries = new Libraries(site.assets);
    this.engine = new Engine((report) => this.hear(report));
    this.status = new Status(() => this.stop());
    /** @type {Page | undefined} */
    this.page = undefined;
    /** @type {"starting" | "live" | "failed"} */
    this.python = "starting";
    this.loaded = 0;
    /** The last request that was met without Python; and the meeting of those that follow it. */
    this.anticipated = 0;
    this.anticipating = Promise.resolve();
    this.connection.onReturn = () => {
      const { opening } = this.connection.address;
      this.anticipate(opening, this.connection.send(opening));
    };
    addEventListener("pagehide", () => this.page && !this.behind && this.prepared.remember(this.page));
  }

  get behind() {
    return this.connection.outbox.waiting.some(([number]) => number > this.anticipated);
  }

  async open() {
    const { connection, site } = this;
    this.prepared.recall();
    const first = await this.prepared.opened(connection.address.opening, 0).catch(() => undefined);
    if (first) this.show(first);
    // A font that came before the first frame would have the page laid out and drawn twice for it.
    requestAnimationFrame(() => setTimeout(() => this.libraries.load("fonts.css").catch(() => {})));
    this.reportStart();
    await connection.start();
    if (first) await new Promise((done) => setTimeout(done, HEAD_START_MS));
    const [runtime, lectures] = [site.assets.runtime, `${site.own}lectures.json`].map(absolute);
    this.engine.start(absolute(`${site.own}worker.js`), { runtime, lectures });
    connection.connect((post) => this.engine.post(post, !connection.outbox.dragging));
  }

  /** The prepared screens know nothing of playback, and Python must follow a clicker as they did. @param {Request} request */
  needsPlayback(request) {
    return super.needsPlayback(request) && (this.python === "live" || request.kind !== "TurnPage");
  }

  /** @param {Request} request */
  send(request) {
    // Python has yet to write the address of the screen on show, to which Back must return.
    if (this.python !== "live") this.connection.address.shown ??= this.page;
    const number = super.send(this.python === "live" ? request : { ...request, foreseen: true });
    this.anticipate(request, number);
    return number;
  }

  /** Python will still be told of the request, and will then give the same screen. @param {Request} request @param {number} number */
  anticipate(request, number) {
    if (this.python === "live") return;
    this.anticipating = this.anticipating.then(async () => {
      const next = this.page && (await this.prepared.after(this.page, request).catch(() => undefined));
      if (next && this.python !== "live") {
        this.connection.shown = this.anticipated = number;
        this.show(next);
        this.connection.address.write(next, this.playback);
        this.connection.noteUnsent();
      } else if (this.python === "failed") this.decline(request, number);
      this.reportStart();
    });
  }

  /** @param {Request} request @param {number} number */
  decline(request, number) {
    if (request.kind === "Open") return location.reload();
    this.status.toast(NEEDS_PYTHON);
    if (request.live) return;
    this.connection.shown = this.anticipated = number;
    this.connection.noteUnsent();
    if (this.page) this.show(this.page);
  }

  stop() {
    this.engine.stopping = true;
    this.connection.outbox.dragging = false;
    this.connection.post();
  }

  /** @param {Report} report */
  hear({ loaded, done, delivery, failure }) {
    if (failure) this.fail(failure);
    else if (delivery) this.deliver(JSON.parse(delivery));
    else if (done !== undefined) this.status.show("working", "Computing…", done);
    else this.reportStart(loaded);
  }

  /** @param {number} [loaded] */
  reportStart(loaded = this.loaded) {
    this.loaded = loaded;
    if (this.python !== "starting") return;
    if (!this.page) this.status.show("waiting", "Starting Python, to compute this link's picture…", loaded);
    else if (this.behind) this.status.show("waiting", "Starting Python. Your change will follow…", loaded);
    else this.status.show("quiet", "Starting Python", loaded);
  }

  /** @param {string} reason */
  async fail(reason) {
    const [wasLive, linked] = [this.python === "live", !this.page];
    this.python = "failed";
    this.status.hide();
    const loss = wasLive
      ? "Reload the page to go on: your work is kept."
      : "The pictures and lessons still play, but nothing can be changed.";
    const instead = linked ? " This is the page's usual picture, not your link's." : "";
    this.frame.warn(`Python ${wasLive ? "has stopped" : "cannot start here"}. ${reason} ${loss}${instead}`);
    this.anticipated = this.connection.outbox.count;
    this.show(this.page ?? (await this.prepared.usual()));
  }

  /** @param {Delivery & Page} delivery */
  deliver(delivery) {
    const { connection } = this;
    this.status.hide();
    if (!connection.receive(delivery) || delivery.acknowledged < this.anticipated) return;
    this.python = "live";
    this.show(delivery);
    if (delivery.toast) this.status.toast(delivery.toast);
    this.takeLink(this.frame.link, delivery.acknowledged);
    connection.writeAddress(delivery, this.playback);
    this.finish(delivery);
  }

  /** @param {Page} page */
  show(page) {
    this.page = page;
    document.title = page.title;
    const values = new URLSearchParams(page.query);
    this.frame.show(page.html, this.behind, [page.page, values.get("lesson"), values.get("slide")].join());
    this.draw(this.frame.stage, page);
    if (this.player) this.player.root.dataset.live = String(this.python === "live");
    this.libraries.fill();
  }
}

/** @param {string} path */
const absolute = (path) => new URL(path, document.baseURI).href;

/** Each page is a folder. Where the index has to be named, as on some CDNs, it goes on being named. @returns {Routes} */
function routesHere() {
  const root = document.baseURI;
  const index = location.pathname.endsWith("/index.html") ? "index.html" : "";
  return {
    base: () => root + index,
    page: () => location.pathname.slice(new URL(root).pathname.length).replace(/\/?(index\.html)?$/, ""),
    href: (page) => root + (page && `${page}/`) + index,
  };
}

/** @param {Site} site */
export function start(site) {
  document.querySelector("base")?.setAttribute("href", document.baseURI); // the address will move
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const setTheme = () => (document.documentElement.dataset.lpTheme = dark.matches ? "dark" : "light");
  setTheme();
  const host = new SiteHost(site, routesHere());
  dark.addEventListener("change", () => setTheme() && host.page && host.show(host.page));
  host.open();
}
