// Downloads Python's files in the page, since the worker is too busy to report their progress.

/** @typedef {{arrived: number, total: number, problem?: "stalled" | "failed"}} Progress In bytes. */

const STALLED_MS = 10_000;

export class Downloader {
  /** @param {(progress: Progress) => void} report */
  constructor(report) {
    this.report = report;
    this.finished = this.total = this.timer = 0;
    this.retry = () => {};
  }

  /**
   * One file at a time. After a failure it waits for `retry`, so it never rejects.
   * @template T
   * @param {URL} address @param {(file: Blob) => Promise<T>} read It throws if the file is not as expected.
   * @returns {Promise<T>}
   */
  async get(address, read, cache = /** @type {RequestCache} */ ("default")) {
    const attempt = new AbortController();
    const retried = new Promise((done) => attempt.signal.addEventListener("abort", done));
    this.retry = () => attempt.abort();
    try {
      const file = await this.fetch(address, { signal: attempt.signal, cache });
      const content = await read(file);
      this.finished += file.size;
      return content;
    } catch {
      this.report({ arrived: this.finished, total: this.total, problem: "failed" });
      await retried;
      return this.get(address, read, "reload");
    }
  }

  /** @param {URL} address */
  json(address) {
    return this.get(address, async (file) => JSON.parse(await file.text()));
  }

  /** @param {URL} address @param {number} size */
  bytes(address, size) {
    return this.get(address, (file) => (file.size === size ? file.arrayBuffer() : Promise.reject()));
  }

  /** @param {URL} address @param {RequestInit} options */
  async fetch(address, options) {
    let arrived = this.finished;
    const advance = (bytes = 0) => {
      const progress = { arrived: (arrived += bytes), total: this.total };
      this.report(progress);
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => this.report({ ...progress, problem: "stalled" }), STALLED_MS);
    };
    const counter = new TransformStream({
      transform(chunk, stream) {
        advance(chunk.length);
        stream.enqueue(chunk);
      },
    });
    try {
      advance();
      const { body } = await fetch(address, options);
      return await new Response(body?.pipeThrough(counter)).blob();
    } finally {
      clearTimeout(this.timer);
    }
  }
}
