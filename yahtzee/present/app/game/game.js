// A game is its settings and a list of moves. All else is found by replaying them, so undo is a shorter list.

import { keptOf, refilled, throwOf } from "../maths/dice.js";
import { mayKeep, newTurn, rolled } from "../maths/rolls.js";
import { emptyCard, isFull, offers, write } from "../maths/rules.js";

/** @import { Stage } from "../maths/rolls.js" */
/** @import { Card, Outcome, Rules } from "../maths/rules.js" */
/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {string} [opponent]  the id of a computer player
 * @property {{name: string, until: string}[]} [formerly]  the names that were corrected, and when
 */
/** @typedef {"off" | "asked" | "after" | "before"} Hints */
/** @typedef {{rules: string, seats: Seat[], realDice: boolean, hints: Hints}} Settings */
/** @typedef {{dice: string, held: number[]}} Roll  as they lie, and the places of those that were not thrown */
/** @typedef {Roll | {box: string}} Move */
/**
 * @typedef {object} Record
 * @property {number} version
 * @property {string} id
 * @property {string} started
 * @property {number[]} throws  a random number for each roll of the game, so that undo brings the same dice again
 * @property {string} [seed]  from which Python drew them
 * @property {Move[]} moves
 * @property {number} [revision]  how often it has changed
 * @property {string[]} [earlier]  a mark for each state that it has been in
 * @property {{score: number, mistakes: number}[]} [results]  for each seat, once it is finished
 * @property {{name: string, text: string}} [saved]  the log that Python wrote
 */
/** @typedef {Settings & Record} Game */
/** @typedef {{seat: number, number: number, card: Card, rolls: Roll[], box: number, written: Outcome}} PlayedTurn */
/**
 * @typedef {object} Table  a game as it stands
 * @property {Card[]} cards
 * @property {PlayedTurn[]} turns
 * @property {number} mover
 * @property {Roll[]} rolls  of the turn under way
 * @property {number[]} movers  who made each move
 * @property {boolean} isOver
 */

export const MOST_PEOPLE = 6;

/** @type {(rules: Rules, game: Game) => Table} */
export function replay(rules, game) {
  /** @type {Table} */
  const table = {
    cards: game.seats.map(() => emptyCard(rules)),
    turns: [],
    mover: 0,
    rolls: [],
    movers: [],
    isOver: false,
  };
  for (const move of game.moves) {
    table.movers.push(table.mover);
    if ("box" in move) endTurn(rules, table, move.box);
    else addRoll(rules, table, move);
  }
  return table;
}

/** @type {(rules: Rules, table: Table, roll: Roll) => void} */
function addRoll(rules, table, roll) {
  const isAllowed = !table.isOver && mayKeep(stageAt(rules, table), keptOf(roll.dice, roll.held));
  if (!isAllowed) throw new Error(`The roll ${roll.dice} is impossible.`);
  table.rolls.push(roll);
}

/** @type {(rules: Rules, table: Table, name: string) => void} */
function endTurn(rules, table, name) {
  const { mover: seat, rolls, cards, turns } = table;
  const box = rules.boxes.findIndex((box) => box.name === name);
  const dice = rolls.at(-1)?.dice;
  const written = dice && offers(rules, cards[seat], dice)[box];
  if (!written) throw new Error(`The box ${name} cannot be filled.`);
  turns.push({ seat, number: turnNumber(table), card: cards[seat], rolls, box, written });
  cards[seat] = write(cards[seat], box, written);
  table.mover = (seat + 1) % cards.length;
  table.rolls = [];
  table.isOver = cards.every(isFull);
}

/** @type {(rules: Rules, table: Table) => Stage} */
export const stageAt = (rules, { rolls }) => rolls.reduce((stage, { dice }) => rolled(stage, dice), newTurn(rules));

/** @param {Table} table */
export const turnNumber = (table) => Math.floor(table.turns.length / table.cards.length) + 1;

/** @type {(rules: Rules, game: Game, table: Table, step?: number) => number} */
export const randomNumber = (rules, game, table, step = table.rolls.length) =>
  game.throws[table.turns.length * rules.rolls + step];

/** @type {(rules: Rules, game: Game, table: Table, held: number[]) => Roll} */
export function virtualRoll(rules, game, table, held) {
  const fresh = throwOf(randomNumber(rules, game, table));
  return { dice: refilled(table.rolls.at(-1)?.dice ?? "", held, fresh), held };
}

/**
 * The place of the latest move that a person made, or -1. Undo goes back to there.
 * @type {(game: Game, table: Table) => number}
 */
export const lastOwnMove = (game, table) => table.movers.findLastIndex((seat) => !game.seats[seat].opponent);
