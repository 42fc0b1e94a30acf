"""Upper totals that have the same future, so that one state can stand for them all.

Two totals are alike if the same sums in the open upper boxes would win the bonus. One that is out of
reach is as settled as one that is won, so both count as won.
"""

from functools import cache

import numpy as np

from yahtzee.core.game.state import UPPER_SECTION, UPPER_TOTALS


@cache
def upper_sums(faces: tuple[int, ...]) -> list[np.ndarray]:
    """The sums that each set of a card's first six boxes can add to the upper total, in rising order."""
    sums = [np.zeros(1, np.int64)]
    for face in (*faces, 0, 0, 0, 0, 0)[:6]:  # a card may be shorter
        sums += [np.unique(old[:, None] + face * np.arange(6)) for old in sums]
    return sums


def merged_totals(faces: tuple[int, ...], threshold: int) -> np.ndarray:
    """[open upper boxes, upper total]: the lowest total with the same future."""
    needed = threshold - np.arange(threshold + 1)
    table = np.full((UPPER_SECTION + 1, UPPER_TOTALS), threshold, np.int32)
    for boxes, sums in enumerate(upper_sums(faces)):
        totals = np.flatnonzero((needed > 0) & (needed <= sums[-1]))
        most_that_fails = sums[np.searchsorted(sums, needed[totals]) - 1]
        table[boxes, totals] = threshold - most_that_fails - 1
    return table


def unmerged_totals() -> np.ndarray:
    """The same table, with every total standing for itself."""
    return np.tile(np.arange(UPPER_TOTALS, dtype=np.int32), (UPPER_SECTION + 1, 1))
