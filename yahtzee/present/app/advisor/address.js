// A position as the end of an address: dice=11346&rerolls=1&card=ones=3,yahtzee=50&rules=official

import { typedDice } from "../maths/dice.js";
import { emptyCard, mostExtras } from "../maths/rules.js";

/** @import { Card, Rules } from "../maths/rules.js" */
/** @import { Hand } from "../maths/rolls.js" */
/** @typedef {Hand & {rules: Rules, card: Card, extraIn?: string[]}} Position  `extraIn`: boxes known to hold an extra Yahtzee */

const EXTRAS = "extra_yahtzees";

/** @param {string} name */
const squeezed = (name) => name.toLowerCase().replace(/[^a-z0-9]/g, "");

/** @type {(rules: Rules, card: Card) => string} */
export function cardText(rules, card) {
  const filled = rules.boxes.flatMap(({ name }, box) =>
    card.points[box] === null ? [] : `${name}=${card.points[box]}`,
  );
  return [...filled, ...(card.extras ? [`${EXTRAS}=${card.extras}`] : [])].join(",");
}

/** @param {Position} position */
export function addressOf({ rules, card, extraIn, dice, rerolls, was, held, isFix }) {
  const roll = { dice, rerolls: String(rerolls), [isFix ? "fix" : "was"]: was };
  const holds = held && (was || dice.length === 5) && (held.toSorted().join("") || "none");
  const parts = { ...roll, held: holds, card: cardText(rules, card), extra_in: extraIn?.join(), rules: rules.id };
  return Object.entries(parts)
    .flatMap(([name, value]) => (value ? `${name}=${value}` : []))
    .join("&");
}

/** @type {(address: string, games: {id: string}[]) => string} */
export function rulesIn(address, games) {
  const name = new URLSearchParams(address).get("rules") || games[0].id;
  return games.find(({ id }) => squeezed(id) === squeezed(name))?.id ?? name;
}

/** @type {(rules: Rules, parts: URLSearchParams) => Position} */
export function positionAt(rules, parts) {
  const card = readCard(rules, parts.get("card") ?? "");
  const named = parts.get("extra_in")?.split(",") ?? [];
  const extraIn = rules.boxes.flatMap(({ name }, box) =>
    named.includes(name) && card.points[box] !== null ? name : [],
  );
  return { rules, card, extraIn: extraIn.slice(0, card.extras), ...readHand(rules, parts) };
}

/** @type {(rules: Rules, parts: URLSearchParams) => Hand} */
function readHand(rules, parts) {
  const most = rules.rolls - 1;
  const rerolls = parts.get("rerolls") || String(most);
  if (!/^\d$/.test(rerolls) || Number(rerolls) > most) throw new Error(`Rerolls are 0 to ${most}, not ${rerolls}.`);
  // Version 1 wrote `before` for the last roll that it was sure of.
  const [before, fix, thrown, typed] = ["before", "fix", "was", "dice"].map((name) => typedDice(parts.get(name) ?? ""));
  const [dice, was] = [before || typed, fix || thrown];
  if ([before, was].some((roll) => roll && roll.length < 5)) throw new Error("The roll before needs five dice.");
  const places = was || dice.length === 5 ? parts.get("held") : null;
  const held = places ? [0, 1, 2, 3, 4].filter((place) => places.includes(String(place))) : undefined;
  const count = (held?.length ?? 0) + (was ? dice.length : 0);
  if (count > 4 && (dice || !fix)) throw new Error("The held dice leave no die to enter.");
  return { dice, rerolls: Number(rerolls), was, held, isFix: Boolean(fix) };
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
