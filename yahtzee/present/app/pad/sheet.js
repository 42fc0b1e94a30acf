// The screen of the score pad.

import { download, h } from "../screen/dom.js";
import { boxNamed, cardsAsCsv, fiveAlikePoints, paysExtras, replaced } from "./entries.js";
import { scorecard, warning } from "../screen/parts.js";
import { resultOf } from "../game/review.js";
import { emptyCard, isFull, stateOf, sum, toCome, total, upperTotal } from "../maths/rules.js";
import { counted, listed, percent, rulesText, whose } from "../screen/words.js";

/** @import { Child, Part } from "../screen/dom.js" */
/** @import { Pad } from "./pad.js" */
/** @import { Card, Rules } from "../maths/rules.js" */

/** @type {(pad: Pad, top: Child) => Child} */
export function sheet(pad, top) {
  if (pad.advice) return null;
  const people = h(
    "section",
    {},
    pad.table.isOver ? ending(pad) : h("p.prompt", {}, promptOf(pad)),
    totals(pad),
    h("div.news", {}, h("p", {}, newsOf(pad))),
  );
  const cards = h("section", {}, cardsPart(pad), pad.chosen ? choices(pad, pad.chosen) : controls(pad));
  return h("div.game.pad", {}, top, people, cards);
}

/**
 * What a screen reader says after an entry.
 * @param {Pad} pad
 */
export const spokenOnPad = (pad) => `${newsOf(pad)} ${pad.table.isOver ? resultOf(pad) : promptOf(pad)}`;

/** @param {Pad} pad */
function promptOf({ rules, game: { seats }, due }) {
  if (!due) return "";
  const round = `Round ${due.round} of ${rules.boxes.length}`;
  return seats.length > 1 ? `${round}: ${whose(seats[due.seat].name)} turn` : round;
}

/** @param {Pad} pad */
function totals(pad) {
  const { rules, game, cards, shown } = pad;
  const chips = cards.map((card, seat) =>
    h(
      "button.chip",
      { "aria-current": seat === shown, onclick: () => pad.look(seat) },
      h("span", {}, game.seats[seat].name),
      " ",
      h("b", {}, total(rules, card)),
      " ",
      rules.bonus > 0 && rules.upperBoxes > 0 && h("small", {}, bonusNote(rules, card)),
    ),
  );
  return h("div.totals", {}, chips);
}

/** @type {(rules: Rules, card: Card) => string} */
function bonusNote(rules, card) {
  const needed = rules.threshold - upperTotal(rules, card);
  const open = rules.boxes.slice(0, rules.upperBoxes).filter((_, box) => card.points[box] === null);
  if (needed <= 0) return "bonus earned";
  const most = sum(open.map(({ possible }) => Math.max(...possible)));
  return most < needed ? "bonus missed" : `${needed} to the bonus`;
}

/**
 * The latest entry, with what it took the place of.
 * @param {Pad} pad
 */
function newsOf({ rules, game: { moves, seats } }) {
  const entry = moves.at(-1);
  if (!entry) return "Roll your dice. Then tap a box, and its points.";
  const { title } = rules.boxes[boxNamed(rules, entry.box)];
  const { name } = seats[entry.seat];
  const old = replaced(moves, moves.length - 1);
  /** @param {typeof entry} entry */
  const worth = ({ points, extra }) => `${points}${extra ? " and an extra Yahtzee" : ""}`;
  if (!old)
    return entry.points === null ? `${whose(name)} ${title} is open.` : `${name} scored ${worth(entry)} in ${title}.`;
  return `${whose(name)} ${title} is now ${entry.points === null ? "open" : worth(entry)}. It was ${worth(old)}.`;
}

/** @param {Pad} pad */
function cardsPart(pad) {
  const { rules, game, cards, shown, chosen, due } = pad;
  const names = game.seats.map(({ name }) => name);
  /** @type {(seat: number, box: number) => Child} */
  const cell = (seat, box) => {
    const { points, marked, extras } = cards[seat];
    if (points[box] === null && rules.inOrder && box > points.indexOf(null)) return null;
    const held = `${points[box] ?? "open"}${marked[box] ? ", another Yahtzee" : ""}`;
    const settings = {
      "aria-label": `${whose(names[seat])} ${rules.boxes[box].title}: ${held}`,
      "aria-expanded": chosen?.seat === seat && chosen.box === box,
      onclick: () => pad.look(seat, box),
    };
    const mark = marked[box] && h("small", {}, `+${extras ? rules.extraBonus : 0}`);
    const state = points[box] === null ? "open" : "filled";
    return h(`button.entry.once.${state}.${seat === due?.seat ? "due" : ""}`, settings, points[box], mark);
  };
  const unpaid = cards.flatMap((card, seat) => {
    const count = card.marked.filter(Boolean).length - card.extras;
    return count ? `${names[seat]} has ${counted(count, "extra Yahtzee")}` : [];
  });
  const lost = `${listed(unpaid)}, but no Yahtzee in the Yahtzee box. Without that, an extra one earns nothing.`;
  return [warning(unpaid.length ? lost : ""), scorecard(rules, cards, { cell, names, shown })];
}

/** @type {(pad: Pad, chosen: {seat: number, box: number}) => Part} */
function choices(pad, { seat, box }) {
  const { rules, game } = pad;
  const { name, title, possible } = rules.boxes[box];
  const card = pad.cards[seat];
  /** @type {(values: number[], extra?: true) => Part} */
  const keys = (values, extra) => {
    const buttons = values.map((points) => {
      const isWritten = points === card.points[box] && Boolean(extra) === card.marked[box];
      const onclick = () => (isWritten ? pad.look() : pad.write({ seat, box: name, points, extra }));
      return h("button.once", { "aria-pressed": isWritten, onclick }, points);
    });
    return h("div.values", { role: "group", "aria-label": extra ? "With another Yahtzee" : "Points" }, buttons);
  };
  const mayBeExtra = box !== rules.yahtzeeBox && (paysExtras(rules, card) || card.marked[box]);
  const clear = () => pad.write({ seat, box: name, points: null });
  return h(
    "div.choices",
    {},
    h("h2", { tabindex: -1 }, `${whose(game.seats[seat].name)} ${title}`),
    keys(possible),
    box === rules.yahtzeeBox &&
      paysExtras(rules, card) &&
      h("p", {}, h("b", {}, "Another Yahtzee?"), " Tap Cancel, and then the box that it fills."),
    mayBeExtra &&
      h("p", {}, h("b", {}, "Another Yahtzee?"), ` Tap its points here, and it earns ${rules.extraBonus} more.`),
    mayBeExtra && keys(fiveAlikePoints(rules, box), true),
    h(
      "div.buttons",
      {},
      card.points[box] !== null && h("button.once", { onclick: clear }, "Clear the box"),
      h("button.once", { onclick: () => pad.look(seat) }, "Cancel"),
    ),
  );
}

/** @param {Pad} pad */
function controls(pad) {
  const { rules, game, cards, shown } = pad;
  const inView = cards.length > 2 ? [shown] : [...cards.keys()];
  const advice = inView
    .filter((seat) => !isFull(cards[seat]))
    .map((seat) => {
      const label = cards.length > 1 ? `Advice for ${game.seats[seat].name}` : "Advice";
      return h("button.once", { onclick: () => pad.page.go(seat) }, label);
    });
  const file = `yahtzee-scores-${game.started.replace(/\D/g, "-")}.csv`;
  const save = () => download(file, cardsAsCsv(rules, game), "text/csv");
  const undo = h("button.once", { onclick: () => pad.undo(), "aria-disabled": !pad.mayUndo }, "Undo");
  return h(
    "section",
    {},
    (pad.mayUndo || !pad.table.isOver) && h("div.buttons", {}, advice, undo),
    game.moves.length > 0 &&
      h(
        `button.once.${pad.table.isOver ? "" : "quiet"}`,
        { onclick: save },
        `Download the ${pad.table.isOver ? "" : "unfinished "}cards`,
      ),
  );
}

/** @param {Pad} pad */
function ending(pad) {
  const { rules, game, cards, perfect } = pad;
  const mean = Math.round(toCome(rules, stateOf(rules, emptyCard(rules))));
  const scores = cards.map((card, seat) => ({ name: game.seats[seat].name, score: total(rules, card) }));
  const games = sum(perfect ?? []);
  const lines = scores
    .toSorted((a, b) => b.score - a.score)
    .map(({ name, score }) => {
      const gap = score === mean ? "just that" : `${Math.abs(score - mean)} ${score > mean ? "more" : "less"}`;
      const share = perfect && ` That beats ${percent(sum(perfect.slice(0, score)) / games)} of perfect games.`;
      return h("li", {}, h("b", {}, name), ` scored ${score}, which is ${gap}.`, share);
    });
  const error = (50 / Math.sqrt(games)).toFixed(1);
  return h(
    "div.grade",
    {},
    h("h2.result", { tabindex: -1 }, resultOf(pad)),
    h("p", {}, `Perfect play averages ${mean} points under the ${rulesText(rules.title)}.`),
    h("ul.compared", {}, lines),
    perfect &&
      h(
        "small",
        {},
        `The shares come from ${games.toLocaleString("en")} simulated games, with a standard error of at most ${error} percentage points.`,
      ),
  );
}
