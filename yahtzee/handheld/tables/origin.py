"""Which of the named rules a V2 table was solved for."""

from functools import cache

import numpy as np

from yahtzee.core.game.rules import HANDHELD, NAMED_RULES, Rules
from yahtzee.core.game.scoring import scoring_of, state_count, unmerged
from yahtzee.core.game.state import turns_left
from yahtzee.core.solver.values import fill
from yahtzee.handheld.tables.layout import PER_POINT, STATES, reachable
from yahtzee.handheld.tables.v2_cells import exact_cells

NEAR = 100  # hundredths of a point: a table that is typically further than this is for other rules
_CANDIDATES = [rules for rules in NAMED_RULES.values() if rules.boxes == HANDHELD.boxes]
_LAST_TURNS = 3  # every joker and bonus shows in them, and they are a twentieth of the table
_TOO_CLOSE_TO_CALL = 1.5  # times the least miss


def closest_rules(cells: np.ndarray) -> Rules:
    """The last turns settle it for a full table. A compact one blurs them, and then its rivals are solved whole."""
    misses = {rules: _distance(cells[_is_late()], _late_cells(rules)) for rules in _CANDIDATES}
    rivals = [rules for rules in _CANDIDATES if misses[rules] <= _TOO_CLOSE_TO_CALL * min(misses.values())]
    return min(rivals, key=lambda rules: distance_from(rules, cells))


def distance_from(rules: Rules, cells: np.ndarray) -> float:
    return _distance(cells[reachable()], exact_cells(rules)[reachable()])


def _distance(cells: np.ndarray, exact: np.ndarray) -> float:
    """The mean miss, capped so that a few wild cells do not decide."""
    return np.minimum(np.abs(cells - exact), 2 * NEAR).mean()


@cache
def _is_late() -> np.ndarray:
    return reachable() & (turns_left(STATES) <= _LAST_TURNS)


@cache
def _late_cells(rules: Rules) -> np.ndarray:
    late = STATES[_is_late()]
    last_turn_first = [late[turns_left(late) == turns] for turns in range(1, _LAST_TURNS + 1)]
    scoring = unmerged(scoring_of(rules))
    values = np.zeros(state_count(scoring))
    fill(scoring, last_turn_first, values, 1)
    return PER_POINT * values[late]
