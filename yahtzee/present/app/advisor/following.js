// Following a person's turn from the dice that they enter. New dice in place of a whole roll are its reroll,
// unless there is cause for doubt. Then nothing is assumed, and the person is asked.

import { includes } from "../maths/dice.js";
import { isRolled, newTurn, rolled, rollsLeft } from "../maths/rolls.js";
import { isFull, offers, write } from "../maths/rules.js";
import { Turn } from "../maths/turn.js";

/** @import { Position } from "./address.js" */
/** @import { Stage } from "../maths/rolls.js" */
/** @import { Option } from "../maths/turn.js" */
/** @typedef {"reroll" | "same roll" | "unknown"} Intent  what the dice that replace a roll are meant to be */
/** @typedef {Position & {intent?: Intent}} Followed */

/** Points. Dice that only a costlier reroll could give may well be a new turn, after a box filled on paper. */
const UNLIKELY_COST = 5;

/** @type {(position: Position, stage: Stage) => Followed} */
export const at = ({ rules, card }, { dice, rerolls }) => ({ rules, card, dice, rerolls });

/** @type {(position: Position, card: Position["card"]) => Followed} */
export const nextTurn = ({ rules }, card) => ({ rules, card, ...newTurn(rules) });

/** @param {Position} position */
export const isInQuestion = (position) => isRolled(position) && Boolean(position.before);

/**
 * The roll that is being entered, or undefined if the person will have to say.
 * @type {(position: Followed) => Stage | undefined}
 */
export function stageOf({ dice, rerolls, before, intent }) {
  if (!before || intent === "same roll") return { dice, rerolls };
  return intent === "reroll" && rerolls ? rolled({ dice: before, rerolls }, dice) : undefined;
}

/**
 * A die is added, or a new roll begun or typed.
 * @type {(position: Followed, dice: string) => Followed}
 */
export function entered(position, dice) {
  const next = { ...position, dice };
  if (isRolled(position)) next.before ||= position.dice;
  if (isRolled(position)) next.intent ??= position.before ? "unknown" : "reroll";
  if (!isRolled(next) || !next.before) return next;
  const stage = stageOf(next);
  const isSure = stage && (next.intent === "same roll" || isLikelyReroll(next, next.before));
  return isSure ? at(next, stage) : { ...next, intent: "unknown" };
}

/** @type {(position: Position, before: string) => boolean} */
function isLikelyReroll({ rules, card, dice, rerolls }, before) {
  const looksRetyped = [...dice].filter((die, place) => die !== before[place]).length <= 1;
  if (looksRetyped || isFull(card)) return false;
  const options = new Turn(rules, card).options(before, rerolls);
  return options.some(({ keep, cost }) => keep !== undefined && includes(dice, keep) && cost <= UNLIKELY_COST);
}

/**
 * One die taken back from a roll is a correction. More than one may as well be the dice that are thrown again.
 * @type {(position: Followed, dice: string) => Followed}
 */
export function takenBack(position, dice) {
  const { before, intent } = position;
  if (isInQuestion(position)) return { ...position, dice, intent: "reroll" }; // they are judged afresh
  if (isRolled(position)) return { ...position, dice, before: position.dice, intent: "same roll" };
  const isSecond = before && intent === "same roll" && position.dice.length === 4 && includes(before, position.dice);
  return { ...position, dice, intent: isSecond ? "unknown" : intent };
}

/**
 * The person sets the rerolls left. One who counts down before entering the new dice has spent that reroll already.
 * @type {(position: Followed, rerolls: number) => Followed}
 */
export function withRerolls(position, rerolls) {
  const isAhead = isRolled(position) && !position.before && rerolls === position.rerolls - 1;
  return { ...at(position, { dice: position.dice, rerolls }), intent: isAhead ? "same roll" : undefined };
}

/**
 * What the dice in question may be. Answers that name the same roll are one.
 * @type {(position: Position) => {title: string, stage: Stage}[]}
 */
export function answersTo({ rules, dice, rerolls, before = "" }) {
  const last = { dice: before, rerolls };
  const first = rolled(newTurn(rules), dice);
  const isFirst = rerolls === first.rerolls;
  return [
    ...(rollsLeft(last) ? [{ title: "A reroll", stage: rolled(last, dice) }] : []),
    { title: isFirst ? "A correction, or a new turn" : "A correction", stage: { dice, rerolls } },
    ...(isFirst ? [] : [{ title: "A new turn", stage: first }]),
  ];
}

/** @type {(position: Position, option: Option) => Followed} */
export const followed = (position, option) =>
  option.written
    ? nextTurn(position, write(position.card, option.box, option.written))
    : at(position, rolled(position, option.keep));

/**
 * A box is set by hand. Filling one ends the turn, and earns the extra Yahtzee if these dice do. Changing one does not.
 * @type {(position: Followed, box: number, points: number | null) => Followed}
 */
export function withBox(position, box, points) {
  const { rules, card, dice } = position;
  const changed = { ...card, points: card.points.with(box, points) };
  if (points === null || card.points[box] !== null) return { ...position, card: changed };
  const written = isRolled(position) && offers(rules, card, dice)[box];
  return nextTurn(position, written && written.points === points ? write(card, box, written) : changed);
}
