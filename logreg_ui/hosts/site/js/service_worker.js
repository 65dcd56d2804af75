// Keeps a copy of the site for use offline. publishing/offline.py puts `SITE` before this script.
import { matchPrecache, precacheAndRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";

/** @type {{files: {url: string, revision: string | null}[], pages: Record<string, string>}} */
const SITE = /** @type {any} */ (self).SITE;
const worker = /** @type {any} */ (self);
/** On a network that does not answer, a page opens from the copy after this long. */
const TIMEOUT_MS = 4000;

/** By each address of a page: its folder, and the path of its copy. */
const pages = new Map(
  Object.entries(SITE.pages).flatMap(([page, copy]) => {
    const folder = new URL(`./${page && `${page}/`}`, location.href).href;
    const addresses = [folder, `${folder}index.html`, ...(page ? [folder.slice(0, -1)] : [])];
    return addresses.map((address) => [address, { folder, copy }]);
  }),
);

/** @param {URL} url */
const pageAt = (url) => pages.get(url.origin + url.pathname);

/** The network comes first, so that a republished site shows at once. @param {{request: Request, url: URL}} route */
async function openPage({ request, url }) {
  const fetched = fetch(request, { cache: "no-cache" });
  const timeout = new Promise((done) => setTimeout(done, TIMEOUT_MS));
  const answer = await Promise.race([fetched, timeout]).catch(() => undefined);
  if (answer instanceof Response && answer.status < 500) return answer;
  const { folder = "", copy = "" } = pageAt(url) ?? {};
  if (!url.href.startsWith(folder)) return Response.redirect(folder + url.search);
  return (await matchPrecache(copy)) ?? fetched;
}

// The cache is named for this site's scope. cleanupOutdatedCaches would delete a nested site's too.
precacheAndRoute(SITE.files);
registerRoute(({ request, url }) => request.mode === "navigate" && Boolean(pageAt(url)), openPage);
worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));
