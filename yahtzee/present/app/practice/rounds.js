// Which puzzles an address asks for. Each may also name a `person`, and the made-up ones `rules`.
//   mistakes             the person's own that are due
//   game=ID              those of one game
//   habit=ID             those of one habit, and then made-up ones
//   theme=ID, daily      made-up ones; a theme or a habit has more with round=2, and so on
//   dice=22333&…         one position, as the advisor writes it

import { positionAt, rulesIn } from "../advisor/address.js";
import { cardFault } from "../advisor/card.js";
import { HABITS } from "../maths/habits.js";
import { THEMES, madeUp, madeUpFor } from "./made-up.js";
import { puzzleAt } from "./puzzle.js";
import { isRolled } from "../maths/rolls.js";
import { isFull } from "../maths/rules.js";
import { Turn } from "../maths/turn.js";

/** @import { Position } from "../advisor/address.js" */
/** @import { Host } from "../hosts/host.js" */
/** @import { Mistake } from "./mistakes.js" */
/** @import { Progress, Puzzle } from "./puzzle.js" */
/** @import { Rules } from "../maths/rules.js" */
/** @typedef {{title: string, puzzles: (Puzzle | Mistake)[], hasMore?: boolean, isLink?: boolean}} Round */
/**
 * @typedef {object} Sources
 * @property {Host} host
 * @property {() => Promise<Rules>} rules  those of made-up puzzles
 * @property {(game?: string) => Promise<Mistake[]>} mistakes
 * @property {Progress} progress
 */

/** @type {(parts: URLSearchParams, sources: Sources) => Promise<Round | undefined>} */
export async function roundAt(parts, { host, rules, mistakes, progress }) {
  const seed = [progress.day, parts.get("theme"), parts.get("habit"), parts.get("round")].join();
  if (parts.has("dice")) {
    const position = await positionOf(String(parts), host);
    return { title: "A puzzle", puzzles: [puzzleAt(new Turn(position.rules, position.card), position)], isLink: true };
  }
  if (parts.has("mistakes") || parts.has("game")) {
    const own = await mistakes(parts.get("game") ?? undefined);
    return { title: parts.has("game") ? "This game’s mistakes" : "Your mistakes", puzzles: progress.forToday(own) };
  }
  if (parts.has("habit")) {
    const { id, title } = named("habit", HABITS, parts);
    const own = progress.forToday((await mistakes()).filter(({ habit }) => habit === id));
    const others = await madeUpFor(await rules(), seed, id);
    const fresh = others.filter(({ address }) => !own.some((mistake) => mistake.address === address));
    return { title: `Habit: ${title}`, puzzles: parts.has("round") ? others : [...own, ...fresh], hasMore: true };
  }
  if (parts.has("theme")) {
    const { title, wish } = named("theme", THEMES, parts);
    return { title, puzzles: await madeUp(await rules(), seed, wish), hasMore: true };
  }
  return parts.has("daily") ? { title: "Five for today", puzzles: await madeUp(await rules(), seed) } : undefined;
}

/** @type {<Kind extends {id: string}>(noun: string, kinds: Kind[], parts: URLSearchParams) => Kind} */
function named(noun, kinds, parts) {
  const kind = kinds.find(({ id }) => id === parts.get(noun));
  if (!kind) throw new Error(`There is no ${noun} “${parts.get(noun)}”.`);
  return kind;
}

/** @type {(address: string, host: Host) => Promise<Position>} */
export async function positionOf(address, host) {
  const rules = await host.rules(rulesIn(address, host.games));
  const { card, dice, rerolls } = positionAt(rules, new URLSearchParams(address));
  const position = { rules, card, dice, rerolls };
  if (!isRolled(position)) throw new Error(`A puzzle needs five dice, but this one has ${dice.length}.`);
  if (isFull(card)) throw new Error("A puzzle needs an open box, but this card is full.");
  if (cardFault(position)) throw new Error(cardFault(position));
  return position;
}
