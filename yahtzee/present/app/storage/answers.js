// The answers given in practice. Each has a key of its own and never changes, so tabs and backups merge by adding.
// docs/internals/formats.md states the format.

import { attempt, checksum, parsed, refusal } from "./storage.js";

/**
 * @typedef {object} Answer
 * @property {number} version
 * @property {string} at  the local date and time
 * @property {string} name  the person's, as it was then
 * @property {string} position  its address
 * @property {string} move  a box's name, the dice kept, or "none"
 */

const VERSION = 1;
const ANSWER = "yahtzee.answer.";

/** @param {Answer} answer */
export const keyOf = (answer) => `${ANSWER}${answer.at} ${checksum(answer)}`;

/** @param {any} answer  one from a newer page passes, so that a backup carries it */
export const isAnswer = (answer) =>
  answer?.version > VERSION ||
  (answer?.version === VERSION && ["at", "name", "position", "move"].every((part) => typeof answer[part] === "string"));

/** @type {() => Answer[]} the oldest first */
export function storedAnswers() {
  const entries = attempt(() => Object.entries(localStorage)) ?? [];
  const texts = new Map(entries.filter(([key]) => key.startsWith(ANSWER)));
  return [...texts.keys()]
    .sort()
    .map((key) => parsed(texts.get(key)))
    .filter(isAnswer);
}

export class Answers {
  /** @type {Answer[]} what storage refused, which lasts until the page closes */
  unstored = [];
  /** Why it did. */
  problem = "";

  all() {
    return [...storedAnswers().filter(({ version }) => version === VERSION), ...this.unstored];
  }

  /** @param {Pick<Answer, "name" | "position" | "move">} given */
  add(given) {
    const answer = { version: VERSION, at: new Date().toLocaleString("sv"), ...given };
    try {
      localStorage.setItem(keyOf(answer), JSON.stringify(answer));
    } catch (error) {
      this.unstored.push(answer);
      this.problem = refusal(error);
    }
  }

  /**
   * Call back when another tab may have answered.
   * @type {(listener: () => void, signal?: AbortSignal) => void}
   */
  onChange(listener, signal) {
    addEventListener("storage", ({ key }) => key?.startsWith(ANSWER) && listener(), { signal });
  }
}
