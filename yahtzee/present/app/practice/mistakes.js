// A person's own mistakes, found in their stored games.

import { replay } from "../game/game.js";
import { decisionsOf } from "../maths/grading.js";
import { habitOf } from "../maths/habits.js";
import { pause, puzzleAt } from "./puzzle.js";
import { isPerson } from "../storage/names.js";
import { markOf } from "../storage/storage.js";
import { HARDLY_MATTERS } from "../maths/comparison.js";
import { counted, messageOf, moveText } from "../screen/words.js";

/** @import { Game } from "../game/game.js" */
/** @import { Host } from "../hosts/host.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @typedef {Puzzle & {cost: number, habit: string, played: string, day: string}} Mistake */

export class Mistakes {
  /** @type {Map<string, Mistake[]>} by seat and state of a game, since grading many games takes seconds */
  graded = new Map();

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  /**
   * Each position once, the costliest first.
   * @type {(name: string, games: Game[]) => Promise<{mistakes: Mistake[], problem: string}>}
   */
  async of(name, games) {
    const found = [];
    const causes = [];
    for (const game of games.filter((game) => !("kind" in game))) {
      const seat = game.seats.findIndex((seat) => isPerson(seat, name));
      try {
        if (seat >= 0) found.push(...(await this.inGame(game, seat)));
      } catch (error) {
        causes.push(messageOf(error));
      }
    }
    const once = new Map(found.sort((a, b) => a.cost - b.cost).map((mistake) => [mistake.address, mistake]));
    const problem = causes.length ? `This leaves out ${counted(causes.length, "game")}. ${causes[0]}` : "";
    return { mistakes: [...once.values()].sort((a, b) => b.cost - a.cost), problem };
  }

  /** @type {(game: Game, seat: number) => Promise<Mistake[]>} */
  async inGame(game, seat) {
    const key = `${game.id} ${markOf(game)} ${seat}`;
    const known = this.graded.get(key);
    if (known) return known;
    const rules = await this.host.rules(game.rules);
    await pause();
    const turns = replay(rules, game).turns.filter((turn) => turn.seat === seat);
    const slips = turns
      .flatMap((turn) => decisionsOf(rules, turn))
      .filter(({ chosen }) => chosen.cost >= HARDLY_MATTERS);
    const mistakes = slips.map((slip) => ({
      ...puzzleAt(slip.turn, slip),
      cost: slip.chosen.cost,
      habit: habitOf(rules, slip).id,
      played: moveText(rules, slip.chosen),
      day: game.started.slice(0, 10),
    }));
    this.graded.set(key, mistakes);
    return mistakes;
  }
}
