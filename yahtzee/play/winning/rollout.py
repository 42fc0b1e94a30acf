"""Playing to win: what each way of ending a turn does to the chance of beating the other card.

Before the endgame, an entry is worth the chance that it would give if both sides then played for
points, which is called a *rollout*. With at_least(state, n) the exact chance of n or more points to
come, and ties as half,

    chance(state, rival, lead) = the sum over y of P(the rival adds y) x
                                 (at_least(state, y - lead) + at_least(state, y - lead + 1)) / 2

Choosing by it can only improve on playing for points, and it is done again in every turn.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import kernel, step, summing_step
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import FORBIDDEN, Scoring, merged, outcome, scoring_of
from yahtzee.core.solver.moves import Prices, plan
from yahtzee.core.solver.turn import NEVER
from yahtzee.core.solver.values import value_table
from yahtzee.play.winning.endgame import endgame_worth, in_endgame
from yahtzee.play.winning.matchups import Matchups
from yahtzee.play.winning.optimal_tails import CERTAIN, optimal_tails
from yahtzee.play.winning.tails import Tails, chance_at

_POINTS_PER_WIN = 1e9  # so that points decide only between equal chances


class _Bar(NamedTuple):
    """The points that would beat the rival's points to come, as a distribution.

    A tie counts half, which is to say that the bar is the rival's points or one more, by a coin.
    """

    least: int
    chances: np.ndarray  # [bar - least]
    chances_below: np.ndarray  # [bar - least]


def win_worth(rules: Rules, matchups: Matchups) -> np.ndarray:
    """[matchup, entry]: the chance of winning, exact in the endgame and by rollout before it."""
    worth = np.empty((len(matchups.states), len(scoring_of(rules).points)))
    late = in_endgame(matchups)
    for chosen, price in [(late, endgame_worth), (~late, rollout_worth)]:
        if chosen.any():
            worth[chosen] = price(rules, matchups.take(chosen))
    return worth


def plan_to_win(rules: Rules, states: np.ndarray, chances: np.ndarray, rerolls: int) -> np.ndarray:
    """The `plan` for chances[matchup, entry], with points as the tie-break: a decided game is still played properly."""
    scoring = scoring_of(rules)
    worth = _POINTS_PER_WIN * chances
    _add_points(scoring, value_table(rules), states, worth)
    return plan(scoring, Prices(states, worth=worth), rerolls)


def rollout_worth(rules: Rules, matchups: Matchups) -> np.ndarray:
    """[matchup, entry]: the chance of winning after each entry, if both sides then play for points."""
    scoring = scoring_of(rules)
    worth = np.empty((len(matchups.states), len(scoring.points)))
    _price(scoring, optimal_tails(rules), matchups, _room_for_a_bar(rules), worth)
    return worth


def win_chances(rules: Rules, matchups: Matchups) -> np.ndarray:
    """The same chance before the turn."""
    chances = np.empty(len(matchups.states))
    _chances(scoring_of(rules), optimal_tails(rules), matchups, _room_for_a_bar(rules), chances)
    return chances


@cache
def _longest_tail(rules: Rules) -> int:
    return int(optimal_tails(rules).length.max())


def _room_for_a_bar(rules: Rules) -> np.ndarray:
    return np.empty((2, _longest_tail(rules) + 3))


@kernel
def _price(scoring: Scoring, tails: Tails, matchups: Matchups, room: np.ndarray, worth: np.ndarray) -> None:
    for i, state in enumerate(matchups.states):
        bar = _bar_to_clear(tails, merged(scoring, matchups.rivals[i]), room)
        chance = NEVER
        previous = (FORBIDDEN, state)
        for entry in range(len(scoring.points)):
            gain, after = outcome(scoring, state, entry)
            if (gain, after) != previous:  # most boxes treat the six Yahtzees alike
                chance = NEVER if gain == FORBIDDEN else _clears(tails, after, bar, matchups.leads[i] + gain)
            worth[i, entry] = chance
            previous = (gain, after)


@kernel
def _chances(scoring: Scoring, tails: Tails, matchups: Matchups, room: np.ndarray, chances: np.ndarray) -> None:
    for i, state in enumerate(matchups.states):
        bar = _bar_to_clear(tails, merged(scoring, matchups.rivals[i]), room)
        chances[i] = _clears(tails, merged(scoring, state), bar, matchups.leads[i])


@kernel
def _add_points(scoring: Scoring, values: np.ndarray, states: np.ndarray, worth: np.ndarray) -> None:
    for i, state in enumerate(states):
        for entry in range(len(scoring.points)):
            gain, after = outcome(scoring, state, entry)
            worth[i, entry] += gain + values[after]


@step
def _bar_to_clear(tails: Tails, rival: int, room: np.ndarray) -> _Bar:
    least = tails.first[rival] - 1
    count = tails.length[rival] + 2
    chances = room[0, :count]
    chances_below = room[1, : count + 1]
    for i in range(count + 1):
        if_ties_lose = chance_at(tails, rival, least + i - 1)
        if_ties_win = chance_at(tails, rival, least + i)
        chances_below[i] = 1 - (if_ties_lose + if_ties_win) / (2 * CERTAIN)
    for i in range(count):
        chances[i] = chances_below[i + 1] - chances_below[i]
    return _Bar(least, chances, chances_below)


@summing_step
def _clears(tails: Tails, state: int, bar: _Bar, lead: int) -> float:
    """Bars below the state's window are cleared for certain, and bars above it never."""
    shift = tails.first[state] + lead - bar.least  # the bar that the window starts at
    low = min(max(shift, 0), len(bar.chances))
    high = min(max(shift + tails.length[state], 0), len(bar.chances))
    bars = bar.chances[low:high]
    window = tails.chances[tails.start[state] + low - shift :]
    total = 0.0
    for i in range(high - low):
        total += bars[i] * window[i]
    return bar.chances_below[low] + total / CERTAIN
