// The advisor's own game, in the browser's storage: the address of each position that it has been in.
// It is read afresh for every move, so an old tab cannot overwrite it. docs/internals/formats.md states the format.

const VERSION = 1;
const MOST_STEPS = 1000; // about ten games

export class KeptGame {
  /** @type {string[] | undefined} what storage would not take; play goes on from here until the page closes */
  unsaved;

  /** @param {string} place */
  constructor(place) {
    this.key = `yahtzee.advisor.game ${place}`;
  }

  /** Whether there is anything to lose. */
  get isInPlay() {
    const parts = new URLSearchParams(this.read().at(-1));
    return ["card", "dice", "was", "fix"].some((name) => parts.has(name));
  }

  /** @returns {string[]} */
  read() {
    if (this.unsaved) return this.unsaved;
    try {
      const { version, steps = [] } = JSON.parse(localStorage.getItem(this.key) ?? `{"version": ${VERSION}}`);
      if (version === VERSION && steps.every((/** @type {unknown} */ step) => typeof step === "string")) return steps;
    } catch {
      // It is blocked or damaged. Like a newer page's game, it is left as it is.
    }
    return (this.unsaved = []);
  }

  /** @param {string[]} steps */
  write(steps) {
    try {
      if (this.unsaved) this.unsaved = steps;
      else localStorage.setItem(this.key, JSON.stringify({ version: VERSION, steps: steps.slice(-MOST_STEPS) }));
    } catch {
      this.unsaved = steps;
    }
  }
}
