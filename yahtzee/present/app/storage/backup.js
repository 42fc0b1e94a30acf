// One file that holds every game and practice answer, and how it is merged with those in a browser.
// docs/internals/formats.md states the format.

import { isAnswer, keyOf, storedAnswers } from "./answers.js";
import { correctAgain } from "./names.js";
import { checksum, gameIn, isNewer, isSame, markOf, parsed } from "./storage.js";

/** @import { Answer } from "./answers.js" */
/** @import { Store } from "./storage.js" */
/** @typedef {NonNullable<ReturnType<Store["get"]>>} Stored */
/** @typedef {{id: string, text: string}} Entry  a game as storage holds it, readable or not */
/** @typedef {"added" | "updated" | "known" | "both" | "unread"} Fate */

const FORMAT = "yahtzee backup";
const VERSION = 2; // version 1 had no answers
const LARGEST = 20; // MB, which is more than a browser's storage can fill
const COPY = "~"; // a second copy of a game has the first one's id, then this, then a checksum

/** @param {Store} store */
export function backupOf(store) {
  const games = store.all();
  const unread = store.unread().map(({ id, text }) => ({ id, text }));
  const answers = storedAnswers();
  /** @param {object[]} items */
  const lines = (items) => `[${items.map((item) => `\n${JSON.stringify(item)}`).join(",")}\n]`;
  const head = `"format": "${FORMAT}",\n"version": ${VERSION},\n"checksum": "${checksum([games, unread, answers])}"`;
  return `{\n${head},\n"games": ${lines(games)},\n"unread": ${lines(unread)},\n"answers": ${lines(answers)}\n}\n`;
}

/** @param {string} id */
export const isSecondCopy = (id) => id.includes(COPY);

/**
 * One copy of each game, in the same order: the first that is finished, or else the first.
 * @type {(games: Stored[]) => Stored[]}
 */
export function onceEach(games) {
  const rank = (/** @type {Stored} */ game) => (game.results ? 0 : 2) + Number(isSecondCopy(game.id));
  const bestLast = games.toSorted((a, b) => rank(b) - rank(a));
  const counted = new Map(bestLast.map((game) => [game.id.split(COPY)[0], game]));
  return games.filter((game) => counted.get(game.id.split(COPY)[0]) === game);
}

/**
 * Merge a backup into the store, and tell what became of each of its games, and how many answers were new.
 * If this throws, nothing has changed.
 * @type {(store: Store, file: File) => Promise<{fates: Fate[], answers: number}>}
 */
export async function importBackup(store, file) {
  const { entries, answers } = contentsOf(await textOf(file), file.name);
  const before = store.texts();
  const texts = new Map(before);
  const fates = entries.map((entry) => merge(texts, entry));
  const changed = new Map([...texts].filter(([id, text]) => before.get(id) !== text));
  const corrected = correctAgain(store.all());
  const added = new Map(answers.map((answer) => [keyOf(answer), JSON.stringify(answer)]));
  for (const answer of storedAnswers()) added.delete(keyOf(answer));
  store.writeAll(changed, added);
  for (const id of changed.keys()) store.change(id, corrected);
  return { fates, answers: added.size };
}

/** @type {(file: File) => Promise<string>} */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const size = Math.ceil(file.size / 1e6);
    if (size > LARGEST)
      throw new Error(`${file.name} is too large: it has ${size} MB, and the limit is ${LARGEST} MB.`);
    const reader = new FileReader(); // unlike file.text(), it follows any byte order mark
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error(`The browser could not read ${file.name}.`));
    reader.readAsText(file);
  });
}

/** @type {(text: string, name: string) => {entries: Entry[], answers: Answer[]}} */
function contentsOf(text, name) {
  const damaged = (/** @type {string} */ cause) => new Error(`${name} is damaged: ${cause}.`);
  const backup = parsed(text);
  if (!text.trim()) throw new Error(`${name} is empty.`);
  if (backup === undefined && text.includes(`"${FORMAT}"`)) throw damaged("it is cut short or garbled");
  if (backup?.format !== FORMAT) {
    throw new Error(`${name} is not a backup of these games. Choose a file that the Back up button made.`);
  }
  const { version, games, unread } = backup;
  if (version > VERSION) {
    throw new Error(
      `${name} is from a newer version of this page: it is version ${version}, and this reads ${VERSION}.`,
    );
  }
  if (version !== 1 && version !== VERSION) throw damaged("it has no version");
  if (!Array.isArray(games) || !Array.isArray(unread)) throw damaged("its list of games is missing");
  const entries = [...games.map((game) => ({ id: game?.id, text: JSON.stringify(game) })), ...unread];
  const broken = entries.findIndex((entry, place) => {
    if (typeof entry?.id !== "string" || typeof entry.text !== "string") return true;
    return place < games.length && !gameIn(entry.text, entry.id) && !isNewer(games[place]);
  });
  if (broken >= 0) throw damaged(`game ${broken + 1} of ${entries.length} cannot be read`);
  const answers = version === 1 ? [] : backup.answers;
  if (!Array.isArray(answers) || !answers.every(isAnswer)) throw damaged("its practice answers cannot be read");
  const checked = version === 1 ? [games, unread] : [games, unread, answers];
  if ("checksum" in backup && backup.checksum !== checksum(checked)) {
    throw damaged("its contents have been altered since it was made, and no longer match its checksum");
  }
  return { entries, answers };
}

/**
 * Put a game among the others. It takes the place only of an earlier state of itself.
 * @type {(texts: Map<string, string>, entry: Entry) => Fate}
 */
function merge(texts, { id, text }) {
  const [first] = id.split(COPY);
  const here = [...texts].filter(([other]) => other === first || other.startsWith(first + COPY));
  const copies = here.flatMap(([id, text]) => gameIn(text, id) ?? []);
  const game = gameIn(text, id);
  if (here.some(([, other]) => other === text) || copies.some((copy) => game && covers(copy, game))) return "known";
  const older = game && copies.find((copy) => leadsTo(copy, game));
  if (older) {
    const earlier = new Set([...(older.earlier ?? []), markOf(older), ...(game.earlier ?? [])]);
    const { seats } = wasOnce(game, older) ? game : older; // a name may have been corrected here meanwhile
    texts.set(older.id, JSON.stringify({ ...game, id: older.id, seats, earlier: [...earlier] }));
    return "updated";
  }
  let free = id;
  while (texts.has(free)) free = first + COPY + checksum([free, text]);
  texts.set(free, game ? JSON.stringify({ ...game, id: free }) : text);
  if (!game) return "unread";
  return copies.length ? "both" : "added";
}

/** @type {(game: Stored, other: Stored) => boolean} whether a game was once in the other's state, undos included */
const wasOnce = (game, other) => Boolean(game.earlier?.includes(markOf(other)));

/** @type {(game: Stored, other: Stored) => boolean} */
const hasMovesOf = (game, other) => isSame(game.moves.slice(0, other.moves.length), other.moves);

/**
 * Whether the copy here leaves nothing to learn from the one in the file. Games from before there were marks, and
 * copies that changed in two places, are compared by their moves.
 * @type {(here: Stored, filed: Stored) => boolean}
 */
const covers = (here, filed) => wasOnce(here, filed) || (hasMovesOf(here, filed) && !wasOnce(filed, here));

/**
 * Whether the copy in the file is a later state of the one here. More moves do not prove it if the copy here has
 * changed more often, since they may have been undone. Corrected names explain such changes too.
 * @type {(here: Stored, filed: Stored) => boolean}
 */
const leadsTo = (here, filed) =>
  wasOnce(filed, here) ||
  (hasMovesOf(filed, here) && ((filed.revision ?? 0) >= (here.revision ?? 0) || !isSame(filed.seats, here.seats)));
