"""A *state*: all that the rest of a game depends on, packed into one integer.

    open boxes (bit i is box i) << 8 | earns extra-Yahtzee bonuses << 7 | upper total, capped

No other file knows these bits. The functions take numbers or arrays, and the steps compile too.
"""

from typing import Any

import numpy as np

from yahtzee._compiled.decorators import step

States = Any  # one state, or an array of them

UNSEEN = -1  # in place of the state of a card that is not known
UPPER_TOTALS = 1 << 7  # how many a state has room for
UPPER_SECTION = 0b111111  # the first six boxes, which hold all the upper ones
_EARNS_EXTRAS = UPPER_TOTALS
_OPEN_SHIFT = 8


@step
def make_state(open_boxes: States, upper_total: States, earns_extras: States) -> States:
    return open_boxes << _OPEN_SHIFT | earns_extras * _EARNS_EXTRAS | upper_total


@step
def open_boxes(state: States) -> States:
    """A bit for each."""
    return state >> _OPEN_SHIFT


@step
def open_upper_boxes(state: States) -> States:
    return state >> _OPEN_SHIFT & UPPER_SECTION


@step
def is_open(state: States, box: int) -> States:
    return state >> (_OPEN_SHIFT + box) & 1


@step
def upper_total(state: States) -> States:
    return state & (UPPER_TOTALS - 1)


@step
def earns_extras(state: States) -> States:
    return state & _EARNS_EXTRAS != 0


@step
def with_upper_total(state: States, total: States) -> States:
    return state & -UPPER_TOTALS | total


@step
def after_filling(state: int, box: int, upper_points: int, starts_extras: bool) -> int:
    return state - (1 << (_OPEN_SHIFT + box)) + starts_extras * _EARNS_EXTRAS + upper_points


def turns_left(state: States) -> States:
    return np.bitwise_count(open_boxes(state)).astype(np.int64)


def states_with(masks: np.ndarray) -> np.ndarray:
    """Every state with one of these sets of open boxes, whether a game can reach it or not."""
    return (masks[:, None] << _OPEN_SHIFT | np.arange(1 << _OPEN_SHIFT)).ravel()
