self.site = {"games": [{"id": "handheld", "title": "Handheld", "file": "games/handheld.a8b673a1.js"}, {"id": "official", "title": "Official", "file": "games/official.6635f4e7.js"}, {"id": "free-joker", "title": "Free joker", "file": "games/free-joker.98bb0bbb.js"}, {"id": "kniffel", "title": "Kniffel", "file": "games/kniffel.dead0c78.js"}, {"id": "yatzy", "title": "Yatzy", "file": "games/yatzy.c074e1f1.js"}, {"id": "kniffel-championship", "title": "Kniffel championship", "file": "games/kniffel-championship.9b62e882.js"}, {"id": "kniffel-joker", "title": "Kniffel joker", "file": "games/kniffel-joker.232eff98.js"}, {"id": "yacht", "title": "Yacht", "file": "games/yacht.aa983551.js"}, {"id": "yacht-dice", "title": "Yacht dice", "file": "games/yacht-dice.3984150e.js"}], "firstRules": "official", "opponents": [{"id": "optimal", "title": "Optimal", "about": "It always makes the move with the best expected score.", "rules": ["handheld", "official", "free-joker", "kniffel", "yatzy", "kniffel-championship", "kniffel-joker", "yacht", "yacht-dice"], "tolerance": 0}, {"id": "level-0", "title": "Normal", "about": "The handheld\u2019s lowest level: it makes many small mistakes.", "rules": ["handheld", "official", "free-joker", "kniffel", "yatzy", "kniffel-championship", "kniffel-joker", "yacht", "yacht-dice"], "tolerance": 2.75}, {"id": "level-1", "title": "Hard", "about": "The handheld\u2019s middle level: it makes smaller mistakes.", "rules": ["handheld", "official", "free-joker", "kniffel", "yatzy", "kniffel-championship", "kniffel-joker", "yacht", "yacht-dice"], "tolerance": 1.81}], "pages": [{"file": "advisor.html", "title": "Yahtzee advisor: the best move for your dice"}, {"file": "odds.html", "title": "Yahtzee odds: the exact chance of any hand"}, {"file": "play.html", "title": "Play Yahtzee, and see what was luck"}, {"file": "practice.html", "title": "Practise Yahtzee on your own mistakes"}, {"file": "strategy-card.html", "title": "A Yahtzee strategy card"}]};
// The service worker. It keeps the pages for players and their tables, and serves them when there is no network.
// Copies are kept by their full address, so the sites on a host can share one cache.

/** @type {import("./site.js").Site} site/apps.py writes it above this script */
const SITE = Reflect.get(self, "site");
const CACHE = "yahtzee";
const PATIENCE = 4000; // milliseconds to wait for a poor network, when there is a copy
const FOLDER = new URL(".", location.href).href;
const NO_NETWORK = `<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>No network</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<body style="font: 1.1rem/2.5 system-ui; margin: 1em"><p>This page needs the network. These work without it:
<ul>${SITE.pages.map(({ file, title }) => `<li><a href="${file}">${title}</a>`).join("")}</ul>`;

/**
 * Keep today's pages, with the tables of the first rules, of these, and of any that were kept before. Drop the rest.
 * Tables go in before pages and come out after them, so the copies work wherever this is cut short.
 * @param {string[]} rules
 */
async function keep(rules) {
  const pages = SITE.pages.map(({ file }) => file);
  const copies = await Promise.all(pages.map((page) => download(page, "no-cache")));
  const text = (await Promise.all(copies.map((copy) => copy.clone().text()))).join();
  if (!SITE.games.every(({ file }) => text.includes(file))) return; // the host is halfway through an update
  const cache = await caches.open(CACHE);
  const before = await keptIn(cache);
  const wasKept = (id = "") => before.some((file) => file.startsWith(`games/${id}.`));
  const tables = SITE.games.filter(({ id }) => id === SITE.firstRules || rules.includes(id) || wasKept(id));
  for (const { file } of tables) {
    if (!before.includes(file)) await cache.put(file, await download(file, "default"));
  }
  await Promise.all(pages.map((page, place) => cache.put(page, copies[place])));
  const today = [...pages, ...SITE.games.map(({ file }) => file)];
  for (const file of before) if (!today.includes(file)) await cache.delete(file);
}

/**
 * This site's files, and not those of a site in a folder below it.
 * @param {Cache} cache
 */
async function keptIn(cache) {
  const addresses = (await cache.keys()).map(({ url }) => url).filter((url) => url.startsWith(FOLDER));
  return addresses.map((url) => url.slice(FOLDER.length)).filter((file) => /^([^/]*$|games\/[^/]*\.js)/.test(file));
}

/**
 * With no trace of a redirect, and no headers that could hide it from a later request.
 * @type {(file: string, cache: RequestCache) => Promise<Response>}
 */
async function download(file, cache) {
  const response = await fetch(file, { cache });
  const body = await response.blob();
  const isStandIn = file.endsWith(".js") && body.type.startsWith("text/html"); // some hosts send a page for a lost file
  if (!response.ok || isStandIn) throw new Error(`The host lacks ${file}, so it cannot be kept for offline use.`);
  return new Response(body);
}

/**
 * The network comes first, so that a new site is seen at once.
 * @param {Request} request
 */
async function page(request) {
  const kept = await copyOf(pageAt(request.url));
  const fresh = fetch(request);
  if (kept) {
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
    const first = await Promise.race([fresh.catch(() => undefined), late]);
    return first?.ok || first?.type === "opaqueredirect" ? first : kept;
  }
  const isOurs = new URL(".", request.url).href === FOLDER;
  return isOurs ? fresh.catch(() => new Response(NO_NETWORK, { headers: { "Content-Type": "text/html" } })) : fresh;
}

/**
 * A table's name holds its checksum, so a copy is never out of date.
 * @param {Request} request
 */
const table = async (request) => (await copyOf(request.url)) ?? fetch(request);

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
  const kept = await caches.match(address, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
  return kept && new Response(kept.body, kept);
}

let keeping = Promise.resolve(); // one at a time, so that no table is fetched twice
addEventListener("install", () => /** @type {any} */ (self).skipWaiting());
addEventListener("activate", () => /** @type {any} */ (self).clients.claim());
addEventListener("message", (/** @type {any} */ event) => {
  keeping = keeping.then(() => keep(event.data)).catch(console.warn);
  event.waitUntil(keeping);
});
addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(FOLDER)) return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (request.destination === "script") event.respondWith(table(request));
});
/* Written by yahtzee, checksum 52bee8cb */
