// The game as a page of the site.

import { aboutStorage, askToKeepStorage } from "./installing.js";
import { Play } from "../game/play.js";
import { FOLDER, hostOf } from "./site.js";

/** @import { Site } from "./site.js" */

/** @type {(root: HTMLElement, site: Site) => Promise<void>} */
export async function start(root, site) {
  const place = { place: `site ${FOLDER}`, formerPlace: "site", aboutStorage: aboutStorage() };
  const links = { advisor: "advisor.html", linksToHistory: true };
  const app = new Play(root, { ...hostOf(site), ...place, ...links, opponents: site.opponents });
  root.addEventListener("click", askToKeepStorage, { once: true }); // not before, since Firefox asks the person
  addEventListener("keydown", (event) => event.target === document.body && app.press(event));
  /** The address then loses the word, so that the link works twice, and a reload during a game stays in the game. */
  const followLink = () => {
    const show = { "#history": () => app.showHistory(), "#pad": () => app.showPad() }[location.hash];
    if (!show) return;
    history.replaceState(null, "", location.pathname + location.search);
    show();
  };
  await app.open();
  addEventListener("hashchange", followLink);
  addEventListener("popstate", () => location.hash || app.closeHistory()); // Back finds the same address
  followLink();
}
