// Choosing among moves that are not simply the best: for a weaker opponent, and to guess what a person kept.

import { FIVE_ALIKE, chanceOfLanding, includes, rollNumber } from "./dice.js";

/** @import { Option, Turn } from "./turn.js" */

/** People make a move that costs this many points more about a third as often. It orders the guesses, no more. */
const CARELESSNESS = 2;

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

/**
 * What may have been kept when `before` became `after`, likeliest first.
 * @type {(turn: Turn, before: string, rerolls: number, after: string) => string[]}
 */
export function likelyKeeps(turn, before, rerolls, after) {
  const keeps = turn.options(before, rerolls).flatMap(({ keep, cost }) => {
    if (keep === undefined || !includes(after, keep)) return [];
    return { keep, likelihood: chanceOfLanding(keep, after) * Math.exp(-cost / CARELESSNESS) };
  });
  return keeps.sort((a, b) => b.likelihood - a.likelihood).map(({ keep }) => keep);
}
