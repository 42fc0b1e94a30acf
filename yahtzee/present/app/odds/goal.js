// A question as the end of an address: goal=large_straight&keep=2345&rolls=2. The names are those of `yahtzee odds`.

import { includes, sorted, typedDice } from "../maths/dice.js";

/** @typedef {{id: string, title: string, mostRolls: number, metBy: string[]}} Box  `metBy` lists sorted dice */
/** @typedef {{boxes: Box[], mostRolls: number}} Goals  from present/app/goals.py; `mostRolls` is for named faces */
/** @typedef {{goal: string, keep: string, rolls: number}} Question  the goal is a box's id, or faces */

const USUAL = { goal: "yahtzee", keep: "", rolls: "3" };

/** @param {string} name */
const squeezed = (name) => name.toLowerCase().replace(/[^\p{L}\d]/gu, "");

/**
 * @param {Goals} goals
 * @param {string} goal
 */
export function goalOf({ boxes, mostRolls }, goal) {
  const box = boxes.find(({ id }) => id === goal);
  /** @param {string} dice */
  const isMet = (dice) => (box ? box.metBy.includes(sorted(dice)) : includes(dice, goal));
  return { isBox: Boolean(box), isMet, title: `Dice that include ${goal}`, mostRolls, ...box };
}

/** @param {Question} question */
export const addressOf = ({ goal, keep, rolls }) => `goal=${goal}&keep=${keep}&rolls=${rolls}`;

/** @type {(goals: Goals, address: string) => Question} */
export function questionAt(goals, address) {
  const given = { ...USUAL, ...Object.fromEntries(new URLSearchParams(address)) };
  const stray = Object.keys(given).find((name) => !Object.hasOwn(USUAL, name));
  if (stray !== undefined) {
    throw new Error(`This page is for five ordinary dice. It takes goal, keep and rolls, not “${stray}”.`);
  }
  const goal = /\p{L}/u.test(given.goal) ? boxNamed(goals, given.goal) : typedDice(given.goal);
  const { mostRolls } = goalOf(goals, goal);
  if (!/^\d+$/.test(given.rolls) || Number(given.rolls) > mostRolls) {
    throw new Error(`Rolls are a whole number from 0 to ${mostRolls}, not “${given.rolls}”.`);
  }
  return { goal, keep: typedDice(given.keep), rolls: Number(given.rolls) };
}

/** @type {(goals: Goals, name: string) => string} */
function boxNamed({ boxes }, name) {
  const ids = boxes.map(({ id }) => id);
  const found = ids.find((id) => squeezed(id) === squeezed(name));
  if (!found) throw new Error(`There is no goal “${name}”. Give faces such as 333, or one of: ${ids.join(", ")}.`);
  return found;
}
