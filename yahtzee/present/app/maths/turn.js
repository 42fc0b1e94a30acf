// One turn, solved. With r rerolls left, and a box worth its gain plus the points to come after it:
//
//     roll(0, dice) = the best worth among the boxes
//     keep(r, kept) = the mean of roll(r - 1, dice) over the dice that can follow
//     roll(r, dice) = the best of the boxes, and of keep(r, kept) among the parts of the dice
//
// Of equal moves the first box is taken, then the keep with the fewest dice.

import { FIRST_ROLL, KEEPS, KEEPS_OF, ONE_MORE, ROLLS, keepNumber, rollNumber } from "./dice.js";
import { outcome, stateOf, toCome, total } from "./rules.js";

/** @import { Card, Outcome, Rules } from "./rules.js" */
/** @typedef {{box: number, written: Outcome, keep?: undefined}} Stop */
/** @typedef {{keep: string, box?: undefined, written?: undefined}} Reroll */
/** @typedef {(Stop | Reroll) & {score: number, cost: number}} Option  `score` is the expected final score */

export const TIE = 1e-9;
export const STOP = -1; // in place of a keep

export class Turn {
  /**
   * @param {Rules} rules
   * @param {Card} card  with an open box
   */
  constructor(rules, card) {
    this.rules = rules;
    this.state = stateOf(rules, card);
    this.total = total(rules, card);
    /** [roll]: its best box. */
    this.stops = ROLLS.map((_, roll) => firstBest(this.boxesFor(roll)));
    /** @type {Float64Array[]} [rerolls][keep]: the expected score */
    this.keeps = [];
    /** @type {number[][]} [rerolls][roll]: its best keep, or STOP */
    this.plans = [];
    const scores = this.stops.map(({ score }) => score);
    for (let rerolls = 0; rerolls < rules.rolls; rerolls++) {
      [this.plans[rerolls], this.keeps[rerolls + 1]] = oneRollEarlier(scores, this.keeps[rerolls], TIE);
    }
  }

  /**
   * @private
   * @param {number} roll
   */
  boxesFor(roll) {
    const stops = [];
    for (let box = 0; box < this.rules.boxes.length; box++) {
      const written = outcome(this.rules, this.state, roll, box);
      if (written) stops.push({ box, written, score: this.total + written.gain + toCome(this.rules, written.after) });
    }
    return stops;
  }

  /**
   * Every move, best first.
   * @type {(dice: string, rerolls: number) => Option[]}
   */
  options(dice, rerolls) {
    const roll = rollNumber(dice);
    const keeps = rerolls ? KEEPS_OF[roll] : [];
    const rolls = keeps.map((keep) => ({ keep: KEEPS[keep], score: this.keeps[rerolls][keep] }));
    const moves = [...this.boxesFor(roll), ...rolls];
    moves.sort((a, b) => (Math.abs(a.score - b.score) > TIE ? b.score - a.score : 0));
    return moves.map((move) => ({ ...move, cost: Math.max(moves[0].score - move.score, 0) }));
  }

  /**
   * Every way that the turn can end after a keep.
   * @type {(keep: string, rerolls: number) => (Stop & {chance: number})[]}
   */
  stopsAfter(keep, rerolls) {
    const stops = this.stops.map(({ box, written }) => ({ box, written, chance: 0 }));
    let chances = new Float64Array(KEEPS.length);
    chances[keepNumber(keep)] = 1;
    for (const plan of this.plans.slice(0, rerolls).reverse()) {
      const rolled = throwTheRest(chances);
      chances = new Float64Array(KEEPS.length);
      plan.forEach((choice, roll) => {
        if (choice === STOP) stops[roll].chance += rolled[roll];
        else chances[choice] += rolled[roll];
      });
    }
    return stops.filter(({ chance }) => chance > 0);
  }
}

/**
 * One step back through a turn: the best keep or STOP for each roll, and the worth of each keep before that roll.
 * @param {number[]} stops  [roll]: the worth of stopping
 * @param {Float64Array | undefined} keeps  [keep]: its worth, if a reroll is left
 * @param {number} tie  a later move must be better by more than this
 * @returns {[number[], Float64Array]}
 */
export function oneRollEarlier(stops, keeps, tie) {
  const before = new Float64Array(KEEPS.length);
  const plan = stops.map((best, roll) => {
    let choice = STOP;
    for (const keep of KEEPS_OF[roll]) {
      if (keeps && keeps[keep] > best + tie) [choice, best] = [keep, keeps[keep]];
    }
    before[FIRST_ROLL + roll] = best;
    return choice;
  });
  for (let keep = FIRST_ROLL - 1; keep >= 0; keep--) {
    for (const larger of ONE_MORE[keep]) before[keep] += before[larger] / 6;
  }
  return [plan, before];
}

/** @type {<Move extends {score: number}>(moves: Move[]) => Move} */
const firstBest = (moves) => moves.reduce((best, move) => (move.score > best.score + TIE ? move : best));

/**
 * From the chance of each keep to the chance of each roll.
 * @param {Float64Array} chances
 */
function throwTheRest(chances) {
  for (let keep = 0; keep < FIRST_ROLL; keep++) {
    if (chances[keep]) for (const larger of ONE_MORE[keep]) chances[larger] += chances[keep] / 6;
  }
  return chances.subarray(FIRST_ROLL);
}
