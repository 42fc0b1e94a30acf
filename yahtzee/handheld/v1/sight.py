"""What the handheld's AI sees, in the words that its rules use.

*Held* dice are five bits, one for each of the sorted dice. The *set* is the dice of the most frequent
face, and the *run* is the longest stretch of consecutive faces.
"""

from collections.abc import Callable, Container
from functools import cache
from itertools import permutations
from typing import NamedTuple, TypeVar

import numpy as np

from yahtzee._compiled.decorators import step
from yahtzee._compiled.lanes import larger, where
from yahtzee.core.game.dice import FACES, ROLL_NUMBER, ROLLS, Dice, largest_group
from yahtzee.core.game.rules import HANDHELD
from yahtzee.core.game.scoring import scoring_of
from yahtzee.core.odds.search import one_box_means
from yahtzee.handheld.v1.settings import Experience, Repair

Number = TypeVar("Number", int, float)

BOXES = len(HANDHELD.boxes)
ONES, TWOS, THREES, FOURS, FIVES, SIXES = range(6)
THREE_KIND, FOUR_KIND, FULL_HOUSE, SMALL_STRAIGHT, LARGE_STRAIGHT, YAHTZEE, CHANCE = range(6, BOXES)
NO_DICE = 0
LOWEST_DIE = 0b00001
ALL_DICE = 0b11111
_REROLLS = HANDHELD.rerolls
PASS = -1  # a rule that does not apply

# Compiled code reads plain numbers, not flags.
KEEP_RUNS, RIGHT_OUTLOOK, PLAIN_PAIRS, DROP_DEAD_PAIRS, CHEAP_ZEROS, DISTINCT_STRAIGHTS, PLAY_ON = map(int, Repair)
FEW_YAHTZEES, MANY_YAHTZEES, FEW_STRAIGHTS, MANY_STRAIGHTS, MANY_FULL_HOUSES, MANY_FOUR_KINDS = map(int, Experience)


class Multipliers(NamedTuple):
    """The eight weights, as the rules multiply by them."""

    yahtzee: float
    large_straight: float
    small_straight: float
    full_house: float
    low_triple: float
    high_triple: float
    straight_hold: float
    upper_bonus: float


class Sight(NamedTuple):
    roll: int
    order: int
    rerolls: int
    open_boxes: int  # a bit for each
    turns: int  # open boxes
    upper_turns: int  # open upper boxes
    need: int  # for the upper bonus; 0 once it is won
    hope: float  # of winning it
    lead: int
    margin: float
    weights: Multipliers
    experience: int
    repairs: int
    outlook: np.ndarray  # [box]: what the AI believes that chasing it would score


def _run(dice: Dice) -> range:
    runs = (range(low, low + length) for length in range(5, 0, -1) for low in FACES)
    return next(run for run in runs if set(run) <= set(dice))


def _showing(dice: Dice, faces: Container[int]) -> int:
    return sum(1 << slot for slot, die in enumerate(dice) if die in faces)


def _by_roll(fact: Callable[[Dice], object]) -> np.ndarray:
    return np.array([fact(dice) for dice in ROLLS], np.int64)


POINTS = scoring_of(HANDHELD).points[scoring_of(HANDHELD).entry]  # [roll, box]
_SCORING_BOXES = (POINTS > 0) @ (1 << np.arange(BOXES))  # [roll]: a bit for each
COUNT = _by_roll(lambda dice: [dice.count(face) for face in range(7)])  # [roll, face]
FACE_DICE = _by_roll(lambda dice: [_showing(dice, [face]) for face in range(7)])
SET_SIZE = _by_roll(lambda dice: len(largest_group(dice)))
SET_FACE = _by_roll(lambda dice: largest_group(dice)[0])
LOW_SET_FACE = _by_roll(lambda dice: max(dice, key=dice.count))  # the lower face on a tie
PAIRED_DICE = _by_roll(lambda dice: _showing(dice, [face for face in FACES if dice.count(face) > 1]))
HIGH_DICE = _by_roll(lambda dice: _showing(dice, range(dice[2], 7)))  # at least the median
RUN_LENGTH = _by_roll(lambda dice: len(_run(dice)))
RUN_TOP = _by_roll(lambda dice: _run(dice)[-1])
RUN_DICE = _by_roll(lambda dice: sum(1 << dice.index(face) for face in _run(dice)))  # one of each face
ALL_RUN_DICE = _by_roll(lambda dice: _showing(dice, _run(dice)))
_SLOTS = np.array(list(permutations(range(5))))  # [order]: the sorted dice from left to right

# The firmware's search for a hand in its table stops at the first of these that is not below it.
_STAND_INS = ["16666", "24556", "34456", "44466", "45666", "55566", "56666", "66666"]


@cache
def outlooks(repaired: bool) -> np.ndarray:
    """[roll, rerolls, box]: the expected score of a box that is chased alone, as the AI looks it up."""
    table = np.rint(2 * one_box_means().transpose(0, 2, 1)) / 2  # it stores half points
    if not repaired:
        stand_ins = np.array([ROLL_NUMBER[tuple(map(int, hand))] for hand in _STAND_INS])
        row_found = stand_ins[np.searchsorted(stand_ins, range(len(ROLLS)))]
        table = table[row_found]
    return np.ascontiguousarray(table)


@step
def is_upper(box: int) -> bool:
    return box < THREE_KIND


@step
def is_open(sight: Sight, box: int) -> bool:
    return sight.open_boxes >> box & 1 == 1


@step
def scoring_boxes(sight: Sight) -> int:
    """A bit for each open box in which the dice score."""
    return sight.open_boxes & _SCORING_BOXES[sight.roll]


@step
def scores(sight: Sight, box: int) -> bool:
    return scoring_boxes(sight) >> box & 1 == 1


@step
def bonus_is_live(sight: Sight) -> bool:
    return 0 < sight.need <= 18 * sight.upper_turns


@step
def if_open(sight: Sight, box: int, worth: Number) -> Number:
    """The worth, or 0. In a loop over the boxes, a branch would be mispredicted half the time."""
    return worth * (sight.open_boxes >> box & 1)


@step
def richest_box(sight: Sight) -> int:
    best = PASS
    most = 0
    for box in range(BOXES):
        worth = if_open(sight, box, POINTS[sight.roll, box] + 1)
        best = where(worth > most, box, best)
        most = max(most, worth)
    return best


@step
def richest_face(sight: Sight) -> int:
    """The face that scores most in its own open box, the higher on a tie; 0 if none scores."""
    best = 0
    most = 1
    for face in range(1, 7):
        points = if_open(sight, face - 1, POINTS[sight.roll, face - 1])
        best = where(points >= most, face, best)
        most = max(most, points)
    return best


@step
def best_outlook(sight: Sight) -> float:
    best = 0.0
    for box in range(BOXES):
        best = larger(best, if_open(sight, box, sight.outlook[box]))
    return best


@step
def the_set(sight: Sight) -> int:
    return FACE_DICE[sight.roll, SET_FACE[sight.roll]]


@step
def pick(sight: Sight, count: int, among: int) -> int:
    """The leftmost dice on the display, which is in effect a random choice."""
    held = NO_DICE
    for place in range(5):
        die = 1 << _SLOTS[sight.order, place]
        if count and among & die:
            held |= die
            count -= 1
    return held


@step
def top_three(sight: Sight) -> int:
    return pick(sight, 3, HIGH_DICE[sight.roll])


@step
def is_early(sight: Sight) -> bool:
    return sight.turns >= 10


@step
def is_late(sight: Sight) -> bool:
    return sight.turns <= 3


@step
def is_first_roll(sight: Sight) -> bool:
    return sight.rerolls == _REROLLS
