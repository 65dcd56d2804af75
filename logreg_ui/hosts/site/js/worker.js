// The worker in which Python runs, so that the page never freezes. Its Python side is worker.py.
import { startPython } from "./python.js";
/** @import {Job, Report} from "./engine.js" */
/** @import {Manifest} from "./python.js" */

/** Milliseconds: of work, after which a job looks up; and between one look and the next. */
const [SHORT, BETWEEN_LOOKS] = [200, 100];

/** @type {((post: string, wanted: (done: number) => boolean) => string | undefined) | undefined} */
let answer;
/** @type {Job | undefined} A post repeats all that has not been answered, so only the latest matters. */
let latest;
/** Work waits behind the messages that have already arrived. */
const later = new MessageChannel();
/** A queue of what the page has downloaded: the packs, and then the lectures. */
const downloads = new TransformStream();
const enqueue = downloads.writable.getWriter();

/** @param {Report} report */
const tell = (report) => postMessage(report);

/**
 * A busy worker receives no message, and static web hosts allow no shared memory. But it can try to
 * read a blob, which the page revokes when it wants the work to end.
 * @param {string} blob
 */
function exists(blob) {
  const request = new XMLHttpRequest();
  request.open("GET", blob, false);
  try {
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

function work() {
  if (!answer || !latest) return;
  const { post, token } = latest;
  latest = undefined;
  let next = performance.now() + SHORT;
  const delivery = answer(post, (done) => {
    if (performance.now() < next) return true;
    next = performance.now() + BETWEEN_LOOKS;
    tell({ done });
    return exists(token);
  });
  if (delivery) tell({ delivery });
}

/** @param {{manifest: Manifest, base: string}} runtime */
async function start({ manifest, base }) {
  const reader = downloads.readable.getReader();
  const next = async () => (await reader.read()).value;
  const python = await startPython(manifest, base, next);
  const { Worker } = python.pyimport("logreg_ui.hosts.site.worker");
  const worker = Worker(python.toPy(await next()));
  answer = (post, wanted) => worker.answer(post, wanted);
  work();
}

/** @param {unknown} error */
const fail = (error) => tell({ failure: error instanceof Error ? error.message : String(error) });

later.port1.onmessage = () => Promise.resolve().then(work).catch(fail);
onmessage = ({ data }) => {
  if (data.manifest) return start(data).catch(fail);
  if (data.downloaded) return enqueue.write(data.downloaded);
  latest = data;
  later.port2.postMessage(null);
};
