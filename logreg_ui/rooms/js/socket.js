// A websocket to a room, which comes back by itself. The other end is hub.py.

/** In milliseconds. The hub gives a sign of life every 15 seconds. */
const [SILENCE_LIMIT, RETRY, UNWELCOME] = [40_000, 700, 5000];
/** Streamlit's message to run its script, with the query that server.py calls WAKE. */
const WAKE = Uint8Array.of(90, 6, 10, 4, ...new TextEncoder().encode("wake"));

/** @param {URL} url */
const socketTo = (url) => new WebSocket(url.href.replace(/^http/, "ws"));

/** @param {Blob} blob */
const unzipped = (blob) => new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).json();

export class RoomSocket {
  /**
   * @param {URL} page The room's. @param {object} greeting
   * @param {{receive: (message: any) => void, change: (up: boolean) => void}} owner
   */
  constructor(page, greeting, owner) {
    this.page = page;
    this.greeting = greeting;
    this.owner = owner;
    /** @type {WebSocket | undefined} */
    this.socket = undefined;
    this.timer = this.attempt = 0;
    /** Views are unzipped in the order in which they came. */
    this.queue = Promise.resolve();
    this.connect();
  }

  async connect() {
    this.stop();
    const attempt = this.attempt;
    const ready = await this.served().catch(() => false);
    if (attempt !== this.attempt) return;
    if (!ready) return this.retry(RETRY);
    const socket = (this.socket = socketTo(new URL(`${this.page.pathname}/live`, this.page)));
    socket.onopen = () => {
      this.send(this.greeting);
      this.owner.change(true);
    };
    socket.onclose = () => this.retry(RETRY);
    socket.onmessage = ({ data }) => this.receive(data);
    this.expect(SILENCE_LIMIT / 4);
  }

  /** A process that has just started knows nothing of rooms until its script has run once. */
  async served() {
    const { ok, headers } = await fetch(this.page, { method: "HEAD", signal: AbortSignal.timeout(8000) });
    if (ok && !headers.has("X-Room")) {
      const waker = socketTo(new URL("_stcore/stream", this.page));
      waker.onopen = () => waker.send(WAKE);
      await new Promise((done) => setTimeout(done, 1500));
      waker.close();
    }
    return headers.has("X-Room");
  }

  /** @param {string | Blob} data */
  receive(data) {
    const message = typeof data === "string" ? JSON.parse(data) : unzipped(data).then((view) => ({ view }));
    if (message.ended) this.retry(UNWELCOME);
    else this.expect(SILENCE_LIMIT);
    this.queue = this.queue.then(async () => this.owner.receive(await message)).catch(reportError);
  }

  /** Start again unless something is received within this time. @param {number} wait */
  expect(wait) {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.retry(0), wait);
  }

  /** Not all phones at the same moment. @param {number} wait */
  retry(wait) {
    this.stop();
    this.owner.change(false);
    this.timer = window.setTimeout(() => this.connect(), wait * (0.5 + Math.random()));
  }

  /** @param {object} message */
  send(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  stop() {
    this.attempt++;
    clearTimeout(this.timer);
    if (this.socket) Object.assign(this.socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.socket = undefined;
  }
}
