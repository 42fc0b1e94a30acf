"""The cells of V2's value table: what they should hold, and how well a device plays from them.

The sketch reads `YZ_VPACK[YZ_VOFFSET[mask] + upper * n + flag]`: 100 x the points still to come.
Arrays of cells are in that order, which is also the order of `STATES`.
"""

import hashlib
from functools import cache

import numpy as np

from yahtzee._support.cache import cached
from yahtzee._support.threads import thread_count
from yahtzee.core.game.rules import HANDHELD, NAMED_RULES, Rules
from yahtzee.core.game.scoring import merged, scoring_of, state_count, unmerged
from yahtzee.core.game.state import make_state, turns_left
from yahtzee.core.solver.evaluation import Evaluation, evaluate
from yahtzee.core.solver.policy import policy_from_values
from yahtzee.core.solver.values import fill
from yahtzee.handheld.v1.settings import check_fits_handheld
from yahtzee.play.players.tables.table_player import states_in_play

PER_POINT = 100
TOTALS = HANDHELD.upper_bonus_threshold + 1
YAHTZEE_BIT = 1 << HANDHELD.boxes.index("yahtzee")  # of a mask

# [mask]
_MASKS = np.arange(1 << len(HANDHELD.boxes))
_FLAGS = np.where(_MASKS & YAHTZEE_BIT, 1, 2)  # the sketch's n
_SIZES = TOTALS * _FLAGS
OFFSETS = np.cumsum(_SIZES) - _SIZES

# [cell]
MASK = np.repeat(_MASKS, _SIZES)
UPPER, FLAG = np.divmod(np.arange(len(MASK)) - OFFSETS[MASK], _FLAGS[MASK])
STATES = make_state(MASK, UPPER, FLAG)

NEAR = 100  # hundredths of a point: a table that is typically further than this is for other rules
_CANDIDATES = [rules for rules in NAMED_RULES.values() if rules.boxes == HANDHELD.boxes]
_LAST_TURNS = 3  # every joker and bonus shows in them, and they are a twentieth of the table
_TOO_CLOSE_TO_CALL = 1.5  # times the least miss


@cache
def reachable() -> np.ndarray:
    """Whether a game can make the sketch read each cell. It never reads the full card."""
    return np.isin(STATES, states_in_play(HANDHELD))


def values_of(rules: Rules, cells: np.ndarray) -> np.ndarray:
    """The points to come that the sketch reads from these cells, by state."""
    values = np.zeros(state_count(scoring_of(rules)))
    values[STATES] = np.where(MASK > 0, cells / PER_POINT, 0)
    return values


def exact_cells(rules: Rules) -> np.ndarray:
    """What every cell should hold, before rounding, even where no game goes."""
    check_fits_handheld(rules, "The firmware's table")
    (cells,) = cached("cells", rules.key, lambda: (_solved(rules, STATES),))
    return cells


def _solved(rules: Rules, states: np.ndarray) -> np.ndarray:
    """The cells of these states, which must include all that can follow them."""
    scoring = unmerged(scoring_of(rules))
    turns = turns_left(states)
    last_turn_first = [states[turns == n] for n in range(1, turns.max() + 1)]
    values = np.zeros(state_count(scoring))
    fill(scoring, last_turn_first, values, thread_count(None))
    return PER_POINT * values[states]


def evaluate_cells(rules: Rules, cells: np.ndarray, *, merge: bool = False) -> Evaluation:
    """Evaluate, exactly, the policy that takes these cells for the points to come.

    Merged states are quicker, but are right only if their cells agree. `merge` uses them even if not.
    """
    scoring = scoring_of(rules)
    values = values_of(rules, cells)
    if not merge:
        differs_from_merged = values[merged(scoring, STATES)] != values[STATES]
        if differs_from_merged[reachable()].any():
            scoring = unmerged(scoring)
    return evaluate(scoring, policy_from_values(scoring, values))


def strength(rules: Rules, cells: np.ndarray) -> float:
    """That policy's exact mean score."""

    def build() -> tuple[float]:
        return (evaluate_cells(rules, cells).means.sum(),)

    digest = hashlib.sha256(cells[reachable()].astype(float).data).digest()
    (mean,) = cached("strength", (rules.key, digest), build)
    return mean.item()


def closest_rules(cells: np.ndarray) -> Rules:
    """The named rules that a table was solved for.

    The last turns settle it for a full table. A compact one blurs them, and then its rivals are solved whole.
    """
    is_late = reachable() & (turns_left(STATES) <= _LAST_TURNS)
    misses = {rules: _distance(cells[is_late], _solved(rules, STATES[is_late])) for rules in _CANDIDATES}
    rivals = [rules for rules in _CANDIDATES if misses[rules] <= _TOO_CLOSE_TO_CALL * min(misses.values())]
    return min(rivals, key=lambda rules: distance_from(rules, cells))


def distance_from(rules: Rules, cells: np.ndarray) -> float:
    return _distance(cells[reachable()], exact_cells(rules)[reachable()])


def _distance(cells: np.ndarray, exact: np.ndarray) -> float:
    """The mean miss, capped so that a few wild cells do not decide."""
    return np.minimum(np.abs(cells - exact), 2 * NEAR).mean()
