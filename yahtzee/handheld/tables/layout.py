"""The cells of V2's value table.

The sketch reads `YZ_VPACK[YZ_VOFFSET[mask] + upper * n + flag]`: 100 x the points still to come.
Arrays of cells are in that order, which is also the order of `STATES`.
"""

from functools import cache

import numpy as np

from yahtzee.core.game.rules import HANDHELD, Rules
from yahtzee.core.game.scoring import scoring_of, state_count
from yahtzee.core.game.state import make_state
from yahtzee.play.players.tables.table_player import states_in_play

PER_POINT = 100
TOTALS = HANDHELD.upper_bonus_threshold + 1
YAHTZEE_BIT = 1 << HANDHELD.boxes.index("yahtzee")  # of a mask

# [mask]
_MASKS = np.arange(1 << len(HANDHELD.boxes))
_FLAGS = np.where(_MASKS & YAHTZEE_BIT, 1, 2)  # the sketch's n
_SIZES = TOTALS * _FLAGS
OFFSETS = np.cumsum(_SIZES) - _SIZES

# [cell]
MASK = np.repeat(_MASKS, _SIZES)
UPPER, FLAG = np.divmod(np.arange(len(MASK)) - OFFSETS[MASK], _FLAGS[MASK])
STATES = make_state(MASK, UPPER, FLAG)


@cache
def reachable() -> np.ndarray:
    """Whether a game can make the sketch read each cell. It never reads the full card."""
    return np.isin(STATES, states_in_play(HANDHELD))


def values_of(rules: Rules, cells: np.ndarray) -> np.ndarray:
    """The points to come that the sketch reads from these cells, by state."""
    values = np.zeros(state_count(scoring_of(rules)))
    values[STATES] = np.where(MASK > 0, cells / PER_POINT, 0)
    return values
