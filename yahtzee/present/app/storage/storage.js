// Games kept in the browser. Each has a key of its own, so a damaged one, or a second tab, cannot harm the others.
// A game changes only through `change`, which starts from the game as it now stands, so an old copy cannot overwrite it.
// What cannot be read is left as it is. docs/internals/formats.md states the format.

import { PAD_VERSION, isEntry } from "../pad/entries.js";
import { MOST_PEOPLE } from "../game/game.js";

/** @import { Game } from "../game/game.js" */

export const VERSION = 1;
const GAME = "yahtzee.game.";
const IN_PLAY = "yahtzee.in-play.";
const BLOCKED = "This browser does not let the page keep games";
const FULL = "This browser’s storage is full";

export class Store {
  /**
   * What storage refused, by id, with the text that it holds instead. Play goes on from here until the page closes.
   * @private
   * @type {Map<string, {text: string, stored: string | undefined, cause: string}>}
   */
  refused = new Map();

  /** @param {string} place */
  constructor(place) {
    this.pointer = IN_PLAY + place;
  }

  /** The id of the game in play: this tab's own, or else the latest of any tab. */
  get inPlay() {
    return this.playedHere ?? attempt(() => localStorage.getItem(this.pointer));
  }

  get playedHere() {
    return attempt(() => sessionStorage.getItem(this.pointer));
  }

  /** @param {string} id */
  putInPlay(id) {
    attempt(() => sessionStorage.setItem(this.pointer, id));
    attempt(() => localStorage.setItem(this.pointer, id));
  }

  /** @param {string} id */
  putAway(id) {
    if (this.playedHere === id) sessionStorage.removeItem(this.pointer);
  }

  /**
   * The game as it now stands, unless it is deleted or cannot be read.
   * @type {(id: string) => Game | undefined}
   */
  get(id) {
    return gameIn(this.text(id) ?? "", id);
  }

  /**
   * The game as a reload would find it.
   * @param {string} id
   */
  kept(id) {
    return gameIn(stored(id) ?? "", id);
  }

  /** The newest first. */
  all() {
    return [...this.texts()].flatMap(([id, text]) => gameIn(text, id) ?? []);
  }

  /** What is stored as a game, but is damaged or from a newer page. */
  unread() {
    const entries = [...this.texts()].filter(([id, text]) => !gameIn(text, id));
    return entries.map(([id, text]) => ({ id, text, isNewer: isNewer(parsed(text)) }));
  }

  /**
   * Why the game's latest state is not in storage, or "" if it is.
   * @param {string} id
   */
  problemWith(id) {
    return this.waiting(id)?.cause ?? "";
  }

  /** @param {Game} game  a new one */
  add(game) {
    if (this.text(game.id) === undefined) this.write(game.id, JSON.stringify(game));
  }

  /**
   * Change a game as it now stands, and return the result. Nothing is returned, or written, if the game is gone
   * or `edit` returns nothing.
   * @type {(id: string, edit: (game: Game) => Game | undefined) => Game | undefined}
   */
  change(id, edit) {
    const before = this.get(id);
    const after = before && edit(structuredClone(before));
    if (!after || isSame(before, after)) return after;
    const earlier = [...(before.earlier ?? []), markOf(before)];
    const game = { ...after, revision: (before.revision ?? 0) + 1, earlier };
    this.write(id, JSON.stringify(game));
    return game;
  }

  /**
   * Make changes that were chosen while looking at a copy. They are refused if the game has moved on since.
   * @type {(copy: Game, changes: Partial<Game>) => Game | undefined}
   */
  save(copy, changes) {
    return this.change(copy.id, (game) => (isSame(game.moves, copy.moves) ? { ...game, ...changes } : undefined));
  }

  /** @param {string} id */
  remove(id) {
    this.refused.delete(id);
    attempt(() => localStorage.removeItem(GAME + id));
    for (const other of [...this.refused.keys()]) this.write(other, this.waiting(other)?.text); // there may be room now
    announce();
  }

  /**
   * Store all of these texts, or else throw and store none.
   * @param {Map<string, string>} games  by id
   * @param {Map<string, string>} others  by key
   */
  writeAll(games, others) {
    const texts = [...[...games].map(([id, text]) => [GAME + id, text]), ...others];
    /** @type {[string, string | undefined][]} */
    const written = [];
    try {
      for (const [key, text] of texts) {
        const before = localStorage.getItem(key) ?? undefined;
        localStorage.setItem(key, text);
        written.unshift([key, before]); // taken back in reverse, so that there is always room
      }
    } catch (error) {
      for (const [key, before] of written) {
        if (before === undefined) localStorage.removeItem(key);
        else localStorage.setItem(key, before);
      }
      const message = isFull(error) ? `${FULL}: there is no room for the games in the backup.` : `${BLOCKED}.`;
      throw new Error(message, { cause: error });
    }
    announce();
  }

  /**
   * Call back whenever a game may have changed: here, in another tab, or while this page slept behind the Back button.
   * @type {(listener: () => void, signal?: AbortSignal) => void}
   */
  onChange(listener, signal) {
    addEventListener("storage", ({ key }) => (key ?? GAME).startsWith(GAME) && listener(), { signal });
    addEventListener("pageshow", ({ persisted }) => persisted && listener(), { signal });
  }

  /** Every game's text by its id, readable or not, the newest first. */
  texts() {
    const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(GAME))) ?? [];
    const ids = new Set([...keys.map((key) => key.slice(GAME.length)), ...this.refused.keys()]);
    const present = [...ids].filter((id) => this.text(id) !== undefined).sort((a, b) => b.localeCompare(a));
    return new Map(present.map((id) => [id, this.text(id) ?? ""]));
  }

  /**
   * @private
   * @param {string} id
   */
  text(id) {
    return this.waiting(id)?.text ?? stored(id);
  }

  /**
   * @private
   * @param {string} id  what was refused is out of date once another tab has changed or deleted the game
   */
  waiting(id) {
    if (this.refused.get(id)?.stored !== stored(id)) this.refused.delete(id);
    return this.refused.get(id);
  }

  /**
   * @private
   * @type {(id: string, text: string | undefined) => void}
   */
  write(id, text) {
    if (text === undefined) return;
    try {
      localStorage.setItem(GAME + id, text);
      this.refused.delete(id);
    } catch (error) {
      this.refused.set(id, { text, stored: stored(id), cause: refusal(error) });
    }
    announce();
  }
}

/** Other tabs hear of a change by themselves. This tells the screens of this one, once the writer has finished. */
const announce = () => queueMicrotask(() => dispatchEvent(new StorageEvent("storage", { key: GAME })));

/** @param {string} id */
const stored = (id) => attempt(() => localStorage.getItem(GAME + id));

/** @param {unknown} error */
const isFull = (error) => error instanceof DOMException && error.name === "QuotaExceededError";

/** @param {unknown} error  from a write */
export const refusal = (error) => (isFull(error) ? FULL : BLOCKED);

/** @type {<Value>(use: () => Value | null) => Value | undefined} a browser may refuse any use of storage */
export function attempt(use) {
  try {
    return use() ?? undefined;
  } catch {
    return undefined;
  }
}

/** @type {(a: unknown, b: unknown) => boolean} */
export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * The 32-bit FNV-1a hash of the value's JSON, in base 36.
 * @param {unknown} value
 */
export function checksum(value) {
  const bytes = new TextEncoder().encode(JSON.stringify(value));
  const hash = bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5);
  return (hash >>> 0).toString(36);
}

/**
 * Names one state of a game. A game lists the marks of its earlier states, by which an import knows an older copy.
 * @param {Game} game
 */
export const markOf = ({ revision = 0, seats, moves }) => checksum([revision, seats, moves]);

/** @type {(text: string, id: string) => Game | undefined} */
export function gameIn(text, id) {
  const game = parsed(text);
  return game?.version === versionFor(game) && isWhole(game) && hasPast(game) ? { ...game, id } : undefined;
}

/** @param {any} game */
const versionFor = (game) => (game?.kind === "pad" ? PAD_VERSION : VERSION);

/** @param {any} game */
export const isNewer = (game) => game?.version > versionFor(game);

/** @param {any} game */
const hasPast = ({ revision = 0, earlier = [] }) => Number.isInteger(revision) && revision >= 0 && all(earlier, isText);

/** @param {string} text */
export function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** @type {(list: any, check: (item: any) => boolean) => boolean} */
const all = (list, check) => Array.isArray(list) && list.every((item) => item !== null && check(item));

/** @param {any} value */
const isText = (value) => typeof value === "string";

/** @param {any} seat */
const isSeat = ({ name, formerly = [] }) => isText(name) && all(formerly, (old) => isText(old.name));

/** @param {any} move */
const isMove = (move) =>
  "box" in Object(move)
    ? isText(move.box)
    : isText(move.dice) && /^[1-6]{5}$/.test(move.dice) && all(move.held, (place) => [0, 1, 2, 3, 4].includes(place));

/** @param {any} game  its moves are checked against the rules when it is replayed */
function isWhole({ kind, id, started, rules, seats, throws, moves, results }) {
  /** @param {any} result */
  const isResult = (result) => Number.isFinite(result.score) && (kind === "pad" || Number.isFinite(result.mistakes));
  const hasSeats = all(seats, isSeat) && seats.length >= 1 && seats.length <= MOST_PEOPLE;
  const hasResults = results === undefined || (all(results, isResult) && results.length === seats?.length);
  const hasMoves =
    kind === "pad"
      ? all(moves, (entry) => isEntry(entry, seats?.length))
      : all(moves, isMove) && all(throws, (number) => Number.isInteger(number) && number >= 0);
  return [id, started, rules].every(isText) && hasSeats && hasResults && hasMoves;
}
