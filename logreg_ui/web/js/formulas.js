// Typesets the formulas that markdown.py writes. KaTeX is fetched only by a page that has one.

import { load } from "./loading.js";

/** @param {string} folder Where a server has the files of web/katex. */
export const katexIn = (folder) => [`${folder}katex.bundle.js`, `${folder}katex.bundle.css`];

/** @param {string[]} files The addresses of KaTeX's script and style sheet. */
export async function typeset(files) {
  const waiting = () =>
    /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-tex]:not(:has(*))")]);
  if (!waiting().length) return;
  // Once it is here there is no wait, so a formula that follows a drag keeps its height.
  if (!("katex" in window)) await Promise.all(files.map(load)).catch(() => {});
  const { katex } = /** @type {any} */ (window);
  for (const holder of waiting()) {
    const { tex = "", display } = holder.dataset;
    if (katex)
      katex.render(tex, holder, { displayMode: display !== undefined, throwOnError: false, maxSize: 20 });
    else holder.textContent = tex;
  }
}
