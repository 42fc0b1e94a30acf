// The site as a host: where its pages get their tables.

import { rulesFrom } from "./host.js";
import { keepOffline } from "./installing.js";
import { rulesText } from "../screen/words.js";

/** @import { Opponent } from "./host.js" */
/** @import { Data } from "../maths/rules.js" */
/**
 * @typedef {object} Site
 * @property {{id: string, title: string, file: string}[]} games
 * @property {string} firstRules  those of a visitor who has chosen none
 * @property {Opponent[]} opponents
 * @property {{file: string, title: string}[]} pages  those for players
 */

/** Sites on one host share their storage, and this tells them apart. */
export const FOLDER = new URL(".", location.href).pathname;

/** @param {Site} site */
export function hostOf(site) {
  const { games } = site;
  /** @param {string} id */
  async function fetchData(id) {
    const { title, file } = games.filter((game) => game.id === id)[0];
    const data = await fromScript(file).catch(async () => {
      throw new Error(`The table for the ${rulesText(title)} did not load. ${await whyMissing(file)}`);
    });
    keepOffline(id).catch(console.warn);
    return data;
  }
  return { games, rules: rulesFrom(games, fetchData), choice: choiceOn(site) };
}

/**
 * A table's name holds its checksum, so an update of the site may take away the one that an open page needs.
 * @param {string} file
 */
async function whyMissing(file) {
  if (location.protocol === "file:") return "Reload this page, and keep the folder “games” beside it.";
  const answer = await fetch(file, { method: "HEAD", cache: "no-store" }).catch(() => undefined);
  if (answer && answer.status < 500) return "The site may have been updated: reload this page.";
  return "It needs the network the first time. Go online, or choose other rules.";
}

/**
 * One choice of rules serves all the site's pages. A link with ?rules=handheld overrules it, for that visit alone.
 * @param {Site} site
 */
function choiceOn({ games, firstRules }) {
  const key = `yahtzee.rules ${FOLDER}`;
  let unsaved = "";
  const stored = () => {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  };
  return {
    rules() {
      const wishes = [new URLSearchParams(location.search).get("rules"), unsaved, stored()];
      return wishes.find((wish) => games.some(({ id }) => id === wish)) ?? firstRules;
    },
    /** @param {string} id */
    remember(id) {
      if (location.search) history.replaceState(history.state, "", location.pathname + location.hash);
      try {
        localStorage.setItem(key, id);
      } catch {
        unsaved = id; // storage is blocked or full, so the choice lasts until a reload
      }
    },
  };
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
