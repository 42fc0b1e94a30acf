// What finished games add up to, for each person and each pair.

import { isPerson, nameToday, peopleIn, personOf } from "./names.js";
import { sum } from "../maths/rules.js";

/** @import { Game, Seat } from "../game/game.js" */
/** @import { Opponent } from "../hosts/host.js" */
/** @typedef {{score: number, mistakes?: number, isWin: boolean, isAlone: boolean}} Outing  a person's part in a game */

/**
 * The oldest first. A win is a score above all the others, so a tie is none, and nor is a game alone.
 * @type {(name: string, games: Game[]) => Outing[]}
 */
export const outingsOf = (name, games) =>
  games.toReversed().flatMap(({ seats, results = [] }) => {
    const own = results[seats.findIndex((seat) => isPerson(seat, name))];
    if (!own) return [];
    const isAlone = seats.length === 1;
    return { ...own, isAlone, isWin: !isAlone && results.every((other) => other === own || other.score < own.score) };
  });

/** @param {number[]} numbers */
export const mean = (numbers) => sum(numbers) / numbers.length;

/**
 * The best mean first.
 * @param {Game[]} games  under one set of rules
 * @param {string[]} names
 */
export function standings(games, names) {
  const rows = names.flatMap((name) => {
    const outings = outingsOf(name, games);
    const scores = outings.map(({ score }) => score);
    if (!scores.length) return [];
    const wins = outings.every(({ isAlone }) => isAlone) ? undefined : outings.filter(({ isWin }) => isWin).length;
    const [best, worst] = [Math.max(...scores), Math.min(...scores)];
    return { name, games: scores.length, wins, mean: mean(scores), best, worst };
  });
  return rows.sort((a, b) => b.mean - a.mean);
}

/**
 * For each two players who have met, the computer included, how often each scored more. The leader is named first.
 * @param {Game[]} games
 * @param {Opponent[]} opponents
 */
export function pairs(games, opponents) {
  const people = peopleIn(games);
  const spelling = new Map(people.map((name) => [personOf(name), name]));
  /** @param {Seat} seat */
  const nameOf = (seat) =>
    seat.opponent ? `${nameToday(seat, opponents)} (computer)` : (spelling.get(personOf(seat.name)) ?? seat.name);
  /** @type {Map<string, {sides: {name: string, wins: number}[], ties: number, games: number}>} */
  const records = new Map();
  for (const { seats, results = [] } of games) {
    const players = results.map(({ score }, seat) => ({ name: nameOf(seats[seat]), score }));
    for (const first of players) {
      for (const second of players.filter(({ name }) => first.name < name)) {
        const key = JSON.stringify([first.name, second.name]);
        const sides = [first, second].map(({ name }) => ({ name, wins: 0 }));
        const record = records.get(key) ?? { sides, ties: 0, games: 0 };
        record.games++;
        if (first.score === second.score) record.ties++;
        else record.sides[first.score > second.score ? 0 : 1].wins++;
        records.set(key, record);
      }
    }
  }
  for (const { sides } of records.values()) sides.sort((a, b) => b.wins - a.wins);
  return [...records.values()].sort((a, b) => b.games - a.games);
}
