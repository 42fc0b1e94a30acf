// A game as present/app/game_data.py describes it. What dice score is looked up, never worked out.

import { FIVE_ALIKE, rollNumber } from "./dice.js";

/** @typedef {{name: string, title: string, possible: number[]}} Box */
/**
 * @typedef {object} Description
 * @property {string} id
 * @property {string} title
 * @property {string} about
 * @property {string} label  for a log's `rules` column
 * @property {Box[]} boxes
 * @property {number} upperBoxes  they come first
 * @property {number} yahtzeeBox
 * @property {number} rolls
 * @property {boolean} inOrder
 * @property {number} bonus
 * @property {number} threshold
 * @property {number} extraBonus
 * @property {boolean} rewardsExtras
 * @property {number[][]} points  [roll][box]
 * @property {number[][][]} fiveAlike  [situation][face - 1][box]
 * @property {number[]} [perfect]  [score]: how many simulated games of perfect play ended there
 * @property {number} perPoint  the values' unit
 * @property {number} certain  the unit of the bonus's chances
 * @property {number} width  of a row of values
 */
/** @typedef {"situation" | "row" | "column" | "values" | "chances"} ArrayName */
/** @typedef {Description & {packed: Record<ArrayName, string>}} Data */
/** @typedef {Description & Record<ArrayName, Int32Array>} Rules */
/** @typedef {{points: (number | null)[], extras: number}} Card  null is an open box */
/** @typedef {{open: number, upper: number, earnsExtras: boolean}} State  all that the rest of a game depends on */
/** @typedef {{points: number, bonus: number, extra: number, gain: number, after: State}} Outcome */

const FORBIDDEN = -1;
const ROW_BOXES = 6; // the first boxes choose a row of values, and the others a column

/** @type {(data: Data) => Promise<Rules>} */
export async function readRules(data) {
  const { packed, ...description } = data;
  const [situation, row, column, values, chances] = await Promise.all(
    [packed.situation, packed.row, packed.column, packed.values, packed.chances].map(unpack),
  );
  for (const grid of [values, chances]) {
    for (let cell = 0; cell < grid.length; cell++) {
      if (cell % data.width) grid[cell] += grid[cell - 1];
    }
    for (let cell = data.width; cell < grid.length; cell++) grid[cell] += grid[cell - data.width];
  }
  return { ...description, situation, row, column, values, chances };
}

/** @param {string} text */
async function unpack(text) {
  const deflated = await (await fetch(`data:application/octet-stream;base64,${text}`)).blob();
  const stream = deflated.stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const count = bytes.length / 4;
  return new Int32Array(count).map((_, i) => {
    const folded = bytes[i] | (bytes[count + i] << 8) | (bytes[2 * count + i] << 16) | (bytes[3 * count + i] << 24);
    return (folded >>> 1) ^ -(folded & 1);
  });
}

/** @type {(rules: Rules) => Card} */
export const emptyCard = (rules) => ({ points: rules.boxes.map(() => null), extras: 0 });

/** @type {(numbers: (number | null)[]) => number} */
export const sum = (numbers) => numbers.reduce((/** @type {number} */ total, number) => total + (number ?? 0), 0);

/** @type {(rules: Rules, card: Card) => number} */
export const upperTotal = (rules, card) => sum(card.points.slice(0, rules.upperBoxes));

/** @type {(rules: Rules, card: Card) => number} */
export const upperBonus = (rules, card) => (upperTotal(rules, card) >= rules.threshold ? rules.bonus : 0);

/** @type {(rules: Rules, card: Card) => number} */
export const total = (rules, card) => sum(card.points) + upperBonus(rules, card) + card.extras * rules.extraBonus;

/** @type {(card: Card) => boolean} */
export const isFull = (card) => !card.points.includes(null);

/**
 * Each extra Yahtzee has filled a box.
 * @type {(rules: Rules, card: Card) => number}
 */
export function mostExtras(rules, card) {
  const filled = card.points.filter((points) => points !== null).length;
  return rules.extraBonus && card.points[rules.yahtzeeBox] ? filled - 1 : 0;
}

/** @type {(rules: Rules, card: Card) => State} */
export const stateOf = (rules, card) => ({
  open: sum(card.points.map((points, box) => (points === null ? 1 << box : 0))),
  upper: Math.min(upperTotal(rules, card), rules.threshold),
  earnsExtras: rules.rewardsExtras && Boolean(card.points[rules.yahtzeeBox]),
});

/**
 * The points that optimal play expects to add, from the start of a turn.
 * @type {(rules: Rules, state: State) => number}
 */
export const toCome = (rules, state) => rules.values[cellOf(rules, state)] / rules.perPoint;

/**
 * The chance that optimal play ends with the upper bonus, from the start of a turn.
 * @type {(rules: Rules, state: State) => number}
 */
export const bonusChance = (rules, state) =>
  state.upper < rules.threshold ? rules.chances[cellOf(rules, state)] / rules.certain : 1;

/** @type {(rules: Rules, state: State) => number} */
function cellOf(rules, { open, upper, earnsExtras }) {
  const row = rules.row[(open % (1 << ROW_BOXES)) * (rules.threshold + 1) + upper];
  const column = rules.column[2 * (open >> ROW_BOXES) + Number(earnsExtras)];
  return row * rules.width + column;
}

/**
 * What writing a roll in a box does, or null if it may not go there.
 * @type {(rules: Rules, state: State, roll: number, box: number) => Outcome | null}
 */
export function outcome(rules, { open, upper, earnsExtras }, roll, box) {
  const playable = rules.inOrder ? open & -open : open;
  if (!((playable >> box) & 1)) return null;
  const face = FIVE_ALIKE[roll];
  const situation = rules.situation[2 * open + Number(earnsExtras)];
  const points = face ? rules.fiveAlike[situation][face - 1][box] : rules.points[roll][box];
  if (points === FORBIDDEN) return null;
  const after = {
    open: open - (1 << box),
    upper: box < rules.upperBoxes ? Math.min(upper + points, rules.threshold) : upper,
    earnsExtras: earnsExtras || (rules.rewardsExtras && box === rules.yahtzeeBox && points > 0),
  };
  const bonus = upper < after.upper && after.upper === rules.threshold ? rules.bonus : 0;
  const extra = face && earnsExtras ? rules.extraBonus : 0;
  return { points, bonus, extra, gain: points + bonus + extra, after };
}

/**
 * [box]: the outcome of writing these dice there.
 * @type {(rules: Rules, card: Card, dice: string) => (Outcome | null)[]}
 */
export function offers(rules, card, dice) {
  const state = stateOf(rules, card);
  return rules.boxes.map((_, box) => outcome(rules, state, rollNumber(dice), box));
}

/** @type {(card: Card, box: number, written: Outcome) => Card} */
export const write = (card, box, written) => ({
  points: card.points.with(box, written.points),
  extras: card.extras + Number(written.extra > 0),
});
