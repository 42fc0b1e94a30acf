// The service worker. The network comes first, so that a new site is seen at once; without it, the kept copy serves.
// It only reads the cache, which installing.js fills. Copies are kept by their full address, so sites can share it.

const PATIENCE = 4000; // milliseconds to wait for a poor network, when there is a copy
const FOLDER = new URL(".", location.href).href;
const NO_NETWORK = `<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>No network</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<body style="font: 1.1rem/2.5 system-ui; margin: 1em"><p>This page needs the network.
<p><a href="advisor.html">The advisor</a> and <a href="play.html">the game</a> work without it.`;

/** @param {Request} request */
async function answer(request) {
  const isPage = request.mode === "navigate";
  const kept = await copyOf(isPage ? pageAt(request.url) : request.url).catch(() => undefined);
  const fresh = fetch(request);
  if (kept) {
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
    const first = await Promise.race([fresh.catch(() => undefined), late]);
    return first?.ok || first?.type === "opaqueredirect" ? first : kept;
  }
  const isOurPage = isPage && new URL(".", request.url).href === FOLDER;
  return isOurPage ? fresh.catch(() => new Response(NO_NETWORK, { headers: { "Content-Type": "text/html" } })) : fresh;
}

/**
 * advisor, advisor.html and advisor.html?from=chat are one page.
 * @param {string} address
 */
const pageAt = (address) => `${new URL(address).pathname.replace(/\.html$/, "")}.html`;

/**
 * It is made anew, because a browser refuses a page that once came through a redirect.
 * @param {string} address
 */
async function copyOf(address) {
  const kept = await caches.match(address, { cacheName: "yahtzee", ignoreVary: true });
  return kept && new Response(kept.body, kept);
}

addEventListener("install", () => /** @type {any} */ (self).skipWaiting());
addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const isWanted = request.mode === "navigate" || request.destination === "script";
  if (isWanted && request.method === "GET" && request.url.startsWith(FOLDER)) event.respondWith(answer(request));
});
