// The room's panel on the lecturer's screen. Its counts move without a rerun of the script.
import { element, setText } from "../../player/js/dom.js";
import { keepFitted } from "./fitting.js";
import { RoomSocket } from "./socket.js";
/** @import {StreamlitHost} from "../../hosts/streamlit/js/main.js" */

/** @typedef {{vote: string, joined: number, answered: number | null}} Counts */
/** @typedef {{html: string, size: string, live: {code: string, secret: string} | null, counts: Counts}} PanelDelivery See projector.py. */

const page = document.documentElement;

export class RoomPanel {
  /** @param {StreamlitHost} host */
  constructor(host) {
    this.connection = host.connection;
    this.blocks = host.blocks(element("aside", { class: "lp-room", "aria-label": "The room" }));
    // After a click, the keys are the clicker's again, and Enter presses nothing.
    this.blocks.root.addEventListener(
      "click",
      ({ detail }) => detail && this.blocks.all(":focus")[0]?.blur(),
    );
    /** @type {RoomSocket | undefined} */
    this.socket = undefined;
    this.code = "";
    /** @type {Counts} */
    this.counts = { vote: "", joined: 0, answered: null };
  }

  /** @param {PanelDelivery | null | undefined} panel */
  show(panel) {
    const { root } = this.blocks;
    if (page.dataset.lpRoom !== (panel?.size ?? "")) page.dataset.lpRoom = panel?.size ?? "";
    if (!panel) root.remove();
    else if (!root.isConnected) document.body.append(root);
    this.blocks.show(panel?.html ?? "");
    keepFitted(Boolean(panel?.counts.vote));
    if (panel)
      this.count(panel.counts, panel.counts.vote === this.counts.vote && panel.live?.code === this.code);
    const { code = "", secret = "" } = panel?.live ?? {};
    if (code === this.code) return;
    this.code = code;
    this.socket?.stop();
    this.socket = code
      ? new RoomSocket(new URL(code, this.connection.address.routes.base()), { secret }, this)
      : undefined;
  }

  /** Whether the room is open, and its server has gone. */
  get away() {
    return Boolean(this.socket) && this.blocks.root.inert;
  }

  /** @param {boolean} connected */
  reach(connected) {
    this.blocks.root.inert = !connected;
  }

  /** Counts only rise, and the socket's may be the newer. @param {Counts} counts @param {boolean} same */
  count({ vote, joined, answered }, same) {
    const old = same ? this.counts : { joined: 0, answered: 0 };
    this.counts = {
      vote,
      joined: Math.max(joined, old.joined),
      answered: Math.max(answered ?? 0, old.answered ?? 0),
    };
    for (const holder of this.blocks.all("[data-count]"))
      setText(holder, String(this.counts[holder.dataset.count === "joined" ? "joined" : "answered"]));
  }

  /** @param {Counts & {ended?: string}} message */
  receive(message) {
    if (message.ended) this.connection.post();
    else if (message.vote === this.counts.vote) this.count(message, true);
  }

  change() {}
}
