"""What a turn can be played for: a lower box, named faces, or whatever a function says."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from numbers import Integral
from typing import NamedTuple

import numpy as np

from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee.core.game.boxes import LOWER_BOXES, box_title, matching_dice
from yahtzee.core.game.dice import Dice, DiceLike, largest_group, parse_dice, spell
from yahtzee.core.game.names import find_box

GoalLike = DiceLike | Callable[[Dice], object]


class Goal(NamedTuple):
    name: str
    title: str
    is_met: Callable[[Dice], bool]


def read_goal(goal: GoalLike, dice: int, sides: int) -> Goal:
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
