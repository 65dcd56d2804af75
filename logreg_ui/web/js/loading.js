// Scripts and style sheets that are fetched when they are first needed.

import { element } from "../../player/js/dom.js";

/** @type {Record<string, Promise<unknown>>} */
const loading = {};

/** A script or a style sheet. One that fails is fetched again next time. @param {string} address */
export function load(address) {
  return (loading[address] ??= new Promise((onload, reject) => {
    const onerror = () => reject(delete loading[address]);
    const [tag, source] = address.endsWith(".css")
      ? /** @type {const} */ (["link", { rel: "stylesheet", href: address }])
      : /** @type {const} */ (["script", { src: address }]);
    document.head.append(element(tag, { ...source, onload, onerror }));
  }));
}
