"""The best play for one payoff, searched over every keep in whole numbers.

The recurrence is that of core/solver/turn.py, for any dice and any number of rolls, and with no rounding.
A face counts as often as its weight. Holding all the dice is a keep like any other, so a player may stop.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import combinations_with_replacement, islice
from typing import NamedTuple

import numpy as np

from yahtzee.core.game.dice import ROLLS, Dice, keeps_of
from yahtzee.core.game.rules import HANDHELD
from yahtzee.core.game.scoring import dice_points
from yahtzee.core.odds.loaded import Weights


class _Keeps(NamedTuple):
    """All keeps of one size. The tables index the keeps one size up and one size down."""

    number: dict[Dice, int]
    one_more: np.ndarray
    one_fewer: np.ndarray


class KeepValues(NamedTuple):
    """The expected payoff of holding each keep for the next roll, and playing well after it."""

    keeps: list[_Keeps]
    cases: list[np.ndarray]  # [size][keep], over `outcomes`
    outcomes: int

    def best_by_roll(self) -> np.ndarray:
        """For each roll, the cases of its best keep."""
        best = self.cases[0]
        for keeps, cases in zip(self.keeps[1:], self.cases[1:], strict=True):
            best = np.maximum(cases, best[keeps.one_fewer].max(axis=1))
        return best

    def of(self, keep: Dice) -> Fraction:
        return Fraction(self._cases_of(keep), self.outcomes)

    def best_part(self, dice: Dice) -> Dice:
        """The best keep among these dice, and the largest of equals."""
        return max([dice, *reversed(keeps_of(dice))], key=self._cases_of)

    def _cases_of(self, keep: Dice) -> int:
        return self.cases[len(keep)][self.keeps[len(keep)].number[keep]]


def search(payoff: Callable[[Dice], int], dice: int = 5, weights: Weights = (1,) * 6) -> Iterator[KeepValues]:
    """The keeps' values with 1, 2, 3, ... rolls to go."""
    keeps = _all_keeps(dice, len(weights))
    total = sum(weights)
    rolls = np.array([int(payoff(roll)) for roll in keeps[dice].number], object)
    outcomes = 1
    while True:
        sums = [rolls]
        for size in reversed(range(dice)):
            sums.insert(0, sums[0][keeps[size].one_more] @ np.array(weights, object))
        values = KeepValues(keeps, [row * total**size for size, row in enumerate(sums)], outcomes * total**dice)
        yield values
        rolls = values.best_by_roll()
        outcomes = values.outcomes


@cache
def one_box_means() -> np.ndarray:
    """[roll, box, rerolls left]: the mean points in a box that every reroll is played for, with no bonus."""
    columns = []
    for box in HANDHELD.boxes:
        points = partial(dice_points, HANDHELD, box)
        later = [values.best_by_roll() / values.outcomes for values in islice(search(points), HANDHELD.rerolls)]
        columns.append([[*map(points, ROLLS)], *later])
    return np.array(columns, float).transpose(2, 0, 1)


@lru_cache(16)
def _all_keeps(dice: int, sides: int) -> list[_Keeps]:
    faces = range(1, sides + 1)
    numbers = [
        {keep: number for number, keep in enumerate(combinations_with_replacement(faces, size))}
        for size in range(dice + 1)
    ]
    return [
        _Keeps(
            number,
            np.array([[numbers[size + 1][tuple(sorted((*k, f)))] for f in faces] for k in number if size < dice]),
            np.array([[numbers[size - 1][k[:i] + k[i + 1 :]] for i in range(size)] for k in number]),
        )
        for size, number in enumerate(numbers)
    ]
