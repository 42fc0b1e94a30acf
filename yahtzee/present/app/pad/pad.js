// A game on the score pad: people roll real dice, and it does the adding. sheet.js draws it.

import { addressOf, positionAt } from "../advisor/address.js";
import { Advisor } from "../advisor/advisor.js";
import { hasMouse } from "../screen/dom.js";
import { cardsOn, dueOn, withResults } from "./entries.js";
import { isFull } from "../maths/rules.js";

/** @import { Screen } from "../screen/dom.js" */
/** @import { Draft } from "../game/play.js" */
/** @import { Entry, PadGame } from "./entries.js" */
/** @import { GameHost } from "../hosts/host.js" */
/** @import { Outcome, Rules } from "../maths/rules.js" */
/**
 * @typedef {object} Page
 * @property {Screen} screen
 * @property {() => void} draw
 * @property {(draft: Draft) => void} keep  for a reload or a return
 * @property {(seat?: number) => void} go  to the advice for a seat, or else to the cards
 * @property {(edit: (game: PadGame) => PadGame) => PadGame | undefined} change  the game as it now stands in storage
 */

export class Pad {
  /** @type {number | undefined} the card that was asked for, until it changes */
  looking;
  /** @type {{seat: number, box: number} | undefined} the box whose points are being chosen */
  chosen;
  /** @type {Element | undefined} the advisor, while it stands in for the pad */
  advice;
  /** An earlier game, opened for its review. Only its corrections can be undone. */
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

  get due() {
    return dueOn(this.cards);
  }

  /** Whose card a narrow screen shows. */
  get shown() {
    return this.looking ?? this.due?.seat ?? this.game.moves.at(-1)?.seat ?? 0;
  }

  get mayUndo() {
    const { moves, settled = this.isSettled ? moves.length : 0 } = this.game;
    return moves.length > settled;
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

  /** @type {(seat?: number, box?: number) => void} without a seat, the card of whoever is due */
  look(seat, box) {
    this.leave();
    this.looking = seat;
    this.chosen = seat === undefined || box === undefined ? undefined : { seat, box };
    this.page.draw();
    if (!this.chosen) return;
    this.page.screen.focus(".choices h2");
    this.page.screen.root.querySelector(".choices")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Entry} entry */
  write(entry) {
    const { isSettled } = this;
    this.isSettled = false;
    this.change((game) => ({
      ...game,
      ...(isSettled && game.results && { settled: game.moves.length }),
      moves: [...game.moves, entry],
    }));
  }

  undo() {
    const seen = this.game.moves.length; // an entry that this tab has not shown is never taken back
    if (this.mayUndo)
      this.change((game) => ({ ...game, moves: game.moves.slice(0, game.moves.length === seen ? -1 : undefined) }));
  }

  /**
   * After any change the pad comes back to whoever is due.
   * @private
   * @param {(game: PadGame) => PadGame} edit
   */
  change(edit) {
    const game = this.page.change((game) => withResults(this.rules, edit(game)));
    if (game) this.show(game);
    this.look();
    this.page.screen.root.querySelector(".result, .prompt")?.scrollIntoView({ block: "nearest" });
  }

  /** @type {(seat: number, draft: Draft) => void} the dice that were entered last only while the card is the same */
  advise(seat, { advice }) {
    const { rules, host, page } = this;
    const position = { ...positionAt(rules, new URLSearchParams()), card: this.cards[seat] };
    /** @type {(box: number, written: Outcome) => void} */
    const score = (box, { points, extra }) => {
      page.go();
      this.write({ seat, box: rules.boxes[box].name, points, extra: extra > 0 || undefined });
    };
    const pad = { name: this.game.seats[seat].name, back: () => page.go(), score };
    const from = addressOf(position);
    const address = () => (advice?.from === from ? advice.address : from);
    const setAddress = (/** @type {string} */ address) => page.keep({ advice: { from, address } });
    const inPad = { games: host.games, rules: host.rules, address, setAddress, pad };
    const root = Object.assign(document.createElement("div"), { className: "pad-advice" });
    this.leave();
    this.looking = seat;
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
    this.advice = this.chosen = this.looking = undefined;
  }
}
