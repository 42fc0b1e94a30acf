// The odds explorer inside a notebook's page. The address stays the page's, and so do keys pressed outside it.

import { Explorer } from "../odds/explorer.js";

/** @type {(root: HTMLElement, goals: import("../odds/goal.js").Goals) => void} */
export const start = (root, goals) => new Explorer(root, goals).open("");
