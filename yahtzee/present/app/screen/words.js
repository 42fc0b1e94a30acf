// Moves and chances in a player's words.

import { FIVE_ALIKE, rollNumber } from "../maths/dice.js";
import { offers } from "../maths/rules.js";

/** @import { Card, Rules } from "../maths/rules.js" */
/** @import { Option } from "../maths/turn.js" */

/** A cost below this shows as 0.00, and is within the table's rounding. */
export const NO_COST = 0.005;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(words: string[], last?: string) => string} */
export const listed = (words, last = "and") =>
  words.length > 1 ? `${words.slice(0, -1).join(", ")} ${last} ${words.at(-1)}` : words.join("");

/** @param {string} name */
export const whose = (name) => (name === "You" ? "Your" : `${name}’s`);

/** @param {string} title  a game's, which may end in "rules" already */
export const rulesText = (title) => (/\brules$/i.test(title) ? title : `${title} rules`);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Rounding never makes a chance look certain, or impossible.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0.99) return "over 99%";
  return chance < 0.01 ? "under 1%" : `${Math.round(100 * chance)}%`;
}

/** @type {(rules: Rules, option: Option) => string} */
export const moveText = (rules, option) =>
  option.written ? `score ${rules.boxes[option.box].title}` : `keep ${option.keep || "none"}`;

/** @type {(rules: Rules, move: Option) => string} */
export function doing(rules, move) {
  if (move.written) return `taking ${move.written.points} in ${rules.boxes[move.box].title}`;
  return move.keep ? `keeping ${move.keep}` : "rolling all five again";
}

/**
 * What the rules make of five alike, if anything special.
 * @type {(rules: Rules, card: Card, dice: string) => string[]}
 */
export function fiveAlikeNotes(rules, card, dice) {
  const roll = rollNumber(dice);
  if (!FIVE_ALIKE[roll]) return [];
  const open = offers(rules, card, dice).map((written, box) => ({ written, box, title: rules.boxes[box].title }));
  const allowed = open.filter(({ written }) => written);
  const jokers = allowed.filter(({ written, box }) => written?.points !== rules.points[roll][box]);
  const notes = [];
  if (allowed[0].written?.extra) {
    notes.push(`An extra Yahtzee! It earns ${rules.extraBonus}, on top of the box that it fills.`);
  }
  if (!rules.inOrder && allowed.length < card.points.filter((points) => points === null).length) {
    const place = allowed[0].box < rules.upperBoxes ? `${allowed[0].title}, since that is open` : "a lower box";
    notes.push(`A forced joker: the Yahtzee box is filled, so these dice must go in ${place}.`);
  }
  if (jokers.length) {
    const scores = jokers.map(({ written, title }) => `${written?.points} in ${title}`);
    notes.push(`As a joker, five alike may score ${listed(scores, "or")}.`);
  }
  return notes;
}
