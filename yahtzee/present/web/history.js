// How each person's mistakes have changed.

import { h } from "./dom.js";
import { sum } from "./rules.js";
import { rulesText, whose } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Host } from "./host.js" */

const CHARTED = 20; // games

/**
 * A chart for each of these people, under each of these rules by which they have finished a game.
 * @type {(games: Game[], names: string[], offered: Host["games"]) => Element}
 */
export function progress(games, names, offered) {
  const charts = offered.flatMap(({ id, title }) =>
    names.map((name) => {
      const losses = lossesOf(
        name,
        games.filter((game) => game.rules === id),
      );
      return losses.length > 0 && chart(name, title, losses);
    }),
  );
  return h("div.progress", {}, charts);
}

/**
 * The oldest first.
 * @type {(name: string, games: Game[]) => number[]}
 */
const lossesOf = (name, games) =>
  games.toReversed().flatMap(({ seats, results }) => {
    const seat = seats.findIndex((seat) => seat.name === name && !seat.opponent);
    return results?.[seat]?.mistakes ?? [];
  });

/** @type {(name: string, title: string, losses: number[]) => Element} */
function chart(name, title, losses) {
  const shown = losses.slice(-CHARTED);
  const most = Math.max(...shown, 1);
  const bars = shown.map((loss) => h("li", { style: `--share: ${loss / most}` }, loss.toFixed(0)));
  const mean = (sum(losses) / losses.length).toFixed(1);
  const about =
    losses.length > 1
      ? `${mean} a game over ${losses.length} games; the latest is on the right`
      : `${mean} in one game`;
  const caption = h(
    "figcaption",
    {},
    h("b", {}, `${whose(name)} points lost to mistakes`),
    h("small", {}, `${rulesText(title)}: ${about}`),
  );
  return h("figure", {}, caption, losses.length > 1 && h("ol.bars", {}, bars));
}
