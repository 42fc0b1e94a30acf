// A position as the end of an address: dice=11346&rerolls=1&card=ones=3,yahtzee=50&rules=official

import { typedDice } from "../maths/dice.js";
import { emptyCard, mostExtras } from "../maths/rules.js";

/** @import { Card, Rules } from "../maths/rules.js" */
/**
 * @typedef {object} Position
 * @property {Rules} rules
 * @property {Card} card
 * @property {string} dice  there may be fewer than five
 * @property {number} rerolls  after the roll `before`, if there is one
 * @property {string} [before]  the roll that the dice replace, until it is known which roll they are
 */

const EXTRAS = "extra_yahtzees";

/** @param {string} name */
export const squeezed = (name) => name.toLowerCase().replace(/[^a-z0-9]/g, "");

/** @type {(rules: Rules, card: Card) => string} */
export function cardText(rules, card) {
  const filled = rules.boxes.flatMap(({ name }, box) =>
    card.points[box] === null ? [] : `${name}=${card.points[box]}`,
  );
  return [...filled, ...(card.extras ? [`${EXTRAS}=${card.extras}`] : [])].join(",");
}

/** @param {Position} position */
export function addressOf({ rules, card, dice, rerolls, before }) {
  const filled = cardText(rules, card);
  const roll = [dice && `dice=${dice}`, before && `before=${before}`, `rerolls=${rerolls}`];
  const parts = [...roll, filled && `card=${filled}`, `rules=${rules.id}`];
  return parts.filter(Boolean).join("&");
}

/** @type {(rules: Rules, parts: URLSearchParams) => Position} */
export function positionAt(rules, parts) {
  const most = rules.rolls - 1;
  const rerolls = parts.get("rerolls") || String(most);
  if (!/^\d$/.test(rerolls) || Number(rerolls) > most) throw new Error(`Rerolls are 0 to ${most}, not ${rerolls}.`);
  const card = readCard(rules, parts.get("card") ?? "");
  const before = typedDice(parts.get("before") ?? "");
  if (before && before.length < 5) throw new Error(`The roll before needs five dice, not ${before}.`);
  return { rules, card, dice: typedDice(parts.get("dice") ?? ""), rerolls: Number(rerolls), before };
}

/** @type {(rules: Rules, text: string) => Card} */
function readCard(rules, text) {
  const card = emptyCard(rules);
  for (const part of text.split(/[,;]/).filter((part) => part.trim())) {
    const [, name, number] = /^([^=:]+)[=:]\s*(\d+)\s*$/.exec(part) ?? [];
    if (!name) throw new Error(`Cannot read “${part}” on the card. Write it like ones=3,yahtzee=50.`);
    if (squeezed(name) === squeezed(EXTRAS)) card.extras = Number(number);
    else fill(rules, card, name, Number(number));
  }
  if (card.extras > mostExtras(rules, card)) {
    throw new Error("Each extra Yahtzee needs a bonus in the rules, a Yahtzee in its box, and a box of its own.");
  }
  return card;
}

/** @type {(rules: Rules, card: Card, name: string, points: number) => void} */
function fill(rules, card, name, points) {
  const box = rules.boxes.findIndex((box) => squeezed(box.name) === squeezed(name));
  if (box < 0)
    throw new Error(`There is no box “${name}”. They are: ${rules.boxes.map((box) => box.name).join(", ")}.`);
  const { title, possible } = rules.boxes[box];
  if (card.points[box] !== null) throw new Error(`The card lists ${title} twice.`);
  if (!possible.includes(points))
    throw new Error(`${title} cannot hold ${points}. It can hold: ${possible.join(", ")}.`);
  card.points[box] = points;
}
