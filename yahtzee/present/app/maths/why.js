// Why a move is best. Follow it and another to the end of their turns. Their expected scores differ by
//
//     cost = this turn's points + the upper bonus x its chance + the other boxes later
//
// where each part is the best move's less the other's.

import { bonusChance, sum } from "./rules.js";

/** @import { Option, Turn } from "./turn.js" */
/** @typedef {{box: number, isZero: boolean, chance: number}} Ending */
/** @typedef {{move: Option, points: number, bonusChance: number, endings: Ending[]}} Prospect  `points`: this turn's mean */
/** @typedef {{best: Prospect, other: Prospect, cost: number, parts: {now: number, bonus: number, later: number}}} Why */

/** Moves closer than this, in points, are as good as each other. */
export const HARDLY_MATTERS = 0.1;

/** @type {(turn: Turn, rerolls: number, bestMove: Option, otherMove: Option) => Why} */
export function why(turn, rerolls, bestMove, otherMove) {
  const [best, other] = [bestMove, otherMove].map((move) => prospect(turn, move, rerolls));
  const { cost } = otherMove;
  const now = best.points - other.points;
  const bonus = turn.rules.bonus * (best.bonusChance - other.bonusChance);
  return { best, other, cost, parts: { now, bonus, later: cost - now - bonus } };
}

/**
 * The best move of a different sort, among two or more.
 * @type {(turn: Turn, rerolls: number, options: Option[]) => Option}
 */
export function tempting(turn, rerolls, [best, ...others]) {
  const likeliest = (/** @type {Option} */ move) => prospect(turn, move, rerolls).endings[0].box;
  return others.find((move) => likeliest(move) !== likeliest(best)) ?? others[0];
}

/** @type {(turn: Turn, move: Option, rerolls: number) => Prospect} */
function prospect(turn, move, rerolls) {
  const { rules } = turn;
  const stops = move.written ? [{ ...move, chance: 1 }] : turn.stopsAfter(move.keep, rerolls);
  const endings = rules.boxes.flatMap((_, box) => [false, true].map((isZero) => ({ box, isZero, chance: 0 })));
  for (const { box, written, chance } of stops) endings[2 * box + Number(written.points === 0)].chance += chance;
  return {
    move,
    points: sum(stops.map(({ written, chance }) => chance * (written.points + written.extra))),
    bonusChance: sum(stops.map(({ written, chance }) => chance * bonusChance(rules, written.after))),
    endings: endings.filter(({ chance }) => chance > 0).sort((a, b) => b.chance - a.chance),
  };
}
