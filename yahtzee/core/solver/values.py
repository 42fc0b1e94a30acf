"""The value table: the expected points still to come from every state, under optimal play.

    value(full card) = 0
    value(state)     = one turn (turn.py) in which an entry is worth its gain + value(state after it)

States with equally many open boxes do not depend on each other, so lanes and threads share them.
"""

import time
from functools import cache
from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import kernel, step
from yahtzee._compiled.lanes import LANES, load, store
from yahtzee._support.cache import cached
from yahtzee._support.threads import in_parallel, slices, thread_count
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import (
    FORBIDDEN,
    Scoring,
    empty_state,
    extra_bonus,
    merged,
    outcome,
    scoring_of,
    state_count,
)
from yahtzee.core.game.state import open_boxes
from yahtzee.core.solver.states import states_by_turns_left
from yahtzee.core.solver.turn import NEVER, Turn, new_turn, value_turn

_JOBS_A_THREAD = 4  # so that none waits long for the others at the end of a level


class Solved(NamedTuple):
    values: np.ndarray  # [merged state]
    states: int
    cpu_seconds: float


def solve_values(rules: Rules, *, use_cache: bool = True, threads: int | None = None) -> Solved:
    threads = thread_count(threads)
    scoring = scoring_of(rules)
    levels = states_by_turns_left(scoring)[1:]
    states = np.concatenate(levels)
    values = np.zeros(state_count(scoring))
    cpu_seconds = 0.0

    def build() -> tuple[np.ndarray]:
        nonlocal cpu_seconds
        _solve_states(scoring, values, states[:0], new_turn(scoring))  # compile before the clock starts
        start = time.process_time()
        fill(scoring, levels, values, threads)
        cpu_seconds = time.process_time() - start
        return (values[states],)

    (values[states],) = cached("values", rules.key, build) if use_cache else build()
    return Solved(values, len(states), cpu_seconds)


@cache
def value_table(rules: Rules) -> np.ndarray:
    """The points to come, indexed by merged state. Solved or loaded once in a process."""
    return solve_values(rules).values


def optimal_mean(rules: Rules) -> float:
    scoring = scoring_of(rules)
    return float(value_table(rules)[merged(scoring, empty_state(scoring))])


def fill(scoring: Scoring, levels: list[np.ndarray], values: np.ndarray, threads: int) -> None:
    """Solve these states, given in order of their open boxes, into `values`."""

    def work(states: np.ndarray) -> None:
        _solve_states(scoring, values, states, new_turn(scoring))

    for level in levels:
        share = max(len(level) // (_JOBS_A_THREAD * threads) + 1, 16 * LANES)
        list(in_parallel(work, (level[part] for part in slices(len(level), share)), threads))


@kernel
def _solve_states(scoring: Scoring, values: np.ndarray, states: np.ndarray, turn: Turn) -> None:
    for start in range(0, len(states), LANES):
        block = states[start : start + LANES]
        boxes = price_entries(scoring, values, block, turn)
        value_turn(scoring, turn, boxes)
        for lane in range(len(block)):
            values[block[lane]] = turn.keeps[0, lane]


@step
def price_entries(scoring: Scoring, values: np.ndarray, states: np.ndarray, turn: Turn) -> int:
    """Give each state a lane and each entry its worth in points. Returns the boxes open in any lane."""
    boxes = 0
    for lane in range(len(states)):
        boxes |= open_boxes(states[lane])
        turn.spare[0, lane] = extra_bonus(scoring, states[lane])
    extras = load(turn.spare, 0)
    for box in range(scoring.boxes):
        for entry in range(scoring.first_entry[box], scoring.first_entry[box + 1]):
            twin = scoring.twin[entry]
            if not boxes >> box & 1:
                store(turn.entries, entry, NEVER)
            elif twin == entry:
                for lane in range(len(states)):
                    gain, after = outcome(scoring, states[lane], entry)
                    turn.entries[entry, lane] = NEVER if gain == FORBIDDEN else gain + values[after]
            else:  # same future as its twin, so only the points differ
                worth = load(turn.entries, twin) + (scoring.points[entry] - scoring.points[twin])
                if scoring.five_alike[entry] and not scoring.five_alike[twin]:
                    worth += extras
                store(turn.entries, entry, worth)
    return boxes
