"""Training the learner, and marking it exactly along the way."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from yahtzee._support.blocks import Block, Table, frame
from yahtzee._support.errors import YahtzeeError, unknown, whole_number, wrong_type
from yahtzee._support.files import PathLike
from yahtzee._support.progress import progress
from yahtzee._support.result import Result
from yahtzee._support.text import counted
from yahtzee.core.game.dice import THROWS, landings
from yahtzee.core.game.rules import HANDHELD, Rules, RulesLike, load_rules
from yahtzee.core.game.scoring import scoring_of
from yahtzee.core.solver.values import optimal_mean
from yahtzee.play.games.throws import Throws, seeded
from yahtzee.play.players.learner.features import GROUPS, features_of, new_mind
from yahtzee.play.players.learner.learner import Learner
from yahtzee.play.players.learner.practice import new_pupil, practise
from yahtzee.play.players.tables.sources import stored_learner

if TYPE_CHECKING:
    import pandas as pd

_MOST_GAMES = 10**7
_MARKED_AT = sorted(first * 10**power for first in (1, 3) for power in range(1, 9))  # 10, 30, 100, 300, ...
_SEAT = 2  # its dice are not those of the games that later test it
_BATCH = 500  # games between looks at the progress and at Ctrl-C


class Training(Learner, Result):
    """The learner at the end of a run, with the story of how it got there."""

    def __init__(self, rules: Rules, seed: int, stages: dict[int, np.ndarray]) -> None:
        games = max(stages)
        super().__init__("learner", rules, stages[games], games)
        self.seed = seed
        self._stages = stages

    def after(self, games: int) -> Learner:
        """The learner as it was at one of the points of its curve."""
        if games not in self._stages:
            raise unknown("point of the curve", games, map(str, self._stages))
        return Learner(f"learner after {counted(games, 'game')}", self.rules, self._stages[games], games)

    @cached_property
    def curve(self) -> list[dict[str, Any]]:
        """Its exact `mean_score` after so many `games`. Each point takes a second or two, the first time."""
        points = []
        with progress("Working out its exact averages", len(self._stages)) as advance:
            for games in self._stages:
                points.append({"games": games, "mean_score": self.after(games).mean_score})
                advance(1)
        return points

    @property
    def table(self) -> "pd.DataFrame":
        return frame(self.curve, "games")

    def facts(self) -> dict[str, Any]:
        return self._pick("rules", "games", "seed", "mean_score", "curve")

    def blocks(self, full: bool = True) -> list[Block]:
        return [str(self), Table.of(self.table)]

    def __str__(self) -> str:
        first, last = self.curve[0], self.curve[-1]
        return (
            f"After {counted(self.games, 'game')} the learner averages {last['mean_score']:.2f} points a game. "
            f"After {counted(first['games'], 'game')} it averaged {first['mean_score']:.2f}, and perfect play averages "
            f"{optimal_mean(self.rules):.2f}. These averages are exact ({self.rules.title}, seed {self.seed})."
        )


def train(
    games: int = 1000,
    *,
    seed: int = 0,
    start: Learner | PathLike | None = None,
    features: str | Iterable[str] = GROUPS,
    rules: RulesLike | None = None,
) -> Training:
    """A player that learns from so many games of its own: from nothing, or on from a learner or its file.

    Only the weights in the groups named by `features` learn. "bonus" brings "turns" with it.
    """
    games = whole_number("The number of games", games, 0, _MOST_GAMES)
    dice = seeded(seed, _SEAT)
    if start is None:
        rules = load_rules(rules or HANDHELD)
        weights, played = np.zeros(len(features_of(rules))), 0
    else:
        begun = learner_from(start, rules)
        rules, weights, played = begun.rules, begun.numbers, begun.games
    scoring = scoring_of(rules)
    pupil = new_pupil(scoring, new_mind(rules, weights), _paces(rules, features))
    stages = {played: weights}
    marks = [played, *(mark for mark in _MARKED_AT if played < mark < played + games), played + games]
    with progress(f"Learning from {counted(games, 'game')}", games) as advance:
        for since, until in pairwise(marks):
            for first in range(since, until, _BATCH):
                batch = range(first, min(first + _BATCH, until))
                practise(scoring, pupil, first, landings(), _throws(dice, rules, batch))
                advance(len(batch))
            stages[until] = pupil.mind.weights.copy()
    return Training(rules, dice.seed, stages)


def learner_from(weights: Learner | PathLike, rules: RulesLike | None) -> Learner:
    """A learner, or the one in a file of weights."""
    found = weights if isinstance(weights, Learner) else stored_learner(weights, rules)
    if rules is not None and load_rules(rules) != found.rules:
        raise YahtzeeError(f"{found.name} learned the {found.rules.title}, not {load_rules(rules)}.")
    return found


def _paces(rules: Rules, features: str | Iterable[str]) -> np.ndarray:
    if not isinstance(features, Iterable):
        raise wrong_type("The features", "a list of groups", features)
    groups = features.replace(",", " ").split() if isinstance(features, str) else list(features)
    for group in groups:
        if group not in GROUPS:
            raise unknown("group of features", group, GROUPS)
    if "boxes" not in groups:
        raise YahtzeeError("The features must include boxes, since the other groups only refine what those say.")
    if "bonus" in groups:
        # The bonus is in doubt mostly while many turns are left. With nothing else to tell the time by, its weights
        # come to stand for the time, and the learner then wins or gives up the bonus for the wrong reason.
        groups.append("turns")
    return np.array([feature.pace * (feature.group in groups) for feature in features_of(rules)], float)


def _throws(dice: Throws, rules: Rules, games: range) -> np.ndarray:
    """By [game, turn, roll]. A game's dice depend on its number alone, so a run can be carried on."""
    numbers = [[dice.of_roll(turn, roll, games) for roll in range(rules.rolls)] for turn in range(len(rules.boxes))]
    return (np.array(numbers) % THROWS).astype(np.int64).transpose(2, 0, 1).copy()
