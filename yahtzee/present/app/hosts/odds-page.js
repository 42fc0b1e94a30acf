// The odds explorer as a page of the site.

import { Explorer } from "../odds/explorer.js";

/** @type {(root: HTMLElement, goals: import("../odds/goal.js").Goals) => void} */
export function start(root, goals) {
  const app = new Explorer(root, goals, (address) => history.pushState(null, "", `#${address}`));
  const open = () => app.open(location.hash.slice(1));
  addEventListener("keydown", (event) => event.target === document.body && app.press(event));
  addEventListener("popstate", open);
  open();
}
