// The browser's side of the site. Prepared screens stand in until Python, in its worker, answers.
import { load } from "../../../web/js/loading.js";
import { AT_THE_START, Host, SMALL_SCREEN } from "../../js/host.js";
import { TabConnection } from "../../js/tab.js";
import { Charts } from "./charts.js";
import { disableControls } from "./disabling.js";
import { Engine } from "./engine.js";
import { isFor, Navigation } from "./navigation.js";
import { saveForOffline } from "./offline.js";
import { EMPTY, placeholder } from "./placeholder.js";
import { Prepared } from "./prepared.js";
import { byId, Sidebar } from "./sidebar.js";
import { Status } from "./status.js";
/** @import {Routes} from "../../js/address.js" */
/** @import {Delivery} from "../../js/tab.js" */
/** @import {Picture} from "../../js/connection.js" */
/** @import {Request} from "../../js/outbox.js" */
/** @import {Progress} from "./downloader.js" */
/** @import {Report} from "./engine.js" */
/** @import {Link, Target} from "./navigation.js" */

/** @typedef {Picture & Target & {links: Link[], playsFirst: boolean, hasNotice?: boolean}} Shown */
/**
 * @typedef {object} Site See pages.py.
 * @property {string} page
 * @property {string} own The folder of the prepared screens.
 * @property {string} worker The worker's script.
 * @property {Record<string, string>} assets
 * @property {Link[]} menu
 * @property {Record<string, any>} files Those that came in the page itself, or have been fetched.
 */

/** On a network that does not answer, Python starts without the first picture. */
const LONGEST_WAIT_MS = 1500;
const NEEDS_PYTHON = {
  starting: "That needs Python, which is still starting.",
  failed: "That needs Python, which is not running here.",
};

class SiteHost extends Host {
  /** @param {Site} site @param {Routes} routes */
  constructor(site, routes) {
    const katex = [site.assets["katex.js"], site.assets["katex.css"]];
    super(new TabConnection(routes), byId("page"), katex);
    this.site = site;
    this.sidebar = new Sidebar((request) => this.press(request), site.page !== "" || this.moreControls);
    this.setSidebar = (/** @type {boolean} */ open) => this.sidebar.setOpen(open);
    const { connection } = this;
    // A refusal to store the last screen loses only the head start after a reload.
    const lastShown = connection.storage.ofTab("last-shown", () => {});
    this.prepared = new Prepared(site, lastShown);
    this.navigation = new Navigation(connection.storage.ofTab("visits"));
    this.charts = new Charts(site.assets["plotly.js"]);
    this.engine = new Engine((report) => this.receive(report));
    this.status = new Status(
      () => connection.send({ kind: "Stop" }),
      () => this.engine.downloader.retry(),
    );
    /** @type {Shown | undefined} */
    this.shown = undefined;
    /** @type {"starting" | "live" | "failed"} */
    this.python = "starting";
    /** @type {Progress} */
    this.download = { arrived: 0, total: 0 };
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
    addEventListener("pagehide", () => this.shown && !this.behind && this.prepared.remember(this.shown));
  }

  async open() {
    const { connection, site } = this;
    await Promise.race([this.arrive(), new Promise((done) => setTimeout(done, LONGEST_WAIT_MS))]);
    // A font that came before the first frame would have the page laid out and drawn twice for it.
    requestAnimationFrame(() => setTimeout(() => load(site.assets["fonts.css"]).catch(() => {})));
    await connection.start();
    this.engine.start(site.worker, absolute(site.assets.runtime), absolute(`${site.own}lectures.json`));
    connection.connect((post) => this.engine.post(post, connection.outbox.urgent));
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
    else await this.showPlaceholder(move);
    if (page) connection.address.write(page, this.playback);
    if (page && this.failure) warn(this.failure);
    this.reportStart();
  }

  /** Python's first cue has the id 0 too, so that it does not interrupt playback. @param {Shown} page @param {Link["cue"]} [cue] */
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
    const { shown: page = EMPTY, connection, python } = this;
    if (python === "live") return void super.send(request);
    const hasYetToPlay = page.playsFirst && !page.cue.play && page.cue.at < (this.player?.steps ?? 0);
    if (request.kind === "TurnPage" && request.way === 1 && hasYetToPlay)
      return this.play(page, { ...page.cue, ...this.playback, play: true, forced: true });
    const link = this.links.find((each) => isFor(each, request));
    if (!link) {
      this.page.toast(NEEDS_PYTHON[python]);
      return request.live || !this.shown ? undefined : void this.show(page);
    }
    const left = this.navigation.asLeft(link, page);
    connection.address.shown ??= page;
    connection.address.write(left ?? link, left ? AT_THE_START : (link.cue ?? this.playback));
    await this.arrive(left ? undefined : link);
  }

  get links() {
    return [...(this.shown?.links ?? []), ...this.site.menu];
  }

  /** @param {Report} report */
  receive({ download, done, delivery, failure }) {
    if (failure) this.fail(failure);
    else if (delivery) this.deliver(JSON.parse(delivery));
    else if (done !== undefined) this.status.show("working", "Computing…", done);
    else this.reportStart(download);
  }

  reportStart(download = this.download) {
    this.download = download;
    if (this.python === "starting") this.status.starting(download, Boolean(this.shown));
  }

  /** @param {string} reason */
  async fail(reason) {
    const wasLive = this.python === "live";
    this.python = "failed";
    this.status.hide();
    this.failure = wasLive
      ? `Python has stopped. ${reason} Reload the page to go on: your work is kept.`
      : `Python cannot start here. ${reason} The pictures and lessons still play, but nothing can be changed.`;
    warn(this.failure);
    this.show(this.shown ?? (await this.usual()));
  }

  usual() {
    warn(`${this.failure} This is the page's usual picture, not your link's.`);
    return this.prepared.usual(this.connection.address.opening.page);
  }

  /** @param {Delivery & Shown & {changed?: Target[]}} delivery */
  deliver(delivery) {
    const { connection } = this;
    if (delivery.tab !== connection.tab) return; // it is for an address that has been left
    this.status.hide();
    connection.receive(delivery);
    if (delivery.changed) this.navigation.reset(delivery.changed);
    if (this.python !== "live") saveForOffline();
    this.python = "live";
    this.show(delivery);
    connection.writeAddress(delivery, this.playback);
    this.finish(delivery);
  }

  /** @param {Shown} page */
  show(page) {
    const live = this.python === "live";
    this.shown = page;
    document.documentElement.removeAttribute("data-lp-placeholder");
    document.title = page.title;
    this.enableControls();
    this.sidebar.show(page.html.side, this.behind);
    const moved = super.show(page);
    if (moved && SMALL_SCREEN.matches) this.sidebar.setOpen(false);
    this.enableControls = live ? () => {} : disableControls(this.links);
    if (this.player) this.player.root.dataset.live = String(live);
    this.charts.plot();
    return moved;
  }

  /** Offline, only a page's first screen is at hand, so a lesson stays empty. @param {number} move */
  async showPlaceholder(move) {
    const usual = await this.prepared.usual(this.connection.address.opening.page).catch(() => undefined);
    if (move !== this.moves || this.python !== "starting") return;
    const page = usual ? placeholder(usual) : EMPTY;
    this.shown = undefined;
    this.enableControls();
    document.documentElement.setAttribute("data-lp-placeholder", "");
    this.sidebar.show(page.html.side, false);
    super.show(page);
    this.enableControls = disableControls(this.links);
    this.player?.root.removeAttribute("data-run");
    this.player?.root.setAttribute("data-live", "false");
  }
}

/** @param {string} words */
const warn = (words) => Object.assign(byId("trouble"), { textContent: words, hidden: false });

/** @param {string} path */
const absolute = (path) => new URL(path, document.baseURI);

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
  dark.addEventListener("change", () => setTheme() && host.shown && host.show(host.shown));
  host.open();
}
