// A person's costliest habits in the history, and the one log that holds all their games.

import { replay } from "../game/game.js";
import { sorted } from "../maths/dice.js";
import { download, h } from "../screen/dom.js";
import { decisionsOf, logOfTurns } from "../maths/grading.js";
import { habitsIn } from "../maths/habits.js";
import { isPerson } from "./names.js";
import { smallDice, warning } from "../screen/parts.js";
import { NO_COST, counted, messageOf, moveText, rulesText, whose } from "../screen/words.js";

/** @import { Part } from "../screen/dom.js" */
/** @import { Game } from "../game/game.js" */
/** @import { GameHost } from "../hosts/host.js" */
/** @import { LoggedTurn } from "../maths/grading.js" */
/** @import { Choice } from "../maths/habits.js" */
/** @import { Rules } from "../maths/rules.js" */
/** @typedef {{rules: Rules, games: number, turns: LoggedTurn[], habits: ReturnType<typeof habitsIn>}} Found */

const SHOWN = 3;

export class CostliestHabits {
  /** @type {Map<string, {games: string, found?: Found, problem?: string}>} by person and rules, since judging is slow */
  known = new Map();

  /**
   * @param {GameHost} host
   * @param {() => void} draw
   */
  constructor(host, draw) {
    this.host = host;
    this.draw = draw;
  }

  /** @type {(name: string, rules: {id: string, title: string}, games: Game[]) => Part | false} */
  part(name, { id, title }, games) {
    const own = games.filter((game) => game.results && !("kind" in game) && game.seats.some((s) => isPerson(s, name)));
    if (!own.length || !this.host.games.some((offered) => offered.id === id)) return false;
    const { found, problem } = this.lookUp(name, id, own);
    if (found && !found.games) return false;
    const about = h("small", {}, rulesText(title), found && `: points lost over ${counted(found.games, "game")}`);
    const heading = h("h3", {}, `${whose(name)} costliest habits`, about);
    if (!found) return h("section.habits", {}, heading, problem ? warning(problem) : h("p.aside", {}, "Judging…"));
    const shown = found.habits.filter(({ loss }) => loss >= NO_COST).slice(0, SHOWN);
    const items = shown.map((habit) => this.item(name, found, habit));
    const file = `yahtzee-games-${name}-${id}.csv`.replace(/[^\p{L}\p{N}.]+/gu, "-");
    const onclick = () => download(file, logOfTurns(found.rules, found.turns), "text/csv");
    return h(
      "section.habits",
      {},
      heading,
      items.length ? h("ol.mistakes", {}, items) : h("p.aside", {}, "Every move was the best for points."),
      h("button.once", { onclick }, "Download these games as one log"),
    );
  }

  /** @type {(name: string, found: Found, habit: Found["habits"][number]) => Part} */
  item(name, { rules, games }, { habit, times, loss, example: { dice, rerolls, chosen, best } }) {
    const address = new URLSearchParams({ habit: habit.id, person: name, rules: rules.id });
    const cost = h("b.cost", {}, `−${(loss / games).toFixed(1)} a game`);
    const example = `with ${counted(rerolls, "reroll")} left. Played: ${moveText(rules, chosen)}.`;
    return h(
      "li",
      {},
      h("div.row", {}, h("b", {}, habit.title[0].toUpperCase() + habit.title.slice(1)), cost),
      h(
        "p",
        {},
        times > 1 ? `${times} times, such as ` : "Once, at ",
        smallDice(sorted(dice)),
        ` ${example} Best: ${moveText(rules, best)}.`,
      ),
      this.host.practice && h("a", { href: `${this.host.practice}#${address}` }, "Practise this"),
    );
  }

  /** @type {(name: string, id: string, own: Game[]) => {found?: Found, problem?: string}} */
  lookUp(name, id, own) {
    const key = JSON.stringify([name, id]);
    const games = JSON.stringify(own.map((game) => [game.id, game.revision, game.seats]));
    const known = this.known.get(key);
    if (known?.games === games) return known;
    const entry = { games, found: undefined };
    this.known.set(key, entry);
    this.host
      .rules(id)
      .then(async (rules) => Object.assign(entry, { found: await judged(rules, name, own) }))
      .catch((error) => Object.assign(entry, { problem: messageOf(error) }))
      .finally(this.draw);
    return entry;
  }
}

/** @type {(rules: Rules, name: string, games: Game[]) => Promise<Found>} `games` has the newest first */
async function judged(rules, name, games) {
  /** @type {LoggedTurn[]} */
  const turns = [];
  /** @type {Choice[]} */
  const decisions = [];
  const labels = new Set();
  for (const game of games.toReversed()) {
    const table = replay(rules, game);
    if (!table.isOver) continue;
    const label = labels.has(game.started) ? `${game.started} (${labels.size + 1})` : game.started;
    labels.add(label);
    const own = table.turns.filter(({ seat }) => isPerson(game.seats[seat], name));
    turns.push(...own.map((turn) => ({ ...turn, game: label, player: name })));
    for (const { card, dice, rerolls, chosen, best } of own.flatMap((turn) => decisionsOf(rules, turn))) {
      decisions.push({ card, dice, rerolls, chosen, best }); // without the solved turn, which is large
    }
    await new Promise((resolve) => setTimeout(resolve)); // the page answers taps meanwhile
  }
  return { rules, games: labels.size, turns, habits: habitsIn(rules, decisions) };
}
