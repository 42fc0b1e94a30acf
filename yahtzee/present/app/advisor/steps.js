// The advisor's steps, for undo. Each is kept as an address, so that the list can outlive a reload.

/** @import { Intent } from "./following.js" */
/** @typedef {{address: string, intent?: Intent}} Step */

const MOST_STEPS = 200;

export class Steps {
  /** @type {Step[]} */
  past = [];
  /** @type {Step | undefined} */
  now;
  /** While a roll is being entered, all its dice are one step. */
  isUnderWay = false;

  /** @param {string} [key]  in the tab's storage; without one, nothing is stored */
  constructor(key) {
    this.key = key;
  }

  /** @param {string} address  what is stored is taken up only if it ends there */
  recall(address) {
    try {
      const { past, now, isUnderWay } = JSON.parse((this.key && sessionStorage.getItem(this.key)) || "");
      const isWhole = past.every((/** @type {Step} */ step) => typeof step.address === "string");
      if (isWhole && now.address === address) Object.assign(this, { past, now, isUnderWay });
    } catch {
      // There is nothing to undo, and the address still holds the position.
    }
  }

  /**
   * A step that ends where the last one did is dropped, which is also how undo shortens the list.
   * @type {(step: Step, how?: {joins?: boolean, isUnderWay?: boolean}) => void}
   */
  add(step, { joins = false, isUnderWay = false } = {}) {
    if (this.now && !joins) this.past = [...this.past, this.now].slice(-MOST_STEPS);
    const isBack = this.past.at(-1)?.address === step.address;
    if (isBack) this.past.pop();
    this.now = step;
    this.isUnderWay = isUnderWay && !isBack;
    try {
      if (this.key) sessionStorage.setItem(this.key, JSON.stringify(this));
    } catch {
      // Undo works until the next reload.
    }
  }
}
