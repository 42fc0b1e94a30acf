"""The two players that solve each turn: for the whole game, or for that turn alone."""

import numpy as np

from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import scoring_of, state_count
from yahtzee.core.solver.policy import optimal_policy, policy_from_values
from yahtzee.play.players.player import Player, PolicyPlayer, key_of


def optimal(rules: Rules) -> Player:
    """The best mean score."""
    return PolicyPlayer("optimal", rules, scoring_of(rules), optimal_policy(rules), key_of(optimal, rules))


def greedy(rules: Rules) -> Player:
    """The most points in this turn, counting an extra Yahtzee's bonus but not the upper one."""
    scoring = scoring_of(rules)
    no_future = np.zeros(state_count(scoring))
    policy = policy_from_values(scoring._replace(bonus=0), no_future)
    return PolicyPlayer("greedy", rules, scoring, policy, key_of(greedy, rules))
