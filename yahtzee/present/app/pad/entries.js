// A pad game: the entries in the order made, the cards that they give, and those cards as CSV.

import { textCell } from "../maths/grading.js";
import { emptyCard, isFull, total, upperBonus } from "../maths/rules.js";

/** @import { Seat } from "../game/game.js" */
/** @import { Card, Rules } from "../maths/rules.js" */
/**
 * @typedef {object} Entry  it replaces whatever its box held
 * @property {number} seat
 * @property {string} box
 * @property {number | null} points  null clears the box
 * @property {true} [extra]  the roll was another Yahtzee
 */
/**
 * @typedef {object} PadGame
 * @property {number} version
 * @property {"pad"} kind
 * @property {string} id
 * @property {string} started
 * @property {string} rules
 * @property {Seat[]} seats
 * @property {Entry[]} moves
 * @property {number} [settled]  how many entries an old game had when it was last corrected; Undo stops there
 * @property {number} [revision]
 * @property {{score: number}[]} [results]  for each seat, once every card is full
 */
/** @typedef {Pick<PadGame, "kind" | "rules" | "seats">} PadSettings */
/** @typedef {Card & {marked: boolean[]}} PadCard  [box]: whether another Yahtzee filled it */

export const PAD_VERSION = 2;

/** @type {(entry: any, seats: number) => boolean} */
export const isEntry = ({ seat, box, points, extra }, seats) =>
  Number.isInteger(seat) &&
  seat >= 0 &&
  seat < seats &&
  typeof box === "string" &&
  (points === null || Number.isInteger(points)) &&
  (extra === undefined || extra === true);

/** @type {(rules: Rules, name: string) => number} */
export const boxNamed = (rules, name) => rules.boxes.findIndex((box) => box.name === name);

/**
 * Each extra Yahtzee is a mark on the box that it filled, so no correction can leave a card with too many.
 * The marks pay only while the Yahtzee box holds a Yahtzee, but they stay, in case it does again.
 * @type {(rules: Rules, game: Pick<PadGame, "seats" | "moves">) => PadCard[]}
 */
export function cardsOn(rules, { seats, moves }) {
  const cards = seats.map(() => ({ ...emptyCard(rules), marked: rules.boxes.map(() => false) }));
  for (const { seat, box: name, points, extra } of moves) {
    const box = boxNamed(rules, name);
    const isPossible = box >= 0 && (points === null || rules.boxes[box].possible.includes(points));
    if (!isPossible) throw new Error(`The box ${name} cannot hold ${points}.`);
    cards[seat].points[box] = points;
    cards[seat].marked[box] = Boolean(extra) && points !== null && box !== rules.yahtzeeBox;
  }
  for (const card of cards) card.extras = paysExtras(rules, card) ? card.marked.filter(Boolean).length : 0;
  return cards;
}

/** @type {(rules: Rules, card: Card) => boolean} */
export const paysExtras = (rules, card) => rules.extraBonus > 0 && Boolean(card.points[rules.yahtzeeBox]);

/**
 * The points that five alike can score in a box, as a joker or not.
 * @type {(rules: Rules, box: number) => number[]}
 */
export function fiveAlikePoints(rules, box) {
  const earning = rules.situation.filter((_, state) => state % 2 && !((state >> (rules.yahtzeeBox + 1)) & 1));
  const scored = [...new Set(earning)].flatMap((situation) => rules.fiveAlike[situation].map((points) => points[box]));
  return rules.boxes[box].possible.filter((points) => scored.includes(points));
}

/** @type {(rules: Rules, game: PadGame) => PadGame} */
export function withResults(rules, game) {
  const cards = cardsOn(rules, game);
  const results = cards.every(isFull) ? cards.map((card) => ({ score: total(rules, card) })) : undefined;
  return { ...game, results };
}

/**
 * Whose turn it is: the first of those who have filled the fewest boxes. It is nobody's once every card is full.
 * @type {(cards: Card[]) => {seat: number, round: number} | undefined}
 */
export function dueOn(cards) {
  const filled = cards.map((card) => card.points.filter((points) => points !== null).length);
  const fewest = Math.min(...filled);
  return cards.every(isFull) ? undefined : { seat: filled.indexOf(fewest), round: fewest + 1 };
}

/**
 * The entry that stood in the box before this one, if the box was not open.
 * @type {(moves: Entry[], place: number) => Entry | undefined}
 */
export function replaced(moves, place) {
  const { seat, box } = moves[place];
  const before = moves.slice(0, place).findLast((entry) => entry.seat === seat && entry.box === box);
  return before?.points === null ? undefined : before;
}

/**
 * A row for each card, for `yahtzee scores`. An unfinished card has no total, so that it cannot pass for a finished one.
 * @type {(rules: Rules, game: PadGame) => string}
 */
export function cardsAsCsv(rules, game) {
  const rows = cardsOn(rules, game).map((card, seat) => ({
    Date: game.started,
    Player: textCell(game.seats[seat].name),
    ...Object.fromEntries(rules.boxes.map(({ title }, box) => [title, card.points[box]])),
    ...(rules.bonus > 0 && { "Upper bonus": upperBonus(rules, card) }),
    ...(rules.extraBonus > 0 && { "Extra Yahtzees": card.extras }),
    Total: isFull(card) ? total(rules, card) : null,
    "Pad rules": textCell(rules.label),
  }));
  return [Object.keys(rows[0]), ...rows.map(Object.values)].join("\n") + "\n";
}
