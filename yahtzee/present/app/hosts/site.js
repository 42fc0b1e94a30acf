// The site as a host: where its pages get their tables.

import { rulesFrom } from "./host.js";
import { keepOffline } from "./installing.js";
import { rulesText } from "../screen/words.js";

/** @import { Opponent } from "./host.js" */
/** @import { Data } from "../maths/rules.js" */
/** @typedef {{games: {id: string, title: string, file: string}[], opponents: Opponent[], pages: string[]}} Site */

/** Sites on one host share their storage, and this tells them apart. */
export const FOLDER = new URL(".", location.href).pathname;

/** @param {Site} site */
export function hostOf(site) {
  const { games } = site;
  /** @param {string} id */
  async function fetchData(id) {
    const { title, file } = games.filter((game) => game.id === id)[0];
    const data = await fromScript(file).catch(() => {
      throw new Error(`The table for the ${rulesText(title)} did not load. It needs the network the first time.`);
    });
    keepOffline(site, file).catch(console.warn);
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
