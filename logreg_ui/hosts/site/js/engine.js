// The page's handle on the worker in which Python runs.
import { Downloader } from "./downloader.js";
/** @import {Progress} from "./downloader.js" */
/** @import {Manifest} from "./python.js" */

/** @typedef {{post: string, token: string}} Job The work is wanted while the blob `token` exists. */
/** @typedef {{download?: Progress, done?: number, delivery?: string, failure?: string}} Report */

const newToken = () => URL.createObjectURL(new Blob(["wanted"]));

export class Engine {
  /** @param {(report: Report) => void} receive */
  constructor(receive) {
    this.receive = receive;
    /** @type {Worker | undefined} */
    this.worker = undefined;
    this.token = newToken();
    this.downloader = new Downloader((download) => receive({ download }));
  }

  /** @param {string} script @param {URL} runtime The manifest. @param {URL} lectures */
  start(script, runtime, lectures) {
    if (location.protocol === "file:")
      return this.receive({ failure: "It was opened as a file, and has to come from a web server." });
    if (!("WebAssembly" in window && "Worker" in window))
      return this.receive({
        failure: "This browser has no WebAssembly or no workers, or has them turned off.",
      });
    const source = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    this.worker = new Worker(source, { type: "module" });
    this.worker.onmessage = ({ data }) => this.receive(data);
    this.worker.onerror = () => this.receive({ failure: "Its script is too new for this browser." });
    this.download(this.worker, runtime, lectures);
  }

  /** @param {Worker} worker @param {URL} runtime @param {URL} lectures */
  async download(worker, runtime, lectures) {
    const { downloader } = this;
    /** @type {Manifest} */
    const manifest = await downloader.json(runtime);
    worker.postMessage({ manifest, base: runtime.href });
    downloader.total = manifest.atStart.reduce((sum, { size }) => sum + size, downloader.finished);
    for (const { file, size } of manifest.atStart) {
      const downloaded = await downloader.bytes(new URL(file, runtime), size);
      worker.postMessage({ downloaded }, [downloaded]);
    }
    const downloaded = await downloader.json(lectures);
    worker.postMessage({ downloaded });
  }

  /** @param {object} post @param {boolean} urgent Whether it ends any long work on an earlier one. */
  post(post, urgent) {
    if (urgent) {
      URL.revokeObjectURL(this.token);
      this.token = newToken();
    }
    this.worker?.postMessage({ post: JSON.stringify(post), token: this.token });
  }
}
