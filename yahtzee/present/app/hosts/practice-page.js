// Practice as a page of the site.

import { askToKeepStorage } from "./installing.js";
import { Practice } from "../practice/practice.js";
import { hostOf } from "./site.js";

/** @import { Site } from "./site.js" */

/** @type {(root: HTMLElement, site: Site) => Promise<void>} */
export async function start(root, site) {
  const app = new Practice(root, {
    ...hostOf(site),
    play: "play.html",
    push: (address) => history.pushState(null, "", `#${address}`),
    keep: (place) => history.replaceState(place, ""),
  });
  const open = () => app.open(location.hash.slice(1), history.state ?? undefined);
  root.addEventListener("click", askToKeepStorage, { once: true });
  addEventListener("keydown", (event) => event.target === document.body && app.press(event));
  addEventListener("popstate", open);
  await open();
}
