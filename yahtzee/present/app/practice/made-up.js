// Made-up puzzles: positions from games of perfect play with seeded dice, where a tempting move costs a point or more.

import { FACES, THROWS, sorted, throwOf } from "../maths/dice.js";
import { habitOf } from "../maths/habits.js";
import { pause, puzzleAt } from "./puzzle.js";
import { emptyCard, isFull, write } from "../maths/rules.js";
import { checksum } from "../storage/storage.js";
import { Turn } from "../maths/turn.js";
import { why } from "../maths/comparison.js";

/** @import { Decision } from "../maths/grading.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { Rules } from "../maths/rules.js" */
/** @import { Option } from "../maths/turn.js" */
/** @typedef {(temptation: Decision) => boolean} Wish  which of the tempting moves make a puzzle */

export const ROUND = 5; // puzzles
const LEAST_COST = 1;
const RUNNERS_UP = 3;
const MOST_GAMES = 150; // to search, since some habits are rare, or impossible under some rules

/** @type {{id: string, title: string, wish: Wish}[]} */
export const THEMES = [
  { id: "openings", title: "Openings", wish: ({ number }) => number <= 2 },
  { id: "upper-bonus", title: "The upper bonus", wish: turnsOnTheBonus },
  { id: "last-turns", title: "The last turns", wish: ({ number, card }) => number > card.points.length - 3 },
];

/** @type {Wish} */
function turnsOnTheBonus({ turn, rerolls, best, chosen }) {
  return why(turn, rerolls, best, chosen).parts.bonus >= chosen.cost; // but for the bonus, the tempting move would do
}

/** @type {Wish} */
const anyTemptation = () => true;

/**
 * Whoever has a habit is tempted by it, so here any of the few best moves may tempt.
 * @type {(rules: Rules, seed: string, habit: string) => Promise<Puzzle[]>}
 */
export const madeUpFor = (rules, seed, habit) =>
  madeUp(rules, seed, (temptation) => habitOf(rules, temptation).id === habit, RUNNERS_UP);

/**
 * A round of puzzles, each from a game of its own. The same rules and seed give the same round.
 * @type {(rules: Rules, seed: string, wish?: Wish, runnersUp?: number) => Promise<Puzzle[]>}
 */
export async function madeUp(rules, seed, wish = anyTemptation, runnersUp = 0) {
  const random = randomFrom(seed);
  /** @type {Map<string, Puzzle>} */
  const found = new Map();
  for (let games = 0; games < MOST_GAMES && found.size < ROUND; games++) {
    await pause();
    const fitting = [...temptationsIn(rules, random, runnersUp)].filter(wish);
    const picked = fitting[random(fitting.length)];
    const puzzle = picked && puzzleAt(picked.turn, picked);
    if (puzzle) found.set(puzzle.address, puzzle);
  }
  return [...found.values()];
}

/**
 * Play one game perfectly, and give each costly move that tempted on the way.
 * @type {(rules: Rules, random: (below: number) => number, runnersUp: number) => Generator<Decision>}
 */
function* temptationsIn(rules, random, runnersUp) {
  const withNoFuture = { ...rules, perPoint: Infinity }; // every later turn is then worth nothing
  let card = emptyCard(rules);
  for (let number = 1; !isFull(card); number++) {
    const [turn, greedy] = [new Turn(rules, card), new Turn(withNoFuture, card)];
    /** @type {string | undefined} */
    let keep = "";
    for (let rerolls = rules.rolls - 1; keep !== undefined; rerolls--) {
      const dice = sorted((keep + throwOf(random(THROWS))).slice(0, 5));
      const options = turn.options(dice, rerolls);
      /** @type {Option} */
      const best = options[0];
      const plain = rulesOfThumb(rules, options, greedy.options(dice, rerolls)[0], dice);
      for (const chosen of new Set([...plain, ...options.slice(1, 1 + runnersUp)])) {
        if (chosen.cost >= LEAST_COST) yield { turn, card, number, dice, rerolls, chosen, best };
      }
      if (best.written) card = write(card, best.box, best.written);
      keep = best.keep;
    }
  }
}

/**
 * The move that earns most in this turn, taking a full house, and keeping the most dice alike for their open box.
 * The tempting move of comparison.js will not do: it names one even where nobody would go wrong.
 * @type {(rules: Rules, options: Option[], greediest: Option, dice: string) => Option[]}
 */
function rulesOfThumb(rules, options, greediest, dice) {
  const alike = FACES.map((face) => dice.replaceAll(new RegExp(`[^${face}]`, "g"), ""));
  const most = alike.reduce((most, same) => (same.length >= most.length ? same : most));
  const isOpen = options.some(({ box }) => box === Number(most[0]) - 1);
  return options.filter(
    ({ keep, box, written }) =>
      (keep === greediest.keep && box === greediest.box) ||
      (written?.points && rules.boxes[box].name === "full_house") ||
      (keep === most && most.length > 1 && isOpen),
  );
}

/**
 * Lehmer's generator, whose products stay exact in a double. It gives whole numbers from 0 up to `below`.
 * @type {(seed: string) => (below: number) => number}
 */
function randomFrom(seed) {
  const PRIME = 2 ** 31 - 1;
  let state = (parseInt(checksum(seed), 36) % (PRIME - 1)) + 1;
  return (below) => {
    state = (state * 48271) % PRIME;
    return Math.floor((state / PRIME) * below);
  };
}
