// A clicker cannot scroll, so in present mode its press first shows the rest of a long slide.

/** Less than a line is only a margin. */
const LINE = 28;
const SCROLLERS = "[data-role=words], .lp-page, .st-key-form";

/**
 * Whether there was more to show. If not, the next slide starts at its top.
 * @param {1 | -1} way
 */
export function scrolledOn(way) {
  const all = [...document.querySelectorAll(SCROLLERS)];
  const scrolls = (/** @type {Element} */ each) => getComputedStyle(each).overflowY === "auto";
  const long = all.find(
    (each) => scrolls(each) && each.scrollHeight - each.scrollTop - each.clientHeight > LINE,
  );
  if (long && way > 0 && document.documentElement.hasAttribute("data-lp-present")) {
    long.scrollBy(0, 0.85 * long.clientHeight);
    return true;
  }
  for (const each of all) each.scrollTop = 0;
  return false;
}
