"""The lines that a card may have about keeping dice: what each one says, and what it keeps."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from yahtzee.core.game.boxes import box_title, matching_dice
from yahtzee.core.game.dice import FACES, KEEP_NUMBER, ROLL_COUNT, ROLLS, Dice
from yahtzee.core.game.rules import HANDHELD
from yahtzee.core.game.state import UPPER_SECTION

BOXES = HANDHELD.boxes
NO_FIT = -1
NOTHING = KEEP_NUMBER[()]

_NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five"}


class Pattern(NamedTuple):
    """Something to look for in a roll."""

    words: str
    find: Callable[[Dice], list[Dice]]  # every way in which a roll shows it
    needs_own_box: bool = False
    stops: bool = False  # it takes all five dice


class Line(NamedTuple):
    """Keep this pattern if one of these boxes is open, or always if none is named."""

    pattern: Pattern
    boxes: tuple[str, ...] = ()

    def __str__(self) -> str:
        verb = "Stop with" if self.pattern.stops else "Keep"
        condition = f", if {_listed([*map(box_title, self.boxes)], 'or')} is open" if self.boxes else ""
        return f"{verb} {self.pattern.words}{condition}."

    def keeps(self, open_boxes: np.ndarray, rolls: np.ndarray) -> np.ndarray:
        """The number of what it keeps, which may be all five dice, or NO_FIT. `open_boxes` has a bit for each."""
        kept = _keeps(self.pattern)[open_boxes & UPPER_SECTION, rolls]
        if not self.boxes:
            return kept
        named = sum(1 << BOXES.index(box) for box in self.boxes)
        return np.where(open_boxes & named, kept, NO_FIT)


def first_that_fits(lines: Sequence[Line], open_boxes: np.ndarray, rolls: np.ndarray) -> np.ndarray:
    """What a reader of these lines keeps."""
    kept = np.full(np.broadcast(open_boxes, rolls).shape, NOTHING, np.int16)
    for line in reversed(lines):
        keeps = line.keeps(open_boxes, rolls)
        kept = np.where(keeps == NO_FIT, kept, keeps)
    return kept


def _listed(words: Sequence[str], joint: str) -> str:
    *others, last = words
    return f"{', '.join(others)} {joint} {last}" if others else last


@cache
def _keeps(pattern: Pattern) -> np.ndarray:
    """By [open upper boxes, roll]."""
    open_upper = np.arange(UPPER_SECTION + 1)
    table = np.full((len(open_upper), ROLL_COUNT), NO_FIT, np.int16)
    for roll, dice in enumerate(ROLLS):
        for kept in sorted(pattern.find(dice)):  # higher dice come later, and so prevail
            own_box = 1 << (kept[0] - 1)
            where = open_upper & own_box > 0 if pattern.needs_own_box else slice(None)
            table[where, roll] = KEEP_NUMBER[kept]
    return table


def _groups(dice: Dice, least: int, lowest: int = 1) -> list[Dice]:
    """All the dice of each face, from `lowest` up, that shows at least so often."""
    return [(face,) * dice.count(face) for face in FACES if face >= lowest and dice.count(face) >= least]


def _alike(least: int, lowest: int = 1, *, needs_own_box: bool = False) -> Pattern:
    words = f"{_NUMBERS[least]} or more alike"
    if lowest > 1:
        words += f" ({lowest}s or higher)"
    if needs_own_box:
        words += " whose own box is open"
    return Pattern(words, lambda dice: _groups(dice, least, lowest), needs_own_box)


def _in_a_row(length: int) -> Pattern:
    runs = [tuple(range(low, low + length)) for low in FACES]
    return _runs(*runs)._replace(words=f"{_NUMBERS[length]} in a row", stops=length == 5)


def _runs(*runs: Dice) -> Pattern:
    words = _listed(["-".join(map(str, run)) for run in runs], "or")
    return Pattern(words, lambda dice: [run for run in runs if set(run) <= set(dice)])


def _picked(words: str, pick: Callable[[Dice], Dice], *, stops: bool = False) -> Pattern:
    """A pattern that a roll shows in one way at most."""
    return Pattern(words, lambda dice: [pick(dice)] if pick(dice) else [], stops=stops)


def _any_of(*faces: int) -> Pattern:
    words = "any " + _listed([f"{face}s" for face in faces], "and")
    return _picked(words, lambda dice: tuple(die for die in dice if die in faces))


_FULL_HOUSE = _picked("a full house", lambda dice: dice if matching_dice("full_house", dice) else (), stops=True)
_TWO_PAIRS = _picked("two pairs", lambda dice: tuple(sorted(matching_dice("two_pairs", dice))))
_MIDDLE = _picked(
    "one die of each face from 2 to 5 that you have", lambda dice: tuple(sorted({2, 3, 4, 5} & set(dice)))
)
_OWN_FACE = Pattern("your highest die whose own box is open, and any like it", lambda dice: _groups(dice, 1), True)

_SIZES = [(least, lowest) for least in (3, 2) for lowest in (1, 2, 3, 4, 5)]
_GROUPS = [_alike(*size) for size in _SIZES]
_OWN_GROUPS = [*(_alike(*size, needs_own_box=True) for size in _SIZES), _OWN_FACE]
_RUNS = [_in_a_row(5), _in_a_row(4), _runs((2, 3, 4, 5)), _in_a_row(3), _runs((3, 4, 5)), _runs((2, 3, 4), (3, 4, 5))]
_HIGH_DICE = [_any_of(5, 6), _any_of(4, 5, 6)]

_KINDS = ("three_of_a_kind", "four_of_a_kind")
_FOR_GROUPS = [(), ("yahtzee",), _KINDS, (*_KINDS, "yahtzee"), (*_KINDS, "chance")]
_FOR_RUNS = [("small_straight",), ("large_straight",), ("small_straight", "large_straight")]
_FOR_SUMS = [(), ("chance",), (*_KINDS, "chance")]

# The keep rules always start with this: nobody would trust a card that ever breaks up a Yahtzee.
FIRST_LINE = Line(_alike(4))
# Of lines that do equally well the earliest is chosen, so the shorter ones come first.
KEEP_LINES = [
    *(Line(pattern, boxes) for pattern in _GROUPS for boxes in _FOR_GROUPS),
    *(Line(pattern) for pattern in _OWN_GROUPS),
    *(Line(pattern, ("full_house",)) for pattern in (_FULL_HOUSE, _TWO_PAIRS)),
    *(Line(pattern, boxes) for pattern in (*_RUNS, _MIDDLE) for boxes in _FOR_RUNS),
    *(Line(pattern, boxes) for pattern in _HIGH_DICE for boxes in _FOR_SUMS),
]
# On an empty card every box is open, so these need no conditions.
OPENING_LINES = [Line(pattern) for pattern in (*_GROUPS, _FULL_HOUSE, _TWO_PAIRS, *_RUNS, *map(_any_of, FACES))]
