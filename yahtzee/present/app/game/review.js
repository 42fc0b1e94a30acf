// The screen after a game: luck and mistakes, the costliest moves, and the log.

import { addressOf } from "../advisor/address.js";
import { cardsOf, storyOf, totals, undoButton } from "./board.js";
import { sorted } from "../maths/dice.js";
import { download, h } from "../screen/dom.js";
import { grade, logOf } from "../maths/grading.js";
import { smallDice, warning } from "../screen/parts.js";
import { total } from "../maths/rules.js";
import { HARDLY_MATTERS } from "../maths/comparison.js";
import { whyPart } from "../screen/why.js";
import { NO_COST, counted, listed, moveText } from "../screen/words.js";

/** @import { Viewer } from "./board.js" */
/** @import { Child, Part } from "../screen/dom.js" */
/** @import { Decision, Grade } from "../maths/grading.js" */
/** @import { Match } from "./match.js" */

const WORST_SHOWN = 3;

/** @param {Match | import("../pad/pad.js").Pad} match */
export function resultOf({ rules, game, table }) {
  const scores = table.cards.map((card) => total(rules, card));
  const [best, next] = scores.toSorted((a, b) => b - a);
  const winners = game.seats.filter((_, seat) => scores[seat] === best).map(({ name }) => name);
  if (next === undefined) return `${winners[0]} scored ${best}.`;
  return winners.length > 1 ? `${listed(winners)} tied at ${best}.` : `${winners[0]} won, ${best} to ${next}.`;
}

/** @type {(match: Match, viewer: Viewer, progress: Child) => Part} */
export function review(match, viewer, progress) {
  const { rules, game, table } = match;
  const grades = grade(rules, table);
  const summary = h(
    "section",
    {},
    h("h2.result", { tabindex: -1 }, resultOf(match)),
    h("p.aside.date", {}, `Played on ${game.started.slice(0, 16).replace(" ", " at ")}`),
    h(
      "div.news",
      {},
      table.turns.slice(-1).map((turn) => h("p", {}, storyOf(match, turn))),
    ),
    h(
      "div.buttons",
      {},
      h("button.once", { onclick: () => downloadLog(match) }, "Download the log"),
      !match.isSettled && undoButton(match),
    ),
    game.saved && h("p.aside", {}, `Saved as ${game.saved.name}, which yahtzee grade reads.`),
    warning(match.draft.problem),
    grades.map((graded, seat) => playersPart(match, graded, seat)),
    h(
      "p.aside",
      {},
      "The optimum is what perfect play averages. A mistake is the expected score that a move gave up, ",
      "judged before the dice fell. Luck is the rest.",
    ),
  );
  const cards = h("section", {}, game.seats.length > 2 && totals(match, viewer), cardsOf(match, viewer), progress);
  return h("div.review.columns", {}, summary, cards);
}

/** @type {(match: Match, graded: Grade, seat: number) => Part} */
function playersPart(match, { score, optimum, luck, mistakes, decisions }, seat) {
  const { name, opponent } = match.game.seats[seat];
  const terms = {
    optimum: optimum.toFixed(1),
    luck: `${luck < 0 ? "−" : "+"}${Math.abs(luck).toFixed(1)}`,
    mistakes: `${mistakes < 0.05 ? "" : "−"}${mistakes.toFixed(1)}`,
    score: `= ${score}`,
  };
  const tiles = Object.entries(terms).map(([term, value]) => h("div", {}, h("dt", {}, term), h("dd", {}, value)));
  const slips = decisions.filter(({ chosen }) => chosen.cost >= NO_COST).sort((a, b) => b.chosen.cost - a.chosen.cost);
  const items = slips.map((decision) => mistake(match, decision, opponent ? "" : name));
  const others = items.splice(opponent ? 0 : WORST_SHOWN);
  const { host, game } = match;
  const mayPractise = host.practice && !opponent && slips.some(({ chosen }) => chosen.cost >= HARDLY_MATTERS);
  const own = new URLSearchParams({ game: game.id, person: name });
  const fold = counted(others.length, opponent ? "mistake" : "smaller mistake");
  return h(
    "div.grade",
    { role: "group", "aria-label": name },
    h("h3", {}, name),
    h("dl.terms", {}, tiles),
    !slips.length && h("p.aside", {}, "Every move was the best for points."),
    mayPractise && h("p", {}, h("a", { href: `${host.practice}#${own}` }, "Practise these mistakes")),
    h("ul.mistakes", {}, items),
    others.length > 0 && h("details", {}, h("summary", {}, fold), h("ul.mistakes", {}, others)),
  );
}

/** @type {(match: Match, decision: Decision, person: string) => Part} */
function mistake({ rules, host }, { turn, card, number, dice, rerolls, chosen, best }, person) {
  const when = `Turn ${number}, ${counted(rerolls, "reroll")} left`;
  const position = addressOf({ rules, card, dice, rerolls });
  const href = `${host.advisor}#${position}`;
  const puzzle = `${host.practice}#${position}&${new URLSearchParams({ person })}`;
  const moves = ["Played: ", h("b", {}, moveText(rules, chosen)), ". Best: ", h("b", {}, moveText(rules, best)), "."];
  return h(
    "li",
    {},
    h(
      "div.row",
      {},
      smallDice(sorted(dice)),
      h(host.advisor ? "a" : "span", { href: host.advisor && href }, when),
      host.practice && h("a.puzzle", { href: puzzle }, "Puzzle"),
      h("b.cost", {}, `−${chosen.cost.toFixed(2)}`),
    ),
    h("details", {}, h("summary", {}, moves, " ", h("u", {}, "Why?")), whyPart(turn, dice, rerolls, chosen)),
  );
}

/** @param {Match} match */
function downloadLog({ rules, game, table }) {
  download(`yahtzee-game-${game.started.replace(/\D/g, "-")}.csv`, logOf(rules, game, table), "text/csv");
}
