// The game: which of its screens is up, and which game is in play.

import { board, spoken } from "./board.js";
import { Screen, h, hasMouse } from "./dom.js";
import { turnNumber } from "./game.js";
import { pastGames, progress } from "./history.js";
import { Match } from "./match.js";
import { warning } from "./parts.js";
import { resultOf, review } from "./review.js";
import { Setup } from "./setup.js";
import { Store, VERSION, isSame } from "./storage.js";
import { messageOf, rulesText } from "./words.js";

/** @import { Game, Settings } from "./game.js" */
/** @import { GameHost } from "./host.js" */

const TAKE_OVER = 4000; // milliseconds, after which a tab that was playing for the computer is taken to be closed

export class Play {
  /** @type {Match | undefined} */
  match;
  /** @type {Setup | undefined} while it is up, it covers the game */
  setup;
  problem = "";
  /** The card that was asked for, until the next move. */
  looking = { seat: 0, changes: -1 };

  /**
   * @param {HTMLElement} root
   * @param {GameHost} host
   * @param {AbortSignal} [signal]  for when it is taken off the page
   */
  constructor(root, host, signal) {
    this.screen = new Screen(root);
    this.host = host;
    this.store = new Store(host.place);
    this.store.onChange(() => this.follow(), signal);
    root.addEventListener("keydown", (event) => this.press(event));
    signal?.addEventListener("abort", () => this.match?.leave());
  }

  async open() {
    const id = this.store.inPlay;
    if (id && this.store.get(id)) await this.resume(id);
    const unread = this.store.unread().find((entry) => entry.id === id);
    if (unread)
      this.problem = `The game in play is ${unread.isNewer ? "from a newer version of this page" : "damaged"}.`;
    if (!this.match && this.host.settings) await this.start(this.host.settings);
    if (!this.match) this.askForNewGame();
  }

  /** @param {string} id */
  async resume(id) {
    try {
      const game = this.store.get(id);
      if (!game) return this.follow();
      await this.enter(game);
    } catch (error) {
      this.problem = `A stored game cannot be opened, and is left as it is. ${messageOf(error)}`;
      this.draw();
    }
  }

  /** @param {Settings} settings */
  async start(settings) {
    const rules = await this.host.rules(settings.rules);
    const count = settings.seats.length * rules.boxes.length * rules.rolls;
    const wanted = { rules: rules.id, seats: settings.seats.length, after: this.match?.game.seed };
    const seeded = await this.host.python?.("throws", wanted);
    const { seed, throws } = seeded ?? { throws: [...crypto.getRandomValues(new Uint32Array(count))] };
    const now = new Date();
    const id = `${now.toISOString()}-${throws[0]}`;
    const started = now.toLocaleString("sv"); // Sweden writes 2026-12-25 19:30:00
    const game = { version: VERSION, id, started, ...settings, seed, throws, moves: [] };
    this.store.add(game);
    await this.enter(game);
  }

  /** @param {Game} game  opening it writes nothing to it */
  async enter(game) {
    const { store } = this;
    const match = new Match(this.host, await this.host.rules(game.rules), game, {
      draw: () => this.draw(),
      save: (copy, changes) => this.save(copy, changes),
      note: (id, changes) => store.change(id, (game) => ({ ...game, ...changes })),
    });
    const old = this.match;
    old?.leave();
    match.isSettled = match.table.isOver && store.playedHere !== game.id;
    if (!match.table.isOver) {
      store.putInPlay(game.id);
      const isUntouched = old && !old.mayUndo && isSame(old.game.moves, store.get(old.game.id)?.moves);
      if (isUntouched && old.game.id !== game.id) store.remove(old.game.id);
    }
    this.match = match;
    this.setup = undefined;
    this.problem = "";
    match.goOn(game);
    this.follow(); // it may have changed while its rules loaded
    if (old) this.screen.root.scrollIntoView({ block: "nearest" });
  }

  /** @type {(copy: Game, changes: Partial<Game>) => Game | undefined} */
  save(copy, changes) {
    const game = this.store.save(copy, changes);
    if (game) this.store.putInPlay(game.id);
    else this.follow();
    return game;
  }

  /** Show what is now stored, which another tab may have changed. */
  follow() {
    const { match } = this;
    const game = match && this.store.get(match.game.id);
    if (match && !game) {
      if (!this.setup) {
        this.problem = "That game was deleted in another tab.";
        this.askForNewGame();
      }
      this.match = undefined;
    } else if (match && game && isSame(game.moves, match.game.moves)) {
      match.game = game;
    } else if (match && game) {
      match.show(game);
      const { changes } = match;
      setTimeout(() => changes === match.changes && !this.setup && match.reply(), TAKE_OVER);
    }
    this.draw();
  }

  askForNewGame() {
    this.match?.leave();
    this.setup = new Setup(this.host, this.match?.game ?? this.host.settings, () => this.draw());
    this.draw();
  }

  /** @param {KeyboardEvent} event  1 to 5 hold the dice, or with real dice the digits enter them */
  press({ key, target, ctrlKey, metaKey, altKey }) {
    const { match } = this;
    const isTyping = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
    if (!match?.mayRoll || this.setup || isTyping || ctrlKey || metaKey || altKey || !/^[1-6]$/.test(key)) return;
    if (match.game.realDice) this.screen.focus(".typed");
    else if (key !== "6") match.hold(Number(key) - 1);
  }

  draw() {
    const { screen, setup, match } = this;
    const hadFocus = screen.root.contains(document.activeElement);
    const body = setup ? this.setupPart(setup) : match && this.gamePart(match);
    screen.show(warning(this.problem || (match && !setup ? this.store.problemWith(match.game.id) : "")), body);
    if (match && !setup) screen.say(match.table.isOver ? resultOf(match) : spoken(match));
    if (hadFocus && !screen.root.contains(document.activeElement)) this.refocus();
  }

  /** The control in use has gone, so a keyboard moves on to the next thing to do. */
  refocus() {
    const types = hasMouse() && this.screen.root.querySelector(".typed");
    this.screen.focus(types ? ".typed" : "h2[tabindex], section .main");
  }

  /** @param {Setup} setup */
  setupPart(setup) {
    const { match } = this;
    const back = match && h("button.once", { onclick: () => this.resume(match.game.id) }, "Back to the game");
    const games = this.store.all();
    const fate = match && this.store.problemWith(match.game.id) ? "is lost" : "stays among your games";
    const isUnfinished = match?.mayUndo && !match.table.isOver;
    return h(
      "div.before.columns",
      {},
      h(
        "section",
        {},
        setup.form((settings) => this.start(settings)),
        back && h("div.buttons", {}, back),
        isUnfinished && h("p.aside", {}, `If you start another, the unfinished game ${fate}.`),
      ),
      pastGames(
        games,
        this.host.games,
        ({ id }) => this.resume(id),
        ({ id }) => this.store.remove(id),
      ),
    );
  }

  /** @param {Match} match */
  gamePart(match) {
    const { rules, game, table, changes } = match;
    const viewer = {
      shown: this.looking.changes === changes ? this.looking.seat : table.mover,
      /** @param {number} seat */
      look: (seat) => {
        this.looking = { seat, changes };
        this.draw();
      },
    };
    const people = game.seats.filter((seat) => !seat.opponent).map(({ name }) => name);
    const stage = table.isOver ? "Finished" : `Turn ${turnNumber(table)} of ${rules.boxes.length}`;
    return h(
      "div.game",
      {},
      h(
        "div.row.top",
        {},
        h("details.rules", {}, h("summary", {}, `${stage} · ${rulesText(rules.title)}`), h("p.aside", {}, rules.about)),
        h(`button.once.${table.isOver ? "main" : "quiet"}`, { onclick: () => this.askForNewGame() }, "New game"),
      ),
      table.isOver ? review(match, viewer, progress(this.store.all(), people, [rules])) : board(match, viewer),
    );
  }
}
