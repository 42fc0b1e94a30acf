// Making the site at home in a browser: copies for when there is no network, and storage that lasts.
// Every page carries this file (templates/base.html), so it imports nothing.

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
 * Have offline.js keep the pages for players, and the tables of these rules too.
 * @param {string[]} rules
 */
export async function keepOffline(...rules) {
  if (!isServed || !("serviceWorker" in navigator)) return;
  const registration = await navigator.serviceWorker.register("offline.js");
  // Only today's worker knows today's tables. A new one is today's, and asking again can take seconds.
  if (!registration.installing) await registration.update();
  (registration.installing ?? registration.waiting ?? registration.active)?.postMessage(rules);
}
