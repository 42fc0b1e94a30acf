"""One position's moves in order of expected score, in microseconds: the turn is walked on a single lane."""

from functools import cache

import numpy as np

from yahtzee._compiled.decorators import interpreted, kernel
from yahtzee._compiled.lanes import in_lane
from yahtzee.core.game.dice import END
from yahtzee.core.game.position import Moment, move_parts
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import Scoring, scoring_of
from yahtzee.core.solver.turn import NEVER, Turn, advance_keeps, beats, new_turn, slots_of, worth_of
from yahtzee.core.solver.values import price_entries, value_table


def rank(position: Moment, *, compiled: bool = True) -> tuple[np.ndarray, np.ndarray]:
    """The slots of the moves, best first, and their numbers by [expected score or cost, move]."""
    scoring = scoring_of(position.rules)
    slots = np.empty(scoring.moves.shape[1], np.int64)
    numbers = np.empty((2, len(slots)))
    moment = np.array([position.state, position.roll, position.rerolls, position.total])
    work = _rank if compiled else interpreted(_rank)
    count = work(scoring, value_table(position.rules), moment, new_turn(scoring, alone=True), slots, numbers)
    return slots[:count], numbers[:, :count]


@cache
def move_names(rules: Rules, roll: int) -> np.ndarray:
    """By [keep or box, slot]."""
    return np.array(
        [move_parts(move, rules) for move in scoring_of(rules).moves[roll].tolist() if move != END], object
    ).T


@kernel
def _rank(
    scoring: Scoring, values: np.ndarray, moment: np.ndarray, turn: Turn, slots: np.ndarray, numbers: np.ndarray
) -> int:
    _, roll, rerolls, total = moment
    scores, costs = numbers[0], numbers[1]
    boxes = price_entries(scoring, values, moment[:1], turn)
    for left in range(rerolls + 1):
        advance_keeps(scoring, turn, boxes, left, False)
    count = 0
    for slot in range(slots_of(scoring, roll, rerolls)):
        score = total + in_lane(worth_of(scoring, turn, roll, scoring.moves[roll, slot]), 0)
        if score == NEVER:
            continue
        place = count  # an insertion sort, which keeps the tie rule
        while place and beats(score, scores[place - 1]):
            slots[place], scores[place] = slots[place - 1], scores[place - 1]
            place -= 1
        slots[place], scores[place] = slot, score
        count += 1
    for place in range(count):
        costs[place] = scores[0] - scores[place] if beats(scores[0], scores[place]) else 0.0
    return count
