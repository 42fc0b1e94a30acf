"""The value table, split by the *lines* of a card: its boxes, the upper bonus and the extra Yahtzees.

    mean(line, full card) = 0
    mean(line, state)     = the sum over entries of chance(entry | state) x (its points there + mean(line, state after))

The chances are those of optimal play (evaluation.py).
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import kernel, step
from yahtzee._support.cache import cached
from yahtzee._support.progress import progress
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import Scoring, itemised, merged, scoring_of, state_count
from yahtzee.core.solver.evaluation import BONUSES, EXTRA_YAHTZEES, UPPER_BONUS, Endings, endings_of
from yahtzee.core.solver.policy import optimal_policy
from yahtzee.core.solver.states import states_by_turns_left


class _Table(NamedTuple):
    row: np.ndarray  # [merged state]
    means: np.ndarray  # [row, line]


def line_means(rules: Rules, state: int, chances: np.ndarray) -> np.ndarray:
    """The points still to come in each line, if this turn ends in each entry with these chances."""
    means = np.zeros(len(rules.boxes) + len(BONUSES))
    for entry in np.flatnonzero(chances).tolist():
        _add_ending(scoring_of(rules), _table(rules), state, entry, chances[entry], means)
    return means


@lru_cache(2)
def _table(rules: Rules) -> _Table:
    scoring = scoring_of(rules)
    levels = states_by_turns_left(scoring)
    states = np.concatenate(levels)
    row = np.zeros(state_count(scoring), np.int32)
    row[states] = np.arange(len(states))

    def build() -> tuple[np.ndarray]:
        table = _Table(row, np.zeros((len(states), scoring.boxes + len(BONUSES))))
        with progress("Splitting the scores by box", len(states) - len(levels[0])) as advance:
            for level in levels[1:]:
                for endings in endings_of(scoring, optimal_policy(rules), level):
                    _add_endings(scoring, table, endings)
                    advance(len(endings.states))
        return (table.means,)

    return _Table(row, *cached("lines", rules.key, build))


@kernel
def _add_endings(scoring: Scoring, table: _Table, endings: Endings) -> None:
    for i, state in enumerate(endings.states):
        for j in range(endings.starts[i], endings.starts[i + 1]):
            _add_ending(scoring, table, state, endings.entries[j], endings.chances[j], table.means[table.row[state]])


@step
def _add_ending(scoring: Scoring, table: _Table, state: int, entry: int, chance: float, means: np.ndarray) -> None:
    points, bonus, extra, after = itemised(scoring, state, entry)
    later = table.means[table.row[merged(scoring, after)]]
    for line in range(len(means)):
        means[line] += chance * later[line]
    means[scoring.box[entry]] += chance * points
    means[UPPER_BONUS] += chance * bonus
    means[EXTRA_YAHTZEES] += chance * extra
