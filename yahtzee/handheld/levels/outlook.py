"""What to expect of a level that learns, once it has played some games.

The Python learner stands in for the C, which the tests hold to it. How well a learner turns out depends on its dice,
so several are trained, and a figure's error is found from how much they differ. The opponent plays no part in the
learning, since a learner looks only at its own card.
"""

from typing import NamedTuple

import numpy as np

from yahtzee._support.cache import cached
from yahtzee._support.estimates import Estimate
from yahtzee._support.progress import progress
from yahtzee.handheld.levels.opponents import Opponent
from yahtzee.handheld.levels.win_rates import measure
from yahtzee.play.games.strength import strength
from yahtzee.play.games.training import train
from yahtzee.play.players.learner.learner import Learner

LEARNERS = 8
TEST_GAMES = 2000  # for each learner's win rate
_GRADED_GAMES = 200  # for its mean, which grading finds to within about 0.1 points
_STAGES = (100, 1000)  # games


class Stage(NamedTuple):
    """After so many more `games`. Each error is the standard error of the mean of the learners."""

    games: int
    win_rate: float
    standard_error: float
    mean_score: float
    mean_score_error: float


def outlook(start: Learner, opponent: Opponent, seed: int) -> list[Stage]:
    def build() -> tuple[np.ndarray]:
        runs = []
        with progress(f"Training {LEARNERS} learners", LEARNERS) as advance:
            for run in range(LEARNERS):
                runs.append(_one_run(start, opponent, (LEARNERS * seed + run) % 2**63))
                advance(1)
        return (np.array(runs),)

    key = (start.key, start.games, opponent.player.key, opponent.chances.round(12).tolist(), seed)
    (runs,) = build() if opponent.player.key is None else cached("outlook", key, build)
    stages = []
    for games, (rates, means) in zip(_STAGES, runs.transpose(1, 2, 0), strict=True):
        rate, mean = Estimate.of(rates), Estimate.of(means)
        stages.append(Stage(games, rate.mean, rate.standard_error, mean.mean, mean.standard_error))
    return stages


def _one_run(start: Learner, opponent: Opponent, seed: int) -> list[tuple[float, float]]:
    """The win rate and the mean score at each stage."""
    learner, figures = start, []
    for games in _STAGES:
        learner = train(start.games + games - learner.games, seed=seed, start=learner)
        rate = measure(learner, opponent, TEST_GAMES, seed).win_rate
        figures.append((rate.mean, strength(learner, _GRADED_GAMES, seed=seed).mean))
    return figures
