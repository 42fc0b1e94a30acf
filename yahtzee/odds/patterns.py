"""How often one throw shows each pattern of matching dice."""

from math import factorial, perm, prod
from typing import TYPE_CHECKING

from sympy import Rational
from sympy.utilities.iterables import partitions

from yahtzee._support.errors import whole_number
from yahtzee._support.result import frame
from yahtzee.odds.limits import MOST_SIDES

if TYPE_CHECKING:
    import pandas as pd

MOST_DICE = 40  # 37,338 patterns


def patterns(dice: int = 5, sides: int = 6) -> "pd.DataFrame":
    """The `ways` and exact `probability` of each pattern, named by its groups: "3+2" is a full house."""
    dice = whole_number("The number of dice", dice, 1, MOST_DICE)
    sides = whole_number("The number of sides", sides, 2, MOST_SIDES)
    rows = []
    for groups in partitions(dice, m=sides):  # group size -> how many such groups
        faces = perm(sides, sum(groups.values())) // prod(map(factorial, groups.values()))
        orders = factorial(dice) // prod(factorial(size) ** count for size, count in groups.items())
        name = "+".join(str(size) for size in sorted(groups, reverse=True) for _ in range(groups[size]))
        rows.append((name, max(groups), faces * orders, Rational(faces * orders, sides**dice)))
    return frame(rows[::-1], "pattern", columns=["pattern", "alike", "ways", "probability"])
