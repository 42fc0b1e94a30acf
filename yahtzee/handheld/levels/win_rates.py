"""A level's share of the wins from the second seat, with ties as half, and with as little luck as can be left in."""

from typing import NamedTuple

import numpy as np

from yahtzee._support.cache import cached
from yahtzee._support.estimates import Estimate
from yahtzee._support.progress import progress
from yahtzee.core.game.rules import HANDHELD
from yahtzee.handheld.levels.ladder import beaten, padded
from yahtzee.handheld.levels.onboard_player import OnboardPlayer
from yahtzee.handheld.levels.opponents import Opponent
from yahtzee.play.games.control_variate import expected_shares
from yahtzee.play.games.distributions import distribution
from yahtzee.play.games.loop import Side, in_batches, play
from yahtzee.play.games.strength import strength
from yahtzee.play.games.throws import seeded
from yahtzee.play.games.training import train
from yahtzee.play.players.for_points import optimal
from yahtzee.play.players.learner.learner import Learner
from yahtzee.play.players.player import Player

_MORE_DUELS = 2  # a plain duel leaves more luck in
_GAMES_A_PLAN = 1000
LEARNERS = 8
TEST_GAMES = 2000  # for each learner's win rate
_GRADED_GAMES = 200  # for its mean, which grading finds to within about 0.1 points
_STAGES = (100, 1000)  # games


class Record(NamedTuple):
    win_rate: Estimate
    mean_score: Estimate


class Stage(NamedTuple):
    """After so many more `games`. Each error is the standard error of the mean of the learners."""

    games: int
    win_rate: float
    standard_error: float
    mean_score: float
    mean_score_error: float


def measure(level: Player, opponent: Opponent, games: int, seed: int) -> Record:
    def work(batch: range) -> np.ndarray:
        if opponent.watches:
            return _duel(opponent.player, level, batch, seed)
        if level.sees_opponent:
            return _gain_over_optimal(level, opponent, batch, seed)
        (side,) = play([level], [seeded(seed, 1)], batch)
        return np.array([beaten(opponent.chances)[side.total], side.total])

    count = games * _MORE_DUELS if opponent.watches else games
    wins, scores = np.hstack(list(in_batches(work, count, [level, opponent.player], None)))
    if level.sees_opponent and not opponent.watches:
        wins += padded(distribution("optimal").chances) @ beaten(opponent.chances)
    return Record(Estimate.of(wins), Estimate.of(scores))


def _sides(first: Player, second: Player, games: range, seed: int, record: bool = False) -> list[Side]:
    return play([first, second], [seeded(seed), seeded(seed, 1)], games, record=record)


def _duel(first: Player, second: Player, games: range, seed: int) -> np.ndarray:
    """[win or score, game], for the second player."""
    theirs, own = _sides(first, second, games, seed)
    return np.array([(np.sign(own.total - theirs.total) + 1) / 2, own.total])


def _gain_over_optimal(level: Player, opponent: Opponent, games: range, seed: int) -> np.ndarray:
    """On the same dice as optimal play, whose own share is known exactly."""
    wins, scores = _duel(opponent.player, level, games, seed)
    optimal_wins, _ = _duel(opponent.player, optimal(HANDHELD), games, seed)
    return np.array([wins - optimal_wins, scores])


def share_against_optimal(level: OnboardPlayer, games: int, seed: int) -> Estimate:
    """By the control variate, on God Mode's own move for every roll."""
    rival = optimal(HANDHELD)

    def work(batch: range) -> np.ndarray:
        _, own = _sides(rival, level, batch, seed, record=True)
        return expected_shares(HANDHELD, own.turns, level.best_whole_turns)

    return Estimate.of(np.concatenate(list(in_batches(work, games, [level], None, most=_GAMES_A_PLAN))))


def outlook(start: Learner, opponent: Opponent, seed: int, after: tuple[int, ...] = _STAGES) -> list[Stage]:
    """What to expect of a level that learns, `after` so many games.

    The Python learner stands in for the C, which the tests hold to it. How well a learner turns out depends on its
    dice, so several are trained. The opponent plays no part in the learning: a learner looks only at its own card.
    """

    def build() -> tuple[np.ndarray]:
        runs = []
        with progress(f"Training {LEARNERS} learners", LEARNERS) as advance:
            for run in range(LEARNERS):
                runs.append(_one_run(start, opponent, (LEARNERS * seed + run) % 2**63, after))
                advance(1)
        return (np.array(runs),)

    key = (start.key, start.games, opponent.player.key, opponent.chances.round(12).tolist(), seed, after)
    (runs,) = build() if opponent.player.key is None else cached("outlook", key, build)
    stages = []
    for games, (rates, means) in zip(after, runs.transpose(1, 2, 0), strict=True):
        rate, mean = Estimate.of(rates), Estimate.of(means)
        stages.append(Stage(games, rate.mean, rate.standard_error, mean.mean, mean.standard_error))
    return stages


def _one_run(start: Learner, opponent: Opponent, seed: int, after: tuple[int, ...]) -> list[tuple[float, float]]:
    """The win rate and the mean score at each stage."""
    learner, figures = start, []
    for games in after:
        learner = train(start.games + games - learner.games, seed=seed, start=learner)
        rate = measure(learner, opponent, TEST_GAMES, seed).win_rate
        figures.append((rate.mean, strength(learner, _GRADED_GAMES, seed=seed).mean))
    return figures
