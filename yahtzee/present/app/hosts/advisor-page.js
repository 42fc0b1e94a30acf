// The advisor as a page of the site.

import { Advisor } from "../advisor/advisor.js";
import { FOLDER, hostOf } from "./site.js";

/** @import { Site } from "./site.js" */

const LAST_POSITION = `yahtzee.advisor ${FOLDER}`; // so that a look at another page does not lose the card

/** @type {(root: HTMLElement, site: Site) => Promise<void>} */
export async function start(root, site) {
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

/** @type {<Value>(use: (storage: Storage) => Value) => Value | undefined} */
function inThisTab(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined; // the address still holds the position
  }
}
