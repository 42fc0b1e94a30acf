"""The optimal game as a Markov chain, from the start of one turn to the start of the next.

With P its matrix, and `turn_points` the mean gain of a state's turn,

    points_to_come = turn_points + P @ points_to_come

No states are merged here. They stand in the order of play, so the opening state is row 0, and P is
triangular.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from yahtzee._compiled.decorators import kernel
from yahtzee._support.progress import progress
from yahtzee.core.game.scoring import Scoring, merged, state_count, unmerged, write
from yahtzee.core.game.state import open_boxes
from yahtzee.core.solver.evaluation import Endings, endings_of
from yahtzee.core.solver.policy import Policy
from yahtzee.core.solver.states import states_by_turns_left

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def chain_states(scoring: Scoring) -> np.ndarray:
    return np.concatenate(states_by_turns_left(unmerged(scoring))[::-1])


def turn_points(scoring: Scoring, policy: Policy) -> np.ndarray:
    """For each of the chain's states. Those with the same future have the same turn, so it is played once."""
    points = np.zeros(state_count(scoring))
    for endings, gains, _ in _turns(scoring, policy, np.concatenate(states_by_turns_left(scoring)[1:])):
        points[endings.states] = np.add.reduceat(gains * endings.chances, endings.starts[:-1])
    return points[merged(scoring, chain_states(scoring))]


def transitions(scoring: Scoring, policy: Policy) -> "csr_array":
    from scipy import sparse  # it is slow to import

    states = chain_states(scoring)
    in_play = states[open_boxes(states) > 0]
    row_of = np.zeros(state_count(scoring), np.int32)
    row_of[states] = np.arange(len(states))
    blocks = []
    for endings, _, afters in _turns(scoring, policy, in_play):
        cells = (endings.chances, row_of[afters], endings.starts.astype(np.int32))
        block = sparse.csr_array(cells, shape=(len(endings.states), len(states)))
        block.sum_duplicates()
        blocks.append(block.copy())  # without the room that the duplicates took
    full_cards = sparse.csr_array((len(states) - len(in_play), len(states)))
    return sparse.vstack([*blocks, full_cards], format="csr")


def _turns(scoring: Scoring, policy: Policy, states: np.ndarray) -> Iterator[tuple[Endings, np.ndarray, np.ndarray]]:
    """In batches: how these states' turns end, and each ending's gain and the state after it."""
    with progress("Following every state", len(states)) as advance:
        for endings in endings_of(scoring, policy, states):
            gains, afters = np.empty((2, len(endings.entries)), np.int64)
            _write_all(scoring, endings, gains, afters)
            yield endings, gains, afters
            advance(len(endings.states))


@kernel
def _write_all(scoring: Scoring, endings: Endings, gains: np.ndarray, afters: np.ndarray) -> None:
    for i, state in enumerate(endings.states):
        for j in range(endings.starts[i], endings.starts[i + 1]):
            gains[j], afters[j] = write(scoring, state, endings.entries[j])
