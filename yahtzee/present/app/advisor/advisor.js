// The advisor: enter the dice and the card, and see the best move.
// A game is a list of positions, each written as an address, so undo is a shorter list. A link starts a list of its own.

import { addressOf, cardText, positionAt, rulesIn } from "./address.js";
import { advice } from "./advice.js";
import { cardFault, cardPart, choice, filled, lossesOf, underRules } from "./card.js";
import { placesOf } from "../maths/dice.js";
import { Screen, h, hasMouse } from "../screen/dom.js";
import { HAND_KEYS, handParts, whatToEnter } from "../screen/hand.js";
import { field, menu, switches, warning } from "../screen/parts.js";
import { isRolled, rollTitle, rollingAgain } from "../maths/rolls.js";
import { isFull, total } from "../maths/rules.js";
import { Turn } from "../maths/turn.js";
import { messageOf, moveText } from "../screen/words.js";

/** @import { Position } from "./address.js" */
/** @import { AdvisorHost } from "../hosts/host.js" */
/** @import { Hand } from "../maths/rolls.js" */
/** @import { Reroll, Stop } from "../maths/turn.js" */

/** What is said or opened for one position alone. */
const QUIET = { problem: "", news: "", link: "", isEditing: false };
const UNSAVED = "This browser cannot keep the game, so a reload would lose the latest moves. You can play on.";

export class Advisor {
  /** @type {string[] | undefined} the steps since a link was opened; without them, the kept game is shown */
  visit;
  /** @type {Position | undefined} */
  position;
  /** The step that `position` was read from. */
  shown = "";
  view = QUIET;
  isRankingOpen = false;
  /** What the handheld would do, and in which position. */
  handheld = { asked: "", text: "" };

  /**
   * @param {HTMLElement} root
   * @param {AdvisorHost} host
   */
  constructor(root, host) {
    this.screen = new Screen(root);
    this.host = host;
    root.addEventListener("keydown", (event) => this.press(event));
  }

  get steps() {
    const steps = this.visit ?? this.host.game?.read() ?? [];
    return steps.length ? steps : [`rules=${this.host.choice?.rules() ?? this.host.games[0].id}`];
  }

  /** Show the position in the address, or else the kept game. This writes nothing. */
  open() {
    const address = this.host.address();
    this.visit = address ? (this.host.steps?.() ?? [address]) : undefined;
    return this.show();
  }

  /** @param {Partial<typeof QUIET>} [view] */
  async show(view) {
    const step = this.steps.at(-1) ?? "";
    const id = rulesIn(step, this.host.games);
    if (this.position && this.position.rules.id !== id) this.screen.show(); // the old advice must not pass for the new
    let position;
    try {
      position = positionAt(await this.host.rules(id), new URLSearchParams(step));
    } catch (error) {
      view = { problem: messageOf(error) };
    }
    if (step !== this.steps.at(-1)) return;
    Object.assign(this, { position, shown: step, view: QUIET });
    this.draw(view);
  }

  /**
   * Every change comes here. One that was chosen on a screen that is out of date is refused.
   * @type {(steps: string[], view?: Partial<typeof QUIET>) => Promise<void>}
   */
  keep(steps, view) {
    const { game } = this.host;
    if (this.shown !== this.steps.at(-1)) return this.show({ problem: "The game has moved on. Here it is now." });
    if (!this.visit) game?.write(steps);
    else if (game && !game.isInPlay) this.adopt(steps.slice(this.position ? 0 : 1));
    else this.host.setAddress(steps.at(-1) ?? "", (this.visit = steps));
    return this.show(view);
  }

  /** @param {string[]} steps  they go on top of the kept game, which Undo therefore brings back */
  adopt(steps) {
    const { game } = this.host;
    game?.write([...game.read(), ...steps]);
    this.visit = undefined;
    this.host.setAddress("");
  }

  /** @type {(position: Position, view?: Partial<typeof QUIET>) => Promise<void>} */
  async go(position, view) {
    const isSame = this.position && addressOf(position) === addressOf(this.position);
    return isSame ? this.draw({ problem: "", ...view }) : this.keep([...this.steps, addressOf(position)], view);
  }

  /** @type {(position: Position, hand: Hand) => void} all the dice of one roll are one step */
  setHand(position, hand) {
    const next = { ...position, was: undefined, held: undefined, isFix: undefined, ...hand };
    const earlier = this.steps.slice(0, -1);
    const cardIn = (step = "") => new URLSearchParams(step).get("card");
    const isUnderWay = !isRolled(position) && (position.dice || position.was);
    if (!isUnderWay || !earlier.length || cardIn(earlier.at(-1)) !== cardIn(this.shown)) this.go(next);
    else this.keep(earlier.at(-1) === addressOf(next) ? earlier : [...earlier, addressOf(next)]);
  }

  /** @type {(position: Position, move: Stop | Reroll) => Promise<void>} */
  async follow(position, { box, written, keep }) {
    if (!written) this.setHand(position, rollingAgain(position, placesOf(keep, position.dice)));
    else if (this.host.pad) return this.host.pad.score(box, written);
    else await this.go(filled(position, box, written));
    this.screen.root.querySelector(".dice, .result")?.scrollIntoView({ block: "nearest" });
    if (hasMouse()) this.screen.focus(".typed");
  }

  /** @param {string} id */
  async chooseRules(id) {
    try {
      const rules = await this.host.rules(id);
      const old = this.position ?? positionAt(rules, new URLSearchParams());
      const next = underRules(old, rules);
      this.host.choice?.remember(id);
      await this.go(next, { problem: lossesOf(old, next) });
    } catch (error) {
      this.draw({ problem: messageOf(error) });
    }
  }

  /** @param {Position} position */
  async share(position) {
    const link = new URL(`#${addressOf(position)}`, location.href).href;
    this.draw({ ...QUIET, link, news: "This link shows the position:" });
    await navigator.clipboard?.writeText(link).then(() => this.draw({ news: "The link is copied:" }), console.warn);
  }

  /** @param {KeyboardEvent} event  keys go to the field wherever the focus is, and Enter there is the green button */
  press({ key, target, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey) return;
    if (HAND_KEYS.test(key) || key === "Backspace") this.screen.focus(".typed");
    const main = this.screen.root.querySelector(".answer .main");
    if (key === "Enter" && target instanceof HTMLInputElement) main?.dispatchEvent(new MouseEvent("click"));
  }

  /** @param {Partial<typeof QUIET>} [changes] */
  draw(changes) {
    const { position, host } = this;
    const { pad } = host;
    this.view = { ...this.view, ...changes };
    const games = position ? host.games : [{ id: "", title: "Choose…" }, ...host.games];
    const rulesMenu = menu("Rules", games, position?.rules.id ?? "", (id) => this.chooseRules(id));
    const back = pad && h("button.once.back", { onclick: () => pad.back() }, "Back to the pad");
    const top = pad
      ? h("div.row", {}, h("h3", {}, `Advice for ${pad.name}`), back)
      : field("Rules", rulesMenu, position?.rules.about);
    const columns = position && h("div.columns", {}, this.turnPart(position), this.cardPart(position));
    const unsaved = warning(host.game?.unsaved ? UNSAVED : "");
    this.screen.show(
      top,
      unsaved,
      this.visitPart(),
      h("div.advisor", {}, this.bar(position), columns, this.messages()),
    );
  }

  visitPart() {
    if (!this.visit || !this.host.game?.isInPlay) return null;
    const onclick = () => {
      this.adopt([this.shown]);
      this.show({ news: "This is now your game. Undo brings the other back." });
    };
    const adopt = this.position && h("button.once", { onclick }, "Make this my game");
    const own = h("button.once", { onclick: () => location.assign("#") }, "Back to my game");
    return h(
      "section.visit",
      {},
      "This is from a link. Your own game is kept as you left it.",
      h("div.buttons", {}, own, adopt),
    );
  }

  /** @param {Position} [position]  this part stays in view */
  bar(position) {
    const mayUndo = this.steps.length > 1;
    const title = position && (isFull(position.card) ? "Game over" : rollTitle(position.rules, position));
    const share = position && this.host.game && h("button", { onclick: () => this.share(position) }, "Share");
    const onclick = () => mayUndo && this.keep(this.steps.slice(0, -1));
    const undo = h("button", { onclick, "aria-disabled": !mayUndo }, "Undo");
    return h("div.bar.row", {}, h("h2.roll", {}, title), share, undo);
  }

  /** They stay in view too, but below, so that the dice neither move nor are covered. */
  messages() {
    const { problem, news, link } = this.view;
    return h("div.told", {}, warning(problem), news && h("p.outcome", {}, news, link && h("small", {}, link)));
  }

  /** @param {Position} position */
  turnPart(position) {
    const { rules, card, dice, rerolls } = position;
    if (isFull(card)) {
      const result = `You scored ${total(rules, card)} points.`;
      this.screen.say(result);
      const again = h("button.main.once", { onclick: () => this.clear(position) }, "New game");
      return h("section.over", {}, h("h2.result", {}, result), again);
    }
    const obstacle = cardFault(position) || (isRolled(position) ? "" : whatToEnter(position));
    const turn = obstacle ? undefined : new Turn(rules, card);
    const options = turn?.options(dice, rerolls) ?? [];
    const held = isRolled(position) && !rerolls ? [] : (position.held ?? placesOf(options[0]?.keep ?? "", dice));
    const hand = handParts(
      { ...position, held },
      { change: (hand) => this.setHand(position, hand), refuse: (problem) => this.draw({ problem }) },
    );
    const news = obstacle || `Best: ${moveText(rules, options[0])}, for ${options[0].score.toFixed(2)} points.`;
    this.screen.say(`${rollTitle(rules, position)}. ${news}`);
    const counts = Array.from({ length: rules.rolls }, (_, used) => choice(rules.rolls - 1 - used));
    const left = switches("Rerolls left", counts, String(rerolls), (id) => this.go({ ...position, rerolls: +id }));
    const answer = turn
      ? advice({ ...position, held }, turn, options, {
          hand,
          follow: (move) => this.follow(position, move),
          ranking: { isOpen: this.isRankingOpen, toggle: (isOpen) => this.toggleRanking(isOpen) },
          aside: this.handheldNote(position),
        })
      : h("p.waiting", {}, obstacle);
    const entry = h("div.row.entry", {}, field("Rerolls left", left), hand.field);
    return h("section", {}, hand.dice, hand.keys, entry, answer);
  }

  /** @param {boolean} isOpen */
  toggleRanking(isOpen) {
    this.isRankingOpen = isOpen;
    this.draw();
  }

  /** @param {Position} position */
  cardPart(position) {
    const edits = {
      isOn: this.view.isEditing,
      toggle: () => this.draw({ isEditing: !this.view.isEditing }),
      change: (/** @type {Position} */ next) => this.go(next, { problem: lossesOf(position, next), isEditing: true }),
      clear: () => this.clear(position),
    };
    return cardPart(position, (move) => this.follow(position, move), this.host.pad ? undefined : edits);
  }

  /** @param {Position} position */
  clear({ rules }) {
    this.go(positionAt(rules, new URLSearchParams()), { news: "The card is cleared. Undo brings it back." });
  }

  /** @param {Position} position */
  handheldNote({ rules, card, dice, rerolls }) {
    const details = { rules: rules.id, dice, rerolls, card: cardText(rules, card) };
    if (JSON.stringify(details) !== this.handheld.asked) {
      const note = (this.handheld = { asked: JSON.stringify(details), text: "" });
      const answer = this.host.python?.("handheld", details).catch(messageOf);
      answer?.then((text) => {
        note.text = text;
        this.draw();
      });
    }
    return this.handheld.text;
  }
}
