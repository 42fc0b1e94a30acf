"""The two players that solve each turn: for the whole game, or for that turn alone."""

import numpy as np

from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import scoring_of, state_count
from yahtzee.core.solver.policy import optimal_policy, policy_from_values
from yahtzee.play.players.player import Player, PolicyPlayer, key_of


def optimal(rules: Rules) -> Player:
    """The best mean score."""
    playing = PolicyPlayer("optimal", rules, scoring_of(rules), optimal_policy(rules))
    playing.key = key_of(optimal, rules)
    return playing


def greedy(rules: Rules) -> Player:
    """The most points in this turn, counting an extra Yahtzee's bonus but not the upper one."""
    scoring = scoring_of(rules)
    no_future = np.zeros(state_count(scoring))
    playing = PolicyPlayer("greedy", rules, scoring, policy_from_values(scoring._replace(bonus=0), no_future))
    playing.key = key_of(greedy, rules)
    return playing
