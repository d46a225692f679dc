// The service worker. The page caches itself and its packs; this shows it when the host cannot.

const PATIENCE_MS = 4000;

addEventListener("fetch", (event) => {
  const asked = /** @type {Event & {request: Request, respondWith: Function}} */ (event);
  const folder = new URL(".", location.href);
  const path = new URL(asked.request.url).pathname.replace(/index\.html$/, "");
  if (asked.request.mode === "navigate" && path === folder.pathname) {
    asked.respondWith(page(asked.request, folder));
  }
});

/**
 * @param {Request} request
 * @param {URL} folder
 */
async function page(request, folder) {
  const kept = await caches.match(folder);
  if (!kept) return fetch(request);
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fetch(request).catch(() => kept), slow]);
}
