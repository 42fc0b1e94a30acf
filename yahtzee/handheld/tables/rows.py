"""V2's table as a matrix of rows, with how much each cell and each row matters.

An error costs points in proportion to its square and to how often its cell decides a move. So cells
are weighted by how often they are visited, and the neighbouring rows that differ least are joined first.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import kernel
from yahtzee._support.cache import cached
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import FORBIDDEN, Scoring, merged, outcome, scoring_of
from yahtzee.core.game.state import make_state, open_boxes, upper_total
from yahtzee.handheld.tables.compact import COLUMN, COLUMNS, PLACE, PLACES
from yahtzee.handheld.tables.v2_cells import MASK, PER_POINT, STATES, TOTALS, evaluate_cells, exact_cells, reachable

FEWEST_ROWS = PLACES // TOTALS  # one for each set of open upper boxes

# A cell matters when it is chosen and when it nearly is, so the visits are those of a careless player.
_CARELESSNESS = 1.5  # points of noise in each cell
_TEMPTATION = 1e-3  # a bad move that is often on offer must not come to look good
_EVENNESS = 0.85  # visits are raised to this power
_FLOOR = 1e-9  # the weight of a cell that is never visited
_FULL_CARD = _FLOOR / 1000  # and of one that is never read


class Rows(NamedTuple):
    first_places: np.ndarray
    matrix: np.ndarray  # [row, column]
    weights: np.ndarray

    @property
    def is_read(self) -> np.ndarray:
        """[row, column]: false for the full card."""
        return self.weights > _FLOOR / 2

    def evenly_weighted(self) -> "Rows":
        return self._replace(weights=np.where(self.is_read, 1, _FLOOR))

    def joined(self, kept: np.ndarray) -> "Rows":
        """Each kept row takes in the ones after it, up to the next."""
        weights = np.add.reduceat(self.weights, kept)
        matrix = np.add.reduceat(self.matrix * self.weights, kept) / weights
        return Rows(self.first_places[kept], matrix, weights)


@lru_cache(2)
def all_rows(rules: Rules) -> tuple[Rows, np.ndarray]:
    """One row for each set of upper totals with the same future, and the rows from most needed to least."""
    matrix = np.zeros((PLACES, COLUMNS))
    matrix[PLACE, COLUMN] = exact_cells(rules)
    twins = merged(scoring_of(rules), STATES)
    if not rules.rewards_extras:
        twins = make_state(open_boxes(twins), upper_total(twins), False)
    weights = np.zeros((PLACES, COLUMNS))
    weights[PLACE, COLUMN] = np.where(MASK > 0, _visits(rules, twins) ** _EVENNESS + _FLOOR, _FULL_CARD)
    first = _first_places(twins)
    rows = Rows(first, matrix[first], weights[first])
    return rows, _by_importance(rows)


def _first_places(twins: np.ndarray) -> np.ndarray:
    """A row starts wherever the open upper boxes or the merged upper total change."""
    merged_total = np.zeros(PLACES, np.int64)
    merged_total[PLACE] = upper_total(twins)
    used = np.union1d(PLACE[reachable()], np.arange(0, PLACES, TOTALS))
    new_total = np.diff(merged_total[used], prepend=-1) != 0
    new_boxes = used % TOTALS == 0
    return used[new_total | new_boxes]


def _visits(rules: Rules, twins: np.ndarray) -> np.ndarray:
    """For each cell, how often a game passes through its merged state."""

    def build() -> tuple[np.ndarray]:
        cells = exact_cells(rules)
        noise = PER_POINT * _CARELESSNESS * np.random.default_rng(0).standard_normal(len(cells))
        visits = evaluate_cells(rules, cells + noise, merge=True).visits
        offers = np.zeros_like(visits)
        _count_offers(scoring_of(rules), visits, offers)
        return ((visits + _TEMPTATION * offers)[twins],)

    (visits,) = cached("visits", rules.key, build)
    return visits


@kernel
def _count_offers(scoring: Scoring, visits: np.ndarray, offers: np.ndarray) -> None:
    for state in range(len(visits)):
        if not visits[state]:
            continue
        for entry in range(len(scoring.points)):
            gain, after = outcome(scoring, state, entry)
            if gain != FORBIDDEN and not scoring.five_alike[entry]:
                offers[after] += visits[state]


def _by_importance(rows: Rows) -> np.ndarray:
    """Join the neighbours that differ least until only each mask's first row is left, and reverse that."""
    matrix = rows.matrix.copy()
    weights = rows.weights.copy()
    alive = list(range(len(matrix)))

    def cost(at: int) -> float:
        """Of joining the row at this place in `alive` to the one before it."""
        row = alive[at]
        if rows.first_places[row] % TOTALS == 0:
            return np.inf
        before = alive[at - 1]
        shared = weights[before] * weights[row] / (weights[before] + weights[row])
        return float(shared @ (matrix[before] - matrix[row]) ** 2)

    costs = [cost(at) for at in range(len(alive))]
    gone = []
    while len(alive) > FEWEST_ROWS:
        at = int(np.argmin(costs))
        before = alive[at - 1]
        row = alive.pop(at)
        pair = [before, row]
        matrix[before], weights[before] = np.average(matrix[pair], axis=0, weights=weights[pair], returned=True)
        gone.append(row)
        del costs[at]
        costs[at - 1] = cost(at - 1)
        if at < len(alive):
            costs[at] = cost(at)
    return np.array([*alive, *reversed(gone)])
