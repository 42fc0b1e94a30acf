// The kinds of mistake, as people/judging/move_habits.py defines them. A test holds the two equal.
//
// Each move is of one *sort*. A mistake's habit is the first that lists both the move's sort and the best move's.

import { includes, rollNumber } from "./dice.js";
import { sum } from "./rules.js";
import { TIE } from "./turn.js";

/** @import { Decision } from "./grading.js" */
/** @import { Card, Rules } from "./rules.js" */
/** @import { Option } from "./turn.js" */
/** @typedef {Pick<Decision, "card" | "dice" | "rerolls" | "chosen" | "best">} Choice */
/** @typedef {{id: string, title: string, played: string[], better: string[]}} Habit */

const LOOSE = ["no dice", "one die", "unmatched"];
const MATCHING = ["pair", "two pairs", "set", "pair and more", "set and more"];
const KEEPS = [...LOOSE, ...MATCHING, "draw", "all dice"];
const ZEROS = ["upper zero", "lower zero"];
const BOXES = [...ZEROS, "low upper", "high upper", "of a kind", "full house", "chance", "other hand"];

/** @type {[id: string, title: string, played: string[], better: string[]][]} */
// prettier-ignore
const ROWS = [
  ["pair-over-straight", "kept a pair when a straight was open", ["pair", "two pairs", "pair and more"], ["draw"]],
  ["set-over-straight", "kept three or four alike when a straight was open", ["set", "set and more"], ["draw"]],
  ["missed-straight", "kept one die or none when a straight was open", ["one die", "no dice"], ["draw"]],
  ["straight-over-match", "went for a straight instead of keeping matching dice", ["draw"], MATCHING],
  ["straight-over-few", "went for a straight instead of rolling four or five dice", ["draw"], ["one die", "no dice"]],
  ["wrong-straight", "kept the wrong dice for a straight", ["draw"], ["draw"]],
  ["broke-match", "rerolled matching dice that were worth keeping", LOOSE, MATCHING],
  ["poor-match", "kept matching dice that were not worth keeping", MATCHING, LOOSE],
  ["wrong-pair", "kept the wrong pair", ["pair"], ["pair"]],
  ["one-pair", "kept one pair instead of two", ["pair"], ["two pairs"]],
  ["two-pairs", "kept two pairs instead of one", ["two pairs"], ["pair"]],
  ["set-over-pair", "kept three or four alike instead of a pair", ["set"], ["pair"]],
  ["stray-die", "kept a stray die beside matching dice", ["pair and more", "set and more"], ["pair", "set"]],
  ["unmatched-dice", "kept unmatched dice instead of rolling four or five dice",
    ["unmatched"], ["one die", "no dice"]],
  ["wrong-die", "missed the one die that was worth keeping", ["one die", "no dice"], ["one die"]],
  ["rolled-on", "rolled again when it was better to score", KEEPS, BOXES],
  ["early-full-house", "took a full house instead of rolling for more", ["full house"], KEEPS],
  ["stopped-early", "stopped when it was better to roll again", BOXES, KEEPS],
  ["early-chance", "used Chance early", ["chance"], BOXES],
  ["saved-chance", "saved Chance when it was time to use it", BOXES, ["chance"]],
  ["kind-over-upper", "scored Three or Four of a kind instead of an upper box",
    ["of a kind"], ["high upper", "low upper"]],
  ["upper-over-kind", "scored an upper box instead of Three or Four of a kind",
    ["high upper", "low upper"], ["of a kind"]],
  ["wrong-kind", "chose wrongly between Three and Four of a kind", ["of a kind"], ["of a kind"]],
  ["wrong-upper", "put a low score in the wrong upper box", ["low upper"], ["high upper", "low upper", "upper zero"]],
  ["avoided-zero", "put a low score in an upper box instead of a zero in a lower one", ["low upper"], ["lower zero"]],
  ["wrong-zero", "put a zero in the wrong box", ZEROS, ZEROS],
  ["needless-zero", "took a zero when it was better to take points", ZEROS, BOXES],
  ["other-keep", "kept the wrong dice in some other way", KEEPS, KEEPS],
  ["other-box", "chose the wrong box in some other way", BOXES, BOXES],
];

/** @type {Habit[]} The last two hold whatever is left. */
export const HABITS = ROWS.map(([id, title, played, better]) => ({ id, title, played, better }));

const UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"];
const RUNS = ["1234", "2345", "3456", "12345", "23456"];
/** @type {Record<string, string>} by how many dice show each face */
const SHAPES = {
  "": "no dice",
  1: "one die",
  2: "pair",
  22: "two pairs",
  3: "set",
  4: "set",
  21: "pair and more",
  211: "pair and more",
  31: "set and more",
};
/** @type {Record<string, string>} */
const HANDS = { three_of_a_kind: "of a kind", four_of_a_kind: "of a kind", full_house: "full house", chance: "chance" };

/**
 * The kind of a mistake: `chosen` was played on this card, and `best` was better.
 * @type {(rules: Rules, mistake: {card: Card, chosen: Option, best: Option}) => Habit}
 */
export function habitOf(rules, { card, chosen, best }) {
  const [sort, bestSort] = [chosen, best].map((move) =>
    move.written ? boxSort(rules.boxes[move.box].name, move.written.points) : keepSort(rules, card, move.keep),
  );
  return HABITS.filter(({ played, better }) => played.includes(sort) && better.includes(bestSort))[0];
}

/**
 * The habits in these decisions, the costliest first, each with its costliest mistake.
 * @type {(rules: Rules, decisions: Choice[]) => {habit: Habit, times: number, loss: number, example: Choice}[]}
 */
export function habitsIn(rules, decisions) {
  const mistakes = decisions.filter(({ chosen }) => chosen.cost > TIE).sort((a, b) => b.chosen.cost - a.chosen.cost);
  const habits = mistakes.map((mistake) => habitOf(rules, mistake));
  const found = [...new Set(habits)].map((habit) => {
    const own = mistakes.filter((_, place) => habits[place] === habit);
    return { habit, times: own.length, loss: sum(own.map(({ chosen }) => chosen.cost)), example: own[0] };
  });
  return found.sort((a, b) => b.loss - a.loss);
}

/** @type {(box: string, points: number) => string} */
function boxSort(box, points) {
  const face = UPPER.indexOf(box) + 1;
  if (!points) return face ? "upper zero" : "lower zero";
  if (face) return points < 3 * face ? "low upper" : "high upper";
  return HANDS[box] ?? "other hand";
}

/** @type {(rules: Rules, card: Card, keep: string) => string} */
function keepSort(rules, card, keep) {
  const counts = [...new Set(keep)].map((face) => [...keep].filter((die) => die === face).length);
  return SHAPES[counts.sort().reverse().join("")] ?? (isDraw(rules, card, keep) ? "draw" : "unmatched");
}

/**
 * Whether these dice are part of a straight that the turn may end in. Two dice count only without a 1 or a 6.
 * @type {(rules: Rules, card: Card, keep: string) => boolean}
 */
function isDraw(rules, card, keep) {
  if (keep.length === 2 && /[16]/.test(keep)) return false;
  const open = card.points.flatMap((points, box) => (points === null ? box : []));
  const straights = open
    .slice(0, rules.inOrder ? 1 : undefined)
    .filter((box) => /straight/.test(rules.boxes[box].name));
  const rolls = RUNS.filter((run) => includes(run, keep)).map((run) => rollNumber(run.padEnd(5, run[0])));
  return straights.some((box) => rolls.some((roll) => rules.points[roll][box] > 0));
}
