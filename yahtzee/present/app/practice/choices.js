// The screens between puzzles: what there is to practise, and how a round went.

import { h } from "../screen/dom.js";
import { HABITS } from "../maths/habits.js";
import { THEMES } from "./made-up.js";
import { peopleIn } from "../storage/names.js";
import { field, menu } from "../screen/parts.js";
import { sum } from "../maths/rules.js";
import { counted } from "../screen/words.js";

/** @import { Part } from "../screen/dom.js" */
/** @import { Mistake } from "./mistakes.js" */
/** @import { Practice } from "./practice.js" */
/** @import { Progress } from "./puzzle.js" */
/** @import { Round } from "./rounds.js" */

const HABITS_SHOWN = 3;

/** @type {(app: Practice, progress: Progress) => Part} */
export function choices(app, progress) {
  const { host, own, name } = app;
  const people = peopleIn(app.store.all()).map((name) => ({ id: name, title: name }));
  /** @type {(title: string, wanted: Record<string, string>, kind?: string) => Part} */
  const button = (title, wanted, kind = "") => h(`button.once.${kind}`, { onclick: () => app.go(wanted) }, title);
  /** @param {string} rules */
  const chooseRules = (rules) => {
    host.choice?.remember(rules);
    app.go({ rules });
  };
  const left = own.filter((mistake) => !progress.isLearned(mistake));
  const due = left.filter((mistake) => !progress.moveToday(mistake)).length;
  const counts = `${due} due today, ${left.length - due} on a later day, ${own.length - left.length} learned.`;
  const habits = costliestFirst(own).map(({ id, title }) => button(title, { habit: id }, "habit"));
  const others = habits.splice(own.length ? HABITS_SHOWN : 0);
  const mine = h(
    "section",
    {},
    h("h2", { tabindex: -1 }, "Practice"),
    people.length > 1 &&
      field(
        "Person",
        menu("Person", people, name, (person) => app.go({ person })),
      ),
    h("h3", {}, "Your mistakes"),
    h("p.due", {}, own.length ? counts : "The mistakes of your games will be here."),
    due > 0 && button(`Practise ${counted(due, "mistake")}`, { mistakes: "" }, "main"),
    !own.length && host.play && h("p", {}, h("a", { href: host.play }, "Play a game")),
    h("p.aside", {}, "The costliest come first. Each comes back until you have got it right on two days."),
    button("Five for today", { daily: "" }, due ? "" : "main"),
    h("p.aside", {}, "Everyone who plays by these rules gets the same five."),
    field("Rules", menu("Rules", host.games, app.rulesId, chooseRules)),
  );
  const madeUp = h(
    "section",
    {},
    h("h3", {}, "A theme"),
    h(
      "div.buttons",
      {},
      THEMES.map(({ id, title }) => button(title, { theme: id })),
    ),
    h("h3", {}, "A habit", own.length > 0 && h("small", {}, "Your costliest come first.")),
    habits,
    h("details", {}, h("summary", {}, own.length ? "Other habits" : "All habits"), h("section", {}, others)),
    host.play && h("p.aside", {}, h("a", { href: `${host.play}#history` }, "A backup"), " keeps your answers too."),
  );
  return h("div.columns", {}, mine, madeUp);
}

/** @param {Mistake[]} mistakes */
function costliestFirst(mistakes) {
  const cost = (/** @type {string} */ id) => sum(mistakes.map(({ habit, cost }) => (habit === id ? cost : 0)));
  return HABITS.toSorted((a, b) => cost(b.id) - cost(a.id));
}

/** @type {(app: Practice, round: Round, progress: Progress) => Part} */
export function ending(app, { puzzles, hasMore }, progress) {
  const right = puzzles.filter((puzzle) => progress.isRightToday(puzzle)).length;
  const returning = puzzles.filter((puzzle) => "played" in puzzle && !progress.isLearned(puzzle)).length;
  const none = hasMore ? "Good play under these rules hardly ever meets this." : "No mistakes are due here today.";
  const round = String((Number(app.parts.get("round")) || 1) + 1);
  const more = () => app.go({ ...Object.fromEntries(app.parts), round });
  return h(
    "section.over",
    {},
    h("p.prompt", {}, puzzles.length ? `You got ${right} of ${puzzles.length} right today.` : none),
    returning > 0 && h("p", {}, `${counted(returning, "mistake")} will be back tomorrow.`),
    hasMore && puzzles.length > 0 && h("button.main.once", { onclick: more }, "Five more"),
  );
}
