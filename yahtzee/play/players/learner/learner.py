"""The learner as a player: the value table that its weights stand for, taken at its word."""

import hashlib
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from yahtzee._compiled.decorators import kernel
from yahtzee._support.blocks import frame
from yahtzee._support.cache import cached
from yahtzee._support.files import PathLike, user_path
from yahtzee._support.sheets import save_table
from yahtzee.core.game.card import CardLike, as_card
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import Scoring, scoring_of, state_count
from yahtzee.core.solver.evaluation import evaluate
from yahtzee.core.solver.policy import policy_from_values
from yahtzee.core.solver.states import states_by_turns_left
from yahtzee.play.players.learner.features import Mind, features_of, guess, new_mind
from yahtzee.play.players.learner.weights_file import weight_rows
from yahtzee.play.players.player import PolicyPlayer, key_of

if TYPE_CHECKING:
    import pandas as pd


class Learner(PolicyPlayer):
    """A player that has learned from so many `games` of its own. It learns nothing more when it is used as a player."""

    def __init__(self, name: str, rules: Rules, numbers: np.ndarray, games: int) -> None:
        self.rules = rules
        self.numbers = numbers  # the weights, by feature
        self.games = games
        scoring = scoring_of(rules)
        states = np.concatenate(states_by_turns_left(scoring))
        values = np.zeros(state_count(scoring))
        values[states] = self.guesses(states)
        super().__init__(name, rules, scoring, policy_from_values(scoring, values))
        self.key = key_of(Learner, rules, hashlib.sha256(numbers.data).digest())

    @property
    def weights(self) -> "pd.Series":
        """Each weight in points, by its name."""
        names = [feature.name for feature in features_of(self.rules)]
        return frame({"weight": names, "value": self.numbers}, "weight")["value"]

    @cached_property
    def mean_score(self) -> float:
        """Its exact average, in points a game."""

        def build() -> tuple[float]:
            return (evaluate(scoring_of(self.rules), self.policy()).means.sum(),)

        (mean,) = cached("learned", self.key, build)
        return mean.item()

    def points_to_come(self, card: CardLike = "") -> float:
        """Its guess at the points that this card has still to score."""
        return self.guesses(np.array([as_card(card, self.rules).state])).item()

    def guesses(self, states: np.ndarray) -> np.ndarray:
        points = np.empty(len(states))
        _guess_all(scoring_of(self.rules), new_mind(self.rules, self.numbers), states, points)
        return points

    def save(self, path: PathLike) -> None:
        """Write its weights to a new .csv or .xlsx file, which is a player wherever one is taken."""
        save_table(user_path(path), weight_rows(self.rules, self.numbers, self.games))


@kernel
def _guess_all(scoring: Scoring, mind: Mind, states: np.ndarray, points: np.ndarray) -> None:
    for place in range(len(states)):
        points[place] = guess(scoring, mind, states[place])
