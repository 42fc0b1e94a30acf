"""For every state, the chance that optimal play adds at least so many points, rounded to 16 bits."""

from functools import cache

import numpy as np

from yahtzee._compiled.decorators import kernel
from yahtzee._support.cache import cached
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import scoring_of
from yahtzee.core.solver.distribution import Distributions, work_backwards
from yahtzee.core.solver.evaluation import endings_of
from yahtzee.core.solver.policy import optimal_policy
from yahtzee.core.solver.states import states_by_turns_left
from yahtzee.play.winning.tails import Tails, lay_out, set_tail

CERTAIN = 65535  # a chance of 1
_UNSEEN = 0.5 / CERTAIN  # a chance that rounds to 0


@cache
def optimal_tails(rules: Rules) -> Tails:
    scoring = scoring_of(rules)
    levels = states_by_turns_left(scoring)
    states = np.concatenate(levels)

    def build() -> tuple[np.ndarray, np.ndarray]:
        turns = (list(endings_of(scoring, optimal_policy(rules), level)) for level in levels[1:])
        full_cards = len(levels[0])  # their windows are empty
        windows = [np.array([[1], [0]], np.int16).repeat(full_cards, axis=1)]
        cells = np.tile(np.array([CERTAIN, 0], np.uint16), full_cards).copy()
        for level, distributions in work_backwards(scoring, turns, len(states) - full_cards):
            windows.append(np.empty((2, len(level)), np.int16))
            firsts, lasts = windows[-1]
            _find_windows(distributions, level, firsts, lasts)
            tails, size = lay_out(scoring, level, firsts, lasts, margin=1)
            cells.resize(len(cells) + size, refcheck=False)  # joining the levels at the end would hold them twice
            room = np.empty(distributions.length.max())
            _round_windows(distributions, level, tails._replace(chances=cells[-size:]), room)
        return np.hstack(windows), cells

    (firsts, lasts), chances = cached("optimal-tails", rules.key, build)
    tails, _ = lay_out(scoring, states, firsts, lasts, margin=1)
    return tails._replace(chances=chances)


@kernel
def _find_windows(distributions: Distributions, states: np.ndarray, firsts: np.ndarray, lasts: np.ndarray) -> None:
    """The needs whose chances round to neither 1 nor 0."""
    for i, state in enumerate(states):
        chances = distributions.chances[distributions.start[state] :]
        first = 1
        below = chances[0]
        while below < _UNSEEN:
            below += chances[first]
            first += 1
        last = distributions.length[state] - 1
        above = chances[last]
        while above < _UNSEEN:
            last -= 1
            above += chances[last]
        firsts[i] = first
        lasts[i] = last


@kernel
def _round_windows(distributions: Distributions, states: np.ndarray, tails: Tails, window: np.ndarray) -> None:
    for state in states:
        chances = distributions.chances[distributions.start[state] :]
        first = tails.first[state]
        at_least = 0.0
        for need in range(distributions.length[state] - 1, first - 1, -1):
            at_least += chances[need]
            window[need - first] = np.rint(at_least * CERTAIN)
        set_tail(tails, state, window, CERTAIN)
