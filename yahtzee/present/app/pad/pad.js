// A game on the score pad: people roll real dice, and it does the adding. sheet.js draws it.

import { addressOf, positionAt } from "../advisor/address.js";
import { Advisor } from "../advisor/advisor.js";
import { hasMouse } from "../screen/dom.js";
import { boxNamed, cardsOn, nextSeat, withMoves } from "./entries.js";
import { isFull } from "../maths/rules.js";

/** @import { Screen } from "../screen/dom.js" */
/** @import { Entry, PadGame } from "./entries.js" */
/** @import { GameHost } from "../hosts/host.js" */
/** @import { Outcome, Rules } from "../maths/rules.js" */
/**
 * @typedef {object} Page
 * @property {Screen} screen
 * @property {() => void} draw
 * @property {(edit: (game: PadGame) => PadGame) => PadGame | undefined} change  the game as it now stands in storage
 */

export class Pad {
  /** @type {{seat: number, box: number} | undefined} the box whose points are being chosen */
  chosen;
  /** @type {Element | undefined} the advisor, while it stands in for the pad */
  advice;
  /** An earlier game, opened for its review, takes no undo until an entry is corrected. */
  isSettled = false;

  /**
   * @param {GameHost} host
   * @param {Rules} rules
   * @param {any} game  a stored one, which has the shape of a `PadGame`
   * @param {Page} page
   */
  constructor(host, rules, game, page) {
    this.host = host;
    this.rules = rules;
    this.page = page;
    /** @type {PadGame} */
    this.game = game;
    this.cards = cardsOn(rules, game);
    /** Whose card a narrow screen shows. */
    this.shown = nextSeat(game, this.cards);
    this.perfect = rules.perfect;
    if (!this.perfect) this.askForPerfect().catch(console.warn); // scores are then compared with the mean alone
  }

  /** A notebook simulates those games only for a pad, so that its other screens need not wait. */
  async askForPerfect() {
    this.perfect = await this.host.python?.("perfect_scores", { rules: this.rules.id });
    this.page.draw();
  }

  get table() {
    return { cards: this.cards, isOver: this.cards.every(isFull) };
  }

  get mayUndo() {
    return this.game.moves.length > 0;
  }

  /** @param {any} game */
  goOn(game) {
    this.show(game);
    this.page.draw();
  }

  /** @param {any} game  as it now stands, here or in another tab */
  show(game) {
    const cards = cardsOn(this.rules, game);
    if (JSON.stringify(cards[this.shown]) !== JSON.stringify(this.cards[this.shown])) this.leave();
    this.cards = cards;
    this.game = game;
  }

  /** @type {(seat: number, box?: number) => void} */
  look(seat, box) {
    this.leave();
    this.shown = seat;
    this.chosen = box === undefined ? undefined : { seat, box };
    this.page.draw();
    if (!this.chosen) return;
    this.page.screen.focus(".choices h2");
    this.page.screen.root.querySelector(".choices")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Entry} entry  after a turn the pad moves on to the next person, and after a correction it stays */
  write(entry) {
    const wasOpen = this.cards[entry.seat].points[boxNamed(this.rules, entry.box)] === null;
    this.isSettled = false;
    this.change((moves) => [...moves, entry]);
    this.look(wasOpen ? nextSeat(this.game, this.cards) : entry.seat);
    this.page.screen.root.querySelector(wasOpen ? ".result, .totals" : ".news")?.scrollIntoView({ block: "nearest" });
  }

  undo() {
    const { moves: seen } = this.game;
    this.change((moves) => (moves.length === seen.length ? moves.slice(0, -1) : moves)); // never an entry unseen here
    this.look(seen.at(-1)?.seat ?? this.shown);
  }

  /**
   * @private
   * @param {(moves: Entry[]) => Entry[]} edit
   */
  change(edit) {
    const game = this.page.change((game) => withMoves(this.rules, game, edit(game.moves)));
    if (game) this.show(game);
  }

  /** @param {number} seat */
  advise(seat) {
    const { rules, host, page } = this;
    const position = { ...positionAt(rules, new URLSearchParams()), card: this.cards[seat] };
    /** @type {(box: number, written: Outcome) => void} */
    const score = (box, { points, extra }) =>
      this.write({ seat, box: rules.boxes[box].name, points, extra: extra > 0 || undefined });
    const pad = { name: this.game.seats[seat].name, back: () => this.look(seat), score };
    const inPad = { games: host.games, rules: host.rules, address: () => addressOf(position), setAddress() {}, pad };
    const root = Object.assign(document.createElement("div"), { className: "pad-advice" });
    this.leave();
    this.shown = seat;
    this.advice = page.screen.root.appendChild(root);
    const advisor = new Advisor(root, inPad);
    advisor.open().then(() => {
      root.querySelector(".back")?.scrollIntoView({ block: "nearest" });
      advisor.screen.focus(hasMouse() ? ".typed" : ".back"); // the button that had the focus has gone
    });
    page.draw();
  }

  /** Close whatever is open over the cards. */
  leave() {
    this.advice?.remove();
    this.advice = this.chosen = undefined;
  }
}
