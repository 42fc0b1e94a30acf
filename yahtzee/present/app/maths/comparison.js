// Why a move is best. Follow it and another to the end of their turns. Their expected scores differ by
//
//     cost = this turn's points + the upper bonus x its chance + the other boxes later
//
// where each part is the best move's less the other's.

import { bonusChance, sum } from "./rules.js";

/** @import { Option, Turn } from "./turn.js" */
/** @typedef {{box: number, isZero: boolean, chance: number}} Ending */
/**
 * @typedef {object} Prospect  a move, followed to the end of its turn
 * @property {Option} move
 * @property {number} boxPoints  the mean that it writes in a box
 * @property {number} points  with extra Yahtzees too
 * @property {number} bonusChance
 * @property {Ending[]} endings  likeliest first
 */
/** @typedef {{best: Prospect, other: Prospect, cost: number, parts: {now: number, bonus: number, later: number}}} Why */

/** Moves closer than this, in points, are as good as each other. */
export const HARDLY_MATTERS = 0.1;
const NEAR_THE_BEST = 5; // a move that ranks lower than this tempts only by what it pays now

/** @type {(turn: Turn, rerolls: number, bestMove: Option, otherMove: Option) => Why} */
export function why(turn, rerolls, bestMove, otherMove) {
  const [best, other] = [bestMove, otherMove].map((move) => prospect(turn, move, rerolls));
  const { cost } = otherMove;
  const now = best.points - other.points;
  const bonus = turn.rules.bonus * (best.bonusChance - other.bonusChance);
  return { best, other, cost, parts: { now, bonus, later: cost - now - bonus } };
}

/**
 * The move that a player might make in place of the best, as core/solver/option.py picks it: the box that pays most,
 * if it pays more than the best move's turn; then a good keep that chases another hand; and then the second best.
 * @type {(turn: Turn, rerolls: number, options: Option[]) => Option}
 */
export function tempting(turn, rerolls, [best, ...others]) {
  const { endings, boxPoints } = prospect(turn, best, rerolls);
  let [richest, most] = [best, boxPoints];
  for (const move of others) {
    if (!move.written || (rerolls && turn.rules.boxes[move.box].name === "chance")) continue; // it tempts nobody yet
    if (move.written.points > most) [richest, most] = [move, move.written.points];
  }
  if (richest !== best) return richest;
  const chases = others.slice(0, NEAR_THE_BEST - 1).filter((move) => {
    const [{ box, isZero }] = prospect(turn, move, rerolls).endings;
    return !move.written && (box !== endings[0].box || isZero !== endings[0].isZero);
  });
  return chases[0] ?? others[0];
}

/** @type {(turn: Turn, move: Option, rerolls: number) => Prospect} */
function prospect(turn, move, rerolls) {
  const { rules } = turn;
  const stops = move.written ? [{ ...move, chance: 1 }] : turn.stopsAfter(move.keep, rerolls);
  const endings = rules.boxes.flatMap((_, box) => [true, false].map((isZero) => ({ box, isZero, chance: 0 })));
  for (const { box, written, chance } of stops) endings[2 * box + Number(written.points > 0)].chance += chance;
  return {
    move,
    boxPoints: sum(stops.map(({ written, chance }) => chance * written.points)),
    points: sum(stops.map(({ written, chance }) => chance * (written.points + written.extra))),
    bonusChance: sum(stops.map(({ written, chance }) => chance * bonusChance(rules, written.after))),
    endings: endings.filter(({ chance }) => chance > 0).sort((a, b) => b.chance - a.chance),
  };
}
