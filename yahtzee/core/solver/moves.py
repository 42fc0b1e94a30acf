"""The moves of many turns: what each is worth, and which is best.

Every player who looks ahead comes through here. They differ only in their `Prices`: what each way of
ending the turn is worth to them.
"""

from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import kernel, step
from yahtzee._compiled.lanes import LANES, in_lane, load, rows, store, where
from yahtzee.core.game.dice import NOT_ROLLED, ROLL_COUNT
from yahtzee.core.game.scoring import FORBIDDEN, Scoring, outcome
from yahtzee.core.game.state import open_boxes
from yahtzee.core.solver.turn import (
    NEVER,
    Turn,
    advance_keeps,
    beats,
    best_box,
    best_keep,
    new_turn,
    slots_of,
    worth_of,
)
from yahtzee.core.solver.values import price_entries


class Prices(NamedTuple):
    """What the entries of some turns are worth: as given in `worth`, or else by a table of points to come."""

    states: np.ndarray  # [turn]
    values: np.ndarray = np.zeros(0)  # [merged state]
    worth: np.ndarray = np.zeros((0, 0))  # [turn, entry]
    rounds_down: bool = False  # each mean, as the handheld's whole numbers do


class Groups(NamedTuple):
    """Games that share a turn's prices, and so its walk. Turn i serves members[starts[i] : starts[i + 1]]."""

    starts: np.ndarray
    members: np.ndarray


class _Best(NamedTuple):
    """Working memory, by [roll, lane]. The best box is the same for any rerolls left, so it is found once."""

    box: np.ndarray
    box_worth: np.ndarray
    move: np.ndarray


def grouped(states: np.ndarray) -> tuple[np.ndarray, Groups]:
    """The distinct states, and the games in each. Their rising order gives neighbouring lanes the same open boxes."""
    members = np.argsort(states)
    starts = np.flatnonzero(np.diff(states[members], prepend=-1))
    return states[members[starts]], Groups(np.append(starts, len(states)), members)


def entry_gains(scoring: Scoring, state: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each entry: whether it is allowed, its gain, and the merged state after it."""
    gains, afters = np.array([outcome(scoring, state, entry) for entry in range(len(scoring.points))]).T
    return gains != FORBIDDEN, gains, afters


def plan(scoring: Scoring, prices: Prices, rerolls: int) -> np.ndarray:
    """The best move for every roll, by [turn, rerolls left from 0 to these, roll]."""
    moves = np.empty((len(prices.states), rerolls + 1, ROLL_COUNT), np.uint8)
    _plan(scoring, prices, new_turn(scoring), _Best(*(rows(ROLL_COUNT) for _ in _Best._fields)), moves)
    return moves


def move_values(
    scoring: Scoring, prices: Prices, rolls: np.ndarray, rerolls: int, groups: Groups | None = None
) -> np.ndarray:
    """What each move of each game's roll is worth, by [game, slot]. Without `groups`, game i plays turn i."""
    groups = groups or Groups(np.arange(len(rolls) + 1), np.arange(len(rolls)))
    values = np.full((len(rolls), scoring.moves.shape[1]), NEVER)
    _value_moves(scoring, prices, groups, rolls.astype(np.int16), rerolls, new_turn(scoring), values)
    return values


@kernel
def _plan(scoring: Scoring, prices: Prices, turn: Turn, best: _Best, moves: np.ndarray) -> None:
    for start in range(0, len(moves), LANES):
        boxes = _fill_lanes(scoring, prices, start, turn)
        for roll in range(ROLL_COUNT):
            box, worth = best_box(scoring, turn, roll)
            store(best.box, roll, box)
            store(best.box_worth, roll, worth)
        for rerolls in range(moves.shape[1]):
            advance_keeps(scoring, turn, boxes, rerolls, prices.rounds_down)
            for roll in range(ROLL_COUNT):
                keep, worth = best_keep(scoring, turn, roll, rerolls)
                store(best.move, roll, where(beats(worth, load(best.box_worth, roll)), keep, load(best.box, roll)))
            for lane in range(min(LANES, len(moves) - start)):
                of_lane = moves[start + lane, rerolls]
                for roll in range(ROLL_COUNT):
                    of_lane[roll] = np.int32(best.move[roll, lane])


@kernel
def _value_moves(
    scoring: Scoring, prices: Prices, groups: Groups, rolls: np.ndarray, rerolls: int, turn: Turn, values: np.ndarray
) -> None:
    for start in range(0, len(prices.states), LANES):
        boxes = _fill_lanes(scoring, prices, start, turn)
        for left in range(rerolls + 1):
            advance_keeps(scoring, turn, boxes, left, prices.rounds_down)
        for lane in range(min(LANES, len(prices.states) - start)):
            for game in groups.members[groups.starts[start + lane] : groups.starts[start + lane + 1]]:
                roll = rolls[game]
                for slot in range(0 if roll == NOT_ROLLED else slots_of(scoring, roll, rerolls)):
                    values[game, slot] = in_lane(worth_of(scoring, turn, roll, scoring.moves[roll, slot]), lane)


@step
def _fill_lanes(scoring: Scoring, prices: Prices, start: int, turn: Turn) -> int:
    """Give a lane to each turn from `start` on, and price its entries. Returns the boxes open in any lane."""
    states = prices.states[start : start + LANES]
    if len(prices.values):
        return price_entries(scoring, prices.values, states, turn)
    boxes = 0
    for lane in range(len(states)):
        boxes |= open_boxes(states[lane])
        for entry in range(len(scoring.points)):
            turn.entries[entry, lane] = prices.worth[start + lane, entry]
    return boxes
