// A game judged as people/judging/grading.py does it, and written as a log that `yahtzee grade` reads.
//
//     score = optimum + luck - mistakes

import { keptOf, sorted } from "./dice.js";
import { emptyCard, stateOf, sum, toCome, total } from "./rules.js";
import { Turn } from "./turn.js";

/** @import { Game, PlayedTurn, Roll, Table } from "../game/game.js" */
/** @import { Card, Rules } from "./rules.js" */
/** @import { Option } from "./turn.js" */
/** @typedef {{turn: Turn, card: Card, number: number, dice: string, rerolls: number, chosen: Option, best: Option}} Decision */
/** @typedef {PlayedTurn & {game: string, player: string}} LoggedTurn */
/** @typedef {{score: number, optimum: number, luck: number, mistakes: number, decisions: Decision[]}} Grade */

/**
 * The decisions of a turn. One that is under way has no box yet.
 * @type {(rules: Rules, played: {card: Card, number: number, rolls: Roll[], box?: number}) => Decision[]}
 */
export function decisionsOf(rules, { card, number, rolls, box }) {
  const turn = new Turn(rules, card);
  return rolls.flatMap(({ dice }, step) => {
    const rerolls = rules.rolls - 1 - step;
    const options = turn.options(dice, rerolls);
    const next = rolls.at(step + 1);
    const keep = next && keptOf(next.dice, next.held);
    const chosen = options.find((option) => option.keep === keep && (next || option.box === box));
    return chosen ? { turn, card, number, dice, rerolls, chosen, best: options[0] } : [];
  });
}

/** @type {(rules: Rules, table: Table) => Grade[]} */
export function grade(rules, table) {
  const optimum = toCome(rules, stateOf(rules, emptyCard(rules)));
  return table.cards.map((card, seat) => {
    const decisions = table.turns.filter((turn) => turn.seat === seat).flatMap((turn) => decisionsOf(rules, turn));
    const mistakes = sum(decisions.map(({ chosen }) => chosen.cost));
    const score = total(rules, card);
    return { score, optimum, luck: score - optimum + mistakes, mistakes, decisions };
  });
}

/** @type {(rules: Rules, game: Game, table: Table) => string} */
export const logOf = (rules, game, table) =>
  logOfTurns(
    rules,
    table.turns.map((turn) => ({ ...turn, game: game.started, player: game.seats[turn.seat].name })),
  );

/** @type {(rules: Rules, turns: LoggedTurn[]) => string} */
export function logOfTurns(rules, turns) {
  const steps = Array.from({ length: rules.rolls }, (_, step) => step);
  const header = ["game", "turn", ...steps.flatMap((step) => [`keep${step}`, `roll${step + 1}`]).slice(1)];
  /** @param {LoggedTurn} turn */
  const row = ({ game, player, number, rolls, box, written }) => {
    const told = steps.flatMap((step) => {
      const roll = rolls.at(step);
      return roll ? [keptOf(roll.dice, roll.held) || "-", sorted(roll.dice)] : ["", ""];
    });
    const names = [player, rules.label].map(textCell);
    return [game, number, ...told.slice(1), rules.boxes[box].name, written.points, ...names];
  };
  return [[...header, "box", "points", "player", "rules"], ...turns.map(row)].join("\n") + "\n";
}

/** @param {string} text  a user's, which a spreadsheet must not take for a formula, nor our reader for a ditto mark */
export function textCell(text) {
  const plain = /^\s*[=+\-@']|^ditt?o$/i.test(text) ? `'${text}` : text;
  return /[",;]/.test(plain) ? `"${plain.replaceAll('"', '""')}"` : plain;
}
