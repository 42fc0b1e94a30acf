// What the advisor and the game share: dice, the keypad, the scorecard and small controls.

import { FACES } from "../maths/dice.js";
import { h } from "./dom.js";
import { total, upperBonus, upperTotal } from "../maths/rules.js";

/** @import { Child, Part } from "./dom.js" */
/** @import { Card, Rules } from "../maths/rules.js" */
/** @typedef {{id: string, title: string}} Choice */

/** [face]: its pips, on a grid of three by three that is numbered row by row. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** @param {string} face  a space for a blank die */
export function die(face) {
  const pips = [...PIPS[Number(face)]].map(Number);
  const d = pips.map((pip) => `M${27 + 23 * (pip % 3)} ${27 + 23 * Math.floor(pip / 3)}h.01`).join("");
  return h(`svg.die.${pips.length ? "" : "blank"}`, { viewBox: "0 0 100 100", "aria-hidden": true }, h("path", { d }));
}

/** @param {string} dice */
export const smallDice = (dice) => h("span.small-dice", { role: "img", "aria-label": dice }, [...dice].map(die));

/**
 * Five dice, of which some are marked with a word.
 * @param {string} dice
 * @param {{marked: number[], word: string, hinted?: number[], onTap?: (place: number) => void, was?: string, lay?: number}} options
 *   a gap shows faintly the die that `was` there, which a tap can bring back; dice tumble when `lay` changes
 */
export function diceRow(dice, { marked, word, hinted = [], onTap, was = "", lay }) {
  const buttons = [...dice.padEnd(5)].map((face, place) => {
    const isMarked = marked.includes(place);
    const ghost = face === " " && onTap && was[place];
    const name = [face === " " ? "no die" : face, isMarked && word, ghost && `was ${ghost}`];
    const mayTap = onTap && (face !== " " || ghost);
    const settings = {
      "aria-label": name.filter(Boolean).join(", "),
      "aria-disabled": !mayTap,
      "data-lay": lay === undefined || isMarked ? undefined : lay % 2,
      onclick: () => mayTap && onTap(place),
    };
    const kind = `button.place.${isMarked ? "marked" : ""}.${ghost ? "ghost" : ""}.${hinted.includes(place) ? "hinted" : ""}`;
    return h(kind, settings, die(ghost || face), h("small", {}, isMarked && word));
  });
  return h("div.dice", { role: "group", "aria-label": "The dice" }, buttons);
}

/** @type {(onFace: (face: string) => void, onErase: () => void, isFull: boolean) => Part} */
export function keypad(onFace, onErase, isFull) {
  const keys = FACES.map((face) =>
    h("button", { "aria-label": `Add a ${face}`, onclick: () => onFace(face) }, die(face)),
  );
  const arrow = h("path", { d: "M38 26H84V74H38L14 50ZM50 40l20 20m0-20l-20 20" });
  const icon = h("svg.erase", { viewBox: "0 0 100 100", "aria-hidden": true }, arrow);
  return h(
    `div.keypad.${isFull ? "full" : ""}`,
    {},
    keys,
    h("button", { "aria-label": "Take back a die", onclick: onErase }, icon),
  );
}

/** @type {(text: string, onType: (text: string) => void) => Part} */
export function diceField(text, onType) {
  const look = { placeholder: "or type", inputmode: "numeric", autocomplete: "off", maxlength: 30 };
  return h("input.typed", { ...look, "aria-label": "Type the dice", value: text, oninput: withValue(onType) });
}

/** @type {(use: (value: string) => void) => (event: Event) => void} */
export const withValue = (use) => (event) => use(/** @type {HTMLInputElement} */ (event.target).value);

/** @type {(name: string, choices: Choice[], chosen: string, onChoice: (id: string) => void) => Part} */
export function menu(name, choices, chosen, onChoice) {
  const options = choices.map(({ id, title }) => h("option", { value: id }, title));
  return h("select", { "aria-label": name, value: chosen, onchange: withValue(onChoice) }, options);
}

/** @type {typeof menu} */
export function switches(name, choices, chosen, onChoice) {
  const buttons = choices.map(({ id, title }) =>
    h("button", { "aria-pressed": id === chosen, onclick: () => onChoice(id) }, title),
  );
  return h("div.switches", { role: "group", "aria-label": name }, buttons);
}

/** @type {(name: string, control: Child, about?: string) => Part} */
export const field = (name, control, about) =>
  h("div.field", {}, h("span", { "aria-hidden": true }, name), control, about && h("small", {}, about));

/** @type {(title: string, points: number, onclick: (tap: {target: Element}) => void, isHinted?: boolean) => Part} an open box */
export function offerButton(title, points, onclick, isHinted) {
  const kind = `button.offer.once.${points ? "" : "zero"}.${isHinted ? "hinted" : ""}`;
  return h(kind, { "aria-label": `Score ${points} in ${title}`, onclick }, points);
}

/** @param {string} message */
export const warning = (message) => message && h("p.warning", { role: "alert" }, message);

/**
 * The two halves of a scorecard, with a column for each card.
 * @param {Rules} rules
 * @param {Card[]} cards
 * @param {{cell: (seat: number, box: number) => Child, extras?: Child, names?: string[], shown?: number}} options
 *   a narrow screen has room for the `shown` card alone, if there are more than two
 */
export function scorecard(rules, cards, { cell, extras, names, shown = 0 }) {
  /** @type {(tag: string, seat: number) => string} */
  const column = (tag, seat) => `${tag}.${seat === shown ? "shown" : "other"}`;
  /** @type {(title: string, value: (card: Card, seat: number) => Child, kind?: string) => Part} */
  const line = (title, value, kind = "sum") => {
    const cells = cards.map((card, seat) => h(column("td", seat), {}, value(card, seat)));
    return h(`tr.${kind}`, {}, h("th", { scope: "row" }, title), cells);
  };
  /** @type {(title: string, lines: Child[]) => Part} */
  const half = (title, lines) => {
    const heads = cards.map((_, seat) => h(column("th", seat), { scope: "col" }, names?.[seat] ?? "Points"));
    return h("table", {}, h("thead", {}, h("tr", {}, h("th", { scope: "col" }, title), heads)), h("tbody", {}, lines));
  };
  const boxes = rules.boxes.map(({ title }, box) => line(title, (_, seat) => cell(seat, box), "box"));
  const upper = [
    boxes.slice(0, rules.upperBoxes),
    rules.bonus > 0 && line("Sum", (card) => upperTotal(rules, card)),
    rules.bonus > 0 && line(`Bonus at ${rules.threshold}`, (card) => upperBonus(rules, card)),
  ];
  const hasExtras = extras || cards.some((card) => card.extras);
  const lower = [
    boxes.slice(rules.upperBoxes),
    hasExtras ? line("Extra Yahtzees", (card) => extras || card.extras * rules.extraBonus) : null,
    line("Total", (card) => total(rules, card), "sum.total"),
  ];
  const halves = [rules.upperBoxes > 0 && half("Upper", upper), half("Lower", lower)];
  return h(`div.scorecard.${cards.length > 2 ? "many" : ""}`, { role: "group", "aria-label": "Scorecard" }, halves);
}
