// What the advisor says: the best move, the ways forward, why, and the ranking.

import { keptOf } from "../maths/dice.js";
import { h } from "../screen/dom.js";
import { whyPart } from "../screen/why.js";
import { fiveAlikeNotes, moveText } from "../screen/words.js";

/** @import { Part } from "../screen/dom.js" */
/** @import { Position } from "./address.js" */
/** @import { handParts } from "../screen/hand.js" */
/** @import { Option, Turn } from "../maths/turn.js" */
/** @typedef {{isOpen: boolean, toggle: (isOpen: boolean) => void}} Ranking */

/**
 * @param {Position} position
 * @param {Turn} turn
 * @param {Option[]} options
 * @param {{hand: ReturnType<typeof handParts>, follow: (option: Option) => void, ranking: Ranking, aside: string}} settings
 */
export function advice({ rules, card, dice, rerolls, held = [] }, turn, options, { hand, follow, ranking, aside }) {
  const [best, next] = options;
  const keep = keptOf(dice, held);
  const action = best.written && `Write ${best.written.points} in ${rules.boxes[best.box].title}`;
  const write = action && h(`button.write.once.${keep ? "" : "main"}`, { onclick: () => follow(best) }, action);
  const again = hand.again(keep ? `Roll again, keeping ${keep}` : "Roll again", action && !keep ? "once" : "once.main");
  const ontoggle = (/** @type {{target: HTMLDetailsElement}} */ { target }) => ranking.toggle(target.open);
  const all = ranking.isOpen && rankingOf(turn, options, follow);
  return h(
    "div.answer",
    {},
    h(
      "p.best",
      { id: "best" },
      h("strong", {}, moveText(rules, best)),
      " ",
      h("span", {}, "and expect ", h("b", {}, best.score.toFixed(2)), " in all"),
    ),
    write,
    h("div.buttons", {}, rerolls > 0 && again, hand.fix),
    h(
      "div.notes",
      {},
      fiveAlikeNotes(rules, card, dice).map((note) => h("p", {}, note)),
    ),
    whyPart(turn, dice, rerolls, keep ? { keep } : undefined),
    aside && h("p.aside", {}, aside),
    next && h("details", { ontoggle, open: ranking.isOpen }, h("summary", {}, `All ${options.length} moves`), all),
  );
}

/** @type {(turn: Turn, options: Option[], follow: (option: Option) => void) => Part} */
function rankingOf(turn, options, follow) {
  const rows = options.map((option) => {
    const words = h("b", {}, moveText(turn.rules, option));
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, h("button.quiet.once", { onclick: () => follow(option) }, words)),
      h("td", {}, option.score.toFixed(2)),
      h("td", {}, option.cost.toFixed(2)),
    );
  });
  const heads = ["Tap a move to make it", "Expect", "Cost"].map((title) => h("th", { scope: "col" }, title));
  return h("table.ranking", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows));
}
