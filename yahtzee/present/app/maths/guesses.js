// Choosing among moves that are not simply the best, for a weaker opponent.

import { FIVE_ALIKE, rollNumber } from "./dice.js";

/** @import { Option, Turn } from "./turn.js" */

/**
 * Any move within `tolerance` points of the best, as the handheld's levels choose (handheld/levels/onboard_player.py).
 * They write no needless zero, and never break up a Yahtzee or large straight that could be scored.
 * @type {(turn: Turn, dice: string, rerolls: number, tolerance: number, random: number) => Option}
 */
export function levelMove(turn, dice, rerolls, tolerance, random) {
  const [best, ...others] = turn.options(dice, rerolls);
  if (!tolerance) return best;
  const boxes = turn.options(dice, 0);
  const madeBox = FIVE_ALIKE[rollNumber(dice)] ? "yahtzee" : "large_straight";
  const isMade = boxes.some(
    ({ box, written }) => written && (written.extra || (written.points && turn.rules.boxes[box].name === madeBox)),
  );
  if (isMade) return boxes[0];
  const near = [best, ...others.filter((option) => option.cost <= tolerance && option.written?.points !== 0)];
  return near[random % near.length];
}
