// Making the site at home in a browser: copies for when there is no network, and storage that lasts.

/** @import { Site } from "./site.js" */

const IN_SAFARI =
  "Safari deletes these games after seven days without a visit to this site, so back them up. " +
  "They are safe on the home screen: tap Share, then Add to Home Screen (on a Mac, Add to Dock). " +
  "That app starts with no games, so import your backup there.";
const ON_HOME_SCREEN = "This app keeps its games apart from Safari’s. To bring those here, back them up and import.";

const isServed = location.protocol !== "file:";

/** What a person should know about where this browser keeps games. All browsers on an iPhone are Safari inside. */
export function aboutStorage() {
  if (!isServed || !navigator.vendor.startsWith("Apple")) return undefined;
  return Reflect.get(navigator, "standalone") ? ON_HOME_SCREEN : IN_SAFARI;
}

/** A browser may otherwise clear a site's storage when its disk is nearly full. */
export function askToKeepStorage() {
  if (isServed) navigator.storage?.persist?.().catch(console.warn);
}

/**
 * Keep the pages for offline.js to serve, with this table and today's edition of each table that was kept before.
 * @type {(site: Site, table: string) => Promise<void>}
 */
export async function keepOffline({ pages, games }, table) {
  if (!isServed || !("serviceWorker" in navigator)) return;
  const [cache] = await Promise.all([caches.open("yahtzee"), navigator.serviceWorker.register("offline.js")]);
  for (const { file } of games) {
    const isWanted = file === table || (await cache.match(file, { ignoreSearch: true }));
    if (isWanted && !(await cache.match(file))) await cache.put(file, await copyOf(file, "force-cache"));
  }
  const copies = await Promise.all(pages.map((page) => copyOf(page, "no-cache")));
  const texts = await Promise.all(copies.map((copy) => copy.clone().text()));
  if (!texts.some((text) => text.includes(table))) return; // the site has changed, and its pages need other tables
  await Promise.all(pages.map((page, place) => cache.put(page, copies[place])));
  for (const { file } of games) {
    const editions = await cache.keys(file, { ignoreSearch: true });
    for (const old of editions.filter(({ url }) => !url.endsWith(file))) await cache.delete(old);
  }
}

/**
 * With no trace of a redirect, and no headers that could hide it from a later request.
 * @type {(file: string, cache: RequestCache) => Promise<Response>}
 */
async function copyOf(file, cache) {
  const response = await fetch(file, { cache });
  if (!response.ok) throw new Error(`${file} cannot be kept for offline use: the server answers ${response.status}.`);
  return new Response(await response.blob());
}
