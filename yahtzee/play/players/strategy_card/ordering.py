"""Choosing a few lines, and their order, so that obeying the first that fits costs least.

The list grows by the line and place that save most, until it is too long. Then it loses the lines that
are missed least. After each step, every line has to win its place again.
"""

from typing import NamedTuple

import numpy as np

_SPARE_LINES = 6  # a line that is good early may be needless later, so the list first overshoots


class Costs(NamedTuple):
    """Whole numbers, held as floats for the speed of their matrix product."""

    fits: np.ndarray  # [line, decision]
    savings: np.ndarray  # [line, decision]: beside rerolling all five, and 0 where the line does not fit


def best_order(costs: Costs, most: int) -> list[int]:
    """At most so many lines. The search is local, so a better list may exist."""
    costs = _pooled(costs)
    order: list[int] = []
    for _ in range(most + _SPARE_LINES):
        order = _polished(costs, _with_one_more(costs, order))
    while len(order) > most:
        shorter = max((_without(order, line) for line in order), key=lambda rest: _saved(costs, rest))
        order = _polished(costs, shorter)
    return order


def _polished(costs: Costs, order: list[int]) -> list[int]:
    """Each line in turn makes way for the best one, which is often itself, or for none if none helps."""
    for line in order.copy():
        order = _with_one_more(costs, _without(order, line))
    return order


def _pooled(costs: Costs) -> Costs:
    """Decisions that the same lines fit are always settled by the same line, so they can count as one."""
    signatures = np.packbits(costs.fits.T > 0, axis=1).copy()
    as_bytes = signatures.view(f"V{signatures.shape[1]}").ravel()  # rows sort far more slowly
    _, firsts, pools = np.unique(as_bytes, return_index=True, return_inverse=True)
    return Costs(costs.fits[:, firsts], np.array([np.bincount(pools, row) for row in costs.savings]))


def _without(order: list[int], line: int) -> list[int]:
    return [other for other in order if other != line]


def _obeyed(costs: Costs, order: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """For each decision, the place of the first line that fits, and what that saves."""
    places = np.full(costs.fits.shape[1], len(order))
    saved = np.zeros(len(places))
    for place, line in reversed([*enumerate(order)]):
        fits = costs.fits[line] > 0
        places = np.where(fits, place, places)
        saved = np.where(fits, costs.savings[line], saved)
    return places, saved


def _saved(costs: Costs, order: list[int]) -> float:
    return _obeyed(costs, order)[1].sum()


def _with_one_more(costs: Costs, order: list[int]) -> list[int]:
    """With the best line put in the best place, if any helps."""
    places, saved = _obeyed(costs, order)
    reaches = (places[:, None] >= np.arange(len(order) + 1)).astype(float)  # [decision, place]
    gains = costs.savings @ reaches - costs.fits @ (reaches * saved[:, None])
    gains[order] = 0
    line, place = map(int, np.unravel_index(gains.argmax(), gains.shape))
    if gains[line, place] <= 0:
        return order
    return [*order[:place], line, *order[place:]]
