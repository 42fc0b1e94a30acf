// Real dice on the screen, for the advisor and the game alike. Once five are in, no more are taken until the person
// has said what they are: a reroll or a fix.

import { refilled, typedDice } from "../maths/dice.js";
import { entered, fixing, isRolled, rollingAgain, toggled } from "../maths/rolls.js";
import { h, hasMouse } from "./dom.js";
import { diceField, diceRow, keypad } from "./parts.js";
import { messageOf } from "./words.js";

/** @import { Part } from "./dom.js" */
/** @import { Hand } from "../maths/rolls.js" */

/** What the field takes: a face, a letter for each of the five dice, R to roll again, and X to fix a die. */
export const HAND_KEYS = /^[1-6asdfgrx]$/i;
const PLACE_KEYS = "asdfg";

/**
 * The parts, for a screen to lay out.
 * @param {Hand} hand  once it is rolled, `held` are the dice that Roll again will keep
 * @param {{change: (hand: Hand) => void, refuse: (problem: string) => void}} owner
 */
export function handParts(hand, { change, refuse }) {
  const { dice, rerolls, was = "", held = [], isFix } = hand;
  const isIn = isRolled(hand);
  const mayHold = isIn ? rerolls > 0 : Boolean(was) && !dice;
  /** @param {() => Hand | false} next */
  const attempt = (next) => {
    try {
      change(next() || hand);
    } catch (error) {
      refuse(messageOf(error));
    }
  };
  const hold = (/** @type {number} */ place) => attempt(() => mayHold && toggled(hand, place));
  const rollAgain = () => attempt(() => isIn && rerolls > 0 && rollingAgain(hand, held));
  const fix = () => attempt(() => isIn && fixing(hand));
  /** @param {string} text */
  const type = (text) => {
    const key = text.slice(-1).toLowerCase();
    if (key === "r") rollAgain();
    else if (key === "x") fix();
    else if (key && PLACE_KEYS.includes(key)) hold(PLACE_KEYS.indexOf(key));
    else attempt(() => entered(hand, typedDice(text)));
  };
  /** @type {(title: string, kind: string, isOn: boolean, act: () => void) => Part} */
  const button = (title, kind, isOn, act) => {
    /** @param {{target: Element}} event */
    const onclick = ({ target }) => {
      const field = target.closest(".yz")?.querySelector(".typed");
      if (hasMouse() && field instanceof HTMLElement) field.focus({ preventScroll: true });
      act();
    };
    return h(`button.${kind}`, { onclick, "aria-disabled": !isOn }, title);
  };
  const marks = { marked: isFix ? [] : held, word: "held", onTap: mayHold ? hold : undefined, was };
  const soFar = isIn ? "" : dice;
  return {
    dice: diceRow(isIn ? dice : refilled(was, held, dice), marks),
    keys: keypad(
      (face) => type(soFar + face),
      () => type(soFar.slice(0, -1)),
      isIn,
    ),
    field: diceField(soFar, type),
    again: (title = "Roll again", kind = "") => button(title, `again.${kind}`, isIn && rerolls > 0, rollAgain),
    fix: button("Fix a die", "fix", isIn, fix),
  };
}

/**
 * What to do while dice are missing.
 * @param {Hand} hand
 */
export function whatToEnter({ dice, was, held = [], isFix }) {
  const missing = 5 - held.length - dice.length;
  if (!missing) return "Tap the wrong die, or enter all five again.";
  if (isFix) return `Enter the right ${missing > 1 ? `${missing} dice` : "die"}. This spends no roll.`;
  if (dice) return missing > 1 ? `Enter ${missing} more dice.` : "Enter one more die.";
  const thrown = `Enter the ${missing > 1 ? `${missing} dice` : "die"} that you threw`;
  return was && !held.length ? `${thrown}, or first tap any that you kept.` : `${thrown}.`;
}
