// A game in play: the moves that people make, and the computer's replies.

import { cardText } from "../advisor/address.js";
import { THROWS, includes, keptOf, placesOf, sorted } from "../maths/dice.js";
import { lastOwnMove, randomNumber, replay, stageAt, virtualRoll } from "./game.js";
import { grade, logOf } from "../maths/grading.js";
import { levelMove } from "../maths/guesses.js";
import { isRolled, rollsLeft } from "../maths/rolls.js";
import { Turn } from "../maths/turn.js";
import { messageOf } from "../screen/words.js";

/** @import { Game, Move, Roll } from "./game.js" */
/** @import { GameHost } from "../hosts/host.js" */
/** @import { Hand } from "../maths/rolls.js" */
/** @import { Rules } from "../maths/rules.js" */
/**
 * @typedef {object} Page
 * @property {() => void} draw
 * @property {(copy: Game, changes: Partial<Game>) => Game | undefined} save  refuses if the game has moved on elsewhere
 * @property {(id: string, changes: Partial<Game>) => void} note  stores what holds whatever the moves are
 */

const PACE = 900; // milliseconds for each of the computer's steps

/** What a person has done towards the next move. */
class Draft {
  /** @type {number[]} */
  held = [];
  /** @type {Hand | undefined} real dice, while they are being held or entered */
  hand;
  wantsHint = false;
  problem = "";
}

export class Match {
  /** Counts the changes, so that an answer which comes too late is dropped. */
  changes = 0;
  isSkipping = false;
  /** An earlier game, opened for its review, takes no undo. */
  isSettled = false;
  /** @type {number | undefined} the first seat's */
  winChance;
  /** The work on the saved log, in order. */
  filing = Promise.resolve();

  /**
   * @param {GameHost} host
   * @param {Rules} rules
   * @param {Game} game
   * @param {Page} page
   */
  constructor(host, rules, game, page) {
    this.host = host;
    this.rules = rules;
    this.page = page;
    this.game = game;
    this.table = replay(rules, game);
    this.draft = new Draft();
    if (game.throws.length !== game.seats.length * rules.boxes.length * rules.rolls)
      throw new Error("Dice are missing.");
  }

  get seat() {
    return this.game.seats[this.table.mover];
  }

  get card() {
    return this.table.cards[this.table.mover];
  }

  get dice() {
    return this.table.rolls.at(-1)?.dice ?? "";
  }

  /** @returns {Hand} */
  get hand() {
    return this.draft.hand ?? stageAt(this.rules, this.table);
  }

  get entersDice() {
    return this.game.realDice && !this.seat.opponent;
  }

  get rollsLeft() {
    return rollsLeft(stageAt(this.rules, this.table));
  }

  get mayRoll() {
    return !this.table.isOver && !this.seat.opponent && this.rollsLeft > 0;
  }

  get mayUndo() {
    return lastOwnMove(this.game, this.table) >= 0;
  }

  /** @param {Game} game  as it now stands, here or in another tab */
  show(game) {
    this.table = replay(this.rules, game);
    this.game = game;
    this.changes++;
    this.draft = new Draft();
    const staysHeld = !game.realDice || this.seat.opponent; // with real dice, an old mark could be taken for a new one
    if (staysHeld) this.draft.held = this.table.rolls.at(-1)?.held ?? [];
    this.draft.problem = this.whyUnplayable;
    this.askWinChance();
  }

  /** A stored game may be against a player that only another widget has. */
  get whyUnplayable() {
    const { game, host } = this;
    const isHere = (opponent = "") =>
      host.opponents.some(({ id, rules }) => id === opponent && rules.includes(game.rules));
    const absent = !this.table.isOver && game.seats.find(({ opponent }) => opponent && !isHere(opponent));
    return absent
      ? `${absent.name} does not play here. To go on, run the notebook cell, or train the learner, that began this game.`
      : "";
  }

  /** @param {Move[]} moves */
  async play(moves) {
    if (this.whyUnplayable) return this.complain(this.whyUnplayable);
    const table = replay(this.rules, { ...this.game, moves });
    const grades = table.isOver ? grade(this.rules, table) : undefined;
    const results = grades?.map(({ score, mistakes }) => ({ score, mistakes }));
    const game = this.page.save(this.game, { moves, results });
    if (game) await this.goOn(game);
  }

  /** @param {Game} game  as it is stored */
  async goOn(game) {
    this.show(game);
    this.page.draw();
    if (!this.isSettled) this.filing = this.filing.then(() => this.fileLog()).catch((error) => this.complain(error));
    await this.reply().catch((error) => this.complain(error));
  }

  /** @param {Partial<Game>} changes  other than moves */
  update(changes) {
    this.game = { ...this.game, ...changes };
    this.page.note(this.game.id, changes);
    this.page.draw();
  }

  /** @param {Partial<Draft>} changes */
  edit(changes) {
    Object.assign(this.draft, { problem: "" }, changes);
    this.page.draw();
  }

  /** @param {unknown} error */
  complain(error) {
    this.edit({ problem: messageOf(error) });
  }

  /** @param {number} place */
  hold(place) {
    const { held } = this.draft;
    if (!this.dice || !this.mayRoll) return;
    this.edit({ held: held.includes(place) ? held.filter((other) => other !== place) : [...held, place] });
  }

  roll() {
    if (!this.mayRoll) return;
    if (this.draft.held.length === 5) this.complain("All five dice are held. Let some go, or choose a box.");
    else this.make(virtualRoll(this.rules, this.game, this.table, this.draft.held));
  }

  /** @param {Hand} hand  real dice are a move once all five are in */
  setHand(hand) {
    const before = this.hand;
    const { dice } = hand;
    const { rolls } = this.table;
    const keep = keptOf(this.dice, rolls.at(-1)?.held ?? []);
    const isRetyped = (before.held?.length ?? 0) % 5 === 0; // all five, in any order
    if (isRolled(before) || !isRolled(hand)) this.edit({ hand });
    else if (!before.isFix) this.make({ dice, held: before.held ?? [] });
    else if (isRetyped && !includes(dice, keep)) this.complain(`You kept ${keep}. To change that, tap Undo.`);
    else this.play([...this.game.moves.slice(0, -rolls.length), ...withFix(rolls, dice)]);
  }

  /** @param {Move} move */
  make(move) {
    if ("box" in move) this.isSkipping = false;
    return this.play([...this.game.moves, move]);
  }

  undo() {
    if (this.draft.hand) this.edit({ hand: undefined });
    else if (this.mayUndo) this.play(this.game.moves.slice(0, lastOwnMove(this.game, this.table)));
  }

  /** Hurry the computer's turn, or start it again if it has stalled. */
  skip() {
    this.isSkipping = true;
    this.play(this.game.moves);
  }

  /** Nothing more happens in this game until it is opened again. */
  leave() {
    this.changes++;
  }

  /** One step of the computer's turn, slow enough to follow. */
  async reply() {
    if (this.table.isOver || !this.seat.opponent) return;
    const changes = this.changes;
    const [choice] = await Promise.all([this.dice ? this.computersChoice() : { keep: "" }, this.pause()]);
    if (changes !== this.changes) return;
    if ("box" in choice) return this.make(choice);
    const held = placesOf(choice.keep, this.dice);
    if (held.length) {
      this.edit({ held });
      await this.pause();
    }
    if (changes === this.changes) return this.make(virtualRoll(this.rules, this.game, this.table, held));
  }

  pause() {
    return new Promise((resolve) => setTimeout(resolve, this.isSkipping ? 0 : PACE));
  }

  /** @returns {Promise<{keep: string} | {box: string}>} */
  async computersChoice() {
    const { rules, game, table, host } = this;
    const opponent = host.opponents.find(({ id }) => id === this.seat.opponent);
    if (opponent?.tolerance !== undefined) {
      const random = Math.floor(randomNumber(rules, game, table, table.rolls.length - 1) / THROWS);
      const move = levelMove(new Turn(rules, this.card), this.dice, this.rollsLeft, opponent.tolerance, random);
      return move.written ? { box: rules.boxes[move.box].name } : { keep: move.keep };
    }
    if (!opponent || !host.python) throw new Error(this.whyUnplayable);
    return host.python("move", { opponent: opponent.id, ...this.forPython() });
  }

  askWinChance() {
    const changes = this.changes;
    const { isOver, cards, mover } = this.table;
    this.winChance = undefined; // Python may be busy for long, and the old chance must not pass for the new
    if (isOver || cards.length !== 2) return;
    /** @param {number | undefined} chance  the mover's */
    const tell = (chance) => {
      if (changes !== this.changes) return;
      this.winChance = mover && chance !== undefined ? 1 - chance : chance;
      this.page.draw();
    };
    this.host.python?.("win_chance", this.forPython()).then(tell, () => tell(undefined));
  }

  forPython() {
    const { rules, table } = this;
    const [card, other] = [table.mover, 1 - table.mover].map((seat) => cardText(rules, table.cards[seat]));
    return { rules: rules.id, dice: sorted(this.dice), rerolls: this.rollsLeft, card, other };
  }

  /** Beside a notebook there is one log for a finished game, and none for another. */
  async fileLog() {
    const { python } = this.host;
    const { saved } = this.game;
    const text = this.table.isOver ? logOf(this.rules, this.game, this.table) : undefined;
    if (!python || saved?.text === text) return;
    if (saved && text) {
      // A name was corrected. If the log keeps the old one, a second log would count the game twice.
      if (await python("correct_log", { ...saved, corrected: text })) this.update({ saved: { ...saved, text } });
      return;
    }
    if (saved) await python("withdraw_log", saved);
    this.update({ saved: text ? { name: await python("save_log", { text }), text } : undefined });
  }
}

/**
 * A turn's rolls, with other dice for the last. A wrong die that had been held was wrong in the roll before, too.
 * @type {(rolls: Roll[], dice: string) => Roll[]}
 */
function withFix(rolls, dice) {
  const earlier = rolls.slice(0, -1);
  const { dice: wrong, held } = rolls[earlier.length];
  const keep = keptOf(wrong, held);
  if (includes(dice, keep)) return [...earlier, { dice, held: placesOf(keep, dice) }];
  const before = earlier[earlier.length - 1].dice;
  const stayedPut = held.every((place) => before[place] === wrong[place]); // version 1 let held dice change places
  const places = stayedPut ? held : placesOf(held.map((place) => wrong[place]).join(""), before);
  const right = [...before].map((die, place) => dice[held[places.indexOf(place)]] ?? die).join("");
  return [...withFix(earlier, right), { dice, held }];
}
