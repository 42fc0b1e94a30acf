"""A player against optimal, with the luck taken out by a control variate.

Two players for points each win half their games. A turn played otherwise moves the chance from that
by an amount known before the dice are rolled, and the opponent's turns leave it alone on average. So
its true share is one half plus the mean of those gains in a game, and they vary far less than wins do.
"""

from collections.abc import Callable

import numpy as np

from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import scoring_of
from yahtzee.core.solver.evaluation import end_turns
from yahtzee.play.games.log import Turns
from yahtzee.play.winning.endgame import in_endgame
from yahtzee.play.winning.matchups import Matchups
from yahtzee.play.winning.rollout import plan_to_win, rollout_worth, win_chances, win_worth

WholeTurns = Callable[[Matchups], np.ndarray]  # the player's moves, by [game, rerolls left, roll]


def expected_shares(rules: Rules, turns: list[Turns], whole_turns: WholeTurns | None = None) -> np.ndarray:
    """For each game, a number whose mean is the player's share of the wins; win-seeker's, by default."""
    return 0.5 + np.sum([_gains(rules, matchups, whole_turns) for matchups in map(_matchups, turns)], axis=0)


def _matchups(turns: Turns) -> Matchups:
    return Matchups(turns.state, turns.opponent_state, turns.total - turns.opponent_total)


def _seekers_moves(rules: Rules, matchups: Matchups, rollout: np.ndarray) -> np.ndarray:
    chances = win_worth(rules, matchups) if in_endgame(matchups).any() else rollout
    return plan_to_win(rules, matchups.states, chances, rules.rerolls)


def _gains(rules: Rules, matchups: Matchups, whole_turns: WholeTurns | None) -> np.ndarray:
    scoring = scoring_of(rules)
    rollout = rollout_worth(rules, matchups)
    moves = whole_turns(matchups) if whole_turns else _seekers_moves(rules, matchups, rollout)
    endings = end_turns(scoring, matchups.states, moves)
    game = np.repeat(np.arange(len(moves)), np.diff(endings.starts))
    after = np.bincount(game, endings.chances * rollout[game, endings.entries])
    return after - win_chances(rules, matchups)
