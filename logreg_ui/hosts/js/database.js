// Texts that are too large for sessionStorage. IndexedDB outlives the tab, so each text is encrypted
// with a random key that only the tab holds. Web Crypto is missing on a plain http address, which a
// classroom's is, so the cipher comes from a library.
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { bytesToHex, hexToBytes, managedNonce, randomBytes } from "@noble/ciphers/utils.js";

/** @typedef {{id: string, secret: string}} Reference Where a text is, and its encryption key. */

export const DAY = 24 * 3600 * 1000;
/** No tab is notified of another's closing, so a record is deleted once none has used it for this long. */
const UNUSED = 30 * DAY;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let database;

async function records() {
  if (!database) {
    const opening = indexedDB.open("logreg", 1);
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore("parts", { keyPath: "id" }).createIndex("used", "used");
    database = result(opening);
  }
  return (await database).transaction("parts", "readwrite").objectStore("parts");
}

/** @param {string} secret */
const cipher = (secret) => managedNonce(xchacha20poly1305)(hexToBytes(secret));

/** @returns {Reference} */
export const newReference = () => ({ id: bytesToHex(randomBytes(12)), secret: bytesToHex(randomBytes(32)) });

/** Resolves once the text is on disk. @param {Reference} reference @param {string} text */
export async function writeText({ id, secret }, text) {
  const encrypted = cipher(secret).encrypt(new TextEncoder().encode(text));
  const { transaction } = (await records()).put({ id, used: Date.now(), encrypted });
  await new Promise((oncomplete, onabort) => Object.assign(transaction ?? {}, { oncomplete, onabort }));
}

/** @param {string} id */
export const readRecord = async (id) => result((await records()).get(id));

/** @param {Reference} reference */
export async function readText({ id, secret }) {
  return new TextDecoder().decode(cipher(secret).decrypt((await readRecord(id)).encrypted));
}

/** @param {Reference} reference */
export async function deleteText({ id }) {
  (await records()).delete(id);
}

export async function deleteUnused() {
  const all = await records();
  const stale = all.index("used").getAllKeys(IDBKeyRange.upperBound(Date.now() - UNUSED));
  for (const id of await result(stale)) all.delete(id);
}
