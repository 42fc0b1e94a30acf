"""What the cells of V2's value table should hold, and how well a device plays from them."""

import hashlib

import numpy as np

from yahtzee._support.cache import cached
from yahtzee._support.threads import thread_count
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import merged, scoring_of, state_count, unmerged
from yahtzee.core.game.state import turns_left
from yahtzee.core.solver.evaluation import Evaluation, evaluate
from yahtzee.core.solver.policy import policy_from_values
from yahtzee.core.solver.values import fill
from yahtzee.handheld.tables.layout import PER_POINT, STATES, reachable, values_of
from yahtzee.handheld.v1.settings import check_fits_handheld


def exact_cells(rules: Rules) -> np.ndarray:
    """What every cell should hold, before rounding, even where no game goes."""
    check_fits_handheld(rules, "The firmware's table")

    def build() -> tuple[np.ndarray]:
        scoring = unmerged(scoring_of(rules))
        turns = turns_left(STATES)
        last_turn_first = [STATES[turns == n] for n in range(1, scoring.boxes + 1)]
        values = np.zeros(state_count(scoring))
        fill(scoring, last_turn_first, values, thread_count(None))
        return (PER_POINT * values[STATES],)

    (cells,) = cached("cells", rules.key, build)
    return cells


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
