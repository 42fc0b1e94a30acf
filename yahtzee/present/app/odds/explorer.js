// The odds explorer: pick a goal, the dice that you hold and the rolls, and see the exact chance.

import { Chase } from "./chase.js";
import { closingIn, curve, standardError } from "./charts.js";
import { FACES, placesOf } from "../maths/dice.js";
import { Screen, h } from "../screen/dom.js";
import { diceRow, field, keypad, menu, smallDice, warning, withValue } from "../screen/parts.js";
import { addressOf, goalOf, questionAt } from "./goal.js";
import { counted, messageOf } from "../screen/words.js";

/** @import { Count } from "./charts.js" */
/** @import { Goals, Question } from "./goal.js" */

const NAMED_FACES = { id: "faces", title: "Faces that I choose" };
const SLIDER = 20; // rolls, unless the address asks for more
const TURNS = 1000;
const TURNS_A_FRAME = 20;

/** @type {(chance: number, decimals: number) => string} */
const percent = (chance, decimals) => `${(100 * chance).toFixed(decimals)}%`;

export class Explorer {
  /**
   * @param {HTMLElement} root
   * @param {Goals} goals
   * @param {(address: string) => void} [remember]  given only if the explorer has a page to itself
   */
  constructor(root, goals, remember) {
    this.screen = new Screen(root);
    this.goals = goals;
    this.remember = remember;
    this.question = questionAt(goals, "");
    this.problem = "";
    this.slider = SLIDER;
    this.chase = this.solve();
    /** @type {Count[]} */
    this.counts = [];
    this.turnsWanted = 0;
    root.addEventListener("keydown", (event) => this.press(event));
  }

  get goal() {
    return goalOf(this.goals, this.question.goal);
  }

  get unit() {
    return this.question.keep ? "reroll" : "roll";
  }

  /** @private */
  solve() {
    return new Chase(this.goal.isMet, this.slider);
  }

  /** @param {string} address */
  open(address) {
    try {
      this.question = questionAt(this.goals, address);
    } catch (error) {
      this.problem = `This address cannot be read. ${messageOf(error)}`;
      return this.draw();
    }
    this.problem = "";
    this.slider = Math.max(SLIDER, this.question.rolls);
    this.ask(this.question);
  }

  /** @param {Partial<Question>} changes */
  ask(changes) {
    this.question = { ...this.question, ...changes };
    if (changes.goal !== undefined) {
      this.slider = Math.min(this.slider, this.goal.mostRolls);
      this.question.rolls = Math.min(this.question.rolls, this.slider);
      this.chase = this.solve();
    }
    this.counts = [];
    this.turnsWanted = 0;
    this.draw();
    this.announce(".odds-found");
  }

  /**
   * Ask, as a step that Back undoes.
   * @param {Partial<Question>} changes
   */
  change(changes) {
    this.ask(changes);
    this.remember?.(addressOf(this.question));
  }

  /**
   * @param {"goal" | "keep"} part
   * @param {string} [face]  to add; with none, the last die is taken back
   */
  enter(part, face) {
    const dice = this.question[part];
    if (face ? dice.length < 5 : dice) this.change({ [part]: face ? dice + face : dice.slice(0, -1) });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (this.problem || ctrlKey || metaKey || altKey || ![...FACES, "Backspace"].includes(key)) return;
    event.preventDefault();
    const part = target instanceof Element && target.closest(".wanted") ? "goal" : "keep";
    this.enter(part, key === "Backspace" ? undefined : key);
  }

  /** A few turns in each frame, so that the count is seen to grow. A new question ends it. */
  async rollTurns() {
    const { counts } = this;
    const { keep, rolls } = this.question;
    let { turns, made } = counts.at(-1) ?? { turns: 0, made: 0 };
    if (turns < this.turnsWanted) return;
    this.turnsWanted += TURNS;
    while (counts === this.counts) {
      turns += TURNS_A_FRAME;
      made += this.chase.play(keep, rolls, TURNS_A_FRAME);
      counts.push({ turns, made });
      this.draw();
      if (counts.length === 1) this.screen.root.querySelector(".trial")?.scrollIntoView({ block: "nearest" });
      if (turns === this.turnsWanted) return this.announce(".count");
      await new Promise(requestAnimationFrame);
    }
  }

  /** @param {string} selector */
  announce(selector) {
    const part = this.screen.root.querySelector(selector);
    this.screen.say(part instanceof HTMLElement ? part.innerText : "");
  }

  draw() {
    if (this.problem) return this.screen.show(warning(this.problem), h("a", { href: "#" }, "Start again"));
    const { goal, keep, rolls } = this.question;
    const chances = Array.from({ length: this.slider + 1 }, (_, within) => 1 - this.chase.miss(keep, within));
    const asking = h("section", {}, this.goalParts(), this.diceParts(), this.rollsField(), goal && this.answer());
    const charts = goal && h("section", {}, curve(chances, rolls, this.unit), this.trial(chances[rolls]));
    this.screen.show(h("div.columns.odds", {}, asking, charts));
  }

  /** @param {"goal" | "keep"} part */
  keys(part) {
    const isFull = this.question[part].length === 5;
    return keypad(
      (face) => this.enter(part, face),
      () => this.enter(part),
      isFull,
    );
  }

  goalParts() {
    const { goal } = this.question;
    const { isBox } = this.goal;
    const choose = (/** @type {string} */ id) => this.change({ goal: id === NAMED_FACES.id ? "" : id });
    const wanted = h("p", {}, "Tap the faces that you want: ", !isBox && goal && smallDice(goal));
    return [
      field("Goal", menu("Goal", [...this.goals.boxes, NAMED_FACES], isBox ? goal : NAMED_FACES.id, choose)),
      !isBox && h("section.wanted", { role: "group", "aria-label": "Faces that you want" }, wanted, this.keys("goal")),
    ];
  }

  diceParts() {
    const { goal, keep, rolls } = this.question;
    const marked = goal ? placesOf(this.chase.held(keep, rolls), keep) : [];
    const onTap = (/** @type {number} */ place) => this.change({ keep: keep.slice(0, place) + keep.slice(place + 1) });
    return h(
      "section",
      { role: "group", "aria-label": "Dice that you hold" },
      h("p", {}, "Tap the dice that you hold, or a whole roll."),
      this.keys("keep"),
      diceRow(keep, { marked, word: keep.length === 5 ? "keep" : "held", onTap }),
    );
  }

  rollsField() {
    const { rolls } = this.question;
    const slider = h("input", {
      type: "range",
      max: this.slider,
      value: String(rolls),
      "aria-label": `Number of ${this.unit}s`,
      oninput: withValue((value) => this.ask({ rolls: Number(value) })),
      onchange: withValue((value) => this.change({ rolls: Number(value) })),
    });
    return field(counted(rolls, this.unit), slider);
  }

  answer() {
    const { keep, rolls } = this.question;
    const miss = this.chase.miss(keep, rolls);
    const chance = 1 - miss;
    const best = this.chase.bestKeep(keep, rolls);
    const when = rolls ? `within ${counted(rolls, this.unit)}, with best play` : "as the dice lie";
    const oneIn = rolls > 0 && chance > 1e-9 && chance < 0.4 && Math.round(1 / chance).toLocaleString("en");
    const isNearlySure = miss > 0 && percent(chance, 4) === percent(1, 4);
    const figure = h("strong", { id: this.remember && "chance" }, percent(chance, 4));
    const isOther = keep.length < 5 && best.length < keep.length && this.chase.miss(best, rolls) < miss;
    const gain = isOther && `, for ${percent(1 - this.chase.miss(best, rolls), 2)}`;
    return h(
      "div.odds-found",
      {},
      h("p", {}, `${this.goal.title} ${when}:`),
      h("p", {}, isNearlySure && "almost ", figure, oneIn && ` about 1 in ${oneIn}`),
      h("p", {}, keep && rolls > 0 && ["Best keep: ", h("b", {}, best || "none"), gain]),
    );
  }

  /** @param {number} chance */
  trial(chance) {
    const count = this.counts.at(-1);
    const title = `Roll ${TURNS.toLocaleString("en")} ${count ? "more " : ""}turns`;
    const button = h("button.main.once", { onclick: () => this.rollTurns() }, title);
    if (!count) return h("section.trial", {}, button);
    const [made, turns] = [count.made, count.turns].map((number) => number.toLocaleString("en"));
    const share = `${percent(count.made / count.turns, 2)} ± ${percent(standardError(chance, count.turns), 2)}`;
    const words = [`${made} of ${turns} turns made it: `, h("b", {}, share)];
    const note = h("small", {}, "The ± is one standard error: the usual size of luck.");
    return h(
      "section.trial",
      {},
      button,
      h("p.count", {}, words, note),
      closingIn(this.counts, chance, this.turnsWanted),
    );
  }
}
