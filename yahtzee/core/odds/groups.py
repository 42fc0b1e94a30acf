"""Counting the throws of fair dice by the size of their largest group.

When r dice of s sides are rolled, and face f already shows c(f) times, no group exceeds k dice in

    r! x [x^r] of the product over faces of (1 + x + x^2/2! + ... + x^(k - c(f))/(k - c(f))!)

of the s^r outcomes. Differences in k give the count for each size, a polynomial in s of degree r at most.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from math import comb
from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np

from yahtzee.core.game.dice import Dice

if TYPE_CHECKING:
    from sympy import Symbol


def cases_by_roll(dice: int, sides: "int | Symbol", keep: Dice) -> Iterator[tuple[np.ndarray, int]]:
    """After each roll of the chase: the cases for each size of group, and their total. Dividing last keeps it quick."""
    cases = group_sizes(dice, sides, tuple(sorted(Counter(keep).values())))
    while True:
        yield cases, cases.sum()
        cases = cases @ reroll_cases(dice, sides)


@cache
def reroll_cases(dice: int, sides: "int | Symbol") -> np.ndarray:
    """[size before - 1, size after - 1], over sides ** (dice - 1)."""
    side = sides if isinstance(sides, Integral) else sides.as_poly()  # type: ignore[union-attr]
    return np.array([group_sizes(dice, sides, (size,)) * side ** (size - 1) for size in range(1, dice + 1)])


@cache
def group_sizes(dice: int, sides: "int | Symbol", held: tuple[int, ...]) -> np.ndarray:
    """In how many outcomes the largest group has 1, 2, ... dice, when groups of these sizes are held."""
    if not isinstance(sides, Integral):
        return _as_polynomials(dice, sides, held)
    rolled = dice - sum(held)

    def at_most(size: int) -> int:
        ways = _fresh_faces(dice, int(sides) - len(held), size)
        for count in held:
            ways = _with_a_face(ways[: rolled + 1], size - count)
        return ways[rolled]

    return np.array([more - fewer for fewer, more in pairwise([0, *map(at_most, range(1, dice + 1))])], object)


@cache
def _fresh_faces(dice: int, faces: int, most: int) -> list[int]:
    """[n]: the ways in which n dice can show so many faces, and none more than `most` times."""
    return _with_a_face(_fresh_faces(dice, faces - 1, most), most) if faces else [1] + [0] * dice


def _with_a_face(ways: list[int], most: int) -> list[int]:
    """One factor of the product: any `most` of the n dice, or fewer, may show a further face."""
    return [sum(comb(n, shown) * ways[n - shown] for shown in range(min(n, most) + 1)) for n in range(len(ways))]


def _as_polynomials(dice: int, sides: "Symbol", held: tuple[int, ...]) -> np.ndarray:
    """The counts at r + 1 numbers of sides fix the polynomials."""
    from sympy import Matrix, Poly  # it is slow to import

    numbers = range(len(held), len(held) + dice - sum(held) + 1)
    counts = Matrix([list(group_sizes(dice, number, held)) for number in numbers])
    powers = Matrix(np.vander(numbers).tolist())
    coefficients = powers.inv() * counts
    return np.array([Poly(column, sides) for column in coefficients.T.tolist()], object)
