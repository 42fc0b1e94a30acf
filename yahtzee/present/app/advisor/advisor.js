// The advisor: enter the dice and the card, and see the best move.

import { addressOf, cardText, positionAt, squeezed } from "./address.js";
import { QUESTION, advice, question } from "./advice.js";
import { cardFault, cardPart, choice, fitted, lossesOf, underRules } from "./card.js";
import { FACES, placesOf, typedDice } from "../maths/dice.js";
import { Screen, h, hasMouse, patch } from "../screen/dom.js";
import {
  at,
  entered,
  followed,
  isInQuestion,
  nextTurn,
  stageOf,
  takenBack,
  withBox,
  withRerolls,
} from "./following.js";
import { diceField, diceRow, field, keypad, menu, switches, warning } from "../screen/parts.js";
import { isRolled, rollTitle } from "../maths/rolls.js";
import { emptyCard, offers } from "../maths/rules.js";
import { Steps } from "./steps.js";
import { Turn } from "../maths/turn.js";
import { messageOf, moveText } from "../screen/words.js";

/** @import { Position } from "./address.js" */
/** @import { Edits } from "./card.js" */
/** @import { Followed } from "./following.js" */
/** @import { AdvisorHost } from "../hosts/host.js" */
/** @import { Rules } from "../maths/rules.js" */
/** @import { Option } from "../maths/turn.js" */

export class Advisor {
  /** @type {Followed | undefined} */
  position;
  typed = "";
  problem = "";
  isRankingOpen = false;
  /** @type {{box: number, from?: Followed, digits: string} | undefined} the box whose points are being chosen by keys */
  choosing;
  /** What the handheld would do, and in which position. */
  handheld = { address: "", text: "" };
  /** Counts the requests for rules, so that only the latest is shown. */
  request = 0;
  parts = { head: h("section"), dice: h("div"), answer: h("section"), card: h("section") };
  /** What the rules' menu and the card show. They are most of the drawing, so a new roll leaves them alone. */
  cardShown = "";
  /** @type {Turn | undefined} that card's, solved before its dice are in */
  turn;

  /**
   * @param {HTMLElement} root
   * @param {AdvisorHost} host
   */
  constructor(root, host) {
    this.screen = new Screen(root);
    const { head, dice, answer, card } = this.parts;
    const keys = keypad(this.add.bind(this), () => this.takeBack());
    this.columns = h("div.columns", {}, h("section", {}, dice, keys, answer), card);
    this.screen.body.append(head);
    this.host = host;
    this.steps = new Steps(host.memory);
    root.addEventListener("keydown", (event) => this.press(event));
    root.addEventListener("focusout", () => (this.choosing = undefined));
  }

  /** Show the position in the address. One that cannot be read stays there, to be corrected. */
  async open() {
    const address = this.host.address();
    const { steps } = this;
    if (!steps.now) steps.recall(address);
    if (this.position) {
      this.position = at(this.position, { ...this.position, dice: "" }); // the old advice must not pass for the new
      this.draw();
    }
    const intent = steps.now?.intent;
    await this.read(address, (position) => {
      if (steps.now?.address !== address) this.goTo(position);
      else this.goTo({ ...position, intent }, { joins: true, isUnderWay: steps.isUnderWay });
    });
  }

  async undo() {
    const step = this.steps.past.at(-1);
    if (!step) return;
    await this.read(step.address, (position) => this.goTo({ ...position, intent: step.intent }, { joins: true }));
  }

  /** @type {(address: string, use: (position: Position) => void) => Promise<void>} */
  read(address, use) {
    const parts = new URLSearchParams(address);
    const { games } = this.host;
    const name = parts.get("rules") || (!address && this.host.choice?.rules()) || games[0].id;
    return this.withRules(games.find(({ id }) => squeezed(id) === squeezed(name))?.id ?? name, (rules) => {
      this.position = positionAt(rules, new URLSearchParams());
      use(positionAt(rules, parts));
    });
  }

  /** @type {(id: string, use: (rules: Rules) => void) => Promise<void>} */
  async withRules(id, use) {
    const request = ++this.request;
    try {
      const rules = await this.host.rules(id);
      if (request === this.request) use(rules);
    } catch (error) {
      if (request !== this.request) return;
      this.problem = messageOf(error);
      this.draw();
    }
  }

  /**
   * Every change comes here, so that the screen, the address and the steps agree.
   * @param {Followed} position
   * @param {{joins?: boolean, isUnderWay?: boolean, typed?: string, problem?: string}} how  `joins` the last step
   */
  goTo(position, { typed = position.dice, problem = "", ...how } = {}) {
    const address = addressOf(position);
    Object.assign(this, { position, typed, problem, choosing: undefined });
    this.steps.add({ address, intent: position.intent }, how);
    this.draw();
    this.host.setAddress(address);
  }

  /** @type {(position: Followed, how?: {typed?: string, problem?: string}) => void} */
  setDice(position, how) {
    const isUnderWay = !isRolled(position) || isInQuestion(position);
    this.goTo(position, { ...how, joins: this.steps.isUnderWay, isUnderWay });
  }

  /** @param {string} face  a sixth die starts another roll */
  add(face) {
    const { position } = this;
    if (position) this.setDice(entered(position, isRolled(position) ? face : position.dice + face));
  }

  /** @param {number} [place]  the last, unless given */
  takeBack(place = -1) {
    const { position } = this;
    if (position?.dice) this.setDice(takenBack(position, without(position.dice, place)));
  }

  /** @param {string} typed */
  type(typed) {
    const { position } = this;
    if (!position) return;
    const added = typed.startsWith(this.typed) ? typed.slice(this.typed.length) : "";
    if (isRolled(position) && FACES.includes(added.trim())) return this.add(added.trim());
    let dice;
    try {
      dice = typedDice(typed);
    } catch (error) {
      return this.setDice(entered(position, ""), { typed, problem: messageOf(error) });
    }
    const isShorter = [...position.dice].some((_, place) => without(position.dice, place) === dice);
    if (dice !== position.dice) return this.setDice((isShorter ? takenBack : entered)(position, dice), { typed });
    Object.assign(this, { typed, problem: "" });
    this.draw();
  }

  /** @param {KeyboardEvent} event  digits are dice, unless they spell the points of the box that has the focus */
  press(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (!this.position || target instanceof HTMLInputElement || ctrlKey || metaKey || altKey) return;
    const box = target instanceof HTMLSelectElement && target.dataset.box;
    if (box && this.pressInBox(Number(box), event, this.position)) return;
    if (!FACES.includes(key) && key !== "Backspace") return;
    event.preventDefault();
    if (key === "Backspace") this.takeBack();
    else this.add(key);
    if (target instanceof HTMLSelectElement) this.screen.focus(".typed");
  }

  /** @type {(box: number, event: KeyboardEvent, from: Followed) => boolean} */
  pressInBox(box, event, from) {
    if (this.choosing?.box !== box) this.choosing = { box, digits: "" };
    if (event.key.startsWith("Arrow")) this.choosing.from ??= from; // arrows pass many values, and the last counts
    const digits = this.choosing.digits + event.key;
    const { possible } = from.rules.boxes[box];
    if (!possible.some((points) => String(points).startsWith(digits))) return false;
    event.preventDefault();
    this.choosing.digits = digits;
    if (possible.includes(Number(digits))) this.setBox(box, Number(digits));
    return true;
  }

  /** @type {(box: number, points: number | null) => void} */
  setBox(box, points) {
    const start = this.choosing?.box === box ? this.choosing.from : undefined;
    const from = start ?? this.position;
    if (!from) return;
    const { rules, card, dice } = from;
    const next = fitted(withBox(from, box, points));
    const isExtra = isRolled(from) && !isRolled(next) && offers(rules, card, dice).some((written) => written?.extra);
    const { title } = rules.boxes[box];
    const missed = `No extra Yahtzee was counted, since ${dice} cannot score ${points} in ${title}. Undo goes back.`;
    const problem = isExtra && next.card.extras === card.extras ? missed : lossesOf(from, next);
    this.goTo(next, { problem, joins: addressOf(from) !== this.steps.now?.address });
    this.choosing = { box, from: start, digits: "chosen" }; // any further digits are dice
  }

  /** @param {string} id */
  chooseRules(id) {
    return this.withRules(id, (rules) => {
      const old = this.position ?? positionAt(rules, new URLSearchParams());
      const next = underRules(old, rules);
      this.host.choice?.remember(rules.id);
      this.goTo(next, { problem: lossesOf(old, next) });
    });
  }

  /** @type {(position: Position, option: Option) => void} */
  follow(position, option) {
    if (option.written && this.host.pad) return this.host.pad.score(option.box, option.written);
    this.goTo(followed(position, option));
    this.parts.dice.scrollIntoView({ block: "nearest" });
    if (hasMouse()) this.screen.focus(".typed");
  }

  draw() {
    const { position } = this;
    const shown = JSON.stringify([position?.rules.id, position?.card, this.problem]);
    if (shown !== this.cardShown) this.drawCard(position);
    this.cardShown = shown;
    if (position) this.drawDice(position);
  }

  /** @param {Position | undefined} position */
  drawCard(position) {
    const { host, parts } = this;
    const { pad } = host;
    const games = position ? host.games : [{ id: "", title: "Choose…" }, ...host.games];
    const rulesMenu = menu("Rules", games, position?.rules.id ?? "", (id) => this.chooseRules(id));
    const back = pad && h("button.once.back", { onclick: () => pad.back() }, "Back to the pad");
    const top = pad
      ? h("div.row", {}, h("h3", {}, `Advice for ${pad.name}`), back)
      : field("Rules", rulesMenu, position?.rules.about);
    patch(parts.head, h("section", {}, top, warning(this.problem)));
    if (!position) return;
    if (!this.columns.parentNode) parts.head.after(this.columns); // any sooner, taps on it would be lost
    patch(parts.card, cardPart(position, pad ? undefined : this.editsOf(position)));
    this.turn = cardFault(position) ? undefined : new Turn(position.rules, position.card);
    parts.head.querySelector(".warning")?.scrollIntoView({ block: "nearest" });
  }

  /** @type {(drawn: Position) => Edits} */
  editsOf(drawn) {
    return {
      box: (box, points) => this.setBox(box, points),
      extras: (extras) => this.goTo({ ...(this.position ?? drawn), card: { ...drawn.card, extras } }),
      clear: () => this.goTo(nextTurn(drawn, emptyCard(drawn.rules))),
    };
  }

  /** @param {Followed} position */
  drawDice(position) {
    const { rules, dice, rerolls } = position;
    const obstacle = obstacleIn(position);
    const turn = obstacle ? undefined : this.turn;
    const options = turn?.options(dice, rerolls) ?? [];
    const best = options.at(0);
    const stage = stageOf(position);
    const title = stage ? rollTitle(rules, stage) : `Roll ? of ${rules.rolls}`;
    const news = best ? `Best: ${moveText(rules, best)}, for ${best.score.toFixed(2)} points.` : obstacle;
    this.screen.say(stage ? `${title}. ${news}` : news);
    const row = diceRow(dice, {
      marked: best ? placesOf(best.keep ?? dice, dice) : [],
      word: best?.written ? "score" : "keep",
      tapWill: "remove",
      onTap: (place) => this.takeBack(place),
    });
    const undo = h("button.once", { onclick: () => this.undo(), "aria-disabled": !this.steps.past.length }, "Undo");
    const heading = h("div.row", {}, h("h2.roll", {}, title), undo);
    const answer = turn ? this.advicePart(position, turn, options) : this.obstaclePart(position, obstacle);
    patch(this.parts.dice, row);
    patch(this.parts.answer, h("section", {}, this.entryPart(position, stage?.rerolls), heading, answer));
  }

  /** @type {(position: Followed, rerolls?: number) => Element} */
  entryPart(position, rerolls) {
    const { rolls } = position.rules;
    const choices = Array.from({ length: rolls }, (_, used) => choice(rolls - 1 - used));
    /** @param {string} id */
    const set = (id) => {
      if (position.before) this.setDice(withRerolls(position, Number(id)));
      else if (Number(id) !== rerolls) this.goTo(withRerolls(position, Number(id)));
    };
    const left = switches("Rerolls left", choices, String(rerolls), set);
    return h("div.row.entry", {}, field("Rerolls left", left), diceField(this.typed, this.type.bind(this)));
  }

  /** @type {(position: Position, obstacle: string) => Element} */
  obstaclePart(position, obstacle) {
    if (obstacle !== QUESTION) return h("p.waiting", {}, obstacle);
    return question(position, (stage) => {
      this.setDice(at(position, stage));
      if (hasMouse()) this.screen.focus(".typed");
    });
  }

  /** @type {(position: Position, turn: Turn, options: Option[]) => Element} */
  advicePart(position, turn, options) {
    /** @param {boolean} isOpen */
    const toggle = (isOpen) => {
      this.isRankingOpen = isOpen;
      this.draw();
    };
    return advice(position, turn, options, {
      follow: (option) => this.follow(position, option),
      ranking: { isOpen: this.isRankingOpen, toggle },
      aside: this.handheldNote(position),
    });
  }

  /** @param {Position} position */
  handheldNote(position) {
    const address = addressOf(position);
    if (address !== this.handheld.address) {
      const note = (this.handheld = { address, text: "" });
      const { rules, card, dice, rerolls } = position;
      const details = { rules: rules.id, dice, rerolls, card: cardText(rules, card) };
      const answer = this.host.python?.("handheld", details).catch(messageOf);
      answer?.then((text) => {
        note.text = text;
        this.draw();
      });
    }
    return this.handheld.text;
  }
}

/** @type {(dice: string, place: number) => string} */
const without = (dice, place) => [...dice].toSpliced(place, 1).join("");

/**
 * Why there is no advice yet, if there is none.
 * @param {Position} position
 */
function obstacleIn(position) {
  const missing = 5 - position.dice.length;
  if (cardFault(position)) return cardFault(position);
  if (!missing) return isInQuestion(position) ? QUESTION : "";
  if (missing === 5) return "Tap the five dice that you rolled.";
  return missing === 1 ? "Tap one more die." : `Tap ${missing} more dice.`;
}
