// Starts Python in a module worker, from the packs that publishing/runtime.py writes.
import { XzReadableStream } from "xz-decompress";

/** @typedef {{file: string, size: number}} Pack */
/** @typedef {{settings: object, atStart: Pack[], deferred: Record<string, Pack>}} Manifest */

const TOO_OLD = "This browser cannot run Python. A recent Chrome, Edge, Firefox or Safari can.";
const NO_START = "Python could not start in this browser. Close other tabs, and reload the page.";
/** Pyodide insists on fetching files that we hand it in other ways. It gets empty ones from here. */
const NOWHERE = "data:,#/";

class Explained extends Error {}

/** @param {string} message @returns {(cause: unknown) => never} */
const because = (message) => (cause) => {
  throw cause instanceof Explained ? cause : new Explained(message, { cause });
};

/**
 * Each pack is put to use while the next one downloads.
 * @param {Manifest} manifest
 * @param {string} base The manifest's absolute address.
 * @param {() => Promise<ArrayBuffer>} nextPack Gives those of `atStart`, in order.
 * @returns {Promise<any>} Pyodide, with logreg_ui importable.
 */
export function startPython(manifest, base, nextPack) {
  const start = async () => {
    const pyodide = await boot(await nextPack(), manifest.settings);
    install(pyodide, await nextPack());
    pyodide.runPython("import gc; gc.disable(); import numpy.random"); // worker.py enables it again
    install(pyodide, await nextPack());
    pyodide.pyimport("logreg_ui.hosts.site.deferred").install((/** @type {string} */ name) => {
      const pack = downloadNow(manifest.deferred[name], base);
      if (pack) install(pyodide, pack);
      return Boolean(pack);
    });
    return pyodide;
  };
  return start().catch(because(NO_START));
}

/** An import cannot wait for a promise, and a worker may block. @param {Pack} pack @param {string} base */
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

/** @param {ArrayBuffer} pack @param {object} settings For loadPyodide. */
async function boot(pack, settings) {
  const plain = await new Response(new XzReadableStream(new Blob([pack]).stream())).arrayBuffer();
  const {
    "pyodide.mjs": loader,
    "pyodide.asm.mjs": glue,
    "pyodide.asm.wasm": wasm,
    ...library
  } = unpacked(new Uint8Array(plain));
  const [{ loadPyodide }, { default: createPyodideModule }, module] = await Promise.all([
    imported(loader),
    imported(glue),
    WebAssembly.compile(wasm),
  ]).catch(because(TOO_OLD));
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
      createPyodideModule,
      fsInit: async (/** @type {any} */ FS) => writeFiles(FS, library),
    }).then(resolve, reject);
  });
}

/** @param {Uint8Array<ArrayBuffer>} script */
async function imported(script) {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return import(address).finally(() => URL.revokeObjectURL(address));
}

/** Python decompresses it, since an import cannot wait for a stream. @param {any} pyodide @param {ArrayBuffer} pack */
function install(pyodide, pack) {
  const packed = pyodide.toPy(new Uint8Array(pack));
  const plain = pyodide.pyimport("lzma").decompress(packed);
  writeFiles(pyodide.FS, unpacked(plain.toJs()));
  packed.destroy();
  plain.destroy();
  pyodide.pyimport("sys").path_importer_cache.clear();
}

/** @param {Uint8Array<ArrayBuffer>} pack @returns {Record<string, Uint8Array<ArrayBuffer>>} By path. */
function unpacked(pack) {
  let start = pack.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {[string, number][]} */
  const sizes = JSON.parse(new TextDecoder().decode(pack.subarray(0, start)));
  return Object.fromEntries(sizes.map(([path, size]) => [path, pack.subarray(start, (start += size))]));
}

/** @param {any} FS Emscripten's file system. @param {Record<string, Uint8Array>} files */
function writeFiles(FS, files) {
  for (const folder of new Set(Object.keys(files).map((path) => path.slice(0, path.lastIndexOf("/")))))
    FS.mkdirTree(`/${folder}`);
  for (const path in files) FS.writeFile(`/${path}`, files[path], { canOwn: true });
}
