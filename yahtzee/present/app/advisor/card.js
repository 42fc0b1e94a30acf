// The advisor's card. Filling a box with the dice ends the turn. Editing one leaves the dice alone.

import { h } from "../screen/dom.js";
import { menu, offerButton, scorecard } from "../screen/parts.js";
import { isRolled, newTurn } from "../maths/rolls.js";
import { mostExtras, offers, write } from "../maths/rules.js";
import { counted, listed } from "../screen/words.js";

/** @import { Part } from "../screen/dom.js" */
/** @import { Position } from "./address.js" */
/** @import { Outcome, Rules } from "../maths/rules.js" */
/** @import { Stop } from "../maths/turn.js" */
/** @typedef {{isOn: boolean, toggle: () => void, change: (next: Position) => void, clear: () => void}} Edits */

/** @param {number} number */
export const choice = (number) => ({ id: String(number), title: String(number) });

/** @type {(position: Position, fill: (move: Stop) => void, edits?: Edits) => Part} */
export function cardPart(position, fill, edits) {
  const { rules, card, dice, was, extraIn = [] } = position;
  const offered = isRolled(position) && !cardFault(position) ? offers(rules, card, dice) : [];
  const isMidTurn = Boolean(dice || was);
  /** @type {(seat: number, box: number) => Part} */
  const cell = (_, box) => {
    const { title, possible } = rules.boxes[box];
    const [points, written] = [card.points[box], offered[box]];
    if (!edits || (points === null && isMidTurn && !edits.isOn)) {
      return written ? offerButton(title, written.points, () => fill({ box, written })) : h("b", {}, points);
    }
    const choices = [{ id: "", title: "open" }, ...possible.map(choice)];
    return menu(title, choices, String(points ?? ""), (id) => edits.change(edited(position, box, id)));
  };
  if (!edits) return h("section", {}, scorecard(rules, [card], { cell }));
  const counts = Array.from({ length: mostExtras(rules, card) + 1 }, (_, count) => choice(count)).slice(extraIn.length);
  const setExtras = (/** @type {string} */ id) => edits.change({ ...position, card: { ...card, extras: Number(id) } });
  const extras =
    rules.extraBonus > 0 && rules.rewardsExtras && menu("Extra Yahtzees", counts, String(card.extras), setExtras);
  const edit = isMidTurn && h("button", { onclick: edits.toggle }, edits.isOn ? "Done editing" : "Edit the card");
  const clear = h("button.once", { onclick: edits.clear }, "Clear the card");
  return h("section", {}, scorecard(rules, [card], { cell, extras }), h("div.buttons", {}, edit, clear));
}

/** @type {(position: Position, box: number, written: Outcome) => Position} */
export function filled({ rules, card, extraIn = [] }, box, written) {
  const earned = written.extra ? [rules.boxes[box].name] : [];
  return { rules, card: write(card, box, written), extraIn: [...extraIn, ...earned], ...newTurn(rules) };
}

/** @type {(position: Position, box: number, points: string) => Position} an extra Yahtzee goes with its entry */
function edited(position, box, points) {
  const { rules, card, extraIn = [] } = position;
  const others = extraIn.filter((name) => name !== rules.boxes[box].name);
  const extras = card.extras - extraIn.length + others.length;
  const changed = { points: card.points.with(box, points ? Number(points) : null), extras };
  return fitted({ ...position, card: changed, extraIn: others });
}

/** @type {(position: Position) => Position} with no more extra Yahtzees than the card and the rules allow */
function fitted(position) {
  const { rules, card } = position;
  return { ...position, card: { ...card, extras: Math.min(card.extras, mostExtras(rules, card)) } };
}

/**
 * The same roll of the turn, and the scores that fit the new rules.
 * @type {(old: Position, rules: Rules) => Position}
 */
export function underRules(old, rules) {
  const points = rules.boxes.map(({ name, possible }) => {
    const written = old.card.points[old.rules.boxes.findIndex((box) => box.name === name)] ?? null;
    return written !== null && possible.includes(written) ? written : null;
  });
  const rerolls = Math.max(old.rerolls + rules.rolls - old.rules.rolls, 0);
  return fitted({ ...old, rules, card: { ...old.card, points }, rerolls });
}

/** @param {Position} position */
const filledTitles = ({ rules, card }) =>
  rules.boxes.filter((_, box) => card.points[box] !== null).map(({ title }) => title);

/**
 * A warning of what a change took off the card unasked.
 * @type {(old: Position, next: Position) => string}
 */
export function lossesOf(old, next) {
  const areOtherRules = old.rules.id !== next.rules.id;
  const boxes = areOtherRules ? filledTitles(old).filter((title) => !filledTitles(next).includes(title)) : [];
  const extras = next.card.points === old.card.points ? 0 : old.card.extras - next.card.extras;
  const lost = [];
  if (boxes.length) lost.push(`the score in ${listed(boxes)}`);
  if (extras > 0) lost.push(counted(extras, "extra Yahtzee"));
  return lost.length ? `That took ${listed(lost)} off the card. Undo goes back.` : "";
}

/** @param {Position} position */
export function cardFault({ rules, card }) {
  const next = card.points.indexOf(null);
  const skips = rules.inOrder && next >= 0 && card.points.slice(next).some((points) => points !== null);
  return skips ? `The boxes are filled from the top down, but the card skips ${rules.boxes[next].title}.` : "";
}
