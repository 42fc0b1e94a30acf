// The game as a page of the site.

import { aboutStorage, askToKeepStorage } from "./installing.js";
import { Play } from "../game/play.js";
import { FOLDER, hostOf } from "./site.js";

/** @import { Site } from "./site.js" */

/** @type {(root: HTMLElement, site: Site) => Promise<void>} */
export async function start(root, site) {
  const place = { place: `site ${FOLDER}`, formerPlace: "site", aboutStorage: aboutStorage() };
  const links = { advisor: "advisor.html", practice: "practice.html", linksToHistory: true };
  const app = new Play(root, { ...hostOf(site), ...place, ...links, opponents: site.opponents });
  root.addEventListener("click", askToKeepStorage, { once: true }); // not before, since Firefox asks the person
  addEventListener("keydown", (event) => event.target === document.body && app.press(event));
  app.trail = {
    push(address) {
      history.pushState(null, "", `#${address}`);
      markTab();
    },
    replace: (address) => history.replaceState(history.state, "", `#${address}`),
    keep: (draft) => history.replaceState(draft, ""),
  };
  addEventListener("popstate", () => app.show(location.hash.slice(1), history.state ?? {})); // a link fires it too
  addEventListener("popstate", markTab);
  markTab();
  await app.open(location.hash.slice(1), history.state ?? {});
}

/** This page has two of the site's tabs. */
function markTab() {
  const tabs = document.querySelectorAll("nav a[href*='play.html']");
  tabs.forEach((tab, place) => (tab.ariaCurrent = place === Number(location.hash === "#history") ? "page" : null));
}
