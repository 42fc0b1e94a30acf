// The screen before a game: who plays, by which rules, and with what dice.

import { h } from "../screen/dom.js";
import { MOST_PEOPLE } from "./game.js";
import { LONGEST_NAME, checkNames, tidyName } from "../storage/names.js";
import { field, menu, switches, warning, withValue } from "../screen/parts.js";
import { messageOf } from "../screen/words.js";

/** @import { Part } from "../screen/dom.js" */
/** @import { Hints, Seat, Settings } from "./game.js" */
/** @import { PadSettings } from "../pad/entries.js" */
/** @import { GameHost } from "../hosts/host.js" */
/** @import { Rules } from "../maths/rules.js" */
/**
 * @typedef {object} Draft  what the person has chosen. Other names are the last game's as it now stands, corrections and all.
 * @property {Partial<Setup["answers"]>} [answers]
 * @property {Record<number, string>} [names]  by seat
 * @property {number} [count]  of people
 */

const KINDS = [
  { id: "game", title: "Play a game" },
  { id: "pad", title: "Score pad" },
];
const ABOUT_PAD = "You roll real dice, and the pad does the adding, for one to six people.";
const COMPANY = [
  { id: "computer", title: "Computer" },
  { id: "friends", title: "Friends" },
  { id: "alone", title: "Alone" },
];
const SEATS = [
  { id: "first", title: "First" },
  { id: "second", title: "Second" },
];
const DICE = [
  { id: "virtual", title: "On screen" },
  { id: "real", title: "Real dice" },
];
export const HINTS = [
  { id: "off", title: "Off" },
  { id: "asked", title: "When I ask" },
  { id: "after", title: "After each move" },
  { id: "before", title: "Before each move" },
];

export class Setup {
  problem = "";
  /** @type {Rules | undefined} */
  rules;

  /**
   * @param {GameHost} host
   * @param {() => (Partial<Settings> & {kind?: string}) | undefined} lastGame  the answers to start from
   * @param {Draft} draft
   * @param {{draw: () => void, keep: (draft: Draft) => void}} page
   */
  constructor(host, lastGame, draft, { draw, keep }) {
    const last = lastGame();
    const seats = last?.seats ?? [{ name: "" }, { name: "", opponent: host.opponents[0].id }];
    const opponent = seats.find((seat) => seat.opponent)?.opponent;
    const company = seats.length > 1 ? "friends" : "alone";
    this.host = host;
    this.draw = draw;
    this.keep = keep;
    this.lastGame = lastGame;
    this.draft = draft;
    this.answers = {
      kind: last?.kind ?? "game",
      company: opponent ? "computer" : company,
      opponent: opponent ?? "",
      seat: seats[0].opponent ? "second" : "first",
      rules: host.choice?.rules() ?? host.games.find(({ id }) => id === last?.rules)?.id ?? host.games[0].id,
      dice: last?.realDice ? "real" : "virtual",
      hints: String(last?.hints ?? "asked"),
    };
    Object.assign(this.answers, draft.answers);
    this.loadRules();
  }

  /** @param {Draft} changes */
  edit(changes) {
    this.draft = { ...this.draft, ...changes };
    this.keep(this.draft);
  }

  get names() {
    const last = this.lastGame()?.seats?.filter((seat) => !seat.opponent) ?? [];
    const given = last.map(({ name }) => (/^(You|Player \d)$/.test(name) ? "" : name));
    const { names, count = given.length } = this.draft;
    return Array.from({ length: Math.max(count, this.fewest, 1) }, (_, seat) => names?.[seat] ?? given[seat] ?? "");
  }

  async loadRules({ isChosen = false } = {}) {
    try {
      const rules = await this.host.rules(this.answers.rules);
      if (rules.id === this.answers.rules) this.rules = rules;
      if (rules.id === this.answers.rules && isChosen) this.host.choice?.remember(rules.id);
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.draw();
  }

  /** Those that can play the rules chosen. */
  get opponents() {
    return this.host.opponents.filter(({ rules }) => rules.includes(this.answers.rules));
  }

  get opponent() {
    return this.opponents.find(({ id }) => id === this.answers.opponent) ?? this.opponents[0];
  }

  get isPad() {
    return this.answers.kind === "pad";
  }

  /** The fewest people whose names are asked for, or 0 if that is always one. */
  get fewest() {
    if (this.isPad) return 1;
    return this.answers.company === "friends" ? 2 : 0;
  }

  /** Each person's name as it is typed, and the one that a blank stands for. */
  get people() {
    const { names } = this;
    if (!this.fewest || names.length === 1) return [{ typed: names[0], usual: "You" }];
    return names.map((typed, seat) => ({ typed, usual: `Player ${seat + 1}` }));
  }

  /** @returns {Settings | PadSettings} */
  settings() {
    const { company, seat, rules, dice, hints } = this.answers;
    /** @type {Seat[]} */
    const seats = this.people.map(({ typed, usual }) => ({
      name: tidyName(typed) || usual,
    }));
    const computer = { name: this.opponent.title, opponent: this.opponent.id };
    if (company === "computer" && !this.isPad) seats.splice(seat === "first" ? 1 : 0, 0, computer);
    checkNames(seats.map(({ name }) => name));
    if (this.isPad) return { kind: "pad", rules, seats };
    return { rules, seats, realDice: dice === "real", hints: /** @type {Hints} */ (hints) };
  }

  /** @type {(start: (settings: Settings | PadSettings) => Promise<void>) => Part} */
  form(start) {
    const { answers, rules, isPad } = this;
    /** @type {(name: string, key: keyof answers, control: typeof menu, choices: typeof DICE, about?: string) => Part} */
    const question = (name, key, control, choices, about) => {
      const chosen = key === "opponent" ? this.opponent.id : answers[key];
      return field(
        name,
        control(name, choices, chosen, (id) => this.answer(key, id)),
        about,
      );
    };
    /** @param {Event} event */
    const onsubmit = async (event) => {
      event.preventDefault();
      try {
        await start(this.settings());
      } catch (error) {
        this.problem = messageOf(error);
        this.draw();
      }
    };
    const loading = this.problem ? "" : "Loading…";
    const againstComputer = answers.company === "computer" && !isPad;
    return h(
      "form.setup",
      { onsubmit },
      h("h2", { tabindex: -1 }, "New game"),
      switches("Kind of game", KINDS, answers.kind, (id) => this.answer("kind", id)),
      isPad ? h("p.aside", {}, ABOUT_PAD) : question("Play with", "company", switches, COMPANY),
      this.nameFields(),
      againstComputer && question("Opponent", "opponent", menu, this.opponents, this.opponent.about),
      againstComputer && question("I go", "seat", switches, SEATS),
      question("Rules", "rules", menu, this.host.games, rules?.id === answers.rules ? rules.about : loading),
      !isPad && question("Dice", "dice", switches, DICE),
      !isPad && question("Hints", "hints", menu, HINTS),
      warning(this.problem),
      h("button.main.once", { type: "submit" }, "Start"),
    );
  }

  /** @type {(key: keyof Setup["answers"], id: string) => void} */
  answer(key, id) {
    this.answers[key] = id;
    this.edit({ answers: this.answers });
    this.problem = "";
    if (key === "rules") this.loadRules({ isChosen: true });
    this.draw();
  }

  nameFields() {
    const typed = this.people.map((person) => person.typed);
    const hasFriends = this.fewest > 0;
    const inputs = this.people.map(({ usual }, seat) => {
      const label = hasFriends ? `Name of player ${seat + 1}` : "Your name";
      const oninput = withValue((name) => this.edit({ names: { ...this.draft.names, [seat]: name } }));
      return h("input", {
        "aria-label": label,
        placeholder: usual,
        maxlength: LONGEST_NAME,
        value: typed[seat],
        oninput,
      });
    });
    /** @type {(title: string, count: number) => Part} */
    const resize = (title, count) => {
      const isPossible = count >= this.fewest && count <= MOST_PEOPLE;
      const onclick = () => {
        if (isPossible) this.edit({ count });
        this.draw();
      };
      return h("button", { onclick, "aria-disabled": !isPossible }, title);
    };
    const buttons = hasFriends && [resize("Add a player", typed.length + 1), resize("One fewer", typed.length - 1)];
    return field(hasFriends ? "Names" : "Name", h("div.names", {}, inputs, buttons && h("div.buttons", {}, buttons)));
  }
}
