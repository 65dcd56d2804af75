// The browser's side of the site. Prepared screens stand in until Python, in its worker, answers.
import { Connection } from "../../js/connection.js";
import { AT_THE_START, Host } from "../../js/host.js";
import { disableControls } from "./disabling.js";
import { Engine } from "./engine.js";
import { Frame } from "./frame.js";
import { Libraries } from "./libraries.js";
import { isFor, Navigation } from "./navigation.js";
import { Prepared } from "./prepared.js";
import { Status } from "./status.js";
/** @import {Routes} from "../../js/address.js" */
/** @import {Delivery} from "../../js/connection.js" */
/** @import {Picture} from "../../js/host.js" */
/** @import {Request} from "../../js/outbox.js" */
/** @import {Report} from "./engine.js" */
/** @import {Html} from "./frame.js" */
/** @import {Link, Target} from "./navigation.js" */

/** @typedef {Picture & Target & {title: string, toast?: string, html: Html, links: Link[], playsFirst: boolean}} Page */
/**
 * @typedef {object} Site See pages.py.
 * @property {string} page
 * @property {string} own The folder of the prepared screens.
 * @property {string} worker The worker's script.
 * @property {Record<string, string>} assets
 * @property {Link[]} menu
 * @property {string} version Of the link format.
 * @property {Record<string, any>} files Those that came in the page itself, or have been fetched.
 */

/** Python's start takes every core, so the first picture is painted before it. */
const HEAD_START_MS = 250;
const NEEDS_PYTHON = {
  starting: "That needs Python, which is still starting.",
  failed: "That needs Python, which is not running here.",
};
const NOTHING = { above: "", main: "", side: "", dialog: "" };

class SiteHost extends Host {
  /** @param {Site} site @param {Routes} routes */
  constructor(site, routes) {
    super(new Connection(routes), "[data-role=words], main");
    this.site = site;
    this.frame = new Frame((request) => this.press(request));
    const { connection } = this;
    // A refusal to store the last screen loses only the head start after a reload.
    const lastShown = connection.storage.ofTab("last-shown", () => {});
    this.prepared = new Prepared(site, lastShown);
    this.navigation = new Navigation(connection.storage.ofTab("visits"));
    this.libraries = new Libraries(site.assets);
    this.engine = new Engine((report) => this.hear(report));
    this.status = new Status(() => this.stop());
    /** @type {Page | undefined} */
    this.page = undefined;
    /** @type {"starting" | "live" | "failed"} */
    this.python = "starting";
    this.loaded = 0;
    this.failure = "";
    /** Requests from before a reload would change any screen, so none is shown until they are answered. */
    this.awaitsAnswers = connection.hasLeftOvers;
    /** Counts changes of address, so that a screen which arrives late is not shown. */
    this.moves = 0;
    /** A press applies to the screen that the one before it leads to, which may be downloading. */
    this.pressed = Promise.resolve();
    this.enableControls = () => {};
    const { onReturn } = connection;
    connection.onReturn = () =>
      this.python === "live" || this.awaitsAnswers ? onReturn() : void this.arrive();
    addEventListener("pagehide", () => this.page && !this.behind && this.prepared.remember(this.page));
  }

  async open() {
    const { connection, site } = this;
    await this.arrive();
    // A font that came before the first frame would have the page laid out and drawn twice for it.
    requestAnimationFrame(() => setTimeout(() => this.libraries.load("fonts.css").catch(() => {})));
    await connection.start();
    if (this.page) await new Promise((done) => setTimeout(done, HEAD_START_MS));
    const [runtime, lectures] = [site.assets.runtime, `${site.own}lectures.json`].map(absolute);
    this.engine.start(site.worker, { runtime, lectures });
    connection.connect((post) => this.engine.post(post, !connection.outbox.dragging));
  }

  /** Without Python, show what the address names. @param {Link} [link] The one that led there. */
  async arrive(link) {
    const { connection, navigation } = this;
    const [{ opening }, move] = [connection.address, ++this.moves];
    const visited = navigation.visits.map((visit) => visit.opening);
    connection.arriveAt(opening, visited);
    const visit = navigation.visit(opening);
    const page = this.awaitsAnswers ? undefined : await this.prepared.opened(opening).catch(() => undefined);
    if (move !== this.moves || this.python === "live") return;
    if (page) navigation.reached(visit, page);
    if (page && link && !link.cue) this.show(page);
    else if (page || this.python === "failed") this.play(page ?? (await this.usual()), link?.cue);
    else this.showNothing();
    if (page) connection.address.write(page, this.playback);
    if (page && this.failure) this.frame.warn(this.failure);
    this.reportStart();
  }

  /** Python's first cue has the id 0 too, so that it does not interrupt playback. @param {Page} page @param {Link["cue"]} [cue] */
  play(page, cue) {
    if (this.player) this.player.cue = NaN;
    this.show({ ...page, cue: { ...(cue ?? page.cue), id: 0 } });
  }

  /** @param {Request} request */
  send(request) {
    if (this.python === "live") return super.send(request);
    this.pressed = this.pressed.then(() => this.follow(request));
    return 0;
  }

  /** @param {Request} request */
  async follow(request) {
    const { page, connection, python } = this;
    if (python === "live") return void super.send(request);
    if (!page) return;
    const hasYetToPlay = page.playsFirst && !page.cue.play && page.cue.at < (this.player?.steps ?? 0);
    if (request.kind === "TurnPage" && request.way === 1 && hasYetToPlay)
      return this.play(page, { ...page.cue, ...this.playback, play: true, insists: true });
    const link = this.links.find((each) => isFor(each, request));
    if (!link) {
      this.status.toast(NEEDS_PYTHON[python]);
      return request.live ? undefined : this.show(page);
    }
    const left = this.navigation.asLeft(link, page);
    connection.address.shown ??= page;
    connection.address.write(left ?? link, left ? AT_THE_START : (link.cue ?? this.playback));
    await this.arrive(left ? undefined : link);
  }

  get links() {
    return [...(this.page?.links ?? []), ...this.site.menu];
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
    else this.status.show("quiet", "Starting Python for the controls", loaded);
  }

  /** @param {string} reason */
  async fail(reason) {
    const wasLive = this.python === "live";
    this.python = "failed";
    this.status.hide();
    this.failure = wasLive
      ? `Python has stopped. ${reason} Reload the page to go on: your work is kept.`
      : `Python cannot start here. ${reason} The pictures and lessons still play, but nothing can be changed.`;
    this.frame.warn(this.failure);
    this.show(this.page ?? (await this.usual()));
  }

  usual() {
    this.frame.warn(`${this.failure} This is the page's usual picture, not your link's.`);
    return this.prepared.usual(this.connection.address.opening.page);
  }

  /** @param {Delivery & Page & {changed?: Target[]}} delivery */
  deliver(delivery) {
    const { connection } = this;
    if (delivery.tab !== connection.tab) return; // it is for an address that has been left
    this.status.hide();
    connection.receive(delivery);
    if (delivery.changed) this.navigation.reset(delivery.changed);
    this.python = "live";
    this.show(delivery);
    if (delivery.toast) this.status.toast(delivery.toast);
    this.takeLink(this.frame.link, delivery.acknowledged);
    connection.writeAddress(delivery, this.playback);
    this.finish(delivery);
  }

  /** @param {Page} page */
  show(page) {
    const live = this.python === "live";
    this.page = page;
    document.title = page.title;
    const values = new URLSearchParams(page.query);
    this.enableControls();
    this.frame.show(page.html, this.behind, [page.page, values.get("lesson"), values.get("slide")].join());
    this.draw(this.frame.stage, page);
    this.enableControls = live ? () => {} : disableControls(this.links);
    if (this.player) this.player.root.dataset.live = String(live);
    this.libraries.fill();
  }

  showNothing() {
    this.page = this.drawn = undefined;
    this.player?.destroy();
    this.player = undefined;
    this.frame.show(NOTHING, false, "");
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
