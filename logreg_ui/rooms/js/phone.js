// A phone's page: it shows each view that phone.py makes, and sends its owner's answers.
import { setText } from "../../player/js/dom.js";
import { Player } from "../../player/js/player.js";
import { Blocks } from "../../web/js/blocks.js";
import { katexIn, typeset } from "../../web/js/formulas.js";
import { Ballots } from "./ballots.js";
import { RoomSocket } from "./socket.js";
import { rememberRoom } from "./exploring.js";
/** @import {Cue, Packed} from "../../player/js/types.js" */
/** @import {Ballot} from "./ballots.js" */

/**
 * @typedef {object} View See `Handout`.
 * @property {string} title
 * @property {string} words
 * @property {Packed | null} scene
 * @property {Cue} cue
 * @property {string} explore
 * @property {string} vote
 * @property {string} kind
 * @property {boolean} open
 * @property {[number, number] | null} right
 */

const page = document.documentElement;
const dark = matchMedia("(prefers-color-scheme: dark)");
const find = (selector = "") => /** @type {HTMLInputElement} */ (document.querySelector(selector));
const RECEIPT_MS = 5000;

class Phone {
  /** @param {() => void} typeset */
  constructor(typeset) {
    const room = new URL(location.pathname, location.href);
    this.typeset = typeset;
    this.ballots = new Ballots(room);
    /** @type {View | undefined} */
    this.view = undefined;
    /** @type {Player | undefined} */
    this.player = undefined;
    this.connected = true;
    this.ended = "";
    this.words = new Blocks(find("#words"), ({ value }) => this.cast(value));
    this.socket = new RoomSocket(room, { device: this.ballots.device }, this);
    find("header a").onclick = () => rememberRoom(room);
    addEventListener(
      "keydown",
      ({ key, target }) => key === "Enter" && target === this.box && this.box.blur(),
    );
    addEventListener("storage", () => this.refresh());
    addEventListener("online", () => this.socket.connect());
    // A socket does not outlive a locked screen, and may not say so.
    document.addEventListener("visibilitychange", () => document.hidden || this.socket.connect());
    dark.onchange = () => this.paint();
    this.paint();
  }

  get box() {
    return find("#words input");
  }

  get ballot() {
    return this.ballots.of(this.view?.vote ?? "");
  }

  paint() {
    page.dataset.lpTheme = dark.matches ? "dark" : "light";
    this.player?.setTheme(dark.matches);
  }

  refresh() {
    this.ballots.refresh();
    this.mark();
  }

  /** @param {boolean} up */
  change(up) {
    this.connected = up;
    for (const [vote, { sending }] of Object.entries(this.ballots.votes))
      if (up && sending !== undefined) this.socket.send({ vote, value: sending });
    this.mark();
  }

  /** @param {{view?: View, ended?: string, to?: {vote: string, value: unknown}} & Ballot} message */
  receive({ view, ended = "", to, kept, refused }) {
    this.ended = ended;
    if (view) this.show(view);
    if (ended && !this.view) setText(find("h1"), "Not in a room");
    if (to) {
      const before = this.ballots.of(to.vote);
      const latest = String(before.sending) === String(to.value);
      this.ballots.note(to.vote, { ...(latest ? { refused } : before), ...(kept && { kept }) });
    }
    this.mark();
  }

  /** @param {unknown} entered A choice or a line; or else the number is in its box. */
  cast(entered) {
    const value = Array.isArray(entered) && entered.length ? entered : (this.box?.value ?? "");
    if (!this.view?.open) return;
    const { vote } = this.view;
    this.ballots.note(vote, { sending: value });
    if (this.connected) {
      this.socket.send({ vote, value });
      this.socket.expect(RECEIPT_MS);
    }
    this.mark();
  }

  /** @param {View} view */
  show(view) {
    const before = this.view;
    this.view = view;
    if (before?.open && !view.open && this.ballot.refused) this.ballots.note(view.vote, {}); // too late to retry
    find("h1").innerHTML = view.title;
    find("header a").setAttribute("href", view.explore);
    page.dataset.asking = view.open ? view.kind : "";
    this.words.show(view.words, true);
    if (before?.vote !== view.vote || before?.title !== view.title) {
      const { sending, kept } = this.ballot;
      if (this.box) this.box.value = String(sending ?? kept ?? "");
      for (const scroller of [find("main"), this.words.root]) scroller.scrollTo(0, 0);
    }
    this.box?.setAttribute("enterkeyhint", "send");
    this.draw(view);
    this.typeset();
  }

  /** Only a picture that is drawn on has anything to send. @param {View} view */
  draw({ scene, cue, open, kind }) {
    const drawing = open && kind === "boundary";
    if (!scene || Boolean(this.player?.send) !== drawing) {
      this.player?.destroy();
      this.player = undefined;
    }
    if (!scene) return;
    /** @param {object} request */
    const send = (request) => "value" in request && this.cast(request.value);
    this.player ??= new Player(find("#stage"), drawing ? { send } : {});
    this.paint();
    const { sending, kept } = this.ballot;
    const line = kind === "boundary" && ((drawing && sending) || kept);
    this.player.show({ scene: Array.isArray(line) ? withLine(scene, line) : scene, cue, behind: true });
  }

  mark() {
    const { sending, kept } = this.ballot;
    for (const [i, button] of this.words.all("[data-role=choices] button").entries())
      button.setAttribute("aria-pressed", String(i + 1 === (sending ?? kept)?.[0]));
    const [tone, words] = this.status();
    find("footer").dataset.tone = tone;
    setText(find("footer"), words);
  }

  status() {
    const { view, ballot } = this;
    if (this.ended) return ["warn", view ? "The room is closed." : this.ended];
    if (!this.connected)
      return ["warn", `Reconnecting…${ballot.sending === undefined ? "" : " Your answer will be sent."}`];
    return view?.vote ? said(view, ballot) : ["", ""];
  }
}

/** A tone, and a sentence on this phone's answer. @param {View} view @param {Ballot} ballot */
function said({ kind, open, right }, { sending, kept, refused }) {
  if (sending !== undefined) return ["", "Sending…"];
  const name = kept && { choice: "ABCDEF"[kept[0] - 1], number: String(kept[0]).replace("-", "−") }[kind];
  const yours = name ? `Your answer, ${name},` : "Your line";
  if (refused && !(right && kept)) return ["warn", `${refused}${kept ? ` ${yours} stands.` : ""}`];
  if (!kept) return ["", open ? "The vote is open. Your answer is anonymous." : "The vote is closed."];
  if (open) return ["good", `✓ ${yours} is in. You can change it until the vote closes.`];
  if (!right) return ["", `The vote is closed. ${yours} was counted.`];
  const hit = right[0] <= kept[0] && kept[0] <= right[1];
  return hit ? ["good", `✓ ${yours} was right.`] : ["warn", `Not quite. Your answer was ${name}.`];
}

/** With this phone's own line: under its pencil, or over the room's. @param {Packed} packed @param {number[]} line */
function withLine(packed, line) {
  const scene = JSON.parse(packed.scene);
  const bytes = btoa(String.fromCharCode(...new Uint8Array(Float64Array.from(line).buffer)));
  const panels = scene.columns.flatMap((/** @type {any} */ column) => column.panels);
  for (const panel of panels) {
    const lines = panel.marks.findLastIndex((/** @type {any} */ mark) => mark.kind === "Guesses");
    if (panel.sketch) panel.sketch.line = line;
    else if (lines >= 0 || !scene.steps) {
      panel.marks.splice(lines + 1, 0, {
        kind: "Guesses",
        lines: { $: packed.arrays.length },
        colour: "run3",
      });
      panel.legend.push({ text: "your line", colour: "run3", dash: [], width: 3 });
    }
  }
  /** @type {Packed["arrays"]} */
  const arrays = [...packed.arrays, ["float64", [1, 4], bytes]];
  return { id: packed.id, scene: JSON.stringify(scene), arrays };
}

/** @param {string} katex The folder of its files. */
export const start = (katex) => new Phone(() => typeset(katexIn(katex)));
