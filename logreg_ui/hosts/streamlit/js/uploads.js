// Streamlit's upload box sends its file by itself, and loses it if the page is reloaded or the
// connection is dead. So the request that it stands for is held until Python has taken the file in.
import { upload } from "../../../web/js/fields.js";
/** @import {TabConnection} from "../../js/tab.js" */
/** @import {Request} from "../../js/outbox.js" */

/** @typedef {{key: string, request: Request, most: number}} Box The empty one on the page. See widgets.py. */

export class Uploads {
  /** @param {TabConnection} connection */
  constructor(connection) {
    this.connection = connection;
    /** @type {Box | null} */
    this.box = null;
    addEventListener("change", ({ target }) => this.hold(target, Object(target).files?.[0]), true);
    addEventListener("drop", ({ target, dataTransfer }) => this.hold(target, dataTransfer?.files[0]), true);
  }

  /** @param {EventTarget | null} target @param {File | undefined} file */
  async hold(target, file) {
    const { box } = this;
    const inBox = target instanceof Element && target.closest(`.st-key-${box?.key}`);
    if (!(box && inBox && file && file.size <= box.most)) return;
    const askFirst = (/** @type {Event} */ leaving) => leaving.preventDefault();
    addEventListener("beforeunload", askFirst);
    const value = await upload(file).finally(() => removeEventListener("beforeunload", askFirst));
    if (this.box?.key === box.key) this.connection.hold({ ...box.request, value });
  }

  /** A box whose file has arrived is replaced. @param {Box | null} box */
  follow(box) {
    if (box?.key !== this.box?.key) this.connection.hold(undefined);
    this.box = box;
  }

  sendHeld() {
    const { held } = this.connection;
    this.connection.held = undefined;
    if (held) this.connection.send(held);
  }
}
