"""A *tail* for every state: some chance, as a falling function of the points still needed.

Given the tail of the full card, the best that play can make of it is

    tail(state, need) = one turn (core/solver/turn.py) in which an entry is worth tail(state after, need - gain)

Lanes are consecutive needs, in float32, which leaves about six digits. Only a window of each tail is
solved and stored: below it the chance is 1, and above it 0.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import kernel, step
from yahtzee._compiled.lanes import FLOAT32_LANES, load, store
from yahtzee._support.errors import YahtzeeError
from yahtzee._support.progress import progress
from yahtzee._support.threads import in_parallel, slices
from yahtzee.core.game.scoring import FORBIDDEN, Scoring, outcome, state_count
from yahtzee.core.game.state import open_boxes
from yahtzee.core.solver.turn import NEVER, Turn, new_turn, value_turn

_MOST_CELLS = 600_000_000  # 2.4 GB
_BATCH = 256
ROW = FLOAT32_LANES  # the margin of a table that is being solved, so that a row can be read anywhere


class Tails(NamedTuple):
    """A state's window has a margin of ones before it, and of zeros after it."""

    first: np.ndarray  # [state]: the first need in the window
    length: np.ndarray  # [state]
    start: np.ndarray  # [state]: where the window begins in `chances`
    margin: int
    chances: np.ndarray


class _Readings(NamedTuple):
    """Where one state's allowed entries read their worth in `Tails.chances`."""

    entry: np.ndarray
    place: np.ndarray  # for the state's first need
    lowest: np.ndarray  # a row of ones
    highest: np.ndarray  # a row of zeros


def lay_out(
    scoring: Scoring, states: np.ndarray, first: np.ndarray, last: np.ndarray, margin: int
) -> tuple[Tails, int]:
    """Windows for these states, still without their chances, and how many cells those take."""
    lengths = np.maximum(last.astype(np.int64) - first + 1, 0)
    ends = np.cumsum(lengths + 2 * margin)
    if ends[-1] > _MOST_CELLS:
        raise YahtzeeError(
            f"That needs a table of {4 * ends[-1] / 1e9:.1f} GB; the limit is {4 * _MOST_CELLS / 1e9} GB."
        )
    size = state_count(scoring)
    tails = Tails(np.zeros(size, np.int16), np.zeros(size, np.int16), np.zeros(size, np.int32), margin, np.zeros(0))
    tails.first[states] = first
    tails.length[states] = lengths
    tails.start[states] = ends - lengths - margin
    return tails, int(ends[-1])


@step
def chance_at(tails: Tails, state: int, need: int) -> float:
    place = min(max(need - tails.first[state], -1), tails.length[state])
    return tails.chances[tails.start[state] + place]


@step
def set_tail(tails: Tails, state: int, window: np.ndarray, one: float) -> None:
    start = tails.start[state]
    length = tails.length[state]
    for i in range(length):
        tails.chances[start + i] = window[i]
    for i in range(tails.margin):
        tails.chances[start - 1 - i] = one
        tails.chances[start + length + i] = 0


def solve_tails(scoring: Scoring, levels: list[np.ndarray], tails: Tails, last: np.ndarray, label: str) -> None:
    """Fill in the chances. `levels[n]` holds the states with n open boxes, and `last` is the full card's tail."""
    for state in levels[0]:
        set_tail(tails, state, last[tails.first[state] :], 1)

    def work(states: np.ndarray) -> int:
        lengths = tails.length[states]
        window = np.empty(int(lengths.max()) + ROW, np.float32)
        readings = _Readings(*np.empty((len(_Readings._fields), len(scoring.points)), np.int64))
        _solve_states(scoring, tails, states, new_turn(scoring, np.float32), readings, window)
        return int(lengths.sum())

    with progress(label, int(tails.length.sum()) or 1) as advance:
        for level in levels[1:]:
            for done in in_parallel(work, (level[part] for part in slices(len(level), _BATCH)), None):
                advance(done)


def opening_tail(scoring: Scoring, levels: list[np.ndarray], tails: Tails, last: np.ndarray, label: str) -> np.ndarray:
    """Solve a layout for the empty card's window alone.

    A level reads only the one before it, so they take turns at the two ends of one array.
    """
    sizes = [int(tails.length[level].sum()) + 2 * ROW * len(level) for level in levels]
    chances = np.empty(max(map(sum, pairwise(sizes))), np.float32)
    tails = tails._replace(start=tails.start.copy(), chances=chances)
    for turns, (level, size) in enumerate(zip(levels, sizes, strict=True)):
        place = len(chances) - size if turns % 2 else 0
        tails.start[level] += place + ROW - tails.start[level[0]]
    solve_tails(scoring, levels, tails, last, label)
    (opening,) = levels[-1]
    return chances[tails.start[opening] :][: tails.length[opening]].copy()


@kernel
def _solve_states(
    scoring: Scoring, tails: Tails, states: np.ndarray, turn: Turn, readings: _Readings, window: np.ndarray
) -> None:
    for state in states:
        count = _list_entries(scoring, tails, state, turn, readings)
        for done in range(0, tails.length[state], ROW):
            for i in range(count):
                place = min(max(readings.place[i] + done, readings.lowest[i]), readings.highest[i])
                store(turn.entries, readings.entry[i], load(tails.chances, place))
            value_turn(scoring, turn, open_boxes(state))
            for lane in range(ROW):
                window[done + lane] = min(turn.keeps[0, lane], 1)
        set_tail(tails, state, window, 1)


@step
def _list_entries(scoring: Scoring, tails: Tails, state: int, turn: Turn, readings: _Readings) -> int:
    count = 0
    for entry in range(len(scoring.points)):
        gain, after = outcome(scoring, state, entry)
        if gain == FORBIDDEN:
            store(turn.entries, entry, NEVER)
            continue
        start = tails.start[after]
        readings.entry[count] = entry
        readings.place[count] = start + tails.first[state] - gain - tails.first[after]
        readings.lowest[count] = start - ROW
        readings.highest[count] = start + tails.length[after]
        count += 1
    return count


def point_bounds(scoring: Scoring, levels: list[np.ndarray], *, so_far: bool = False) -> np.ndarray:
    """[least or most, state]: the points still to come, or else the points made so far."""
    bounds = np.zeros((2, state_count(scoring)), np.int32)
    least, most = bounds
    unknown = levels[:-1] if so_far else levels[1:]
    least[np.concatenate(unknown)] = np.iinfo(np.int16).max
    in_order = reversed(levels[1:]) if so_far else levels[1:]
    _pass_bounds_on(scoring, np.concatenate([*in_order]), so_far, least, most)
    return bounds


@kernel
def _pass_bounds_on(scoring: Scoring, states: np.ndarray, forwards: bool, least: np.ndarray, most: np.ndarray) -> None:
    for state in states:
        for entry in range(len(scoring.points)):
            gain, after = outcome(scoring, state, entry)
            if gain != FORBIDDEN:
                source, target = (state, after) if forwards else (after, state)
                least[target] = min(least[target], least[source] + gain)
                most[target] = max(most[target], most[source] + gain)
