// What a phone remembers of a room: who it is, and its answers, kept or still on their way.

/** @typedef {{sending?: string | number[], kept?: number[], refused?: string}} Ballot */

const PREFIX = "logreg-room-";
const TWO_DAYS = 48 * 3600 * 1000;

/** Where storage is refused, a phone is itself until the page is reloaded. @template T @param {() => T} use */
export function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export const randomName = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {string} key */
const read = (key) => attempt(() => JSON.parse(localStorage.getItem(key) ?? "null"));

export class Ballots {
  /** @param {URL} room */
  constructor(room) {
    this.key = PREFIX + room.pathname.toLowerCase();
    for (const key of attempt(() => Object.keys(localStorage)) ?? [])
      if (key.startsWith(PREFIX) && read(key)?.used < Date.now() - TWO_DAYS) localStorage.removeItem(key);
    const { device = randomName(), votes = {} } = read(this.key) ?? {};
    /** @type {string} */
    this.device = device;
    /** @type {Record<string, Ballot>} */
    this.votes = votes;
    this.save();
  }

  /** Another tab may have answered since. */
  refresh() {
    this.votes = read(this.key)?.votes ?? this.votes;
  }

  /** @param {string} vote @returns {Ballot} */
  of(vote) {
    return this.votes[vote] ?? {};
  }

  /** @param {string} vote @param {Ballot} ballot */
  note(vote, ballot) {
    this.votes[vote] = { kept: this.of(vote).kept, ...ballot };
    this.save();
  }

  save() {
    const { key, device, votes } = this;
    attempt(() => localStorage.setItem(key, JSON.stringify({ device, votes, used: Date.now() })));
  }
}
