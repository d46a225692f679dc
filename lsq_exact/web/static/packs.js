// Getting packs: from the page itself, from the browser's cache, or from the site's own host.
import { byId, showFailure, showProgress } from "./notice.js";

/**
 * @typedef {{path: string, size: number}} Pack
 * @typedef {object} Manifest
 * @property {Record<string, Pack>} packs
 * @property {string[]} start What Python needs before it can answer.
 * @property {string[]} spare What is fetched afterwards, for working offline.
 * @property {Record<string, string>} providers The pack of each module that comes on demand.
 * @property {"folder" | "file" | "scorm"} form
 */

/** @type {Manifest} */
export const manifest = JSON.parse(byId("manifest").textContent ?? "");
const STALLED_MS = 30_000;
const CACHE = `lsq-tutor ${new URL(".", location.href).pathname}`;

/**
 * The packs' bytes. If one cannot be had, this says so and waits to be asked again.
 * @param {string[]} names
 * @param {string} [purpose] What to call the download, if its progress is to be shown.
 * @returns {Promise<Blob[]>}
 */
export async function loadPacks(names, purpose) {
  const total = names.reduce((sum, name) => sum + manifest.packs[name].size, 0);
  const received = names.map(() => 0);
  const load = async (/** @type {string} */ name, /** @type {number} */ index) => {
    const report = (/** @type {number} */ bytes) => {
      received[index] = bytes;
      if (purpose) showProgress(purpose, received.reduce((a, b) => a + b) / total);
    };
    for (;;) {
      try {
        return await packBytes(manifest.packs[name], report);
      } catch (error) {
        if (error instanceof Gone) {
          await showFailure("This site has changed, or a part of it is missing.", "Reload");
          location.reload();
        } else await showFailure("The tutor could not be downloaded. Check your connection.");
      }
    }
  };
  return Promise.all(names.map(load));
}

/** @param {Blob} pack */
export function gunzipped(pack) {
  return new Response(pack.stream().pipeThrough(new DecompressionStream("gzip")));
}

/**
 * Keeps these packs and the page for working offline, and drops those of earlier builds.
 * @param {string[]} names
 */
export async function keepOffline(names) {
  await navigator.serviceWorker.register("offline.js");
  for (const name of names) await packBytes(manifest.packs[name], () => {});
  const cache = await caches.open(CACHE);
  const current = Object.values(manifest.packs).map((pack) => cacheKey(pack).url);
  for (const key of await cache.keys()) {
    if (key.url.endsWith(".bin") && !current.includes(key.url)) await cache.delete(key);
  }
  await cache.put(new URL(".", location.href), await fetchOk(location.pathname));
  document.body.classList.add("kept");
}

class Gone extends Error {}

/**
 * @param {Pack} pack
 * @param {(bytes: number) => void} report
 */
async function packBytes(pack, report) {
  const embedded = document.getElementById(pack.path)?.textContent;
  if (embedded) return (await fetch(`data:application/octet-stream;base64,${embedded}`)).blob();
  // A private window or an insecure host has no cache, and then the browser's own must do.
  const kept = await globalThis.caches?.match(cacheKey(pack)).catch(() => undefined);
  const bytes = await (kept?.blob() ?? download(pack, report));
  report(pack.size);
  if (!kept) {
    const put = (/** @type {Cache} */ cache) => cache.put(cacheKey(pack), new Response(bytes));
    await globalThis.caches?.open(CACHE).then(put).catch(console.warn);
  }
  return bytes;
}

/**
 * The same for every site on a host, so that they share one runtime.
 * @param {Pack} pack
 */
function cacheKey(pack) {
  return new Request(`/lsq-tutor/${pack.path}`);
}

/**
 * @param {Pack} pack
 * @param {(bytes: number) => void} report
 */
async function download(pack, report) {
  const stop = new AbortController();
  const watch = () => setTimeout(() => stop.abort(), STALLED_MS);
  let [timer, size] = [watch(), 0];
  const counter = new TransformStream({
    transform(chunk, onward) {
      clearTimeout(timer);
      timer = watch();
      size += chunk.length;
      report(size);
      onward.enqueue(chunk);
    },
  });
  try {
    const response = await fetchOk(pack.path, stop.signal);
    const bytes = await new Response(response.body?.pipeThrough(counter)).blob();
    // A sign-in page or a school's filter may answer in the host's place.
    if (bytes.size !== pack.size) throw new Error(`${pack.path} is not the size it should be.`);
    return bytes;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {string} path
 * @param {AbortSignal} [signal]
 */
async function fetchOk(path, signal) {
  const response = await fetch(path, { signal });
  if (!response.ok) throw response.status === 404 ? new Gone(path) : new Error(path);
  return response;
}
