// The controls that need Python are disabled until it runs.
import { isFor } from "./navigation.js";
/** @import {Link} from "./navigation.js" */

const CONTROLS = "button, input, select, textarea, summary, a[data-request]";
/** These work in the browser alone. */
const LOCAL =
  ".lp-transport *, .lp-still *, [data-prose] summary, dialog *, #status *, #drawer, #close, .lp-reveal, .lp-onward, [aria-label=Present], [aria-label=Keys]";

/** Gives the function that enables them again. @param {Link[]} links */
export function disableControls(links) {
  /** @param {Element} control */
  function works(control) {
    const request = JSON.parse(control.closest("[data-request]")?.getAttribute("data-request") ?? "{}");
    return (
      control.matches(LOCAL) || links.some((link) => isFor(link, { ...request, value: link.request.value }))
    );
  }
  /** @param {Element} control */
  const attribute = (control) => (control.matches("summary, a") ? "inert" : "disabled");
  const controls = [...document.querySelectorAll(CONTROLS)].filter(
    (control) => !control.hasAttribute(attribute(control)) && !works(control),
  );
  for (const control of controls) control.setAttribute(attribute(control), "");
  return () => controls.forEach((control) => control.removeAttribute(attribute(control)));
}
