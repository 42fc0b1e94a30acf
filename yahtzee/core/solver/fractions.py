"""The value table in whole numbers, with no rounding anywhere.

A turn of r rolls throws at most 5r dice, so with k turns left every value is a whole number over
6^(5rk). The recurrence of values.py and turn.py then needs only sums and comparisons.

Such a number is a row of *digits* in base 2^48, lowest first. That leaves a digit room to be summed
over 6^5 throws before its carry is passed on.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import kernel, step
from yahtzee._support.cache import cached
from yahtzee._support.progress import progress
from yahtzee._support.threads import in_parallel, slices
from yahtzee.core.game.dice import END, FIRST_ROLL, KEEP_COUNT, KEEPS, ONE_FEWER, ONE_MORE, ROLL_COUNT, THROWS
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import FORBIDDEN, Scoring, merged, outcome, scoring_of, state_count
from yahtzee.core.game.state import open_boxes, turns_left
from yahtzee.core.solver.states import states_by_turns_left

_DIGIT_BITS = 48
_DIGIT = (1 << _DIGIT_BITS) - 1
_POINT_BITS = 15  # no game's points need more
_BATCH = 1024
# A keep's sum covers only the dice that are rerolled. This puts all keeps over the same 6^5.
_KEPT_THROWS = np.array([6 ** len(keep) for keep in KEEPS])


class _Later(NamedTuple):
    """The values after this turn."""

    place: np.ndarray  # [merged state]
    values: np.ndarray  # [place, digit]
    one_point: np.ndarray  # [digit]: their denominator


class _Work(NamedTuple):
    entries: np.ndarray  # [entry, digit]
    allowed: np.ndarray  # [entry]
    keeps: np.ndarray  # [keep, digit]


def exact_value(rules: Rules, state: int, *, use_cache: bool = True) -> Fraction:
    """The points still to come from a state under optimal play."""
    scoring = scoring_of(rules)
    state = int(merged(scoring, state))

    def build() -> tuple[np.ndarray]:
        return (_solve(scoring, state),)

    (digits,) = cached("fraction", (rules.key, state), build) if use_cache else build()
    numerator = sum(digit << place * _DIGIT_BITS for place, digit in enumerate(digits.tolist()))
    return Fraction(numerator, _denominator(scoring, int(turns_left(state))))


def _denominator(scoring: Scoring, turns: int) -> int:
    return THROWS ** ((scoring.rerolls + 1) * turns)


def _solve(scoring: Scoring, start: int) -> np.ndarray:
    levels = states_by_turns_left(scoring)[: turns_left(start) + 1]
    levels = [level[open_boxes(level) & ~open_boxes(start) == 0] for level in levels]
    place = np.zeros(state_count(scoring), np.int32)
    for level in levels:
        place[level] = np.arange(len(level))
    values = np.zeros((len(levels[0]), 1), np.int64)
    with progress("Solving in fractions", sum(map(len, levels))) as advance:
        for turns, level in enumerate(levels[1:], start=1):
            values = _one_turn_back(scoring, level, turns, place, values)
            advance(len(level))
    return values[place[start]]


def _one_turn_back(
    scoring: Scoring, states: np.ndarray, turns: int, place: np.ndarray, values: np.ndarray
) -> np.ndarray:
    width = (_denominator(scoring, turns).bit_length() + _POINT_BITS) // _DIGIT_BITS + 1
    one_point = [_denominator(scoring, turns - 1) >> digit * _DIGIT_BITS & _DIGIT for digit in range(width)]
    later = _Later(place, np.pad(values, [(0, 0), (0, width - values.shape[1])]), np.array(one_point))

    def solve(part: slice) -> np.ndarray:
        entries = len(scoring.points)
        work = _Work(
            np.empty((entries, width), np.int64), np.empty(entries, bool), np.empty((KEEP_COUNT, width), np.int64)
        )
        solved = np.empty((len(states[part]), width), np.int64)
        _solve_states(scoring, later, states[part], work, solved)
        return solved

    return np.concatenate(list(in_parallel(solve, slices(len(states), _BATCH), None)))


@kernel
def _solve_states(scoring: Scoring, later: _Later, states: np.ndarray, work: _Work, solved: np.ndarray) -> None:
    for i, state in enumerate(states):
        _price_entries(scoring, later, state, work)
        _score_rolls(scoring, work)
        for _ in range(scoring.rerolls):
            _sum_keeps(work.keeps)
            _choose_keeps(work.keeps)
        _sum_keeps(work.keeps)
        _copy(work.keeps[0], solved[i])


@step
def _price_entries(scoring: Scoring, later: _Later, state: int, work: _Work) -> None:
    for entry in range(len(scoring.points)):
        gain, after = outcome(scoring, state, entry)
        work.allowed[entry] = gain != FORBIDDEN
        if work.allowed[entry]:
            for digit in range(len(later.one_point)):
                work.entries[entry, digit] = gain * later.one_point[digit] + later.values[later.place[after], digit]
            _scale_and_carry(work.entries[entry], 1)


@step
def _score_rolls(scoring: Scoring, work: _Work) -> None:
    for roll in range(ROLL_COUNT):
        best = -1
        for entry in scoring.entry[roll]:
            if work.allowed[entry] and (best < 0 or _exceeds(work.entries[entry], work.entries[best])):
                best = int(entry)
        _copy(work.entries[best], work.keeps[FIRST_ROLL + roll])


@step
def _sum_keeps(keeps: np.ndarray) -> None:
    """From the value of each roll to 6^5 times the value of each keep."""
    for keep in range(FIRST_ROLL - 1, -1, -1):
        for digit in range(keeps.shape[1]):
            total = 0
            for face in range(6):
                total += keeps[ONE_MORE[keep, face], digit]
            keeps[keep, digit] = total
    for keep in range(KEEP_COUNT):
        _scale_and_carry(keeps[keep], _KEPT_THROWS[keep])


@step
def _choose_keeps(keeps: np.ndarray) -> None:
    for row in ONE_FEWER:
        best = row[0]
        for part in row[1:]:
            if part != END and _exceeds(keeps[part], keeps[best]):
                best = part
        _copy(keeps[best], keeps[row[0]])


@step
def _scale_and_carry(number: np.ndarray, factor: int) -> None:
    carry = 0
    for digit in range(len(number)):
        total = number[digit] * factor + carry
        number[digit] = total & _DIGIT
        carry = total >> _DIGIT_BITS


@step
def _exceeds(number: np.ndarray, other: np.ndarray) -> bool:
    for digit in range(len(number) - 1, -1, -1):
        if number[digit] != other[digit]:
            return number[digit] > other[digit]
    return False


@step
def _copy(source: np.ndarray, target: np.ndarray) -> None:
    for digit in range(len(source)):
        target[digit] = source[digit]
