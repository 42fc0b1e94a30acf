"""A model of the computer player of smearor/dice-rs.

It values a hold by the best of the open boxes' means after one reroll, and stops when no hold beats
the points on the table. The original breaks ties between holds by where the dice lie; this model
takes them to lie in rising order.
"""

import numpy as np

from yahtzee._compiled.decorators import kernel, step
from yahtzee.core.game.dice import FIRST_BOX, FIRST_ROLL, HOLDING, KEEP_COUNT, ONE_MORE, ROLL_COUNT, THROWS
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import FORBIDDEN, Scoring, entry_points, playable_boxes, scoring_of
from yahtzee.core.game.state import make_state, open_boxes
from yahtzee.play.players.player import Player, PolicyPlayer, key_of

_HOLDS = 31  # every choice of dice but all five


def dice_rs(rules: Rules) -> Player:
    scoring = scoring_of(rules)
    means = np.empty((KEEP_COUNT, scoring.boxes), np.int64)  # whole numbers over THROWS, so that ties are exact
    means[FIRST_ROLL:] = THROWS * scoring.points[scoring.entry]
    for keep in reversed(range(FIRST_ROLL)):
        means[keep] = means[ONE_MORE[keep]].sum(axis=0) // 6

    def policy(states: np.ndarray, rerolls: int) -> np.ndarray:
        masks, place = np.unique(open_boxes(states), return_inverse=True)
        moves = np.empty((2, len(masks), ROLL_COUNT), np.uint8)
        for left, by_mask in enumerate(moves):
            _plan(scoring, means, make_state(masks, 0, False), left, np.empty(KEEP_COUNT, np.int64), by_mask)
        may_reroll = np.minimum(np.arange(rerolls + 1), 1)  # it looks one reroll ahead, however many are left
        return moves[may_reroll, place[:, None]]

    return PolicyPlayer("dice-rs", rules, scoring, policy, key_of(dice_rs, rules))


@kernel
def _plan(
    scoring: Scoring, means: np.ndarray, states: np.ndarray, rerolls: int, worth: np.ndarray, moves: np.ndarray
) -> None:
    for i, state in enumerate(states):
        boxes = playable_boxes(scoring, state)
        for keep in range(FIRST_ROLL):
            worth[keep] = 0
            for box in range(scoring.boxes):
                worth[keep] = max(worth[keep], means[keep, box] * (boxes >> box & 1))
        for roll in range(ROLL_COUNT):
            box, points = _highest_box(scoring, state, roll)
            move = FIRST_BOX + box
            best = THROWS * points
            for hold in range(_HOLDS if rerolls else 0):
                keep = HOLDING[roll, hold]
                if worth[keep] > best:
                    move = keep
                    best = worth[keep]
            moves[i, roll] = move


@step
def _highest_box(scoring: Scoring, state: int, roll: int) -> tuple[int, int]:
    """The first box with the most points, which with no points is the first open one."""
    best = 0
    most = FORBIDDEN
    for box in range(scoring.boxes):
        is_playable = playable_boxes(scoring, state) >> box & 1
        points = entry_points(scoring, state, scoring.entry[roll, box]) if is_playable else FORBIDDEN
        if points > most:
            best = box
            most = points
    return best, most
