"""One turn, solved for LANES problems at once.

Given what each entry (a way to end the turn) is worth, and with r rerolls left:

    roll(0, dice) = the best worth among the entries that the dice allow
    keep(r, kept) = the mean of roll(r - 1, dice) over the dice that can follow
    roll(r, dice) = the best keep(r, kept) among the parts of the dice, all five included

and the turn is worth the mean of its first roll. Both steps walk the 462 keeps, in place: a keep's
mean is the mean of its six one-die extensions, and its best part is the best of itself and its
one-die removals. Callers choose what "worth" means (points, a chance of winning) and what the
lanes are (states, targets, games).
"""

from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import step
from yahtzee._compiled.lanes import Row, broadcast, larger, load, one_lane, rounded_down, rows, store, where
from yahtzee.core.game.dice import (
    END,
    FIRST_BOX,
    FIRST_ROLL,
    KEEP_COUNT,
    KEEPS_IN,
    ONE_FEWER,
    ONE_MORE,
    ROLL_CHANCE,
    ROLL_COUNT,
)
from yahtzee.core.game.scoring import Scoring

NEVER = -np.inf  # the worth of an entry that is not allowed
_TIE = 1e-10  # moves closer than this are equal but for rounding


class Turn(NamedTuple):
    """Working memory, one for each thread."""

    entries: np.ndarray  # [entry, lane]: the caller fills in their worth
    keeps: np.ndarray  # [keep, lane]
    spare: np.ndarray  # [1, lane]: where a row meets plain numbers
    boxes: np.ndarray  # room for a list of those that are open


def new_turn(scoring: Scoring, dtype: type = np.float64, *, alone: bool = False) -> Turn:
    """With `alone`, there is one lane only, which is quicker for a single problem."""
    zeros = one_lane if alone else rows
    return Turn(
        zeros(len(scoring.points), dtype), zeros(KEEP_COUNT, dtype), zeros(1, dtype), np.zeros(scoring.boxes, np.uint8)
    )


@step
def score_rolls(scoring: Scoring, turn: Turn, boxes: int) -> None:
    """Value each roll as the last of the turn. `boxes` has a bit for each box open in any lane."""
    count = 0
    for box in range(scoring.boxes):
        if boxes >> box & 1:
            turn.boxes[count] = box
            count += 1
    for roll in range(ROLL_COUNT):
        best = broadcast(NEVER, turn.keeps)
        for i in range(count):
            best = larger(best, load(turn.entries, scoring.entry[roll, turn.boxes[i]]))
        store(turn.keeps, FIRST_ROLL + roll, best)


@step
def average_keeps(keeps: np.ndarray, rounds_down: bool) -> None:
    """From the value of each roll to the value of each keep before it."""
    for keep in range(FIRST_ROLL - 1, -1, -1):
        total = load(keeps, ONE_MORE[keep, 0])
        for face in range(1, 6):
            total += load(keeps, ONE_MORE[keep, face])
        # The half is added so that a multiple of six cannot fall just short.
        store(keeps, keep, rounded_down((total + 0.5) * (1 / 6)) if rounds_down else total * (1 / 6))


@step
def choose_keeps(keeps: np.ndarray) -> None:
    """From the value of each keep to the value of each roll that may choose among them."""
    for i in range(KEEP_COUNT - 1):
        best = load(keeps, ONE_FEWER[i, 0])
        for part in range(1, 6):
            if ONE_FEWER[i, part] == END:
                break
            best = larger(best, load(keeps, ONE_FEWER[i, part]))
        store(keeps, ONE_FEWER[i, 0], best)


@step
def advance_keeps(scoring: Scoring, turn: Turn, boxes: int, rerolls: int, rounds_down: bool) -> None:
    """Turn keep(rerolls - 1, kept) into keep(rerolls, kept), in `turn.keeps`."""
    if rerolls == 1:
        score_rolls(scoring, turn, boxes)
    elif rerolls > 1:
        choose_keeps(turn.keeps)
    if rerolls:
        average_keeps(turn.keeps, rounds_down)


@step
def value_turn(scoring: Scoring, turn: Turn, boxes: int) -> None:
    """Leave the value of the whole turn in `turn.keeps[0]`."""
    score_rolls(scoring, turn, boxes)
    for _ in range(scoring.rerolls):
        average_keeps(turn.keeps, False)
        choose_keeps(turn.keeps)
    total = broadcast(0.0, turn.keeps)
    for roll in range(ROLL_COUNT):
        total += load(turn.keeps, FIRST_ROLL + roll) * ROLL_CHANCE[roll]
    store(turn.keeps, 0, total)


@step
def beats(value: Row, best: Row) -> Row:
    """The tie rule: a move must be better than rounding explains to displace one in a lower slot."""
    return value > best + _TIE


@step
def worth_of(scoring: Scoring, turn: Turn, roll: int, move: int) -> Row:
    """Once the entries are priced and the keeps valued."""
    if move < FIRST_BOX:
        return load(turn.keeps, move)
    return load(turn.entries, scoring.entry[roll, move - FIRST_BOX])


@step
def slots_of(scoring: Scoring, roll: int, rerolls: int) -> int:
    """How many of a roll's `scoring.moves` are on offer. A box that is not allowed is worth NEVER."""
    return scoring.boxes + (KEEPS_IN[roll] if rerolls else 0)


@step
def best_box(scoring: Scoring, turn: Turn, roll: int) -> tuple[Row, Row]:
    """Each lane's best box, as a move, and its worth."""
    best = most = broadcast(NEVER, turn.keeps)
    for box in range(scoring.boxes):
        best, most = _prefer(best, most, FIRST_BOX + box, load(turn.entries, scoring.entry[roll, box]))
    return best, most


@step
def best_keep(scoring: Scoring, turn: Turn, roll: int, rerolls: int) -> tuple[Row, Row]:
    best = most = broadcast(NEVER, turn.keeps)
    for keep in scoring.moves[roll, scoring.boxes : slots_of(scoring, roll, rerolls)]:
        best, most = _prefer(best, most, np.int64(keep), load(turn.keeps, keep))
    return best, most


@step
def _prefer(best: Row, most: Row, move: Row, worth: Row) -> tuple[Row, Row]:
    return where(beats(worth, most), move, best), larger(most, worth)
