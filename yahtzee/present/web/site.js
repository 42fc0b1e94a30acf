// The advisor and the game as pages of the site.

import { Advisor } from "./advisor.js";
import { rulesFrom } from "./host.js";
import { Play } from "./play.js";
import { rulesText } from "./words.js";

/** @import { Opponent } from "./host.js" */
/** @import { Data } from "./rules.js" */
/** @typedef {{games: {id: string, title: string, file: string}[], opponents: Opponent[], pages: string[]}} Site */

const LAST_POSITION = "yahtzee.advisor"; // so that a look at another page does not lose the card
const isServed = location.protocol !== "file:" && "serviceWorker" in navigator;

/** @type {(root: HTMLElement, site: Site) => Promise<void>} */
export async function advisor(root, site) {
  const address = () => location.hash.slice(1) || (inThisTab((storage) => storage.getItem(LAST_POSITION)) ?? "");
  /** @param {string} address */
  const setAddress = (address) => {
    inThisTab((storage) => storage.setItem(LAST_POSITION, address));
    history.replaceState(null, "", `#${address}`);
  };
  const app = new Advisor(root, { ...hostOf(site), address, setAddress, memory: `${LAST_POSITION}.steps` });
  addEventListener("hashchange", () => app.open());
  addEventListener("keydown", (event) => event.composedPath().includes(root) || app.press(event));
  await app.open();
}

/** @type {(root: HTMLElement, site: Site) => Promise<void>} */
export async function play(root, site) {
  const app = new Play(root, { ...hostOf(site), opponents: site.opponents, place: "site", advisor: "advisor.html" });
  addEventListener("keydown", (event) => event.target === document.body && app.press(event));
  await app.open();
  if (location.hash !== "#pad") return;
  history.replaceState(null, "", location.pathname + location.search); // so that a reload stays in the game
  app.showPad();
}

/** @type {<Value>(use: (storage: Storage) => Value) => Value | undefined} */
function inThisTab(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined; // the address still holds the position
  }
}

/** @param {Site} site */
function hostOf({ games, pages }) {
  /** @param {string} id */
  async function fetchData(id) {
    const { title, file } = games.filter((game) => game.id === id)[0];
    const data = await fromScript(file).catch(() => {
      throw new Error(`The table for the ${rulesText(title)} did not load. It needs the network the first time.`);
    });
    if (isServed) keepOffline([...pages, file]).catch(console.warn);
    return data;
  }
  return { games, rules: rulesFrom(games, fetchData) };
}

/**
 * A page on file:// may run a script beside it, but not fetch a file. So a table is a script, which fills in its tag.
 * @type {(file: string) => Promise<Data>}
 */
function fromScript(file) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: file, data: undefined });
    script.onload = () => (script.data ? resolve(script.data) : reject());
    script.onerror = reject;
    document.head.append(script);
  });
}

/** @param {string[]} files  for offline.js to serve when there is no network */
async function keepOffline(files) {
  const cache = await caches.open("yahtzee");
  const keep = (/** @type {string} */ file) => cache.add(new Request(file, { cache: "force-cache" }));
  await Promise.all([navigator.serviceWorker.register("offline.js"), ...files.map(keep)]);
}
