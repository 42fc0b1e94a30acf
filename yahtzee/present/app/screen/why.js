// "Why not this?": the best move beside another, in a sentence, three bars, and where each one's turn ends.

import { h, patch } from "./dom.js";
import { sum } from "../maths/rules.js";
import { HARDLY_MATTERS, tempting, why } from "../maths/comparison.js";
import { counted, doing, listed, moveText, percent } from "./words.js";

/** @import { Part } from "./dom.js" */
/** @import { Rules } from "../maths/rules.js" */
/** @import { Option, Turn } from "../maths/turn.js" */
/** @import { Prospect, Why } from "../maths/comparison.js" */
/** @typedef {keyof Why["parts"]} Term */

const ENDINGS_SHOWN = 3;
const WORTH_SAYING = 0.2; // of the largest part
const OFTEN = 0.25; // a box is named if one move fills it this much more often

/**
 * The best move against `instead`, or against the one that tempts if that is missing or the best itself.
 * A menu asks about any other move, until the screen is next drawn. Null if there is only one move.
 * @type {(turn: Turn, dice: string, rerolls: number, instead?: {keep?: string, box?: number}) => Part | null}
 */
export function whyPart(turn, dice, rerolls, instead) {
  const { rules } = turn;
  const options = turn.options(dice, rerolls);
  const [best, ...others] = options;
  if (!others.length) return null;
  /** @type {(other: Option) => Part} */
  const against = (other) => {
    const answer = why(turn, rerolls, best, other);
    /** @param {{target: HTMLSelectElement}} change */
    const onchange = ({ target }) =>
      patch(/** @type {Element} */ (target.closest(".why")), against(others[target.selectedIndex]));
    const choices = others.map((move) => h("option", {}, moveText(rules, move)));
    const ask = h("select", { "aria-label": "Why not", value: moveText(rules, other), onchange }, choices);
    const endings = [endingsOf(rules, answer.other, "other"), endingsOf(rules, answer.best, "better")];
    return h(
      "section.why",
      {},
      h("label", {}, h("b", {}, "Why not"), ask),
      h("p.reason", { "aria-live": "polite" }, reason(rules, answer)),
      partsOf(rules, answer),
      h("div.endings", {}, h("small", {}, "Where the turn ends"), endings),
    );
  };
  const asked = instead && others.find(({ keep, box }) => keep === instead.keep && box === instead.box);
  return against(asked ?? tempting(turn, rerolls, options));
}

/**
 * What speaks for the other move, and then what outweighs it.
 * @type {(rules: Rules, answer: Why) => string}
 */
function reason(rules, { best, other, cost, parts }) {
  if (cost < HARDLY_MATTERS) return "It hardly matters: the two moves are within a tenth of a point.";
  const names = /** @type {Term[]} */ (Object.keys(parts)).sort((a, b) => Math.abs(parts[b]) - Math.abs(parts[a]));
  const least = Math.max(WORTH_SAYING * Math.min(Math.abs(parts[names[0]]), 2 * cost), 0.05);
  /** @type {(own: Prospect, rival: Prospect, sign: number) => string} */
  const caseFor = (own, rival, sign) => {
    const said = names.filter((part) => sign * parts[part] >= least || (sign > 0 && parts[part] >= cost / 3));
    const merits = said.map((part) => merit(rules, part, Math.abs(parts[part]), own, rival));
    return merits.length ? `${doing(rules, own.move)} ${listed(merits)}.` : "";
  };
  const [temptation, answer] = [caseFor(other, best, -1), caseFor(best, other, 1)];
  const text = temptation ? `${temptation} But ${answer}` : answer;
  return text[0].toUpperCase() + text.slice(1);
}

/** @type {(rules: Rules, move: Option) => string} */
const label = (rules, move) => (move.written ? rules.boxes[move.box].title : moveText(rules, move));

/** @type {(rules: Rules, part: Term, points: number, own: Prospect, rival: Prospect) => string} */
function merit(rules, part, points, own, rival) {
  const amount = Number(points.toFixed(points < 0.05 ? 2 : 1));
  if (part === "now") return `${own.move.written ? "pays" : "averages"} ${counted(amount, "point")} more this turn`;
  if (part === "bonus") {
    const [from, to] = bonusChances(rival, own);
    return `lifts your chance of the upper bonus from ${from} to ${to}`;
  }
  /** @type {(prospect: Prospect, box: number) => number} */
  const fills = ({ endings }, box) => endings.reduce((all, end) => all + (end.box === box ? end.chance : 0), 0);
  const spared = rules.boxes.map((_, box) => fills(rival, box) - fills(own, box));
  const box = spared.indexOf(Math.max(...spared));
  const saving = `saving ${rules.boxes[box].title}${fills(own, box) > OFTEN ? " more often" : ""}`;
  return `gains ${counted(amount, "point")} later by ${spared[box] < OFTEN ? "leaving better boxes open" : saving}`;
}

/** @type {(...prospects: Prospect[]) => string[]} with a decimal, if whole numbers would hide a gap or a doubt */
function bonusChances(...prospects) {
  const [a, b] = prospects.map(({ bonusChance }) => 100 * bonusChance);
  const gaps = [Math.abs(a - b), a, b, 100 - a, 100 - b];
  const digits = gaps.some((gap) => gap > 0.05 && gap < 1) ? 1 : 0;
  return [a, b].map((chance) => `${chance.toFixed(digits)}%`);
}

/**
 * A bar reaches towards the move that its part favours.
 * @type {(rules: Rules, answer: Why) => Part}
 */
function partsOf(rules, { best, other, cost, parts }) {
  const [all, ...shown] = [cost, parts.now, parts.bonus, parts.later].map((points) => Number(points.toFixed(2)));
  const sizes = shown.map(Math.abs);
  shown[sizes.indexOf(Math.max(...sizes))] += all - sum(shown); // so that they add up as they are shown
  const [now, bonus, later] = shown;
  const longest = Math.max(...sizes, all, 1);
  /** @type {(title: string, points: number, sides?: string[]) => Part} */
  const line = (title, points, [left, right] = []) => {
    const size = Math.abs(points).toFixed(2);
    const sign = Number(size) ? (points < 0 ? "−" : "+") : "";
    const bar = h(`i.${points < 0 ? "other" : "better"}`, { style: `--share: ${Math.abs(points) / longest}` });
    const sides = [h("small", {}, left), bar, h("small", {}, right)];
    return h("li", {}, h("span", {}, title), h("div", {}, sides), h("b", {}, sign + size));
  };
  const moves = [h("b.other", {}, label(rules, other.move)), h("b.better", {}, label(rules, best.move))];
  const means = [other, best].map(({ points }) => counted(Number(points.toFixed(1)), "point"));
  return h(
    "div.parts",
    {},
    h("p", {}, moves),
    h(
      "ul",
      { "aria-label": "Points that the best move gains" },
      line("This turn", now, means),
      rules.bonus > 0 && line("Upper bonus", bonus, bonusChances(other, best)),
      line("Other boxes later", later),
      line("In all", all),
    ),
  );
}

/** @type {(rules: Rules, prospect: Prospect, side: string) => Part} */
function endingsOf(rules, { move, endings }, side) {
  const items = endings.slice(0, ENDINGS_SHOWN).map(({ box, isZero, chance }) => {
    const place = `${isZero ? "0 in " : ""}${rules.boxes[box].title}`;
    const often = endings.length > 1 ? percent(chance) : "100%";
    return h("li", { style: `--share: ${chance}` }, h("span", {}, place), " ", h("b", {}, often));
  });
  return h(`div.${side}`, {}, h("small", {}, h("b", {}, moveText(rules, move))), h("ul", {}, items));
}
