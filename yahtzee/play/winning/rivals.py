"""Beating several cards at once, when everyone plays on for points.

Players who tie for the top share the win. A final score s is then worth

    share(s) = the integral over t from 0 to 1 of the product over rivals of P(rival < s) + t x P(rival = s)

since the term in t^m is the chance of a tie with m rivals, and integrates to 1 / (m + 1) of it.
"""

from collections.abc import Sequence

import numpy as np

from yahtzee.core.game.card import Card
from yahtzee.core.game.position import Moment
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import merged, scoring_of
from yahtzee.core.solver.moves import entry_gains
from yahtzee.core.solver.turn import NEVER
from yahtzee.play.winning.optimal_tails import CERTAIN, optimal_tails
from yahtzee.play.winning.targets import entry_chances


def against_finished(moment: Moment, rivals: Sequence[Card]) -> np.ndarray:
    """What each entry is worth when the rivals' cards are full, which makes their best score a target."""
    totals = [rival.total for rival in rivals]
    to_tie = max(totals) - moment.total
    share_of_a_tie = 1 / (1 + totals.count(max(totals)))
    tie_or_win = entry_chances(moment.rules, moment.state, to_tie)
    win = entry_chances(moment.rules, moment.state, to_tie + 1)
    return share_of_a_tie * tie_or_win + (1 - share_of_a_tie) * win


def against_several(moment: Moment, rivals: Sequence[Card]) -> np.ndarray:
    """What each entry is worth, by a rollout."""
    rules = moment.rules
    allowed, gains, afters = entry_gains(scoring_of(rules), moment.state)
    longest = int((optimal_tails(rules).first + optimal_tails(rules).length).max())
    scores = np.arange(max(moment.total + gains.max(), *(rival.total for rival in rivals)) + longest + 1)
    shares = _shares([_final_score(rules, rival.state, rival.total, scores) for rival in rivals])
    worth = np.full(len(gains), NEVER)
    for entry in np.flatnonzero(allowed):
        worth[entry] = _final_score(rules, afters[entry], moment.total + gains[entry], scores) @ shares
    return worth


def _final_score(rules: Rules, state: int, total: int, scores: np.ndarray) -> np.ndarray:
    """The chance of each of these scores, under optimal play."""
    tails = optimal_tails(rules)
    state = merged(scoring_of(rules), state)
    places = np.clip(scores - total - tails.first[state], -1, tails.length[state])
    at_least = tails.chances[tails.start[state] + places] / CERTAIN
    return -np.diff(at_least, append=0)


def _shares(rivals: list[np.ndarray]) -> np.ndarray:
    nodes, weights = np.polynomial.legendre.leggauss(len(rivals))  # exact for this degree
    t = (nodes[:, None] + 1) / 2
    product = np.prod([np.cumsum(chances) - chances + t * chances for chances in rivals], axis=0)
    return weights @ product / 2
