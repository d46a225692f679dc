// The page's end of the worker that runs the tutor's Python.
import { byId, hideProgress, showFailure, showProgress } from "./notice.js";
import { gunzipped, loadPacks, manifest } from "./packs.js";

/**
 * What worker.py answers.
 * @typedef {object} Answer
 * @property {Record<string, string>} [replace] HTML for the element of each id.
 * @property {string} [feedback] HTML to add to the step in hand.
 * @property {string} [page] HTML to add after that.
 * @property {string} [route] Where the student now is.
 * @property {boolean} [reopen] The lesson must be opened again before it can go on.
 * @property {[string, string]} [download] A file's name and text.
 * @property {{readout: string, ends: number[], typed?: string}} [figure]
 * @property {string[]} [lines] What has been added to the journal.
 * @property {import("./progress.js").Standing} [standing]
 * @property {string} [missing] A pack that is needed first.
 * @property {string} [trouble] What cannot be done, and why.
 * @property {string} [bug]
 */

const SILENT_MS = 120_000;
/** @type {Worker} */
let worker;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** Starts Python. Requests may be made at once, and wait their turn. */
export function startPython() {
  return inTurn(async () => {
    const packs = await loadPacks(
      manifest.start,
      "Getting the tutor ready. You can start reading.",
    );
    showProgress("Starting the tutor…");
    const source = byId("worker").textContent ?? "";
    // A page that was opened as a file may not start a worker from a blob.
    const address =
      location.protocol === "file:"
        ? `data:text/javascript,${encodeURIComponent(source)}`
        : URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    worker = new Worker(address, { type: "module" });
    const [loader, wasm, stdlib, ...installs] = packs;
    const runtime = {
      loader: await gunzipped(loader).json(),
      wasm: await gunzipped(wasm).arrayBuffer(),
      stdlib: await gunzipped(stdlib).arrayBuffer(),
    };
    await post({ runtime, installs, providers: manifest.providers });
    hideProgress();
  });
}

/**
 * Python's answer to a request, which is made up only when its turn comes.
 * @param {() => object | undefined} request
 * @returns {Promise<Answer>}
 */
export function askPython(request) {
  return inTurn(async () => {
    const made = request();
    /** @type {Answer} */
    let answer = made ? await post({ request: made }) : {};
    while (answer.missing) {
      const names = [...new Set([answer.missing, "python-rest"])];
      const installs = await loadPacks(names, "Getting the tutor's algebra, once.");
      showProgress("Nearly there…");
      answer = await post({ installs, request: made });
      hideProgress();
    }
    return answer;
  });
}

/**
 * @template T
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
function inTurn(work) {
  const result = queue.then(work).catch(async (error) => {
    console.error(error);
    const advice = "Your answers are saved. If it stops again, try a newer browser.";
    await showFailure(`The tutor has stopped. ${advice}`, "Reload");
    location.reload();
    return /** @type {Promise<T>} */ (new Promise(() => {}));
  });
  queue = result;
  return result;
}

/**
 * @param {object} message
 * @returns {Promise<Answer>}
 */
function post(message) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("Python does not answer.")), SILENT_MS);
    worker.onerror = reject;
    worker.onmessage = ({ data }) => {
      clearTimeout(timer);
      if (data.error) reject(new Error(data.error));
      else resolve(JSON.parse(data.answer));
    };
    worker.postMessage(message);
  });
}
