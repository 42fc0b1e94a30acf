// The explorer's two pictures: the chance by the number of rolls, and a count that closes in on it.

import { h } from "../screen/dom.js";

/** @typedef {[number, number]} Point */
/** @typedef {{turns: number, made: number}} Count */

/** @type {(chance: number, turns: number) => number} */
export const standardError = (chance, turns) => Math.sqrt((chance * (1 - chance)) / turns);

/**
 * @param {string} caption
 * @param {{name: string, right: number, low: number, high: number}} axes  x runs from 0 to `right`; y is a chance
 * @param {Record<string, Point[]>} lines  by class
 */
function chart(caption, { name, right, low, high }, lines) {
  /** @param {Point} point */
  const place = ([x, y]) => `${x / right} ${Math.min(Math.max((high - y) / (high - low), 0), 1)}`;
  const paths = Object.entries(lines).map(([kind, points]) =>
    h(`path.${kind}`, { d: `M${points.map(place).join("L")}h0` }),
  );
  const heights = [low, high].map((chance) => h("span", {}, `${Number((100 * chance).toFixed(1))}%`));
  const widths = ["0", name, right.toLocaleString("en")].map((text) => h("span", {}, text));
  return h(
    "figure.chart",
    {},
    h("figcaption", {}, caption),
    h("div.up", { "aria-hidden": true }, heights),
    h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true }, paths),
    h("div.along", { "aria-hidden": true }, widths),
  );
}

/**
 * @param {number[]} chances  within 0, 1, 2, ... rolls
 * @param {number} rolls
 * @param {string} unit
 */
export function curve(chances, rolls, unit) {
  /** @type {Point[]} */
  const points = chances.map((chance, x) => [x, chance]);
  const axes = { name: `${unit}s`, right: chances.length - 1, low: 0, high: 1 };
  return chart(`The chance with fewer or more ${unit}s`, axes, { exact: points, now: [points[rolls]] });
}

/**
 * @param {Count[]} counts  as they grew
 * @param {number} chance
 * @param {number} right  the turns that there will be
 */
export function closingIn(counts, chance, right) {
  const reach = Math.max(3 * standardError(chance, 100), 0.01);
  const [low, high] = [Math.max(chance - reach, 0), Math.min(chance + reach, 1)];
  /** @type {(errors: number) => Point[]} */
  const edge = (errors) => counts.map(({ turns }) => [turns, chance + errors * standardError(chance, turns)]);
  const caption = "The share so far (orange) closes in on the exact line. The band is two standard errors each way.";
  return chart(
    caption,
    { name: "turns", right, low, high },
    {
      likely: [...edge(2), ...edge(-2).reverse()],
      exact: [0, right].map((turns) => [turns, chance]),
      counted: counts.map(({ turns, made }) => [turns, made / turns]),
    },
  );
}
