// Practice: which screen is up, and who is practising. rounds.js lists the addresses; any other leads to the choices.

import { Answers } from "../storage/answers.js";
import { onceEach } from "../storage/backup.js";
import { choices, ending } from "./choices.js";
import { Screen, h } from "../screen/dom.js";
import { Mistakes } from "./mistakes.js";
import { peopleIn, personOf, personToday } from "../storage/names.js";
import { warning } from "../screen/parts.js";
import { Progress, today } from "./puzzle.js";
import { Question } from "./question.js";
import { rulesIn } from "../advisor/address.js";
import { positionOf, roundAt } from "./rounds.js";
import { Store } from "../storage/storage.js";
import { messageOf } from "../screen/words.js";

/** @import { PracticeHost } from "../hosts/host.js" */
/** @import { Mistake } from "./mistakes.js" */
/** @import { Round } from "./rounds.js" */
/** @typedef {{day: string, position: string, move?: string}} Place  the puzzle on screen, which a reload brings back */

export class Practice {
  store = new Store("practice");
  answers = new Answers();
  parts = new URLSearchParams();
  /** Counts the screens asked for, so that only the latest is shown. */
  request = 0;
  isBusy = true;
  name = "You";
  problem = "";
  /** @type {Mistake[]} the person's, where the choices are shown */
  own = [];
  /** @type {Round | undefined} */
  round;
  /** @type {Question | undefined} */
  question;

  /**
   * @param {HTMLElement} root
   * @param {PracticeHost} host
   * @param {AbortSignal} [signal]  for when it is taken off the page
   */
  constructor(root, host, signal) {
    this.screen = new Screen(root);
    this.host = host;
    this.mistakes = new Mistakes(host);
    this.answers.onChange(() => this.draw(), signal);
    this.store.onChange(() => (this.round ? this.draw() : this.open(String(this.parts))), signal);
    root.addEventListener("keydown", (event) => this.press(event));
  }

  /** @param {Record<string, string>} wanted  the parts of an address; the person and the rules carry over */
  go(wanted) {
    const { person, rules, dice } = Object.fromEntries(this.parts);
    const parts = Object.entries({
      ...wanted,
      person: wanted.person ?? person,
      rules: wanted.rules ?? (!dice && rules),
    });
    const address = parts.flatMap(([name, value]) => {
      if (typeof value !== "string") return [];
      return value ? `${name}=${encodeURIComponent(value)}` : name;
    });
    this.host.push?.(address.join("&"));
    return this.open(address.join("&"));
  }

  /** @type {(address: string, place?: Place) => Promise<void>} */
  async open(address, place) {
    const request = ++this.request;
    const hadFocus = this.screen.root.contains(document.activeElement);
    Object.assign(this, { parts: new URLSearchParams(address), isBusy: true, problem: "" });
    this.name = this.whoIsIt();
    this.draw();
    const round = await this.findRound().catch((error) => this.complain(request, messageOf(error)));
    const own = round ? [] : await this.ownMistakes();
    const question = round && (await this.questionIn(round, place?.day === today() ? place : undefined));
    if (request !== this.request) return;
    Object.assign(this, { round, own, question, isBusy: false });
    this.keepPlace();
    this.draw();
    if (hadFocus) this.turnTo("h2");
  }

  /** @type {(request: number, problem: string) => undefined} */
  complain(request, problem) {
    if (request === this.request) this.problem ||= problem;
  }

  /** The person in the address, or else whoever answered last, or else whoever has played most. */
  whoIsIt() {
    const games = this.store.all();
    const people = peopleIn(games);
    const asked = this.parts.get("person");
    const { name = "", at = "" } = asked ? { name: asked, at: "9999" } : (this.answers.all().at(-1) ?? {});
    const person = personToday(games)(name, at);
    return people.find((name) => personOf(name) === person) ?? (asked || people[0] || "You");
  }

  get progress() {
    const whose = personToday(this.store.all());
    const person = whose(this.name, "9999");
    return new Progress(this.answers.all().filter(({ name, at }) => whose(name, at) === person));
  }

  get rulesId() {
    const { host, parts } = this;
    return parts.has("rules") || !host.choice ? rulesIn(String(parts), host.games) : host.choice.rules();
  }

  findRound() {
    const { host, progress } = this;
    const rules = () => host.rules(this.rulesId);
    return roundAt(this.parts, { host, progress, rules, mistakes: (game) => this.ownMistakes(game) });
  }

  /** @param {string} [id]  of the one game to look in */
  async ownMistakes(id) {
    const { request, store } = this;
    const games = id === undefined ? onceEach(store.all()) : store.all().filter((game) => game.id === id);
    if (id !== undefined && !games.length)
      throw new Error("That game is not in this browser. It may have been deleted.");
    const { mistakes, problem } = await this.mistakes.of(this.name, games);
    this.complain(request, problem);
    return mistakes;
  }

  /** @type {(round: Round, place?: Place) => Promise<Question | undefined>} */
  async questionIn({ puzzles, isLink }, place) {
    const { progress } = this;
    const kept = puzzles.find(({ address }) => address === place?.position);
    const puzzle = kept ?? puzzles.find((puzzle) => isLink || !progress.moveToday(puzzle));
    const owner = { draw: () => this.draw(), answer: (/** @type {string} */ move) => this.answer(move) };
    return puzzle && new Question(puzzle, await positionOf(puzzle.address, this.host), owner, kept && place?.move);
  }

  keepPlace() {
    const { question } = this;
    this.host.keep?.(question && { day: today(), position: question.puzzle.address, move: question.move });
  }

  /** @param {string} move */
  answer(move) {
    const { question, name } = this;
    if (!question || question.move) return;
    const earlier = this.progress.moveToday(question.puzzle);
    if (!earlier) this.answers.add({ name, position: question.puzzle.address, move });
    question.move = this.round?.isLink ? move : (earlier ?? move);
    this.keepPlace();
    this.draw();
    this.turnTo(".verdict h3");
  }

  next() {
    const { round, parts } = this;
    return round?.isLink ? this.go({}) : this.open(String(parts));
  }

  /** @param {string} heading */
  turnTo(heading) {
    this.screen.focus(heading);
    const top = this.screen.root.querySelector(".practice");
    if (top && top.getBoundingClientRect().top < 0) top.scrollIntoView();
  }

  /** @param {KeyboardEvent} event */
  press({ key, target, ctrlKey, metaKey, altKey }) {
    if (!(this.isBusy || target instanceof HTMLSelectElement || ctrlKey || metaKey || altKey))
      this.question?.press(key);
  }

  draw() {
    const { screen, answers } = this;
    if (this.isBusy) return screen.show(h("p.aside.busy", {}, "Finding the puzzles…"));
    const risk = answers.problem && `${answers.problem}, so a reload would lose your latest answers.`;
    screen.show(warning(this.problem), warning(risk), h("div.practice", {}, this.part()));
  }

  part() {
    const { round, question, progress } = this;
    if (!round) return choices(this, progress);
    const place =
      question && !round.isLink && `${round.puzzles.indexOf(question.puzzle) + 1} of ${round.puzzles.length}`;
    const who = peopleIn(this.store.all()).length > 1 && this.name;
    const title = h("h2", { tabindex: -1 }, round.title, h("small", {}, [place, who].filter(Boolean).join(" · ")));
    const top = h("div.row.top", {}, title, h("button.quiet.once", { onclick: () => this.go({}) }, "All practice"));
    if (!question) return [top, ending(this, round, progress)];
    if (!round.isLink) question.move ??= progress.moveToday(question.puzzle); // another tab may have answered
    const next = h("button.main.once", { onclick: () => this.next() }, round.isLink ? "More practice" : "Next");
    return [top, question.part(progress, next)];
  }
}
