// The list of the games kept in this browser, with their backup.

import { storedAnswers } from "./answers.js";
import { backupOf, importBackup, isSecondCopy } from "./backup.js";
import { nameToday } from "./names.js";
import { download, h } from "../screen/dom.js";
import { warning } from "../screen/parts.js";
import { counted, listed, messageOf, rulesText } from "../screen/words.js";

/** @import { Part } from "../screen/dom.js" */
/** @import { Fate, Stored } from "./backup.js" */
/** @import { GameHost } from "../hosts/host.js" */
/** @import { Store } from "./storage.js" */

const LISTED = 8;

export class GameList {
  /** What the latest backup or import did, or why it failed. */
  outcome = { news: "", problem: "" };
  /** @type {Set<string>} the games that were asked for and would not open */
  failed = new Set();

  /**
   * @param {Store} store
   * @param {GameHost} host
   * @param {{open: (id: string) => void, draw: () => void}} page
   */
  constructor(store, host, page) {
    this.store = store;
    this.host = host;
    this.page = page;
  }

  part() {
    const items = this.store.all().map((game) => this.gameItem(game));
    const older = items.splice(LISTED);
    const unread = this.store.unread().map((entry) => this.unreadItem(entry));
    const isEmpty = !items.length && !unread.length;
    return h(
      "section.history",
      {},
      h("h2", {}, "Your games"),
      isEmpty && h("p.aside", {}, "Games are kept in this browser, with the points that your mistakes cost in each."),
      h("ul.games", {}, items),
      older.length > 0 &&
        h("details", {}, h("summary", {}, counted(older.length, "older game")), h("ul.games", {}, older)),
      h("ul.games", {}, unread),
      this.backupPart(isEmpty && !storedAnswers().length),
    );
  }

  /** @param {Stored} game */
  gameItem(game) {
    const { id, seats, results, started, rules } = game;
    const winners = winnersOf(game);
    const names = seats.map((seat) => nameToday(seat, this.host.opponents));
    const players = names.map((name, seat) => [
      seat > 0 && " · ",
      h(
        winners.includes(seat) ? "strong.player.winner" : "span.player",
        {},
        results ? `${name} ${results[seat].score}` : name,
      ),
    ]);
    const title = this.host.games.find(({ id }) => id === rules)?.title ?? rules;
    const about = `${started.slice(0, 16)}, ${rulesText(title)}`;
    const notes = [
      "kind" in game && "score pad",
      !results && "unfinished",
      winners.length > 0 && `${listed(winners.map((seat) => names[seat]))} ${winners.length > 1 ? "tied" : "won"}`,
      isSecondCopy(id) && "a second copy",
      this.store.problemWith(id) && "not stored",
    ];
    return h(
      "li.row",
      {},
      h("span", {}, players, h("small", {}, [about, ...notes.filter(Boolean)].join(", "))),
      h("button.once", { onclick: () => this.page.open(id) }, results ? "Review" : "Resume"),
      this.failed.has(id) && saveButton(id, JSON.stringify(game)),
      this.deleteButton(id, `the game of ${about}`),
    );
  }

  /** @param {ReturnType<Store["unread"]>[number]} entry */
  unreadItem({ id, text, isNewer }) {
    const title = isNewer ? "A game from a newer version of this page" : "A damaged game";
    const day = /^\d{4}-\d\d-\d\d/.exec(id)?.[0];
    return h(
      "li.row",
      {},
      h("span", {}, title, h("small", {}, day && `${day}. `, "It cannot be opened here.")),
      saveButton(id, text),
      this.deleteButton(id, "this game"),
    );
  }

  /** @type {(id: string, what: string) => Part} */
  deleteButton(id, what) {
    const onclick = () => confirm(`Delete ${what}? This cannot be undone.`) && this.store.remove(id);
    return h("button.quiet.once", { onclick }, "Delete");
  }

  /** @param {boolean} isEmpty */
  backupPart(isEmpty) {
    /** @param {{target: HTMLInputElement}} event */
    const onchange = ({ target }) => target.files?.length && this.import(target.files[0]);
    /** @param {{target: Element}} event */
    const choose = ({ target }) => target.parentElement?.querySelector("input")?.click();
    return h(
      "section.backup",
      {},
      h("h3", {}, "Backup"),
      h(
        "p.aside",
        {},
        "One file holds your games and practice. Import it in another browser, or if this one is cleared.",
      ),
      this.host.aboutStorage && h("p.aside", {}, this.host.aboutStorage),
      h(
        "div.buttons",
        {},
        !isEmpty && h("button.once", { onclick: () => this.backUp() }, "Back up"),
        h("button.once", { onclick: choose }, "Import a backup"),
        h("input", { type: "file", hidden: true, value: "", onchange }), // emptied, so that one file can come twice
      ),
      warning(this.outcome.problem),
      h("p.outcome", { "aria-live": "polite" }, this.outcome.news),
    );
  }

  backUp() {
    const name = `yahtzee-backup-${new Date().toLocaleDateString("sv")}.json`;
    download(name, backupOf(this.store), "application/json");
    const answers = storedAnswers().length;
    const practice = answers ? ` and ${counted(answers, "practice answer")}` : "";
    this.tell({ news: `Backed up ${counted(this.store.texts().size, "game")}${practice} as ${name}.` });
  }

  /** @param {File} file */
  async import(file) {
    try {
      this.tell({ news: importNews(await importBackup(this.store, file)) });
    } catch (error) {
      this.tell({ problem: `${messageOf(error)} Nothing was changed.` });
    }
  }

  /** @param {Partial<GameList["outcome"]>} outcome */
  tell({ news = "", problem = "" }) {
    this.outcome = { news, problem };
    this.page.draw();
  }

  /** What storage has refused, and so will not outlive the page. */
  losses() {
    const unstored = this.store.all().filter(({ id }) => this.store.problemWith(id));
    const losses = unstored.map(({ id, moves, started }) => {
      const game = `the game of ${started.slice(0, 16)}`;
      const kept = this.store.kept(id)?.moves.length;
      if (kept === undefined) return `all of ${game}`;
      return `the last ${moves.length > kept + 1 ? `${moves.length - kept} moves` : "change"} in ${game}`;
    });
    if (!losses.length) return "";
    const cause = this.store.problemWith(unstored[0].id);
    return `${cause}. Closing or reloading this page will lose ${listed(losses)}. Back up first to keep everything.`;
  }
}

/**
 * The seats with the best score. Nobody wins a game played alone.
 * @type {(game: Stored) => number[]}
 */
function winnersOf({ results = [] }) {
  const best = Math.max(...results.map(({ score }) => score));
  return results.length > 1 ? results.flatMap(({ score }, seat) => (score === best ? seat : [])) : [];
}

/** @type {(id: string, text: string) => Part} */
function saveButton(id, text) {
  const onclick = () => download(`yahtzee-stored-game-${id.replace(/\W/g, "-")}.txt`, text, "text/plain");
  return h("button.once", { onclick }, "Save");
}

/** @param {{fates: Fate[], answers: number}} imported */
function importNews({ fates, answers }) {
  /** @type {Record<Fate, (games: string) => string>} */
  const sentences = {
    added: (games) => `Added ${games}.`,
    updated: (games) => `Brought ${games} up to date.`,
    both: (games) => `Kept both copies of ${games} that went differently here and in the backup.`,
    unread: (games) => `Added ${games} that this page cannot open.`,
    known: (games) => `Skipped ${games} that you already have.`,
  };
  const news = Object.entries(sentences).flatMap(([fate, sentence]) => {
    const count = fates.filter((other) => other === fate).length;
    return count ? sentence(counted(count, "game")) : [];
  });
  if (answers) news.push(`Added ${counted(answers, "practice answer")}.`);
  return news.join(" ") || "The backup holds no games.";
}
