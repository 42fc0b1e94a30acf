// The advisor as a page of the site.

import { Advisor } from "../advisor/advisor.js";
import { KeptGame } from "../advisor/kept.js";
import { FOLDER, hostOf } from "./site.js";

/** @import { Site } from "./site.js" */

/** @type {(root: HTMLElement, site: Site) => Promise<void>} */
export async function start(root, site) {
  const game = new KeptGame(FOLDER);
  const address = () => location.hash.slice(1);
  /** @type {(address: string, steps?: string[]) => void} */
  const setAddress = (address, steps) =>
    history.replaceState({ steps }, "", address ? `#${address}` : location.pathname + location.search);
  const app = new Advisor(root, { ...hostOf(site), game, address, setAddress, steps: () => history.state?.steps });
  const left = leftInThisTab();
  if (left && !address()) setAddress(left);
  if (left === address() && !game.isInPlay) app.adopt([left]);
  addEventListener("popstate", () => app.open());
  addEventListener("pageshow", ({ persisted }) => persisted && app.open());
  addEventListener("storage", ({ key }) => key === game.key && app.open());
  addEventListener("keydown", (event) => event.composedPath().includes(root) || app.press(event));
  await app.open();
}

/** Version 1 kept the advisor's position in its tab. It is handed over once. */
function leftInThisTab() {
  const key = `yahtzee.advisor ${FOLDER}`;
  try {
    const address = sessionStorage.getItem(key);
    sessionStorage.removeItem(key);
    return address || null;
  } catch {
    return null; // storage is blocked
  }
}
