// Making an element's children like others, by changing as little as possible, so that the keyboard,
// the pointer and the scroll position all keep their places.

/** A script fills these in from their attributes, or their key stands for their content. */
const FILLED = "[data-stage], [data-slider], [data-figure], [data-tex], [data-prose]";

/** @param {Node} node */
function keyOf(node) {
  if (!(node instanceof HTMLElement)) return node.nodeName;
  const { key, role, style, tex } = node.dataset;
  return [node.nodeName, node.className, key, role, style, tex, node.matches(FILLED)].join();
}

/** @param {Node} parent @param {Node} model Its children are used up. */
export function patch(parent, model) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) spare.set(keyOf(node), [...(spare.get(keyOf(node)) ?? []), node]);
  const wanted = [...model.childNodes].map((fresh) => {
    const old = spare.get(keyOf(fresh))?.shift();
    return old ? renewed(old, fresh) : fresh;
  });
  for (const unused of [...spare.values()].flat()) unused.remove();
  wanted.forEach(
    (node, i) => parent.childNodes[i] === node || parent.insertBefore(node, parent.childNodes[i] ?? null),
  );
}

/** @param {ChildNode} old @param {ChildNode} fresh */
function renewed(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  if (old instanceof HTMLDialogElement) fresh.toggleAttribute("open", old.open);
  if (old.isEqualNode(fresh)) return old;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (!old.matches(FILLED)) patch(old, fresh);
  return old;
}
