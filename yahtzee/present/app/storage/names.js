// People's names: when two are one person, which are allowed, and correcting one in every stored game.

import { replay } from "../game/game.js";
import { logOf } from "../maths/grading.js";

/** @import { Game, Seat } from "../game/game.js" */
/** @import { Host, Opponent } from "../hosts/host.js" */
/** @import { Store } from "./storage.js" */

export const LONGEST_NAME = 20;

/**
 * The same for Anna, anna and ANNA, as it is in a log.
 * @param {string} name
 */
export const personOf = (name) => name.normalize("NFKC").toUpperCase().replace(/\.$/, "");

/** @type {(seat: Seat, name: string) => boolean} */
export const isPerson = (seat, name) => !seat.opponent && personOf(seat.name) === personOf(name);

/**
 * A computer player goes by the title that it has today, whatever it was called when the game was stored.
 * @type {(seat: Seat, opponents: Opponent[]) => string}
 */
export const nameToday = (seat, opponents) => opponents.find(({ id }) => id === seat.opponent)?.title ?? seat.name;

/** @param {string} typed */
export const tidyName = (typed) => typed.replace(/[\s\p{Cc}]+/gu, " ").trim();

/**
 * A log tells players apart by name alone, and reads " as a ditto mark.
 * @param {string[]} names
 */
export function checkNames(names) {
  const people = names.map(personOf);
  const twice = names.find((_, seat) => people.indexOf(people[seat]) < seat);
  if (twice) throw new Error(`Two players are called ${twice}. Give each a name of their own.`);
  const bare = names.find((name) => /^[\p{P}\p{C}]+$/u.test(name));
  if (bare) throw new Error(`A name needs more than punctuation, but one is ${bare}`);
}

/**
 * Each person once, as their name is most often spelt, or else as it first was. Whoever has played most comes first.
 * @param {Game[]} games  the newest first
 */
export function peopleIn(games) {
  const names = games.toReversed().flatMap(({ seats }) => seats.flatMap((seat) => (seat.opponent ? [] : seat.name)));
  return largestGroupsFirst(names, personOf).map((spellings) => largestGroupsFirst(spellings, String)[0][0]);
}

/** @type {(names: string[], keyOf: (name: string) => string) => string[][]} */
function largestGroupsFirst(names, keyOf) {
  const keys = names.map(keyOf);
  const groups = [...new Set(keys)].map((key) => names.filter((_, place) => keys[place] === key));
  return groups.sort((a, b) => b.length - a.length);
}

/**
 * Throws if the person cannot take the name.
 * @type {(games: Game[], old: string, name: string) => void}
 */
export function checkCorrection(games, old, name) {
  if (!name) throw new Error("Type the right name.");
  checkNames([name]);
  const meeting = games.find(
    ({ seats }) =>
      seats.some((seat) => isPerson(seat, old)) &&
      seats.some((seat) => !isPerson(seat, old) && personOf(seat.name) === personOf(name)),
  );
  if (meeting) {
    const day = meeting.started.slice(0, 10);
    throw new Error(`${old} and ${name} played each other on ${day}, so they need different names.`);
  }
}

/**
 * Give a person another name in all their games, and return the games that changed.
 * @type {(store: Store, old: string, name: string) => Game[]}
 */
export function correctName(store, old, name) {
  const isWrong = (/** @type {Seat} */ seat) => isPerson(seat, old) && seat.name !== name;
  const until = new Date().toLocaleString("sv");
  /** @param {Seat} seat */
  const renamed = (seat) => ({ ...seat, name, formerly: [...(seat.formerly ?? []), { name: seat.name, until }] });
  /** @param {Game} game */
  const corrected = (game) => ({ ...game, seats: game.seats.map((seat) => (isWrong(seat) ? renamed(seat) : seat)) });
  const games = store.all().filter(({ seats }) => seats.some(isWrong));
  return games.flatMap(({ id }) => store.change(id, corrected) ?? []);
}

/**
 * An edit that gives an imported game the corrections made since it began. A name that is still in use here is left.
 * @type {(here: Game[]) => (game: Game) => Game}
 */
export function correctAgain(here) {
  const known = here.flatMap(({ seats }) => seats);
  return (game) => {
    const seats = [...game.seats];
    for (const [place, seat] of game.seats.entries()) {
      if (known.some(({ name }) => name === seat.name)) continue;
      const right = known.find(({ formerly }) =>
        formerly?.some(({ name, until }) => isPerson(seat, name) && game.started <= until),
      );
      const isTaken = right && seats.some((other) => other !== seat && personOf(other.name) === personOf(right.name));
      if (right && !isTaken) seats[place] = right;
    }
    return { ...game, seats };
  };
}

/**
 * Who it is today that went by a name at a time. The games record each correction, so nothing else need be rewritten.
 * @type {(games: Game[]) => (name: string, at: string) => string}
 */
export function personToday(games) {
  const people = peopleIn(games).map(personOf);
  const corrections = games
    .flatMap(({ seats }) => seats)
    .flatMap(({ name, formerly = [] }) => formerly.map((old) => ({ was: personOf(old.name), until: old.until, name })))
    .sort((a, b) => Number(a.until > b.until) - Number(a.until < b.until));
  return (name, at) => {
    const person = personOf(name);
    const own = corrections.filter(({ was }) => was === person);
    const correction = own.find(({ until }) => at <= until) ?? (people.includes(person) ? undefined : own.at(-1));
    return correction ? personOf(correction.name) : person;
  };
}

/**
 * Bring a game's saved log up to date. False if Python finds it moved or edited, or there is no Python.
 * @type {(store: Store, host: Host, game: Game) => Promise<boolean>}
 */
export async function correctLog(store, host, game) {
  const { id, saved } = game;
  if (!saved || !host.python) return !saved;
  const rules = await host.rules(game.rules);
  const text = logOf(rules, game, replay(rules, game));
  if (!(await host.python("correct_log", { ...saved, corrected: text }))) return false;
  store.change(id, (now) => (now.saved?.text === saved.text ? { ...now, saved: { ...saved, text } } : undefined));
  return true;
}
