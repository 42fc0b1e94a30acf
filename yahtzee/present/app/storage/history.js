// The family's history: each person's scores and mistakes, each pair's record, and the form that corrects a name.
// Scores under different rules are never mixed.

import { h } from "../screen/dom.js";
import { CostliestHabits } from "./costliest.js";
import { LONGEST_NAME, checkCorrection, correctLog, correctName, peopleIn, personOf, tidyName } from "./names.js";
import { field, menu, warning, withValue } from "../screen/parts.js";
import { mean, outingsOf, pairs, standings } from "./standings.js";
import { counted, listed, messageOf, rulesText, whose } from "../screen/words.js";

/** @import { Part } from "../screen/dom.js" */
/** @import { Game } from "../game/game.js" */
/** @import { GameHost, Host, Opponent } from "../hosts/host.js" */
/** @import { Store } from "./storage.js" */

const CHARTED = 12; // games: as many scores as can be read on a phone
const COLUMNS = ["Games", "Wins", "Mean", "Best", "Worst"];
const WHAT_COUNTS = "Only finished games count. A tie, or a game alone, is no win.";

export class Family {
  /** The person whose charts are shown. */
  chosen = "";
  /** @type {string | undefined} their new name, while it is being typed */
  typed;
  problem = "";
  news = "";

  /**
   * @param {Store} store
   * @param {GameHost} host
   * @param {() => void} draw
   */
  constructor(store, host, draw) {
    this.store = store;
    this.host = host;
    this.draw = draw;
    this.habits = new CostliestHabits(host, draw);
  }

  /** @param {Game[]} games  the newest first */
  part(games) {
    const people = peopleIn(games);
    const name = people.find((name) => personOf(name) === personOf(this.chosen)) ?? people[0];
    if (!name) return undefined;
    const played = rulesPlayed(games, this.host.games);
    const choices = people.map((name) => ({ id: name, title: name }));
    const choose = menu("Person", choices, name, (chosen) => this.update({ chosen, typed: undefined }));
    return h(
      "section.family",
      {},
      h(
        "section",
        {},
        played.map(({ id, title }) => table(title, standings(under(id, games), people))),
        h("p.aside", {}, played.length ? WHAT_COUNTS : "Each person’s scores will be here once a game is finished."),
      ),
      pairsPart(games, this.host.opponents, played.length),
      h("h3", {}, "Each person"),
      field("Person", choose),
      this.typed === undefined
        ? h("button.quiet.once", { onclick: () => this.update({ chosen: name, typed: name }) }, "Correct this name")
        : this.form(name),
      h("p.aside", { role: "status" }, this.news),
      played.map((rules) => this.habits.part(name, rules, under(rules.id, games))),
      progress(games, [name], played),
    );
  }

  /** @param {Partial<Pick<Family, "chosen" | "typed" | "problem" | "news">>} changes */
  update(changes) {
    Object.assign(this, { problem: "", news: "" }, changes);
    this.draw();
  }

  /** @param {string} old */
  form(old) {
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.correct(old, tidyName(this.typed ?? "")).catch((error) => this.update({ problem: messageOf(error) }));
    };
    const oninput = withValue((typed) => (this.typed = typed));
    const input = h("input", { "aria-label": "Right name", maxlength: LONGEST_NAME, value: this.typed, oninput });
    const cancel = h("button.once", { onclick: () => this.update({ typed: undefined }) }, "Cancel");
    const buttons = h("div.buttons", {}, cancel, h("button.main.once", { type: "submit" }, "Correct it"));
    return h("form", { onsubmit }, field("Right name", input), warning(this.problem), buttons);
  }

  /** @type {(old: string, name: string) => Promise<void>} */
  async correct(old, name) {
    const { store, host } = this;
    checkCorrection(store.all(), old, name);
    const other = peopleIn(store.all()).find((other) => other !== old && personOf(other) === personOf(name));
    if (other && !confirm(`Count all of ${old}’s games as ${other}’s? This cannot be undone.`)) return;
    const games = correctName(store, old, name);
    const done = games.length ? `The name is now ${name} in ${counted(games.length, "game")}.` : "";
    const isRefused = games.some(({ id }) => store.problemWith(id));
    const news = isRefused ? `${done} The browser could not store that, so a reload would undo it.` : done;
    this.update({ chosen: name, typed: undefined, news });
    const corrected = await Promise.all(games.map((game) => correctLog(store, host, game).catch(() => false)));
    const left = games.flatMap(({ saved }, place) => (saved && !corrected[place] ? saved.name : []));
    if (left.length) this.update({ news: `${news} These saved logs keep the old name: ${listed(left)}.` });
  }
}

/** @type {(rules: string, games: Game[]) => Game[]} */
const under = (rules, games) => games.filter((game) => game.rules === rules);

/**
 * The rules of the finished games, the latest first. Another site's house rules are known only by their id.
 * @type {(games: Game[], offered: Host["games"]) => Host["games"]}
 */
function rulesPlayed(games, offered) {
  const ids = new Set(games.filter(({ results }) => results).map(({ rules }) => rules));
  return [...ids].map((id) => offered.find((rules) => rules.id === id) ?? { id, title: id });
}

/** @type {(title: string, rows: ReturnType<typeof standings>) => Part} */
function table(title, rows) {
  const heads = ["Name", ...COLUMNS].map((column) => h("th", { scope: "col" }, column));
  const lines = rows.map(({ name, games, wins, mean, best, worst }) => {
    const cells = [games, wins ?? "–", mean.toFixed(1), best, worst].map((value) => h("td", {}, value));
    return h("tr", {}, h("th", { scope: "row" }, name), cells);
  });
  const caption = h("caption", {}, rulesText(title));
  return h("table.standings", {}, caption, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, lines));
}

/** @type {(games: Game[], opponents: Opponent[], setsOfRules: number) => Part | false} */
function pairsPart(games, opponents, setsOfRules) {
  const items = pairs(games, opponents).map(({ sides: [first, second], ties }) => {
    const record = h("b", {}, `${first.wins} – ${second.wins}`, ties > 0 && h("small", {}, counted(ties, "tie")));
    return h("li", {}, h("span", {}, first.name), " ", record, " ", h("span", {}, second.name));
  });
  const about = `How often each scored more than the other${setsOfRules > 1 ? ", under any rules" : ""}.`;
  const heading = h("h3", {}, "Head to head", h("small", {}, about));
  return items.length > 0 && h("section", {}, heading, h("ul.pairs", {}, items));
}

/**
 * Charts for each of these people, under each of these rules by which they have finished a game.
 * @type {(games: Game[], names: string[], offered: Host["games"]) => Part}
 */
export function progress(games, names, offered) {
  const charts = offered.flatMap(({ id, title }) =>
    names.flatMap((name) => {
      const outings = outingsOf(name, under(id, games));
      const scores = outings.map(({ score }) => score);
      const losses = outings.flatMap(({ mistakes }) => mistakes ?? []); // the score pad does not see the moves
      return [
        scores.length > 1 && chart("scores", `${whose(name)} scores`, title, scores),
        chart("losses", `${whose(name)} points lost to mistakes`, title, losses),
      ];
    }),
  );
  return h("div.progress", {}, charts);
}

/** @type {(kind: string, heading: string, title: string, points: number[]) => Part | false} */
function chart(kind, heading, title, points) {
  const shown = points.slice(-CHARTED);
  const most = Math.max(...shown, 1);
  const bars = shown.map((value) => h("li", { style: `--share: ${value / most}` }, value.toFixed(0)));
  const order = shown.length < points.length ? `these are the last ${CHARTED}, the latest` : "the latest is";
  const about = points.length > 1 ? `a game over ${points.length} games; ${order} on the right` : "in one game";
  const summary = h("small", {}, `${rulesText(title)}: ${mean(points).toFixed(1)} ${about}`);
  const caption = h("figcaption", {}, h("b", {}, heading), summary);
  return points.length > 0 && h(`figure.${kind}`, {}, caption, points.length > 1 && h("ol.bars", {}, bars));
}
