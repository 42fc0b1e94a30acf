// The service worker. The network comes first, so that a new site is seen at once; without it, the kept copy serves.

/** @param {Request} request */
async function answer(request) {
  const cache = await caches.open("yahtzee");
  const kept = await cache.match(request);
  if (!kept) return fetch(request);
  const fresh = await fetch(request).catch(() => undefined);
  if (!fresh?.ok) return kept;
  await cache.put(request, fresh.clone());
  return fresh;
}

addEventListener("fetch", (/** @type {any} */ event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
/* Written by yahtzee, checksum 74cfab3c */
