// The worker: starts Pyodide from bytes that the page sends, and passes requests to worker.py.
// It fetches nothing itself, so it does not matter how a host labels its files.

/** @typedef {{loader: [string, string, object], wasm: ArrayBuffer, stdlib: ArrayBuffer}} Runtime */

const INSTALL = `
import io, lzma, site, sys, zipfile

def install(pack):
    with zipfile.ZipFile(io.BytesIO(lzma.decompress(pack.to_bytes()))) as archive:
        archive.extractall(site.getsitepackages()[0])
    sys.path_importer_cache.clear()

install`;

/** @type {{runPython: (code: string) => Function, pyimport: (name: string) => {started: Function}}} */
let python;
/** @type {Function} */
let answer;

/** @param {unknown} error */
const fail = (error) => postMessage({ error: String(error) });

/** @param {Runtime} runtime */
async function started({ loader: [loader, emscripten, lockFileContents], wasm, stdlib }) {
  const load = (/** @type {string} */ source) =>
    import(`data:text/javascript,${encodeURIComponent(source)}`);
  globalThis.fetch = async (address) => new Response(`${address}`.endsWith(".zip") ? stdlib : "");
  // Pyodide would only log a failure here, and then wait for ever.
  WebAssembly.instantiateStreaming = (_, imports) => {
    const instance = WebAssembly.instantiate(wasm, imports);
    instance.catch(fail);
    return instance;
  };
  return (await load(loader)).loadPyodide({
    indexURL: "file:///",
    lockFileContents,
    createPyodideModule: (await load(emscripten)).default,
  });
}

addEventListener("message", async ({ data: { runtime, installs = [], providers, request } }) => {
  try {
    python ??= await started(runtime);
    for (const pack of installs) python.runPython(INSTALL)(await pack.arrayBuffer());
    answer ??= python.pyimport("lsq_exact.web.worker").started(JSON.stringify(providers));
    postMessage({ answer: request ? answer(JSON.stringify(request)) : "{}" });
  } catch (error) {
    fail(error);
  }
});
