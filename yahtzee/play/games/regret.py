"""What each recorded decision was worth, beside the best keep and the best box of its position."""

from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import kernel
from yahtzee._compiled.lanes import LANES, in_lane
from yahtzee.core.game.dice import FIRST_ROLL, NOT_ROLLED
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import Scoring, merged, scoring_of
from yahtzee.core.solver.moves import Groups, Prices, grouped
from yahtzee.core.solver.turn import Turn, advance_keeps, beats, best_box, best_keep, new_turn, worth_of
from yahtzee.core.solver.values import price_entries, value_table
from yahtzee.play.games.log import HOLD_ALL, Turns


class Judged(NamedTuple):
    """By [turn, step], in points still to come. Steps that were not played hold 0."""

    chosen: np.ndarray
    box_value: np.ndarray
    keep_value: np.ndarray  # NEVER after the last roll
    box_move: np.ndarray
    keep_move: np.ndarray

    @property
    def best(self) -> np.ndarray:
        return np.maximum(self.box_value, self.keep_value)

    @property
    def best_move(self) -> np.ndarray:
        return np.where(beats(self.keep_value, self.box_value), self.keep_move, self.box_move).astype(np.int16)


def judge(rules: Rules, turns: Turns) -> Judged:
    scoring = scoring_of(rules)
    judged = Judged(*np.zeros((5, *turns.rolls.shape)))
    states, groups = grouped(merged(scoring, turns.state))
    _judge(scoring, Prices(states, value_table(rules)), groups, turns.rolls, turns.moves, new_turn(scoring), judged)
    return judged


@kernel
def _judge(
    scoring: Scoring, prices: Prices, groups: Groups, rolls: np.ndarray, played: np.ndarray, turn: Turn, judged: Judged
) -> None:
    for start in range(0, len(prices.states), LANES):
        block = prices.states[start : start + LANES]
        boxes = price_entries(scoring, prices.values, block, turn)
        for rerolls in range(scoring.rerolls + 1):
            advance_keeps(scoring, turn, boxes, rerolls, False)
            for lane in range(len(block)):
                for member in groups.members[groups.starts[start + lane] : groups.starts[start + lane + 1]]:
                    at = (member, scoring.rerolls - rerolls)
                    roll = rolls[at]
                    if roll == NOT_ROLLED:
                        continue
                    box, worth = best_box(scoring, turn, roll)
                    judged.box_move[at], judged.box_value[at] = in_lane(box, lane), in_lane(worth, lane)
                    keep, worth = best_keep(scoring, turn, roll, rerolls)
                    judged.keep_move[at], judged.keep_value[at] = in_lane(keep, lane), in_lane(worth, lane)
                    if played[at] == HOLD_ALL:
                        judged.chosen[at] = turn.keeps[FIRST_ROLL + roll, lane]
                    else:
                        judged.chosen[at] = in_lane(worth_of(scoring, turn, roll, played[at]), lane)
