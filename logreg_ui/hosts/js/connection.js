// The protocol of all three hosts. Python's end is connection.py.

import { download } from "../../player/js/dom.js";
import { Outbox } from "./outbox.js";

/** @import {Cue, Packed} from "../../player/js/types.js" */
/** @import {Request} from "./outbox.js" */
/**
 * @typedef {object} Picture See web/screens.py.
 * @property {string} title
 * @property {Packed | null} scene
 * @property {Cue} cue
 * @property {string} undo
 * @property {boolean} turns
 * @property {string} [toast]
 * @property {string} [link]
 * @property {Record<"above" | "main" | "side" | "dialog", string>} html
 */
/**
 * @typedef {object} Acknowledgement
 * @property {string | null} tab The client that is being answered.
 * @property {number} acknowledged
 * @property {boolean} [whole] Whether nothing more is to come. Absent if there is no picture.
 * @property {[number, string, string][]} [files] The request, the name, and the content in base64.
 */

export const randomName = () => Math.random().toString(36).slice(2);

export class Connection {
  constructor() {
    this.tab = randomName();
    this.outbox = new Outbox((quickly) => this.post(quickly));
    /** @type {((post: object) => void) | undefined} */
    this.transmit = undefined;
    this.posts = this.saved = 0;
  }

  /** Whether some request has yet to be answered. */
  get behind() {
    return this.outbox.waiting.length > 0;
  }

  /** @param {Request} request @param {Request} [preface] Goes just before it, in the same post. */
  send(request, preface) {
    return this.outbox.add(request, preface);
  }

  /** @type {(quickly?: boolean) => void} */
  post() {
    this.transmit?.(this.nextPost());
  }

  nextPost() {
    return { tab: this.tab, number: ++this.posts, requests: this.outbox.waiting, saved: this.saved };
  }

  /** Says whether it is for this client. @param {Acknowledgement} delivery */
  acknowledge({ tab, acknowledged }) {
    if (tab === this.tab) this.outbox.acknowledge(acknowledged);
    return tab === this.tab;
  }

  /** @param {Acknowledgement} delivery */
  saveFiles({ tab, files = [] }) {
    const fresh = tab === this.tab ? files.filter(([number]) => number > this.saved) : [];
    for (const [number, name, content] of fresh) {
      this.saved = Math.max(this.saved, number);
      download(new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))]), name);
    }
    if (fresh.length) this.post();
  }
}
