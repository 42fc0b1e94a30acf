// How a turn goes, for the advisor and the game alike. It starts with no dice. Each reroll keeps up to four of them.
// A fix changes the dice and spends no roll. Only filling a box ends the turn.

import { includes, refilled } from "./dice.js";

/** @import { Rules } from "./rules.js" */
/** @typedef {{dice: string, rerolls: number}} Stage  a roll, perhaps with dice still missing, and the rerolls after it */
/**
 * @typedef {object} Entry  what a person with real dice has said about the next ones
 * @property {number[]} [held]  the places of the dice that stay
 * @property {string} [was]  the five that lay there; `dice` are then those entered so far for the other places
 * @property {boolean} [isFix]  if not, they are a reroll
 */
/** @typedef {Stage & Entry} Hand */

const PLACES = [0, 1, 2, 3, 4];

/** @type {(rules: Rules) => Stage} */
export const newTurn = (rules) => ({ dice: "", rerolls: rules.rolls - 1 });

/** @param {Stage} stage */
export const isRolled = ({ dice }) => dice.length === 5;

/** @param {Stage} stage */
export const rollsLeft = (stage) => stage.rerolls + (isRolled(stage) ? 0 : 1);

/** @type {(rules: Rules, stage: Stage) => string} */
export const rollTitle = (rules, { rerolls }) => `Roll ${rules.rolls - rerolls} of ${rules.rolls}`;

/** @type {(stage: Stage, keep: string) => boolean} */
export const mayKeep = (stage, keep) => rollsLeft(stage) > 0 && keep.length < 5 && includes(stage.dice, keep);

/**
 * The turn after its next roll.
 * @type {(stage: Stage, dice: string) => Stage}
 */
export const rolled = (stage, dice) => ({ dice, rerolls: rollsLeft(stage) - 1 });

/** @type {(stage: Stage, held: number[]) => Hand} */
export const rollingAgain = ({ dice, rerolls }, held) => ({ dice: "", rerolls: rerolls - 1, was: dice, held });

/** @type {(stage: Stage) => Hand} */
export const fixing = ({ dice, rerolls }) => ({ dice: "", rerolls, was: dice, held: PLACES, isFix: true });

/**
 * Hold a die, or let it go.
 * @type {(hand: Hand, place: number) => Hand}
 */
export function toggled(hand, place) {
  const held = PLACES.filter((other) => (hand.held ?? []).includes(other) !== (other === place));
  if (held.length === 5 && !hand.isFix) throw new Error("To roll again, you must throw at least one die.");
  return { ...hand, held };
}

/**
 * With these dice entered so far. A fix that names no die replaces all five.
 * @type {(hand: Hand, dice: string) => Hand}
 */
export function entered(hand, dice) {
  if (isRolled(hand)) {
    throw new Error(`Five dice are in. Now ${hand.rerolls ? "roll again, fill a box," : "fill a box"} or fix a die.`);
  }
  const { was = "", rerolls, held: stay = [] } = hand;
  const held = dice && stay.length === 5 ? [] : stay;
  const missing = 5 - held.length - dice.length;
  if (missing < 0) throw new Error(`Enter only the dice that are not held: ${5 - held.length}, not ${dice.length}.`);
  return missing || !dice ? { ...hand, dice, held } : { dice: refilled(was, held, dice), rerolls };
}
