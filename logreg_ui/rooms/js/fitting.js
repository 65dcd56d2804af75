// A clicker cannot scroll, so words that a vote has made too long for the projector are set smaller.

const page = document.documentElement;
const SCALES = [1, 0.92, 0.85, 0.78, 0.72, 0.66, 0.6, 0.55];
const blocks = () => [...document.querySelectorAll(":is([data-role=words], [data-role=prose]) > *")];

function fit() {
  for (const scale of SCALES) {
    page.style.setProperty("--fit", String(scale));
    if (blocks().every((block) => block.getBoundingClientRect().bottom < innerHeight - 8)) return;
  }
}

const sizes = new ResizeObserver(() => requestAnimationFrame(fit));

/** For the words that are on screen now. @param {boolean} voting */
export function keepFitted(voting) {
  sizes.disconnect();
  if (voting) for (const each of [page, ...blocks()]) sizes.observe(each);
  else page.style.removeProperty("--fit");
}
