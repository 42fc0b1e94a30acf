"""Policies: a whole turn's moves for each of many states."""

from collections.abc import Callable

import numpy as np

from yahtzee._support.jit import kernel
from yahtzee.game.dice import ROLL_COUNT
from yahtzee.game.scoring import Scoring
from yahtzee.solver.lanes import LANES, store
from yahtzee.solver.table import price_entries
from yahtzee.solver.turn import Turn, best_moves, new_turn, value_keeps

# From states to moves[state, rerolls left, roll].
Policy = Callable[[np.ndarray], np.ndarray]


def trusting(scoring: Scoring, values: np.ndarray) -> Policy:
    """The policy that takes a table of points to come at its word. With the true table it is optimal."""

    def policy(states: np.ndarray) -> np.ndarray:
        moves = np.empty((len(states), 3, ROLL_COUNT), np.uint8)
        _plan_turns(scoring, values, states, new_turn(scoring), moves)
        return moves

    return policy


@kernel
def _plan_turns(scoring: Scoring, values: np.ndarray, states: np.ndarray, turn: Turn, moves: np.ndarray) -> None:
    for start in range(0, len(states), LANES):
        block = states[start : start + LANES]
        boxes = price_entries(scoring, values, block, turn)
        for rerolls in range(3):
            value_keeps(scoring, turn, boxes, rerolls)
            for roll in range(ROLL_COUNT):
                store(turn.spare, 0, best_moves(scoring, turn, boxes, roll, rerolls))
                for lane in range(len(block)):
                    moves[start + lane, rerolls, roll] = np.int32(turn.spare[0, lane])
