// A position to be solved, and what a person's answers say about it.

import { addressOf } from "../advisor/address.js";
import { sorted } from "../maths/dice.js";
import { HARDLY_MATTERS } from "../maths/comparison.js";

/** @import { Position } from "../advisor/address.js" */
/** @import { Rules } from "../maths/rules.js" */
/** @import { Option, Turn } from "../maths/turn.js" */
/** @import { Answer } from "../storage/answers.js" */
/** @typedef {{address: string, right: string[]}} Puzzle  `right` names each move that counts as right */

/** A mistake is learned once it is answered rightly on this many days. */
export const DAYS_TO_LEARN = 2;

export const today = () => new Date().toLocaleDateString("sv");

/** @type {(rules: Rules, option: Option) => string} */
export const moveName = (rules, option) => (option.written ? rules.boxes[option.box].name : option.keep || "none");

/** @type {(turn: Turn, position: Pick<Position, "card" | "dice" | "rerolls">) => Puzzle} */
export function puzzleAt(turn, { card, dice, rerolls }) {
  const { rules } = turn;
  const right = turn.options(dice, rerolls).filter(({ cost }) => cost < HARDLY_MATTERS);
  const address = addressOf({ rules, card, dice: sorted(dice), rerolls });
  return { address, right: right.map((option) => moveName(rules, option)) };
}

/** One person's answers. Only a day's first answer to a position counts, since it shows them the best move. */
export class Progress {
  /** @type {Map<string, Map<string, string>>} [position][day]: the move */
  moves = new Map();
  day = today();

  /** @param {Answer[]} answers  the oldest first */
  constructor(answers) {
    for (const { at, position, move } of answers.toReversed()) {
      this.moves.set(position, (this.moves.get(position) ?? new Map()).set(at.slice(0, 10), move));
    }
  }

  /** @param {Puzzle} puzzle */
  moveToday({ address }) {
    return this.moves.get(address)?.get(this.day);
  }

  /** @param {Puzzle} puzzle */
  isRightToday(puzzle) {
    return puzzle.right.includes(this.moveToday(puzzle) ?? "");
  }

  /** @param {Puzzle} puzzle */
  rightDays({ address, right }) {
    return [...(this.moves.get(address)?.values() ?? [])].filter((move) => right.includes(move)).length;
  }

  /** @param {Puzzle} puzzle */
  isLearned(puzzle) {
    return this.rightDays(puzzle) >= DAYS_TO_LEARN;
  }

  /**
   * Today's work among these mistakes, with the part of it that is done.
   * @type {<Kind extends Puzzle>(mistakes: Kind[]) => Kind[]}
   */
  forToday(mistakes) {
    return mistakes.filter((mistake) => this.moveToday(mistake) || !this.isLearned(mistake));
  }
}

/** Lets the page draw during long work. A timer would crawl in a tab that is out of sight. */
export const pause = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage("");
  });
