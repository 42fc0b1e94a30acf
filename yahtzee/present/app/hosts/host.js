// What the advisor, the game and practice need from the place that shows them: the site, or a notebook.

import { readRules } from "../maths/rules.js";

/** @import { Data, Outcome, Rules } from "../maths/rules.js" */
/** @import { KeptGame } from "../advisor/kept.js" */
/** @import { Settings } from "../game/game.js" */
/**
 * @typedef {object} Opponent
 * @property {string} id
 * @property {string} title
 * @property {string} about
 * @property {string[]} rules  those that it can play
 * @property {number} [tolerance]  the points that a move may give up; without it, Python chooses the moves
 */
/**
 * @typedef {object} Host
 * @property {{id: string, title: string}[]} games  the rules to choose from; a position that names none means the first
 * @property {{rules: () => string, remember: (id: string) => void}} [choice]  the rules of a new game, on the site
 * @property {(id: string) => Promise<Rules>} rules
 * @property {(question: string, details: object) => Promise<any>} [python]
 */
/**
 * @typedef {object} AdvisorSite
 * @property {() => string} address  the position to show, or "" for the kept game
 * @property {(address: string, steps?: string[]) => void} setAddress
 * @property {() => string[] | undefined} [steps]  those that were set with the address
 * @property {KeptGame} [game]
 * @property {{name: string, back: () => void, score: (box: number, written: Outcome) => void}} [pad]
 *   the score pad, if the card is that of one of its people
 */
/** @typedef {Host & AdvisorSite} AdvisorHost */
/**
 * @typedef {object} GameSite
 * @property {Opponent[]} opponents
 * @property {string} place  each has a game in play of its own
 * @property {string} [formerPlace]  its name in earlier releases
 * @property {Settings} [settings]  to start with at once
 * @property {string} [advisor]  its page
 * @property {string} [practice]  its page
 * @property {boolean} [linksToHistory]  if so, the screens need no button for it
 * @property {string} [aboutStorage]  a warning, where the browser deletes games by itself
 */
/** @typedef {Host & GameSite} GameHost */
/**
 * @typedef {object} PracticeSite
 * @property {string} [play]  the game's page
 * @property {(address: string) => void} [push]  that of the next screen
 * @property {(place?: import("../practice/practice.js").Place) => void} [keep]  with the present address, for a reload
 */
/** @typedef {Host & PracticeSite} PracticeHost */

/**
 * Each game is read once. One that failed to load is tried again.
 * @type {(games: Host["games"], fetchData: (id: string) => Promise<Data>) => Host["rules"]}
 */
export function rulesFrom(games, fetchData) {
  /** @type {Map<string, Rules>} */
  const loaded = new Map();
  return async (id) => {
    if (!games.some((game) => game.id === id)) {
      throw new Error(`The rules “${id}” are not here. These are: ${games.map((game) => game.id).join(", ")}.`);
    }
    const rules = loaded.get(id) ?? (await readRules(await fetchData(id)));
    loaded.set(id, rules);
    return rules;
  };
}
