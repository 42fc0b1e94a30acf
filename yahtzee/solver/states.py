"""The states that a game can reach."""

import numpy as np

from yahtzee.game.scoring import EARNS_EXTRAS, OPEN_SHIFT, UPPER_SECTION, Scoring, upper_sums


def states_by_turns_left(scoring: Scoring) -> list[np.ndarray]:
    """Item `n` holds the merged states with `n` open boxes, in rising order."""
    endings, counts = _endings(scoring)
    masks = np.arange(1 << scoring.boxes)
    levels = []
    for turns in range(scoring.boxes + 1):
        level = masks[np.bitwise_count(masks) == turns]
        kind = (level >> scoring.yahtzee_box & 1, level & UPPER_SECTION)
        used = np.arange(endings.shape[-1]) < counts[kind][:, None]
        levels.append(np.repeat(level << OPEN_SHIFT, counts[kind]) + endings[kind][used])
    return levels


def _endings(scoring: Scoring) -> tuple[np.ndarray, np.ndarray]:
    """The low bits that can occur, and how many, by [Yahtzee box open, open upper boxes]."""
    endings = np.zeros((2, UPPER_SECTION + 1, 2 * (scoring.threshold + 1)), np.uint8)
    counts = np.zeros(endings.shape[:2], np.int64)
    for open_upper, sums_so_far in enumerate(reversed(upper_sums())):
        totals = np.unique(scoring.merged_upper[open_upper, np.minimum(sums_so_far, scoring.threshold)])
        with_extras = np.concatenate([totals, totals + EARNS_EXTRAS]) if scoring.extra_bonus else totals
        for yahtzee_open, possible in enumerate([with_extras, totals]):
            counts[yahtzee_open, open_upper] = len(possible)
            endings[yahtzee_open, open_upper, : len(possible)] = possible
    return endings, counts
