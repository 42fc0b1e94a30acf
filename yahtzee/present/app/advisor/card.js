// The advisor's card, which is filled in by hand.

import { h } from "../screen/dom.js";
import { menu, scorecard } from "../screen/parts.js";
import { isFull, mostExtras, total } from "../maths/rules.js";
import { counted, listed } from "../screen/words.js";

/** @import { Position } from "./address.js" */
/** @import { Followed } from "./following.js" */
/** @import { Rules } from "../maths/rules.js" */
/** @typedef {{box: (box: number, points: number | null) => void, extras: (count: number) => void, clear: () => void}} Edits */

/** @param {number} number */
export const choice = (number) => ({ id: String(number), title: String(number) });

/** @type {(position: Position, edits?: Edits) => Element} */
export function cardPart({ rules, card }, edits) {
  if (!edits) return h("section", {}, scorecard(rules, [card], { cell: (_, box) => h("b", {}, card.points[box]) }));
  /** @type {(seat: number, box: number) => Element} */
  const cell = (_, box) => {
    const { title, possible } = rules.boxes[box];
    const choices = [{ id: "", title: "open" }, ...possible.map(choice)];
    const select = menu(title, choices, String(card.points[box] ?? ""), (id) => edits.box(box, id ? Number(id) : null));
    select.classList.add("cell", card.points[box] === null ? "open" : "filled");
    select.setAttribute("data-box", String(box));
    return select;
  };
  const counts = Array.from({ length: mostExtras(rules, card) + 1 }, (_, count) => choice(count));
  const extras = menu("Extra Yahtzees", counts, String(card.extras), (id) => edits.extras(Number(id)));
  return h(
    "section",
    {},
    scorecard(rules, [card], { cell, extras: rules.extraBonus > 0 && rules.rewardsExtras && extras }),
    h("button.once", { onclick: edits.clear }, "Clear the card"),
  );
}

/**
 * With no more extra Yahtzees than the card and the rules allow.
 * @type {(position: Followed) => Followed}
 */
export function fitted(position) {
  const { rules, card } = position;
  return { ...position, card: { ...card, extras: Math.min(card.extras, mostExtras(rules, card)) } };
}

/**
 * The same roll of the turn, and the scores that fit the new rules.
 * @type {(old: Followed, rules: Rules) => Followed}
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
  const extras = old.card.extras - next.card.extras;
  const lost = [];
  if (boxes.length) lost.push(`the score in ${listed(boxes)}`);
  if (extras > 0) lost.push(counted(extras, "extra Yahtzee"));
  const cause = areOtherRules ? "These rules" : "This card";
  return lost.length ? `${cause} cannot keep ${lost.join(", or ")}. Undo goes back.` : "";
}

/** @param {Position} position */
export function cardFault({ rules, card }) {
  if (isFull(card)) return `The card is full, with ${total(rules, card)} points.`;
  const next = card.points.indexOf(null);
  const skips = rules.inOrder && card.points.slice(next).some((points) => points !== null);
  return skips ? `The boxes are filled from the top down, but the card skips ${rules.boxes[next].title}.` : "";
}
