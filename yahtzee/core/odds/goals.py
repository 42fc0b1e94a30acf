"""The best chance of one goal within so many rolls: a lower box, named faces, or whatever a function says."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import islice
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from yahtzee._support.blocks import Block, Table, frame
from yahtzee._support.errors import YahtzeeError, quoted, whole_number
from yahtzee._support.result import Result
from yahtzee._support.text import counted
from yahtzee.core.game.boxes import LOWER_BOXES, box_title, matching_dice
from yahtzee.core.game.dice import Dice, DiceLike, largest_group, parse_dice, spell
from yahtzee.core.game.names import find_box
from yahtzee.core.odds.groups import cases_by_roll
from yahtzee.core.odds.limits import MOST_ROLLS, MOST_SEARCHED_ROLLS, check_dice, check_search
from yahtzee.core.odds.loaded import Loaded, Weights, face_weights, is_fair
from yahtzee.core.odds.search import search

if TYPE_CHECKING:
    import pandas as pd
    from sympy import Rational

GoalLike = DiceLike | Callable[[Dice], object]


class Goal(NamedTuple):
    name: str
    title: str
    is_met: Callable[[Dice], bool]


@dataclass(frozen=True)
class Odds(Result):
    """The chance of a goal when every roll is played for it."""

    goal: str
    rolls: int
    dice: int
    sides: int
    keep: str
    fraction: Fraction
    best_keep: str  # the part of `keep` that gives the best chance
    curve: tuple[float, ...] = field(repr=False)  # the chance within 1, 2, ... rolls
    title: str = field(repr=False)
    loaded: Weights | None = None  # None for fair dice

    @property
    def probability(self) -> "Rational":
        from sympy import Rational  # it is slow to import

        return Rational(self.fraction)

    @property
    def _columns(self) -> dict[str, Any]:
        return {"rolls": range(1, self.rolls + 1), "probability": self.curve}

    @property
    def table(self) -> "pd.DataFrame":
        return frame(self._columns, "rolls")

    def facts(self) -> dict[str, Any]:
        return {"probability": str(self.fraction), "decimal": float(self.fraction), "best_keep": self.best_keep}

    def blocks(self, full: bool = True) -> list[Block]:
        return [str(self), Table(self._columns)]

    def __str__(self) -> str:
        start = f" from {self.keep}" if self.keep != "-" else ""
        fraction = f"{self.fraction} = " if self.fraction.denominator < 10**40 else ""
        percent = 100 * float(self.fraction)
        advice = " It is best to keep none." if self.best_keep == "-" else f" The best keep is {self.best_keep}."
        tip = advice if self.best_keep != self.keep else ""
        loaded = f" loaded {':'.join(map(str, self.loaded))}" if self.loaded else ""
        return (
            f"{self.title} within {counted(self.rolls, 'roll')}{start}, "
            f"with {self.dice} dice of {self.sides} sides{loaded}: {fraction}{percent:.6g} %.{tip}"
        )


def goal_odds(
    goal: GoalLike = "yahtzee",
    rolls: int = 3,
    *,
    dice: int = 5,
    sides: int = 6,
    keep: DiceLike = "",
    loaded: Loaded = None,
) -> Odds:
    """The exact best chance of a goal: a lower box, faces to include, or a function of the sorted dice.

    A Yahtzee is all the dice alike, however many there are. Only the last hand counts, and the player
    may stop after any roll. The dice in `keep` are held for the first of the rolls and may be given up
    later. If `keep` is a whole hand, its best part is held. `loaded` gives each face a weight.

    >>> goal_odds("large_straight", rolls=2, keep="2345").probability
    5/9
    >>> goal_odds(lambda dice: sum(dice) >= 29, rolls=1, keep="6666", loaded="1,1,1,1,1,2").probability
    3/7
    """
    weights = face_weights(sides, loaded)
    sides = len(weights)
    kept = check_dice(dice, sides, keep)
    aim = _read_goal(goal, dice, sides)
    is_chain = aim.name == "yahtzee" and not callable(goal) and is_fair(weights)
    rolls = whole_number("Rolls", rolls, 0, MOST_ROLLS if is_chain else MOST_SEARCHED_ROLLS)
    if rolls == 0 and callable(goal) and len(kept) < dice:
        raise YahtzeeError(f"With no roll left, a function needs all {dice} dice in keep, not {len(kept)}.")
    if rolls == 0:
        probability, best, curve = _as_they_lie(aim, kept)
    elif is_chain:
        probability, best, curve = _by_chain(rolls, dice, sides, kept)
    else:
        probability, best, curve = _by_search(aim, rolls, dice, weights, kept)
    unfair = None if is_fair(weights) else weights
    return Odds(aim.name, rolls, dice, sides, spell(kept), probability, spell(best), tuple(curve), aim.title, unfair)


def _read_goal(goal: GoalLike, dice: int, sides: int) -> Goal:
    if callable(goal):
        name = getattr(goal, "__name__", "")
        name = name if name.isidentifier() else "your_goal"  # a lambda has no name of its own
        return Goal(name, box_title(name), partial(_ask, goal))
    if isinstance(goal, str) and re.search(r"[^\W\d]", goal):
        return _box(find_box(goal, LOWER_BOXES, "goal"), dice)
    if isinstance(goal, Iterable | int):
        return _faces(parse_dice(goal, sides), dice, sides)
    raise YahtzeeError(f"A goal is a box's name, faces such as 333, or a function of the dice, not {quoted(goal)}.")


def _box(box: str, dice: int) -> Goal:
    if box == "yahtzee":
        return Goal(box, box_title(box), lambda hand: len(largest_group(hand)) == dice)
    return Goal(box, box_title(box), lambda hand: bool(matching_dice(box, hand)))


def _faces(faces: Dice, dice: int, sides: int) -> Goal:
    if not 1 <= len(faces) <= dice:
        raise YahtzeeError(f"With {dice} dice a goal names 1 to {dice} faces, but {spell(faces)} has {len(faces)}.")
    name = spell(faces) if sides <= 9 else ",".join(map(str, faces))  # 1,2 is not 12
    wanted = Counter(faces)
    return Goal(name, f"Dice that include {name}", lambda hand: wanted <= Counter(hand))


def _ask(function: Callable[[Dice], object], hand: Dice) -> bool:
    """What a user's function says of a hand."""
    from sympy.logic.boolalg import BooleanAtom  # it is slow to import

    try:
        verdict = function(hand)
    except Exception as error:
        raise YahtzeeError(f"The goal raised {type(error).__name__} on the dice {hand}: {error}") from error
    is_truth = isinstance(verdict, np.bool_ | BooleanAtom) or (isinstance(verdict, Integral) and verdict in (0, 1))
    if not is_truth:
        raise YahtzeeError(f"A goal must return True or False, but on the dice {hand} it gave {quoted(verdict)}.")
    return bool(verdict)


def _as_they_lie(goal: Goal, kept: Dice) -> tuple[Fraction, Dice, list[float]]:
    return Fraction(int(goal.is_met(kept))), kept, []


def _by_chain(rolls: int, dice: int, sides: int, kept: Dice) -> tuple[Fraction, Dice, list[float]]:
    curve = []
    held = largest_group(kept) if len(kept) == dice else kept
    for cases, outcomes in islice(cases_by_roll(int(dice), sides, held), rolls):
        curve.append(cases[-1] / outcomes)
    return Fraction(cases[-1], outcomes), largest_group(kept), curve


def _by_search(goal: Goal, rolls: int, dice: int, weights: Weights, kept: Dice) -> tuple[Fraction, Dice, list[float]]:
    check_search(dice, weights, rolls)
    chances = []
    for values in islice(search(goal.is_met, dice, weights), rolls):
        best = values.best_part(kept)
        chances.append(values.of(best if len(kept) == dice else kept))
    return chances[-1], best, [float(chance) for chance in chances]
