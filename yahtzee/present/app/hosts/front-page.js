// The front page's dice: the first turn of a game, with the best move for each roll.

import { addressOf } from "../advisor/address.js";
import { placesOf, refilled, throwOf } from "../maths/dice.js";
import { emptyCard } from "../maths/rules.js";
import { Turn } from "../maths/turn.js";
import { Screen, h } from "../screen/dom.js";
import { diceRow, warning } from "../screen/parts.js";
import { counted, messageOf, moveText, rulesText } from "../screen/words.js";
import { hostOf } from "./site.js";

/** @import { Site } from "./site.js" */

const thrown = () => throwOf(crypto.getRandomValues(new Uint32Array(1))[0]);

/** @type {(root: HTMLElement, site: Site) => Promise<void>} */
export async function start(root, site) {
  const screen = new Screen(root);
  const host = hostOf(site);
  const first = thrown();
  const unmarked = () => diceRow(first, { marked: [], word: "" });
  screen.show(unmarked(), h("p.aside", {}, "Working out the best move…"));
  const rules = await host.rules(host.choice.rules()).catch((error) => {
    screen.show(unmarked(), warning(messageOf(error)));
  });
  if (!rules) return;
  const card = emptyCard(rules);
  const turn = new Turn(rules, card);
  let lay = 0;

  /** @type {(dice: string, rerolls: number) => void} */
  const show = (dice, rerolls) => {
    const [best] = turn.options(dice, rerolls);
    const marked = placesOf(best.keep ?? "", dice);
    const move = moveText(rules, best) + (best.written ? ` for ${best.written.points}` : "");
    const onclick = () => {
      lay++;
      if (best.written) show(thrown(), rules.rolls - 1);
      else show(refilled(dice, marked, thrown()), rerolls - 1);
    };
    const why = h("a", { href: `advisor.html#${addressOf({ rules, card, dice, rerolls })}` }, "Why?");
    screen.show(
      diceRow(dice, { marked, word: "keep", lay }),
      h("p.best", { id: "best" }, "Best move: ", h("strong", {}, move)),
      h("button.main", { onclick }, best.written ? "Roll five new dice" : "Roll the others"),
      h("p.aside", {}, `A first turn with ${counted(rerolls, "reroll")} left, by ${rulesText(rules.title)}. `, why),
    );
    screen.say(`You rolled ${[...dice].join(" ")}. Best move: ${move}.`);
  };
  show(first, rules.rolls - 1);
}
