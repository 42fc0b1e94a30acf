// The screen of a game in play.

import { keptOf, placesOf, sorted } from "../maths/dice.js";
import { h } from "../screen/dom.js";
import { turnNumber } from "./game.js";
import { decisionsOf } from "../maths/grading.js";
import { diceRow, field, menu, offerButton, scorecard, warning } from "../screen/parts.js";
import { handParts, whatToEnter } from "../screen/hand.js";
import { isRolled, rollTitle } from "../maths/rolls.js";
import { offers, total } from "../maths/rules.js";
import { HINTS } from "./setup.js";
import { Turn } from "../maths/turn.js";
import { whyPart } from "../screen/why.js";
import { NO_COST, counted, fiveAlikeNotes, moveText, percent, whose } from "../screen/words.js";

/** @import { Part } from "../screen/dom.js" */
/** @import { Hints, PlayedTurn } from "./game.js" */
/** @import { Match } from "./match.js" */
/** @typedef {{shown: number, look: (seat: number) => void}} Viewer  whose card a narrow screen shows */

/** @type {(match: Match, viewer: Viewer) => Part} */
export function board(match, viewer) {
  const { draft, game } = match;
  const hint = hintFor(match);
  const onHints = (/** @type {string} */ hints) => match.update({ hints: /** @type {Hints} */ (hints) });
  const news = newsOf(match).map((line) => h("p", {}, line));
  const action = h(
    "section",
    {},
    totals(match, viewer),
    h("p.prompt", {}, promptOf(match)),
    match.entersDice ? realDice(match, hint?.option.keep) : [diceOf(match, hint?.option.keep), controls(match)],
    warning(draft.problem),
    h("div.news", {}, hint && h("p.hint", {}, hint.text), news),
    whyFold(match, hint),
    winChance(match),
  );
  const cards = h(
    "section",
    {},
    cardsOf(match, viewer, hint?.option.box),
    field("Hints", menu("Hints", HINTS, game.hints, onHints)),
  );
  return h("div.columns", {}, action, cards);
}

/**
 * What a screen reader says after a move.
 * @param {Match} match
 */
export function spoken(match) {
  const dice = match.dice && `The dice show ${[...match.dice].join(" ")}.`;
  return [...newsOf(match), dice, hintFor(match)?.text, promptOf(match)].filter(Boolean).join(" ");
}

/** @param {Match} match */
function promptOf({ rules, seat, dice, rollsLeft, entersDice, hand }) {
  if (seat.opponent) return `${seat.name} is playing…`;
  if (entersDice) {
    const next = rollsLeft ? "Tap dice to hold them and roll again, or choose a box." : "Choose a box.";
    return `${whose(seat.name)} turn. ${rollTitle(rules, hand)}. ${isRolled(hand) ? next : whatToEnter(hand)}`;
  }
  if (!dice) return `${whose(seat.name)} turn: roll.`;
  return rollsLeft ? "Tap dice to hold them, or choose a box." : `${whose(seat.name)} turn: choose a box.`;
}

/** @type {(match: Match, viewer: Viewer) => Part} */
export function totals({ rules, game, table }, { shown, look }) {
  const chips = game.seats.map(({ name }, seat) => {
    const settings = {
      "aria-current": !table.isOver && seat === table.mover,
      "aria-pressed": game.seats.length > 2 ? seat === shown : undefined,
      onclick: () => look(seat),
    };
    const tag = game.seats.length > 2 ? "button" : "div";
    return h(`${tag}.chip`, settings, h("span", {}, name), " ", h("b", {}, total(rules, table.cards[seat])));
  });
  return h("div.totals", {}, chips);
}

/** @type {(match: Match, hinted?: string) => Part} */
function diceOf(match, hinted) {
  const { dice, draft, game, table } = match;
  const onTap = match.mayRoll ? match.hold.bind(match) : undefined;
  const lay = game.realDice || !dice ? undefined : table.rolls.length;
  return diceRow(dice, { marked: draft.held, word: "held", hinted: placesOf(hinted ?? "", dice), onTap, lay });
}

/** @type {(match: Match, hinted?: string) => Part[]} a hint that is on screen holds its dice */
function realDice(match, hinted = "") {
  const { hand } = match;
  const held = hand.held ?? placesOf(hinted, hand.dice);
  const parts = handParts(
    { ...hand, held },
    { change: (hand) => match.setHand(hand), refuse: (problem) => match.edit({ problem }) },
  );
  const ways = h("div.buttons", {}, parts.again("Roll again", "main"), parts.fix);
  const others = h("div.buttons", {}, parts.field, hintButton(match), undoButton(match));
  return [parts.dice, h("section.controls.real", {}, parts.keys, ways, others)];
}

/** @param {Match} match */
function controls(match) {
  const { seat, mayRoll } = match;
  const onclick = () => (seat.opponent ? match.skip() : match.roll());
  const main = h("button.main.once", { onclick, "aria-disabled": !mayRoll && !seat.opponent }, mainLabel(match));
  return h("section.controls", {}, h("div.buttons", {}, main, hintButton(match), undoButton(match)));
}

/** @param {Match} match */
function hintButton(match) {
  const mayHint = isRolled(match.hand) && !match.seat.opponent;
  const onclick = () => mayHint && match.edit({ wantsHint: true, hand: undefined });
  return ["asked", "after"].includes(match.game.hints) && h("button", { onclick, "aria-disabled": !mayHint }, "Hint");
}

/** @param {Match} match */
function mainLabel({ seat, draft, dice, rollsLeft }) {
  if (seat.opponent) return draft.problem ? "Try again" : "Skip";
  if (!rollsLeft) return "No rolls left";
  return dice ? `Roll (${rollsLeft} left)` : "Roll";
}

/** @param {Match} match */
export const undoButton = (match) =>
  h("button.once", { onclick: () => match.undo(), "aria-disabled": !match.mayUndo && !match.draft.hand }, "Undo");

/** @type {(match: Match, viewer: Viewer, hinted?: number) => Part} */
export function cardsOf(match, { shown }, hinted) {
  const { rules, game, table, dice } = match;
  const mayScore = isRolled(match.hand) && !match.seat.opponent;
  const offered = mayScore ? offers(rules, match.card, dice) : [];
  const latest = table.turns.slice(-game.seats.length);
  /** @type {(seat: number, box: number) => Part} */
  const cell = (seat, box) => {
    const written = seat === table.mover && offered[box];
    const { name, title } = rules.boxes[box];
    const isLatest = latest.some((turn) => turn.seat === seat && turn.box === box);
    if (!written) return h(`span.written.${isLatest ? "latest" : ""}`, {}, table.cards[seat].points[box]);
    /** @param {{target: Element}} tap  real dice are entered at the top, beside the roll's number */
    const score = ({ target }) => {
      if (game.realDice) target.closest(".columns")?.querySelector(".prompt")?.scrollIntoView({ block: "nearest" });
      match.make({ box: name });
    };
    return offerButton(title, written.points, score, box === hinted);
  };
  return scorecard(rules, table.cards, { cell, names: game.seats.map(({ name }) => name), shown });
}

/** @param {Match} match */
function hintFor({ rules, game, draft, seat, card, dice, rollsLeft }) {
  const isWanted = game.hints === "before" || (draft.wantsHint && game.hints !== "off");
  if (!isWanted || !dice || seat.opponent) return undefined;
  const turn = new Turn(rules, card);
  const [option] = turn.options(dice, rollsLeft);
  return { turn, option, text: `Hint: ${moveText(rules, option)}.` };
}

/**
 * The reasons for the hint, against any dice that are held; or else for the verdict on the last move.
 * @type {(match: Match, hint: ReturnType<typeof hintFor>) => Part | null}
 */
function whyFold(match, hint) {
  const { dice, draft, game, hand, rollsLeft } = match;
  /** @type {(title: string, part: Part | null) => Part | null} */
  const fold = (title, part) => part && h("details.reasons", {}, h("summary", {}, title), part);
  const keep = keptOf(dice, hand.held ?? draft.held);
  if (hint) return fold("Why?", whyPart(hint.turn, dice, rollsLeft, keep ? { keep } : undefined));
  const last = game.hints === "after" && lastDecision(match);
  return last ? fold("Why? (your last move)", whyPart(last.turn, last.dice, last.rerolls, last.chosen)) : null;
}

/** @param {Match} match */
function newsOf(match) {
  const { rules, game, table, seat, dice } = match;
  const verdict = game.hints === "after" ? verdictOn(match) : [];
  if (dice && !seat.opponent) return [...fiveAlikeNotes(rules, match.card, dice), ...verdict];
  const sinceLastPerson = table.turns.findLastIndex((turn) => !game.seats[turn.seat].opponent);
  const told = table.turns.slice(Math.max(sinceLastPerson, 0));
  return told.flatMap((turn) => [storyOf(match, turn), ...(game.seats[turn.seat].opponent ? [] : verdict)]);
}

/**
 * The latest move that a person made.
 * @param {Match} match
 */
function lastDecision({ rules, game, table, seat, card }) {
  const isUnderWay = !seat.opponent && table.rolls.length > 0;
  const lastTurn = table.turns.findLast((turn) => !game.seats[turn.seat].opponent);
  const played = isUnderWay ? { card, number: turnNumber(table), rolls: table.rolls } : lastTurn;
  return played && decisionsOf(rules, played).at(-1);
}

/** @param {Match} match */
function verdictOn(match) {
  const { rules } = match;
  const decision = lastDecision(match);
  if (!decision) return [];
  const { chosen, best } = decision;
  if (chosen.cost < NO_COST) return [`Last move: ${moveText(rules, chosen)}, which was best.`];
  const better = `Best was to ${moveText(rules, best)}.`;
  return [`Last move: ${moveText(rules, chosen)}, which cost ${chosen.cost.toFixed(2)} points. ${better}`];
}

/** @type {(match: Match, turn: PlayedTurn) => string} */
export function storyOf({ rules, game }, { seat, card, rolls, box, written }) {
  const { name, opponent } = game.seats[seat];
  const [first, ...later] = rolls;
  const rerolls = later.map(({ dice, held }) => `, kept ${keptOf(dice, held) || "none"} and got ${sorted(dice)}`);
  const start = opponent ? `${name} rolled ${sorted(first.dice)}${rerolls.join("")}:` : `${name} scored`;
  const notes = opponent ? fiveAlikeNotes(rules, card, (later.at(-1) ?? first).dice) : [];
  if (written.extra && !opponent) notes.push(`The extra Yahtzee earns ${written.extra} more.`);
  if (written.bonus)
    notes.push(
      `The upper boxes have reached ${rules.threshold}, which earns ${counted(written.bonus, "bonus point")}.`,
    );
  return [`${start} ${written.points} in ${rules.boxes[box].title}.`, ...notes].join(" ");
}

/** @param {Match} match */
function winChance({ host, game, winChance }) {
  if (!host.python || game.seats.length !== 2) return null;
  if (winChance === undefined) return h("p.aside.chance"); // it keeps its room, so that the card does not jump
  const seat = game.seats[0].opponent ? 1 : 0;
  const chance = seat ? 1 - winChance : winChance;
  const text = `${whose(game.seats[seat].name)} chance of winning is ${percent(chance)}, if both play well.`;
  return h("p.aside.chance", {}, h("meter", { value: chance, "aria-hidden": true }), text);
}
