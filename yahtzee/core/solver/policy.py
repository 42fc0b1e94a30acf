"""Policies: the move for every roll, in each of many states."""

from collections.abc import Callable

import numpy as np

from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import Scoring, scoring_of
from yahtzee.core.solver.moves import Prices, plan
from yahtzee.core.solver.values import value_table

# From states and the rerolls left to the rest of their turn: moves[state, rerolls from 0 to those, roll].
Policy = Callable[[np.ndarray, int], np.ndarray]


def policy_from_values(scoring: Scoring, values: np.ndarray) -> Policy:
    """The policy that takes a table of points to come at its word. With the true table it is optimal."""
    return lambda states, rerolls: plan(scoring, Prices(states, values), rerolls)


def optimal_policy(rules: Rules) -> Policy:
    return policy_from_values(scoring_of(rules), value_table(rules))
