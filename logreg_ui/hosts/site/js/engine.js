// The page's handle on the worker in which Python runs.

/** @typedef {{post: string, token: string}} Job The work is wanted while the blob `token` exists. */
/** @typedef {{loaded?: number, done?: number, delivery?: string, failure?: string}} Report */

const newToken = () => URL.createObjectURL(new Blob(["wanted"]));

export class Engine {
  /** @param {(report: Report) => void} receive */
  constructor(receive) {
    this.receive = receive;
    /** @type {Worker | undefined} */
    this.worker = undefined;
    this.token = newToken();
  }

  /** @param {string} script @param {{runtime: string, lectures: string}} addresses */
  start(script, addresses) {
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
    this.worker.postMessage(addresses);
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
