// One puzzle on the screen. Nothing of its answer is drawn until the person has moved.

import { cardPart } from "../advisor/card.js";
import { keptOf, placesOf } from "../maths/dice.js";
import { h } from "../screen/dom.js";
import { handParts } from "../screen/hand.js";
import { diceRow, warning } from "../screen/parts.js";
import { DAYS_TO_LEARN, moveName } from "./puzzle.js";
import { rollingAgain, toggled } from "../maths/rolls.js";
import { Turn } from "../maths/turn.js";
import { whyPart } from "../screen/why.js";
import { NO_COST, counted, doing, fiveAlikeNotes, messageOf, moveText, rulesText } from "../screen/words.js";

/** @import { Part } from "../screen/dom.js" */
/** @import { Position } from "../advisor/address.js" */
/** @import { Mistake } from "./mistakes.js" */
/** @import { Progress, Puzzle } from "./puzzle.js" */
/** @import { Hand } from "../maths/rolls.js" */

export class Question {
  /** @type {number[]} */
  held = [];
  problem = "";

  /**
   * @param {Puzzle | Mistake} puzzle
   * @param {Position} position
   * @param {{draw: () => void, answer: (move: string) => void}} owner
   * @param {string} [move]  the answer, once it is given
   */
  constructor(puzzle, position, owner, move) {
    this.puzzle = puzzle;
    this.position = position;
    this.owner = owner;
    this.move = move;
    this.turn = new Turn(position.rules, position.card);
  }

  /** @param {Hand} hand */
  change({ was, held = [] }) {
    Object.assign(this, { held, problem: "" });
    if (was) this.owner.answer(keptOf(was, held) || "none");
    else this.owner.draw();
  }

  /** @param {string} problem */
  refuse(problem) {
    this.problem = problem;
    this.owner.draw();
  }

  /** @param {string} key  1 to 5 hold the dice, as in the game, and R rolls again */
  press(key) {
    const { position, held } = this;
    if (this.move || !position.rerolls) return;
    try {
      if (/^[1-5]$/.test(key)) this.change(toggled({ ...position, held }, Number(key) - 1));
      else if (/^r$/i.test(key)) this.change(rollingAgain(position, held));
    } catch (error) {
      this.refuse(messageOf(error));
    }
  }

  /** @type {(progress: Progress, next: Part) => Part} */
  part(progress, next) {
    const { position, move } = this;
    const { rules, card, rerolls } = position;
    const number = card.points.filter((points) => points !== null).length + 1;
    const when = `Turn ${number} of ${card.points.length}, ${counted(rerolls, "reroll")} left`;
    const about = h("p.aside", {}, `${when} · ${rulesText(rules.title)}`);
    const action = h("section", {}, about, move ? this.verdict(move, progress, next) : this.controls());
    const scores = cardPart(move ? { ...position, dice: "" } : position, ({ box }) =>
      this.owner.answer(rules.boxes[box].name),
    );
    return h("div.columns", {}, action, scores);
  }

  controls() {
    const { position, held } = this;
    const { rules, card, dice, rerolls } = position;
    const owner = { change: this.change.bind(this), refuse: this.refuse.bind(this) };
    const hand = handParts({ dice, rerolls, held }, owner);
    const keep = keptOf(dice, held);
    return [
      hand.dice,
      h("p.prompt", {}, rerolls ? "Hold dice and roll, or choose a box." : "Choose a box."),
      rerolls > 0 && hand.again(keep ? `Roll again, keeping ${keep}` : "Roll all five again", "main.once"),
      warning(this.problem),
      h(
        "div.notes",
        {},
        fiveAlikeNotes(rules, card, dice).map((note) => h("p", {}, note)),
      ),
    ];
  }

  /** @type {(move: string, progress: Progress, next: Part) => (Part | null)[]} */
  verdict(move, progress, next) {
    const { puzzle, turn } = this;
    const { rules, dice, rerolls } = this.position;
    const options = turn.options(dice, rerolls);
    const [best] = options;
    const chosen = options.find((option) => moveName(rules, option) === move);
    if (!chosen) return [h("p.warning", {}, `The stored answer, “${move}”, is no move here.`), next];
    const isRight = puzzle.right.includes(move);
    const cost = chosen.cost < NO_COST ? "is best" : `costs ${isRight ? "only " : ""}${chosen.cost.toFixed(2)} points`;
    const verdict = h(
      `section.verdict.${isRight ? "right" : "wrong"}`,
      {},
      h("h3", { tabindex: -1 }, `${isRight ? "Right" : "Not the best"}: ${doing(rules, chosen)} ${cost}.`),
      chosen.cost >= NO_COST && h("p", {}, "The best move is to ", h("b", {}, moveText(rules, best)), "."),
      "played" in puzzle && h("p.aside", {}, storyOf(puzzle, progress)),
    );
    return [
      diceRow(dice, { marked: placesOf(chosen.keep ?? "", dice), word: "held" }),
      verdict,
      next,
      whyPart(turn, dice, rerolls, chosen),
    ];
  }
}

/** @type {(mistake: Mistake, progress: Progress) => string} */
function storyOf(mistake, progress) {
  const left = DAYS_TO_LEARN - progress.rightDays(mistake);
  const future =
    left > 0 ? "It comes back tomorrow." : "You have now got it right on two days, so it will not come back.";
  return `In your game of ${mistake.day} you chose to ${mistake.played}, which cost ${mistake.cost.toFixed(2)} points. ${future}`;
}
