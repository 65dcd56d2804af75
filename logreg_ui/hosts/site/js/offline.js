// Installs service_worker.js, where the browser and the server allow one.
import { byId } from "./sidebar.js";

export async function saveForOffline() {
  const scope = document.baseURI;
  const registration = await navigator.serviceWorker?.register(`${scope}service-worker.js`).catch(() => {});
  if (!registration) return;
  const worker = registration.active ?? registration.installing ?? registration.waiting;
  const report = () => (byId("offline").hidden = worker?.state !== "activated");
  worker?.addEventListener("statechange", () => worker.state === "activated" && report());
  report();
}
