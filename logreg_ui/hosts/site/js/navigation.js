// While Python is starting, the address is all the state there is, and a button is a link to another
// address (see links.py). Python is handed the addresses that were visited, and no presses.
/** @import {Cue} from "../../../player/js/types.js" */
/** @import {Destination} from "../../js/address.js" */
/** @import {Request} from "../../js/outbox.js" */
/** @import {Item} from "../../js/storage.js" */

/** @typedef {Destination & {place: string | null}} Target `place` is the same for a page or a lesson whatever its settings. */
/** @typedef {Target & {request: Request, cue: Cue | null}} Link */
/** @typedef {{opening: Request, target?: Target}} Visit It has no target if it had no screen. */

const MAX_VISITS = 500;

/** @param {Link} link @param {Request} request */
export const isFor = (link, request) =>
  Object.entries(link.request).every(([name, value]) => (request[name] ?? null) === value);

export class Navigation {
  /** @param {Item} item */
  constructor(item) {
    this.item = item;
    const { changed = [], visits = [] } = item.read() ?? {};
    /** @type {Target[]} The places that the user has changed, according to Python. */
    this.changed = changed;
    /** @type {Visit[]} Those that Python has not received. */
    this.visits = visits;
  }

  /** @param {Request} opening @returns {Visit} */
  visit(opening) {
    const visit = { opening };
    this.visits = [...this.visits, visit].slice(-MAX_VISITS);
    this.store();
    return visit;
  }

  /** @param {Visit} visit @param {Target} shown */
  reached(visit, { page, query, full, place }) {
    visit.target = { page, query, full, place };
    this.store();
  }

  /** Python's state now holds all the visits. @param {Target[]} changed */
  reset(changed) {
    [this.changed, this.visits] = [changed, []];
    this.store();
  }

  store() {
    this.item.write({ changed: this.changed, visits: this.visits });
  }

  /**
   * Where a link leads instead, if its place is to be found as it was left. That is so for the menu,
   * and wherever the link would replace the user's own settings with the usual ones.
   * @param {Link} link @param {Target} from
   */
  asLeft({ request, place }, from) {
    /** @param {Target | undefined} each */
    const isThere = (each) => each?.place === place;
    const resumes = request.kind === "Go" || (place !== from.place && this.changed.some(isThere));
    return resumes
      ? [...this.changed, ...this.visits.map(({ target }) => target)].findLast(isThere)
      : undefined;
  }
}
