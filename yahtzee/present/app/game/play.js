// The game: which of its screens is up, and which game is in play. Each screen has an address:
//   new, new=pad         the setup, with the list of games
//   game=ID              a game or a pad, which is its review once it is finished
//   game=ID&advice=SEAT  the pad's advice
//   history
// Two more lead to one of those: no address to the game in play, and `pad` to the pad in play.

import { onceEach } from "../storage/backup.js";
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

/** @import { Part } from "../screen/dom.js" */
/** @import { PadSettings } from "../pad/entries.js" */
/** @import { Game, Settings } from "./game.js" */
/** @import { GameHost } from "../hosts/host.js" */
/** @import { Rules } from "../maths/rules.js" */
/** @typedef {import("./setup.js").Draft & {advice?: {from: string, address: string}}} Draft  what was entered on a screen */
/**
 * @typedef {object} Trail  the browser's own history, where the page is the game's alone
 * @property {(address: string) => void} push
 * @property {(address: string) => void} replace
 * @property {(draft: Draft) => void} keep  with the present address, for a reload or a return
 */

const GONE = "That game is not in this browser. It may have been deleted.";
const TAKE_OVER = 4000; // milliseconds, after which a tab that was playing for the computer is taken to be closed

/** @type {(id: string, seat?: number) => string} */
const addressOf = (id, seat) =>
  `game=${encodeURIComponent(id)}${seat === undefined ? "" : `&advice=${seat}`}`.replaceAll("%3A", ":");

export class Play {
  address = "";
  /** @type {Trail | undefined} */
  trail;
  /** Counts the screens asked for, so that only the latest is shown. */
  request = 0;
  /** @type {Match | Pad | undefined} */
  match;
  /** @type {Setup | undefined} */
  setup;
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

  /** @type {(address?: string, draft?: Draft) => Promise<void>} */
  async open(address = "", draft = {}) {
    this.inPlay = this.store.inPlay ?? this.formerlyInPlay();
    await this.show(address, draft);
    if (!this.match && this.host.settings) await this.start(this.host.settings);
  }

  /** @param {string} address  of the next screen, from which Back leads to this one */
  go(address) {
    if (address !== this.address) {
      this.trail?.replace(this.address); // a first visit's setup has had none
      this.trail?.push(address);
    }
    return this.show(address);
  }

  /** @param {string} address  the right one for the present screen */
  rename(address) {
    this.address = address;
    this.trail?.replace(address);
  }

  /** @type {(address: string, draft?: Draft) => Promise<void>} showing a screen changes no game */
  async show(address, draft = {}) {
    const parts = new URLSearchParams(address);
    const id = parts.get("game");
    const inPlay = this.inPlay ? this.store.get(this.inPlay) : undefined;
    this.request++;
    this.address = address;
    if (id) return this.showGame(id, parts.get("advice"), draft);
    if (parts.has("history")) return this.showHistory();
    if (parts.has("new"))
      return this.showSetup(parts.get("new") === "pad" ? { answers: { kind: "pad" }, ...draft } : draft);
    if (parts.has("pad")) {
      this.rename(inPlay && "kind" in inPlay && !inPlay.results ? addressOf(inPlay.id) : "new=pad");
    } else if (inPlay) {
      this.rename(addressOf(inPlay.id));
    } else {
      this.address = "new";
      return this.showSetup(draft, this.whyUnread(this.inPlay));
    }
    return this.show(this.address);
  }

  /** @param {string} [id] */
  whyUnread(id) {
    const unread = this.store.unread().find((entry) => entry.id === id);
    const cause = unread?.isNewer ? "from a newer version of this page" : "damaged";
    return unread && `The game in play is ${cause}. You can save or delete it under Your games.`;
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
    return this.go(addressOf(id));
  }

  /** @type {(id: string, advice: string | null, draft: Draft) => Promise<void>} */
  async showGame(id, advice, draft) {
    const { request } = this;
    const game = this.store.get(id);
    if (!game) return this.showSetup(draft, this.whyUnread(id) ?? GONE);
    try {
      if (this.match?.game.id !== id) {
        const rules = await this.host.rules(game.rules);
        if (request !== this.request) return;
        this.enter(rules, game);
      }
    } catch (error) {
      this.list.failed.add(id);
      if (request === this.request)
        this.showSetup(draft, `A stored game cannot be opened, and is left as it is. ${messageOf(error)}`);
      return;
    }
    const { match } = this;
    if (!(match instanceof Pad)) return;
    const seat = match.cards.findIndex((card, seat) => String(seat) === advice && card.points.includes(null));
    if (seat >= 0) return match.advise(seat, draft);
    this.rename(addressOf(id)); // a full card has no advice
    match.look(match.looking);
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
    await this.go(addressOf(id));
  }

  /** @type {(rules: Rules, game: Game) => void} opening a game writes nothing to it */
  enter(rules, game) {
    const { store, host } = this;
    const draw = () => this.draw();
    const match =
      "kind" in game
        ? new Pad(host, rules, game, {
            screen: this.screen,
            draw,
            keep: (draft) => this.trail?.keep(draft),
            go: (seat) => this.go(addressOf(game.id, seat)),
            change: (edit) => this.changePad(game.id, edit),
          })
        : new Match(host, rules, game, {
            draw,
            save: (copy, changes) => this.save(copy, changes),
            note: (id, changes) => store.change(id, (game) => ({ ...game, ...changes })),
          });
    this.seed = game.seed ?? this.seed;
    this.leave();
    const isOwn = store.playedHere === game.id || (this.inPlay === game.id && Boolean(store.problemWith(game.id)));
    match.isSettled = match.table.isOver && !isOwn;
    if (!match.table.isOver) {
      store.putInPlay(game.id);
      this.inPlay = game.id;
    }
    this.match = match;
    match.goOn(game);
    this.turnPage();
    this.follow(); // it may have changed while its rules loaded
  }

  /** @type {(copy: Game, changes: Partial<Game>) => Game | undefined} */
  save(copy, changes) {
    const game = this.store.save(copy, changes);
    if (game) this.store.putInPlay((this.inPlay = game.id));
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
      this.showSetup({}, GONE);
    } else if (match && game && isSame(game.moves, match.game.moves)) {
      match.game = game;
    } else if (match && game) {
      match.show(game);
      if (match instanceof Match) this.takeOver(match);
      else if (!match.advice && this.address.startsWith(`${addressOf(game.id)}&`)) this.rename(addressOf(game.id));
    }
    this.draw();
  }

  /** @param {Match} match */
  takeOver(match) {
    const { changes } = match;
    setTimeout(() => changes === match.changes && match.reply(), TAKE_OVER);
  }

  leave() {
    this.match?.leave();
    this.match = this.setup = undefined;
  }

  /** @type {(draft: Draft, problem?: string) => void} */
  showSetup(draft, problem) {
    const lastGame = () => this.store.get(this.inPlay ?? "") ?? this.host.settings;
    this.leave();
    this.setup = new Setup(this.host, lastGame, draft, {
      draw: () => this.draw(),
      keep: (draft) => this.trail?.keep(draft),
    });
    this.turnPage(problem);
  }

  showHistory() {
    this.leave();
    this.family.update({ typed: undefined });
    this.turnPage();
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
    if (!match || isTyping || ctrlKey || metaKey || altKey) return;
    if (match.entersDice && HAND_KEYS.test(key)) this.screen.focus(".typed");
    else if (/^[1-5]$/.test(key)) match.hold(Number(key) - 1);
  }

  draw() {
    const { screen, setup, match } = this;
    const hadFocus = screen.root.contains(document.activeElement);
    if (new URLSearchParams(this.address).has("history"))
      screen.show(warning(this.problem), warning(this.list.losses()), this.historyPart());
    else if (setup) screen.show(warning(this.problem), warning(this.list.losses()), this.setupPart(setup));
    else screen.show(warning(this.problem), match && warning(this.risk(match)), match && this.playPart(match));
    if (match instanceof Pad) screen.say(spokenOnPad(match));
    if (match instanceof Match) screen.say(match.table.isOver ? resultOf(match) : spoken(match));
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
    return game && h("button.once", { onclick: () => this.go(addressOf(game.id)) }, "Back to the game");
  }

  historyButton() {
    return !this.host.linksToHistory && h("button.once.quiet", { onclick: () => this.go("history") }, "History");
  }

  /** @param {Setup} setup */
  setupPart(setup) {
    const game = this.store.get(this.inPlay ?? "");
    const isKept = game && !game.results && !this.store.problemWith(game.id);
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
        h("div.buttons", {}, this.backButton(), h("button.once", { onclick: () => this.go("new") }, "New game")),
        this.family.part(onceEach(this.store.all())),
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

  /** @type {(match: Match | Pad, stage: string) => Part} */
  topRow({ rules, table }, stage) {
    return h(
      "div.row.top",
      {},
      h("details.rules", {}, h("summary", {}, `${stage} · ${rulesText(rules.title)}`), h("p.aside", {}, rules.about)),
      this.historyButton(),
      h(`button.once.${table.isOver ? "main" : "quiet"}`, { onclick: () => this.go("new") }, "New game"),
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
      table.isOver
        ? review(match, viewer, progress(onceEach(this.store.all()), people, [rules]))
        : board(match, viewer),
    );
  }
}
