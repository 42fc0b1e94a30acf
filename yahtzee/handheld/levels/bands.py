"""A state's points to come, in 16 numbers: the means of 16 bands of their distribution under optimal play.

The bands' edges lie at the chances 0.4u + 0.6(1 - cos(pi u))/2, for u = 0, 1/16, ..., 1. That makes the
tails finer, and it is in the tails that a game is won from behind.
"""

import numpy as np

from yahtzee._compiled.decorators import kernel
from yahtzee.core.game.rules import HANDHELD
from yahtzee.core.game.scoring import merged, scoring_of
from yahtzee.handheld.tables.compact import COLUMN, COLUMNS, PLACE, PLACES
from yahtzee.handheld.tables.v2_cells import STATES
from yahtzee.play.winning.optimal_tails import CERTAIN, optimal_tails
from yahtzee.play.winning.tails import Tails, chance_at

BANDS = 16
ALL_BANDS = 1024  # what the bands' widths add up to

_U = np.linspace(0, 1, BANDS + 1)
_EDGES = np.rint(ALL_BANDS * (0.4 * _U + 0.6 * (1 - np.cos(np.pi * _U)) / 2)).astype(np.int64)
WIDTHS = np.diff(_EDGES)


def exact_bands(places: np.ndarray) -> np.ndarray:
    """[place, column, band], in points. NaN where no game goes."""
    state_at = np.zeros((PLACES, COLUMNS), np.int64)
    state_at[PLACE, COLUMN] = merged(scoring_of(HANDHELD), STATES)
    states = state_at[places].ravel()
    tails = optimal_tails(HANDHELD)
    means = np.zeros((len(states), BANDS))
    _band_means(tails, states, means)
    means[tails.start[states] == 0] = np.nan
    return means.reshape(len(places), COLUMNS, BANDS).astype(np.float32)


@kernel
def _band_means(tails: Tails, states: np.ndarray, means: np.ndarray) -> None:
    for i, state in enumerate(states):
        if not tails.start[state]:
            continue
        band = 0
        reached = 0.0
        for points in range(tails.first[state] - 1, tails.first[state] + tails.length[state]):
            at_most = ALL_BANDS * (1 - chance_at(tails, state, points + 1) / CERTAIN)
            while band < BANDS and reached < at_most:
                end = min(at_most, _EDGES[band + 1])
                means[i, band] += points * (end - reached) / WIDTHS[band]
                reached = end
                if end == _EDGES[band + 1]:
                    band += 1
