"""The exact distribution of the points still to come, under a fixed policy.

Backwards over the turns that evaluation.py found, with D(state) the chance of each number of points:

    D(full card) = 0 points, for certain
    D(state)     = the sum over entries of chance(entry | state) x D(state after), shifted by the gain

A turn's distributions take hundreds of megabytes, so they replace the next turn's in one array. Filling a
box lowers a state's number. So when a turn's states are taken from the highest down, the distributions that
are no longer needed lie at the end of the array, and the new ones are written from there.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import kernel
from yahtzee._support.progress import progress
from yahtzee._support.threads import in_parallel
from yahtzee.core.game.scoring import Scoring, outcome, state_count
from yahtzee.core.game.state import states_with
from yahtzee.core.solver.evaluation import Endings, Evaluation, follow
from yahtzee.core.solver.policy import Policy


class Distributions(NamedTuple):
    """Those of one turn's states, end to end."""

    start: np.ndarray  # [state]
    length: np.ndarray  # [state]
    chances: np.ndarray

    def of(self, state: int) -> np.ndarray:
        return self.chances[self.start[state] :][: self.length[state]].copy()


def points_to_come(
    scoring: Scoring, policy: Policy, evaluation: Evaluation, threads: int | None
) -> dict[int, np.ndarray]:
    """The distribution for each state that a new evaluation starts from. The evaluation is filled in on the way."""
    wanted = np.flatnonzero(evaluation.visits)
    found = {state: np.ones(1) for state in wanted.tolist()}  # right for a full card
    game = list(follow(scoring, policy, evaluation, threads))
    count = sum(len(endings.states) for turn in game for endings in turn)
    backwards = (game.pop() for _ in range(len(game)))  # lets go of each turn
    for states, distributions in work_backwards(scoring, backwards, count, threads):
        found |= {state: distributions.of(state) for state in wanted[np.isin(wanted, states)].tolist()}
    return found


def work_backwards(
    scoring: Scoring, turns: Iterable[list[Endings]], count: int, threads: int | None = None
) -> Iterator[tuple[np.ndarray, Distributions]]:
    """Each turn's states and their distributions, which last until the next are asked for.

    The turns come from the last to the first, with their states in rising order and `count` states in all.
    """
    size = state_count(scoring)
    later = states_with(np.array([0]))  # the full cards
    found = Distributions(np.zeros(size, np.int64), np.zeros(size, np.int32), np.ones(len(later)))
    found.length[later] = 1
    with progress("Adding up the scores", count) as advance:
        for turn in filter(None, turns):
            states = np.concatenate([endings.states for endings in turn])
            _one_turn_back(scoring, turn, states, later, found, threads)
            advance(len(states))
            yield states, found
            later = states


def _one_turn_back(
    scoring: Scoring,
    turn: list[Endings],
    states: np.ndarray,
    later: np.ndarray,
    found: Distributions,
    threads: int | None,
) -> None:
    """Replace the distributions of the `later` states with those of `states`."""

    def work(endings: Endings) -> tuple[int, np.ndarray]:
        sums = np.zeros(found.length[endings.states].sum())
        _add_up(scoring, endings, found, sums)
        return endings.states[0], sums

    for endings in turn:
        _measure(scoring, endings, found.length)
    starts = np.append(0, found.length[states].cumsum())
    later_starts = np.append(0, found.length[later].cumsum())
    found.start[states] = starts[:-1]
    still_needed = later_starts[np.searchsorted(later, states)]  # by the states below each
    shift = (still_needed - starts[:-1]).max()  # the least at which nothing is overwritten too soon
    found.chances.resize(max(shift + starts[-1], later_starts[-1]), refcheck=False)  # no view of it is kept
    for lowest, sums in in_parallel(work, reversed(turn), threads):
        found.chances[shift + found.start[lowest] :][: len(sums)] = sums
    found.chances[: starts[-1]] = found.chances[shift:][: starts[-1]]
    found.chances.resize(starts[-1], refcheck=False)


@kernel
def _measure(scoring: Scoring, endings: Endings, length: np.ndarray) -> None:
    for i, state in enumerate(endings.states):
        for j in range(endings.starts[i], endings.starts[i + 1]):
            gain, after = outcome(scoring, state, endings.entries[j])
            length[state] = max(length[state], gain + length[after])


@kernel
def _add_up(scoring: Scoring, endings: Endings, later: Distributions, sums: np.ndarray) -> None:
    """Fill `sums` with these states' distributions, end to end."""
    start = 0
    for i, state in enumerate(endings.states):
        for j in range(endings.starts[i], endings.starts[i + 1]):
            gain, after = outcome(scoring, state, endings.entries[j])
            chance = endings.chances[j]
            source = later.chances[later.start[after] :]
            target = sums[start + gain :]
            for points in range(later.length[after]):
                target[points] += chance * source[points]
        start += later.length[state]
