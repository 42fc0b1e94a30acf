"""The states that a game can reach."""

import numpy as np

from yahtzee.core.game.bonus import upper_sums
from yahtzee.core.game.scoring import Scoring
from yahtzee.core.game.state import UPPER_SECTION, make_state


def masks_by_turns_left(scoring: Scoring) -> list[np.ndarray]:
    """Item `n` holds the sets of `n` open boxes, with a bit for each box."""
    masks = np.arange(1 << scoring.boxes)
    if scoring.in_order:
        masks = (1 << scoring.boxes) - (1 << np.arange(scoring.boxes + 1))
    return [masks[np.bitwise_count(masks) == turns] for turns in range(scoring.boxes + 1)]


def states_by_turns_left(scoring: Scoring) -> list[np.ndarray]:
    """Item `n` holds the merged states with `n` open boxes, in rising order."""
    pasts, counts = _pasts(scoring)
    levels = []
    for masks in masks_by_turns_left(scoring):
        kind = (masks >> scoring.yahtzee_box & 1, masks & UPPER_SECTION)
        used = np.arange(pasts.shape[-1]) < counts[kind][:, None]
        levels.append(np.repeat(make_state(masks, 0, False), counts[kind]) + pasts[kind][used])
    return levels


def _pasts(scoring: Scoring) -> tuple[np.ndarray, np.ndarray]:
    """What the filled boxes can have left in a state, and in how many ways, by [Yahtzee open, open upper boxes]."""
    pasts = np.zeros((2, UPPER_SECTION + 1, 2 * (scoring.threshold + 1)), np.uint8)
    counts = np.zeros(pasts.shape[:2], np.int64)
    for open_upper, sums_so_far in enumerate(reversed(upper_sums(_faces(scoring)))):
        totals = np.unique(scoring.merged_upper[open_upper, np.minimum(sums_so_far, scoring.threshold)])
        plain = make_state(0, totals, False)
        either = np.concatenate([plain, make_state(0, totals, True)]) if scoring.rewards_extras else plain
        for yahtzee_open, possible in enumerate([either, plain]):
            counts[yahtzee_open, open_upper] = len(possible)
            pasts[yahtzee_open, open_upper, : len(possible)] = possible
    return pasts, counts


def _faces(scoring: Scoring) -> tuple[int, ...]:
    """Those of the upper boxes on the card, padded for a card that has none."""
    return (*(face for face, box in enumerate(scoring.own_box, start=1) if box < scoring.boxes), 0)
