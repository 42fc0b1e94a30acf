"""How often one throw shows each pattern of matching dice."""

from collections import Counter
from math import factorial, perm, prod
from typing import TYPE_CHECKING

from sympy import Rational
from sympy.utilities.iterables import partitions

from yahtzee._support.blocks import frame
from yahtzee._support.errors import whole_number
from yahtzee.core.odds.loaded import Loaded, Weights, face_weights, is_fair

if TYPE_CHECKING:
    import pandas as pd

MOST_DICE = 40  # 37,338 patterns
MOST_LOADED_DICE = 20


def patterns(dice: int = 5, sides: int = 6, *, loaded: Loaded = None) -> "pd.DataFrame":
    """The `ways` and exact `probability` of each pattern, named by its groups: "3+2" is a full house.

    Among the ways of loaded dice, a face of weight 2 counts as two sides that show the same.
    """
    weights = face_weights(sides, loaded)
    dice = whole_number("The number of dice", dice, 1, MOST_DICE if is_fair(weights) else MOST_LOADED_DICE)
    choices = _fair_choices(dice, len(weights)) if is_fair(weights) else _loaded_choices(dice, weights)
    rows = []
    for groups in sorted(choices):
        ways = choices[groups] * factorial(dice) // prod(map(factorial, groups))
        rows.append(("+".join(map(str, groups)), groups[0], ways, Rational(ways, sum(weights) ** dice)))
    return frame(rows, "pattern", columns=["pattern", "alike", "ways", "probability"])


def _fair_choices(dice: int, sides: int) -> dict[tuple[int, ...], int]:
    """For each pattern, the ways to give its groups their faces."""
    choices = {}
    for counts in partitions(dice, m=sides):  # group size -> how many such groups
        groups = tuple(sorted(Counter(counts).elements(), reverse=True))
        choices[groups] = perm(sides, len(groups)) // prod(map(factorial, counts.values()))
    return choices


def _loaded_choices(dice: int, weights: Weights) -> dict[tuple[int, ...], int]:
    """The same by weight. Each face in turn adds a group, or none, to the patterns of the faces before it."""
    choices: Counter[tuple[int, ...]] = Counter({(): 1})
    for weight in filter(None, weights):
        for groups, ways in list(choices.items()):
            for size in range(1, dice - sum(groups) + 1):
                choices[tuple(sorted((*groups, size), reverse=True))] += ways * weight**size
    return {groups: ways for groups, ways in choices.items() if sum(groups) == dice}
