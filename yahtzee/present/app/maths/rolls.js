// How a turn goes, for the advisor and the game alike. It starts with no dice. Each reroll keeps up to four of them.
// A correction changes the dice and spends no roll. Only filling a box ends the turn.

import { includes } from "./dice.js";

/** @import { Rules } from "./rules.js" */
/** @typedef {{dice: string, rerolls: number}} Stage  a roll, perhaps with dice still missing, and the rerolls after it */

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
