// The game: which of its screens is up, and which game is in play.

import { board, spoken } from "./board.js";
import { Screen, h, hasMouse } from "../screen/dom.js";
import { PAD_VERSION } from "../pad/entries.js";
import { turnNumber } from "./game.js";
import { GameList } from "../storage/games.js";
import { Family, progress } from "../storage/history.js";
import { HAND_KEYS } from "../screen/hand.js";
import { Match } from "./match.js";
import { Pad } from "../pad/pad.js";
import { warning } from "../screen/parts.js";
import { resultOf, review } from "./review.js";
import { Setup } from "./setup.js";
import { sheet, spokenOnPad } from "../pad/sheet.js";
import { Store, VERSION, isSame } from "../storage/storage.js";
import { messageOf, rulesText } from "../screen/words.js";

/** @import { PadSettings } from "../pad/entries.js" */
/** @import { Game, Settings } from "./game.js" */
/** @import { GameHost } from "../hosts/host.js" */

const TAKE_OVER = 4000; // milliseconds, after which a tab that was playing for the computer is taken to be closed

export class Play {
  /** @type {Match | Pad | undefined} */
  match;
  /** @type {Setup | undefined} while it is up, it covers the game */
  setup;
  /** While it is up, it covers the game and the setup. */
  isHistoryUp = false;
  /** @type {string | undefined} the id of the game to go back to, which a look at an old one does not change */
  inPlay;
  /** @type {string | undefined} that of the latest game whose dice Python drew */
  seed;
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
    this.list = new GameList(this.store, host, { open: (id) => this.pick(id), draw: () => this.draw() });
    this.family = new Family(this.store, host, () => this.draw());
    this.store.onChange(() => this.follow(), signal);
    root.addEventListener("keydown", (event) => this.press(event));
    signal?.addEventListener("abort", () => this.match?.leave());
  }

  async open() {
    const id = this.store.inPlay ?? this.formerlyInPlay();
    this.inPlay = id;
    if (id && this.store.get(id)) await this.resume(id);
    if (!this.match && this.host.settings) await this.start(this.host.settings);
    if (this.match) return;
    const unread = this.store.unread().find((entry) => entry.id === id);
    const cause = unread?.isNewer ? "from a newer version of this page" : "damaged";
    this.askForNewGame(
      unread ? `The game in play is ${cause}. You can save or delete it under Your games.` : this.problem,
    );
  }

  /** All sites on a host once shared a game in play. One under rules that are not here is another site's. */
  formerlyInPlay() {
    const { formerPlace, games } = this.host;
    const id = formerPlace && new Store(formerPlace).inPlay;
    const rules = id && this.store.get(id)?.rules;
    return !rules || games.some((offered) => offered.id === rules) ? id : undefined;
  }

  /** @param {string} id  from the list, where a finished game opens only to be looked at */
  pick(id) {
    if (this.store.get(id)?.results) this.store.putAway(id);
    return this.resume(id);
  }

  /** @param {string} id */
  async resume(id) {
    try {
      const game = this.store.get(id);
      if (game) await this.enter(game);
      else this.turnPage("That game was deleted in another tab.");
    } catch (error) {
      this.list.failed.add(id);
      this.turnPage(`A stored game cannot be opened, and is left as it is. ${messageOf(error)}`);
    }
  }

  /** @param {Settings | PadSettings} settings */
  async start(settings) {
    const rules = await this.host.rules(settings.rules);
    const now = new Date();
    const count = settings.seats.length * rules.boxes.length * rules.rolls;
    const wanted = { rules: rules.id, seats: settings.seats.length, after: this.seed };
    const seeded = "kind" in settings ? undefined : await this.host.python?.("throws", wanted);
    const { seed, throws } = seeded ?? { throws: [...crypto.getRandomValues(new Uint32Array(count))] };
    const id = `${now.toISOString()}-${throws[0]}`;
    const started = now.toLocaleString("sv"); // Sweden writes 2026-12-25 19:30:00
    const rest = "kind" in settings ? { version: PAD_VERSION } : { seed, throws };
    const game = /** @type {Game} */ ({ version: VERSION, id, started, ...settings, ...rest, moves: Array.of() });
    this.store.add(game);
    await this.enter(game);
  }

  /** @param {Game} game  opening it writes nothing to it */
  async enter(game) {
    const { store, host } = this;
    const rules = await host.rules(game.rules);
    const draw = () => this.draw();
    const match =
      "kind" in game
        ? new Pad(host, rules, game, { screen: this.screen, draw, change: (edit) => this.changePad(game.id, edit) })
        : new Match(host, rules, game, {
            draw,
            save: (copy, changes) => this.save(copy, changes),
            note: (id, changes) => store.change(id, (game) => ({ ...game, ...changes })),
          });
    this.seed = game.seed ?? this.seed;
    const old = this.match;
    old?.leave();
    const isOwn = store.playedHere === game.id || (this.inPlay === game.id && Boolean(store.problemWith(game.id)));
    match.isSettled = match.table.isOver && !isOwn;
    if (!match.table.isOver) {
      store.putInPlay(game.id);
      this.inPlay = game.id;
      const isUntouched = old && !old.mayUndo && isSame(old.game.moves, store.get(old.game.id)?.moves);
      if (isUntouched && old.game.id !== game.id) store.remove(old.game.id);
    }
    this.match = match;
    this.setup = undefined;
    this.isHistoryUp = false;
    match.goOn(game);
    this.turnPage();
    this.follow(); // it may have changed while its rules loaded
  }

  /** @type {(copy: Game, changes: Partial<Game>) => Game | undefined} */
  save(copy, changes) {
    const game = this.store.save(copy, changes);
    if (game) this.store.putInPlay(game.id);
    else this.follow();
    return game;
  }

  /** @type {(id: string, edit: (game: any) => any) => any} a finished pad that is reopened is in play again */
  changePad(id, edit) {
    const game = this.store.change(id, edit);
    if (game && !game.results) this.store.putInPlay((this.inPlay = id));
    return game;
  }

  /** Show what is now stored, which another tab may have changed. */
  follow() {
    const { match } = this;
    const game = match && this.store.get(match.game.id);
    if (match && !game) {
      match.leave();
      if (!this.isCovered) this.askForNewGame("That game was deleted in another tab.");
      this.match = undefined;
    } else if (match && game && isSame(game.moves, match.game.moves)) {
      match.game = game;
    } else if (match && game) {
      match.show(game);
      if (match instanceof Match) this.takeOver(match);
    }
    this.draw();
  }

  /** @param {Match} match */
  takeOver(match) {
    const { changes } = match;
    setTimeout(() => changes === match.changes && !this.isCovered && match.reply(), TAKE_OVER);
  }

  get isCovered() {
    return Boolean(this.setup) || this.isHistoryUp;
  }

  askForNewGame(problem = "") {
    this.match?.leave();
    this.setup = new Setup(this.host, this.match?.game ?? this.host.settings, () => this.draw());
    this.isHistoryUp = false;
    this.turnPage(problem);
  }

  /** Go on with the pad that is in play, or else ask who keeps score. */
  showPad() {
    if (this.match instanceof Pad && !this.match.table.isOver) return void this.resume(this.match.game.id);
    this.askForNewGame();
    this.setup?.answer("kind", "pad");
  }

  showHistory() {
    this.match?.leave();
    this.isHistoryUp = true;
    this.family.update({ typed: undefined });
    this.turnPage();
  }

  /** Go back to the screen that the history covers. */
  closeHistory() {
    if (!this.isHistoryUp) return;
    this.isHistoryUp = false;
    if (this.setup) this.turnPage();
    else if (this.match) this.resume(this.match.game.id);
    else this.askForNewGame();
  }

  /** Draw another screen from its top, without the messages of the one before. */
  turnPage(problem = "") {
    const { root } = this.screen;
    const isScrolled = root.getBoundingClientRect().top < 0 || root.matches(":focus-within");
    this.problem = problem;
    this.list.tell({});
    if (isScrolled) root.querySelector("[role=alert], h2, .top")?.scrollIntoView({ block: "center" });
  }

  /** @param {KeyboardEvent} event  1 to 5 hold the dice, or with real dice the digits enter them */
  press({ key, target, ctrlKey, metaKey, altKey }) {
    const { match } = this;
    if (match instanceof Pad) return;
    const isTyping = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
    if (!match || this.isCovered || isTyping || ctrlKey || metaKey || altKey) return;
    if (match.entersDice && HAND_KEYS.test(key)) this.screen.focus(".typed");
    else if (/^[1-5]$/.test(key)) match.hold(Number(key) - 1);
  }

  draw() {
    const { screen, setup, match, isCovered } = this;
    const hadFocus = screen.root.contains(document.activeElement);
    if (this.isHistoryUp) screen.show(warning(this.problem), warning(this.list.losses()), this.historyPart());
    else if (setup) screen.show(warning(this.problem), warning(this.list.losses()), this.setupPart(setup));
    else screen.show(warning(this.problem), match && warning(this.risk(match)), match && this.playPart(match));
    if (match instanceof Pad && !isCovered) screen.say(spokenOnPad(match));
    if (match instanceof Match && !isCovered) screen.say(match.table.isOver ? resultOf(match) : spoken(match));
    if (hadFocus && !screen.root.contains(document.activeElement)) this.refocus();
  }

  /** The control in use has gone, so a keyboard moves on to the next thing to do. */
  refocus() {
    const types = hasMouse() && this.screen.root.querySelector(".typed");
    this.screen.focus(types ? ".typed" : "h2[tabindex], section .main");
  }

  /** @param {{game: {id: string}}} match */
  risk({ game }) {
    const cause = this.store.problemWith(game.id);
    return (
      cause &&
      `${cause}, so a reload would lose ${this.store.kept(game.id) ? "the latest moves" : "this game"}. You can play on.`
    );
  }

  backButton() {
    const game = this.inPlay && !this.list.failed.has(this.inPlay) && this.store.get(this.inPlay);
    return game && h("button.once", { onclick: () => this.resume(game.id) }, "Back to the game");
  }

  historyButton() {
    return !this.host.linksToHistory && h("button.once.quiet", { onclick: () => this.showHistory() }, "History");
  }

  /** @param {Setup} setup */
  setupPart(setup) {
    const { match } = this;
    const isKept = match?.mayUndo && !match.table.isOver && !this.store.problemWith(match.game.id);
    return h(
      "div.before.columns",
      {},
      h(
        "section",
        {},
        setup.form((settings) => this.start(settings)),
        h("div.buttons", {}, this.backButton(), this.historyButton()),
        isKept && h("p.aside", {}, "If you start another, the unfinished game stays among your games."),
      ),
      this.list.part(),
    );
  }

  historyPart() {
    return h(
      "div.past.columns",
      {},
      h(
        "section",
        {},
        h("h2", { tabindex: -1 }, "History"),
        h("div.buttons", {}, this.backButton(), h("button.once", { onclick: () => this.askForNewGame() }, "New game")),
        this.family.part(this.store.all()),
      ),
      this.list.part(),
    );
  }

  /** @param {Match | Pad} match */
  playPart(match) {
    if (match instanceof Match) return this.gamePart(match);
    const stage = match.isSettled && match.table.isOver ? `Played on ${match.game.started.slice(0, 10)}` : "Score pad";
    return sheet(match, this.topRow(match, stage));
  }

  /** @type {(match: Match | Pad, stage: string) => Element} */
  topRow({ rules, table }, stage) {
    return h(
      "div.row.top",
      {},
      h("details.rules", {}, h("summary", {}, `${stage} · ${rulesText(rules.title)}`), h("p.aside", {}, rules.about)),
      this.historyButton(),
      h(`button.once.${table.isOver ? "main" : "quiet"}`, { onclick: () => this.askForNewGame() }, "New game"),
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
      this.topRow(match, stage),
      table.isOver ? review(match, viewer, progress(this.store.all(), people, [rules])) : board(match, viewer),
    );
  }
}
