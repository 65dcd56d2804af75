// Starts Python in a module worker, from the files that publishing/runtime.py writes.

/** @typedef {{file: string, size: number}} Part */

const NO_DOWNLOAD = "Python could not be downloaded. Check your connection, and reload the page.";
const TOO_OLD = "This browser cannot run Python. A recent Chrome, Edge, Firefox or Safari can.";
const NO_START = "Python could not start in this browser. Close other tabs, and reload the page.";
/** Pyodide forced on fetching files that we hand it in other ways. It gets empty ones from here. */
const NOWHERE = "data:,#/";
/** The fraction of the progress that stands for downloading. The remainder is Python's start. */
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
  const parts = downloadAll({ ...manifest.beforePython, ...manifest.atStart }, runtime, onProgress);
  const start = async () => {
    const pyodide = await boot(parts, manifest.settings);
    for (const name in manifest.atStart) install(pyodide, await (await parts[name]).arrayBuffer());
    pyodide.pyimport("logreg_ui.hosts.site.deferred").install((/** @type {string} */ name) => {
      const pack = downloadNow(manifest.deferred[name], runtime);
      if (pack) install(pyodide, pack);
      return Boolean(pack);
    });
    return pyodide;
  };
  const [pyodide] = await Promise.all([start(), ...Object.values(parts)]).catch(because(NO_START));
  onProgress(1);
  return pyodide;
}

/** @param {Record<string, Part>} parts @param {string} base @param {(share: number) => void} onProgress */
function downloadAll(parts, base, onProgress) {
  const total = Object.values(parts).reduce((sum, { size }) => sum + size, 0);
  let arrived = 0;
  const download = async (/** @type {Part} */ { file, size }) => {
    const { body } = await fetch(new URL(file, base));
    const counter = new TransformStream({
      transform(chunk, stream) {
        arrived += chunk.length;
        onProgress(DOWNLOADING * Math.min(arrived / total, 1));
        stream.enqueue(chunk);
      },
    });
    const content = await new Response(body?.pipeThrough(counter)).arrayBuffer();
    if (content.byteLength !== size) throw new Error(`${file} is missing or cut short`);
    return new Response(content);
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
  return request.response?.byteLength === size ? request.response : undefined;
}

/** @param {Response} part */
function gunzipped({ body }) {
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @param {Record<string, Promise<Response>>} parts @param {object} settings for loadPyodide */
async function boot(parts, settings) {
  const [{ loadPyodide }, glue, module, pack] = await Promise.all([
    parts.loader.then(gunzipped).then(imported),
    parts.glue.then(gunzipped).then(imported),
    parts.wasm.then(gunzipped).then((bytes) => WebAssembly.compile(bytes).catch(because(TOO_OLD))),
    parts.boot.then(gunzipped),
  ]);
  const { instantiateStreaming } = WebAssembly;
  return new Promise((resolve, reject) => {
    // Pyodide takes its module only by this call, and would wait indefinitely if the call failed.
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
      fsInit: async (/** @type {any} */ FS) => unpack(FS, new Uint8Array(pack)),
    }).then(resolve, reject);
  });
}

/** @param {ArrayBuffer} script */
async function imported(script) {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return import(address).catch(because(TOO_OLD)).finally(() => URL.revokeObjectURL(address));
}

/** @param {any} pyodide @param {ArrayBuffer} pack compressed by xz */
function install(pyodide, pack) {
  const packed = pyodide.toPy(new Uint8Array(pack));
  const plain = pyodide.pyimport("lzma").decompress(packed);
  unpack(pyodide.FS, plain.toJs());
  packed.destroy();
  plain.destroy();
  pyodide.pyimport("sys").path_importer_cache.clear();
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
