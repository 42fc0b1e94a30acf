"""The cells of V2's value table, and how well a device plays that trusts them.

The sketch reads `YZ_VPACK[YZ_VOFFSET[mask] + upper * n + flag]`: 100 x the points still to come.
"""

from functools import cache

import numpy as np

from yahtzee._support.errors import YahtzeeError
from yahtzee.game.rules import HANDHELD, Rules
from yahtzee.game.scoring import (
    EARNS_EXTRAS,
    OPEN_SHIFT,
    UPPER_TOTAL,
    merged,
    scoring_of,
    state_count,
    unmerged,
)
from yahtzee.solver.course import whole_game
from yahtzee.solver.policy import trusting
from yahtzee.solver.states import states_by_turns_left
from yahtzee.solver.table import value_table

MASKS = 1 << len(HANDHELD.boxes)
TOTALS = HANDHELD.upper_bonus_threshold + 1
YAHTZEE_BOX = HANDHELD.boxes.index("yahtzee")
FLAGS = 2 - (np.arange(MASKS) >> YAHTZEE_BOX & 1)  # the sketch's n, by mask
OFFSETS = np.cumsum(TOTALS * FLAGS) - TOTALS * FLAGS
CELL_COUNT = TOTALS * int(FLAGS.sum())
PER_POINT = 100


@cache
def reachable_states() -> np.ndarray:
    """Every state that the sketch can look up. It never reads the full card."""
    return np.sort(np.concatenate(states_by_turns_left(unmerged(scoring_of(HANDHELD)))[1:]))


def cell_index(states: np.ndarray, offsets: np.ndarray = OFFSETS) -> np.ndarray:
    masks = states >> OPEN_SHIFT
    return offsets[masks] + (states & UPPER_TOTAL) * FLAGS[masks] + (states & EARNS_EXTRAS > 0)


def exact_cells(rules: Rules) -> np.ndarray:
    """What each reachable state's cell should hold, before rounding."""
    if rules.boxes != HANDHELD.boxes or rules.upper_bonus_threshold != HANDHELD.upper_bonus_threshold:
        raise YahtzeeError(f"The firmware's table is for 13 boxes and a bonus at 63; the {rules} rules differ.")
    states = reachable_states() if rules.extra_yahtzee_bonus else reachable_states() & ~EARNS_EXTRAS
    return PER_POINT * value_table(rules)[merged(scoring_of(rules), states)]


def strength(rules: Rules, cells: np.ndarray) -> float:
    """The exact mean score of a player who trusts these cells, one for each reachable state."""
    scoring, states = scoring_of(rules), reachable_states()
    values = np.zeros(state_count(scoring))
    values[states] = cells / PER_POINT
    if (values[merged(scoring, states)] != values[states]).any():
        scoring = unmerged(scoring)
    return float(whole_game(scoring, trusting(scoring, values)).means.sum())
