// Starts Python in a module worker, from the files that publishing/runtime.py writes.

/** @typedef {{file: string, size: number}} Part */

const NO_DOWNLOAD = "Python could not be downloaded. Check your connection, and reload the page.";
const TOO_OLD = "This browser cannot run Python. A recent Chrome, Edge, Firefox or Safari can.";
const NO_START = "Python could not start in this browser. Close other tabs, and reload the page.";
/** Pyodide insists on fetching files that we hand it in other ways. It gets empty ones from here. */
const NOWHERE = "data:,#/";
/** The share of the progress that stands for downloading. The remainder is Python's start. */
const DOWNLOADING = 0.85;

class Explained extends Error {}

/** @param {string} message @returns {(cause: unknown) => never} */
const because = (message) => (cause) => {
  throw cause instanceof Explained ? cause : new Explained(message, { cause });
};

/**
 * @param {string} runtime the absolute address of the manifest
 * @param {(share: number) => void} onProgress
 * @returns {Promise<any>} Pyodide, with logreg_ui importable
 */
export async function startPython(runtime, onProgress) {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) throw new Explained(TOO_OLD);
  const manifest = await fetch(runtime)
    .then((response) => response.json())
    .catch(because(NO_DOWNLOAD));
  const parts = downloadAll(manifest.start, runtime, (share) => onProgress(DOWNLOADING * share));
  const [pyodide] = await Promise.all([boot(parts, manifest.settings), ...Object.values(parts)]).catch(
    because(NO_START),
  );
  try {
    pyodide.pyimport("logreg_ui.hosts.site.deferred").install(
      (/** @type {string} */ pack) => downloadNow(manifest.deferred[pack], runtime),
      (/** @type {any} */ bytes) => unpack(pyodide.FS, bytes.toJs()),
    );
  } catch (cause) {
    because(NO_START)(cause);
  }
  onProgress(1);
  return pyodide;
}

/** @param {Record<string, Part>} parts @param {string} base @param {(share: number) => void} onProgress */
function downloadAll(parts, base, onProgress) {
  const total = Object.values(parts).reduce((sum, { size }) => sum + size, 0);
  let arrived = 0;
  const download = async (/** @type {Part} */ { file }) => {
    const { ok, body, status } = await fetch(new URL(file, base));
    if (!ok || !body) throw new Error(`${file}: status ${status}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        arrived += chunk.length;
        onProgress(Math.min(arrived / total, 1));
        stream.enqueue(chunk);
      },
    });
    return new Response(body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  };
  return Object.fromEntries(
    Object.entries(parts).map(([name, part]) => [name, download(part).catch(because(NO_DOWNLOAD))]),
  );
}

/** An import cannot wait for a promise, and a worker may block. @param {Part} part @param {string} base */
function downloadNow({ file, size }, base) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(file, base), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.response?.byteLength === size ? new Uint8Array(request.response) : undefined;
}

/** @param {Record<string, Promise<ArrayBuffer>>} parts @param {object} settings for loadPyodide */
async function boot(parts, settings) {
  const [{ loadPyodide }, glue, module] = await Promise.all([
    parts.loader.then(imported),
    parts.glue.then(imported),
    parts.wasm.then((bytes) => WebAssembly.compile(bytes)).catch(because(TOO_OLD)),
  ]);
  const packs = await Promise.all([parts.start, parts.playground]);
  const { instantiateStreaming } = WebAssembly;
  return new Promise((resolve, reject) => {
    // Pyodide takes its module only by this call, and would wait for ever if the call failed.
    WebAssembly.instantiateStreaming = async (_, imports) => {
      WebAssembly.instantiateStreaming = instantiateStreaming;
      const instance = WebAssembly.instantiate(module, imports);
      instance.catch(reject);
      return { module, instance: await instance };
    };
    loadPyodide({
      indexURL: NOWHERE,
      packageBaseUrl: NOWHERE,
      ...settings,
      createPyodideModule: glue.default,
      fsInit: async (/** @type {any} */ FS) => packs.forEach((pack) => unpack(FS, new Uint8Array(pack))),
    }).then(resolve, reject);
  });
}

/** @param {ArrayBuffer} script */
async function imported(script) {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return import(address).catch(because(TOO_OLD)).finally(() => URL.revokeObjectURL(address));
}

/** @param {any} FS Emscripten's file system @param {Uint8Array} pack */
function unpack(FS, pack) {
  let start = pack.indexOf("\n".charCodeAt(0)) + 1;
  const folders = new Set();
  for (const [path, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, start)))) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(`/${folder}`);
    folders.add(folder);
    FS.writeFile(`/${path}`, pack.subarray(start, (start += size)), { canOwn: true });
  }
}
