// A clicker cannot scroll, so in present mode its press first shows the rest of a long slide.

/** Less than a line is only a margin. */
const LINE = 28;

/**
 * Whether there was more to show. If not, the next slide starts at its top.
 * @param {string} scrollers A selector. @param {1 | -1} way
 */
export function scrolledOn(scrollers, way) {
  const all = [...document.querySelectorAll(scrollers)];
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
