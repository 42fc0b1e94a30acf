// Why a move is best. Follow it and another to the end of their turns. Their expected scores differ by
//
//     cost = this turn's points + the upper bonus x its chance + the other boxes later
//
// where each part is the best move's less the other's.

import { bonusChance, sum } from "./rules.js";
import { TIE } from "./turn.js";

/** @import { Option, Turn } from "./turn.js" */
/** @typedef {{box: number, isZero: boolean, chance: number}} Ending */
/**
 * @typedef {object} Prospect  a move, followed to the end of its turn
 * @property {Option} move
 * @property {number[]} brings  [box]: the mean that it writes there
 * @property {number} points  the turn's mean, without the upper bonus
 * @property {number} bonusChance
 * @property {Ending[]} endings  likeliest first
 */
/** @typedef {{best: Prospect, other: Prospect, cost: number, parts: {now: number, bonus: number, later: number}}} Why */

/** Moves closer than this, in points, are as good as each other. */
export const HARDLY_MATTERS = 0.1;
const UPPER_BOXES = ["ones", "twos", "threes", "fours", "fives", "sixes"];
const NEARLY = 0.9;
const NEAR_THE_BEST = 4; // moves; one that ranks below them tempts only by what it pays now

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
 * if that is nearly what the best move's turn brings or it keeps three alike; then a good keep that chases another
 * hand; then the second best.
 * @type {(turn: Turn, rerolls: number, options: Option[]) => Option}
 */
export function tempting(turn, rerolls, [best, ...rest]) {
  const others = rest.some(({ cost }) => cost > TIE) ? rest.filter(({ cost }) => cost > TIE) : rest;
  const pays = (/** @type {Option} */ move) => sum(prospect(turn, move, rerolls).brings);
  // Nobody takes Chance, or one or two dice in an upper box, while there is a reroll left.
  const isLastResort = (/** @type {Option} */ move) => {
    const name = move.written ? turn.rules.boxes[move.box].name : "";
    return name === "chance" || pays(move) < 3 * (UPPER_BOXES.indexOf(name) + 1);
  };
  const boxes = others.filter((move) => move.written && !(rerolls && isLastResort(move)));
  const [richest] = boxes.sort((a, b) => pays(b) - pays(a));
  const keepsThreeAlike = !best.written && best.keep.length > 2 && new Set(best.keep).size === 1;
  if (richest && pays(richest) > (keepsThreeAlike ? 0 : NEARLY * pays(best))) return richest;
  const keeps = best.written ? [] : others.slice(0, NEAR_THE_BEST).filter(({ written }) => !written);
  return keeps.find((move) => chased(turn, move, rerolls) !== chased(turn, best, rerolls)) ?? others[0];
}

/**
 * The box that a keep is after: that of its one face, or else the one that brings most points.
 * @type {(turn: Turn, move: Option, rerolls: number) => number}
 */
function chased(turn, move, rerolls) {
  const { brings } = prospect(turn, move, rerolls);
  const [face, another] = new Set(move.keep);
  const own = turn.rules.boxes.findIndex(({ name }) => name === UPPER_BOXES[Number(face) - 1]);
  return !another && brings[own] ? own : brings.indexOf(Math.max(...brings));
}

/** @type {(turn: Turn, move: Option, rerolls: number) => Prospect} */
function prospect(turn, move, rerolls) {
  const { rules } = turn;
  const stops = move.written ? [{ ...move, chance: 1 }] : turn.stopsAfter(move.keep, rerolls);
  const endings = rules.boxes.flatMap((_, box) => [true, false].map((isZero) => ({ box, isZero, chance: 0 })));
  const brings = rules.boxes.map(() => 0);
  for (const { box, written, chance } of stops) {
    endings[2 * box + Number(written.points > 0)].chance += chance;
    brings[box] += chance * written.points;
  }
  return {
    move,
    brings,
    points: sum(stops.map(({ written, chance }) => chance * (written.points + written.extra))),
    bonusChance: sum(stops.map(({ written, chance }) => chance * bonusChance(rules, written.after))),
    endings: endings.filter(({ chance }) => chance > 0).sort((a, b) => b.chance - a.chance),
  };
}
