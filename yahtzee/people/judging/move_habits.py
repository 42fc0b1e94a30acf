"""The kinds of mistake in a log, named by what the player did and what was better. maths/habits.js is its twin.

Each move is of one *sort*. A mistake's habit is the first that lists both the move's sort and the best move's.
A *set* is three or four alike, a *draw* is part of an open straight, and a *low* upper score is of one or two dice.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from yahtzee.core.game.boxes import face_of
from yahtzee.core.game.dice import FIRST_BOX, FIVE_ALIKE, KEEPS, Dice
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import dice_points, entry_points, playable_boxes, scoring_of
from yahtzee.play.games.log import HOLD_ALL

_LOOSE = ["no dice", "one die", "unmatched"]
_MATCHING = ["pair", "two pairs", "set", "pair and more", "set and more"]
_KEEPS = [*_LOOSE, *_MATCHING, "draw", "all dice"]
_ZEROS = ["upper zero", "lower zero"]
_BOXES = [*_ZEROS, "low upper", "high upper", "of a kind", "full house", "chance", "other hand"]


class Habit(NamedTuple):
    title: str
    played: list[str]
    better: list[str]


HABITS = [
    Habit("kept a pair when a straight was open", ["pair", "two pairs", "pair and more"], ["draw"]),
    Habit("kept three or four alike when a straight was open", ["set", "set and more"], ["draw"]),
    Habit("kept one die or none when a straight was open", ["one die", "no dice"], ["draw"]),
    Habit("went for a straight instead of keeping matching dice", ["draw"], _MATCHING),
    Habit("went for a straight instead of rolling four or five dice", ["draw"], ["one die", "no dice"]),
    Habit("kept the wrong dice for a straight", ["draw"], ["draw"]),
    Habit("rerolled matching dice that were worth keeping", _LOOSE, _MATCHING),
    Habit("kept matching dice that were not worth keeping", _MATCHING, _LOOSE),
    Habit("kept the wrong pair", ["pair"], ["pair"]),
    Habit("kept one pair instead of two", ["pair"], ["two pairs"]),
    Habit("kept two pairs instead of one", ["two pairs"], ["pair"]),
    Habit("kept three or four alike instead of a pair", ["set"], ["pair"]),
    Habit("kept a stray die beside matching dice", ["pair and more", "set and more"], ["pair", "set"]),
    Habit("kept unmatched dice instead of rolling four or five dice", ["unmatched"], ["one die", "no dice"]),
    Habit("missed the one die that was worth keeping", ["one die", "no dice"], ["one die"]),
    Habit("rolled again when it was better to score", _KEEPS, _BOXES),
    Habit("took a full house instead of rolling for more", ["full house"], _KEEPS),
    Habit("stopped when it was better to roll again", _BOXES, _KEEPS),
    Habit("used Chance early", ["chance"], _BOXES),
    Habit("saved Chance when it was time to use it", _BOXES, ["chance"]),
    Habit("scored Three or Four of a kind instead of an upper box", ["of a kind"], ["high upper", "low upper"]),
    Habit("scored an upper box instead of Three or Four of a kind", ["high upper", "low upper"], ["of a kind"]),
    Habit("chose wrongly between Three and Four of a kind", ["of a kind"], ["of a kind"]),
    Habit("put a low score in the wrong upper box", ["low upper"], ["high upper", "low upper", "upper zero"]),
    Habit("put a low score in an upper box instead of a zero in a lower one", ["low upper"], ["lower zero"]),
    Habit("put a zero in the wrong box", _ZEROS, _ZEROS),
    Habit("took a zero when it was better to take points", _ZEROS, _BOXES),
    Habit("kept the wrong dice in some other way", _KEEPS, _KEEPS),
    Habit("chose the wrong box in some other way", _BOXES, _BOXES),
]

_SORTS = [*_KEEPS, *_BOXES]
_RUNS = [(1, 2, 3, 4), (2, 3, 4, 5), (3, 4, 5, 6), (1, 2, 3, 4, 5), (2, 3, 4, 5, 6)]
_SHAPES = {(): "no dice", (1,): "one die", (2,): "pair", (2, 2): "two pairs", (3,): "set", (4,): "set"}
_SHAPES |= {(2, 1): "pair and more", (2, 1, 1): "pair and more", (3, 1): "set and more"}
_HANDS = {"three_of_a_kind": "of a kind", "four_of_a_kind": "of a kind", "full_house": "full house", "chance": "chance"}


def habits_of(rules: Rules, states: np.ndarray, rolls: np.ndarray, played: np.ndarray, best: np.ndarray) -> np.ndarray:
    """For each mistake, the place of its habit in `HABITS`."""
    fits = np.array([np.outer(np.isin(_SORTS, habit.played), np.isin(_SORTS, habit.better)) for habit in HABITS])
    return fits.argmax(axis=0)[_sorts(rules, states, rolls, played), _sorts(rules, states, rolls, best)]


def _sorts(rules: Rules, states: np.ndarray, rolls: np.ndarray, moves: np.ndarray) -> np.ndarray:
    """For each move, the place of its sort in `_SORTS`."""
    scoring = scoring_of(rules)
    sorts = np.full(len(moves), _SORTS.index("all dice"))
    keeps = np.flatnonzero((moves < FIRST_BOX) & (moves != HOLD_ALL))
    sorts[keeps] = np.array([_SORTS.index(_keep_sort(keep)) for keep in KEEPS[:FIRST_BOX]])[moves[keeps]]
    for number, box in enumerate(rules.boxes):
        if box.endswith("straight"):
            draws = np.flatnonzero([_is_draw(rules, box, keep) for keep in KEEPS[:FIRST_BOX]])
            is_playable = playable_boxes(scoring, states) >> number & 1 > 0  # type: ignore[arg-type]
            sorts[is_playable & np.isin(moves, draws)] = _SORTS.index("draw")
        here = np.flatnonzero(moves == FIRST_BOX + number)
        entries = scoring.entry[rolls[here], number]
        points = scoring.points[entries]
        for joker in np.flatnonzero(FIVE_ALIKE[rolls[here]]):
            points[joker] = entry_points(scoring, states[here[joker]], entries[joker])
        distinct, place = np.unique(points, return_inverse=True)
        sorts[here] = np.array([_SORTS.index(_box_sort(box, written)) for written in distinct])[place]
    return sorts


def _keep_sort(keep: Dice) -> str:
    return _SHAPES.get(tuple(sorted(Counter(keep).values(), reverse=True)), "unmatched")


def _is_draw(rules: Rules, straight: str, keep: Dice) -> bool:
    """Two dice count only without a 1 or a 6."""
    if _keep_sort(keep) != "unmatched" or (len(keep) == 2 and {1, 6} & {*keep}):
        return False
    return any({*keep} <= {*run} and dice_points(rules, straight, run) for run in _RUNS)


def _box_sort(box: str, points: int) -> str:
    if face := face_of(box):
        return "upper zero" if not points else "low upper" if points < 3 * face else "high upper"
    return _HANDS.get(box, "other hand") if points else "lower zero"
