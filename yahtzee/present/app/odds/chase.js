// The best play for one goal: the turn's walk, where missing the goal is worth -1 and meeting it 0.
// Counting the misses keeps two keeps apart even when both are all but certain to succeed.

import { KEEPS, ROLLS, includes, keepNumber, rollNumber, sorted, throwOf } from "../maths/dice.js";
import { STOP, oneRollEarlier } from "../maths/turn.js";

const ROUNDING = 1e-12; // as a share of the chance to miss

export class Chase {
  /**
   * @param {(dice: string) => boolean} isMet
   * @param {number} mostRolls
   */
  constructor(isMet, mostRolls) {
    this.isMet = isMet;
    /** @type {Float64Array[]} [rolls][keep]: minus the chance to miss */
    this.keeps = [];
    /** @type {number[][]} [rerolls][roll]: its best keep, or STOP */
    this.plans = [];
    const stops = ROLLS.map((roll) => (isMet(roll) ? 0 : -1));
    for (let rolls = 0; rolls < mostRolls; rolls++) {
      [this.plans[rolls], this.keeps[rolls + 1]] = oneRollEarlier(stops, this.keeps[rolls], 0);
    }
  }

  /**
   * The best part of these dice, and the largest of equals.
   * @type {(dice: string, rolls: number) => string}
   */
  bestKeep(dice, rolls) {
    if (!rolls) return sorted(dice);
    const parts = KEEPS.filter((keep) => includes(dice, keep));
    const worths = parts.map((keep) => this.keeps[rolls][keepNumber(keep)]);
    const enough = Math.max(...worths) * (1 + ROUNDING);
    return parts[worths.findLastIndex((worth) => worth >= enough)];
  }

  /**
   * What is held for the next roll: all of these dice, or the best part of a whole hand.
   * @type {(dice: string, rolls: number) => string}
   */
  held(dice, rolls) {
    return dice.length === 5 ? this.bestKeep(dice, rolls) : dice;
  }

  /** @type {(dice: string, rolls: number) => number} */
  miss(dice, rolls) {
    if (!rolls) return this.isMet(dice) ? 0 : 1;
    return Math.min(-this.keeps[rolls][keepNumber(this.held(dice, rolls))], 1);
  }

  /**
   * Play some turns with random dice, and count those that meet the goal.
   * @type {(dice: string, rolls: number, turns: number) => number}
   */
  play(dice, rolls, turns) {
    const held = this.held(dice, rolls);
    let made = 0;
    for (let turn = 0; turn < turns; turn++) {
      const throws = crypto.getRandomValues(new Uint32Array(rolls));
      let hand = held;
      for (let left = rolls - 1; left >= 0; left--) {
        hand += throwOf(throws[left]).slice(hand.length);
        const choice = this.plans[left][rollNumber(hand)];
        if (choice === STOP) break;
        hand = KEEPS[choice];
      }
      if (this.isMet(hand)) made++;
    }
    return made;
  }
}
