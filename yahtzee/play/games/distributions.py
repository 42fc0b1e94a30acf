"""The distribution of a player's final score: exact wherever its moves can be listed."""

from dataclasses import dataclass, field
from functools import cached_property
from math import sqrt
from typing import TYPE_CHECKING, Any

import numpy as np

from yahtzee._support.blocks import Block, Table, frame
from yahtzee._support.cache import cached
from yahtzee._support.errors import YahtzeeError
from yahtzee._support.estimates import Estimate
from yahtzee._support.result import Result
from yahtzee._support.text import counted
from yahtzee._support.threads import thread_count
from yahtzee.core.game.card import Card, CardLike
from yahtzee.core.game.rules import Rules, RulesLike
from yahtzee.core.game.scoring import merged
from yahtzee.core.solver.box_means import box_table
from yahtzee.core.solver.distribution import points_to_come
from yahtzee.core.solver.evaluation import EXTRA_YAHTZEES, box_figures, new_evaluation
from yahtzee.play.games.loop import cached_run
from yahtzee.play.games.simulation import BOX_LEGEND, card_lines, from_card, player_and_card, simulate, simulated_boxes
from yahtzee.play.games.throws import seeded
from yahtzee.play.players.player import NotByStateAlone, Player
from yahtzee.play.players.roster import PlayerLike
from yahtzee.play.players.tables.table_player import scoring_for

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Distribution(Result):
    """A player's final score. The table gives each box and bonus."""

    player: str
    rules: Rules
    games: int | None  # None when it is exact
    chances: np.ndarray = field(repr=False)  # [score]
    _boxes: "pd.DataFrame" = field(repr=False)
    card: Card = field(repr=False)  # that the games begin from

    @property
    def exact(self) -> bool:
        return self.games is None

    @cached_property
    def probabilities(self) -> "pd.Series":
        """The chance of each score that can occur."""
        scores = np.flatnonzero(self.chances)
        return frame({"score": scores, "probability": self.chances[scores]}, "score")["probability"]

    @property
    def mean(self) -> float:
        return float(self.chances @ np.arange(len(self.chances)))

    @property
    def sd(self) -> float:
        return sqrt(self.chances @ (np.arange(len(self.chances)) - self.mean) ** 2)

    def at_least(self, score: int) -> float:
        """The chance of this score or more."""
        return min(1.0, float(self.chances[max(score, 0) :].sum()))

    def quantile(self, chance: float) -> int:
        """The lowest score that at least this share of games do not exceed."""
        if not 0 <= chance <= 1:
            raise YahtzeeError(f"A quantile needs a chance from 0 to 1, not {chance}.")
        scores = self.probabilities.index
        place = self.probabilities.cumsum().searchsorted(chance)
        if chance == 1 or place == len(scores):  # rounding leaves the sum a little off 1
            return int(scores[-1])
        return int(scores[place])

    def against(self, other: "Distribution") -> tuple[float, float, float]:
        """The chances of a win, a tie and a loss, when the two players ignore each other."""
        return outcomes(self.chances, other.chances)

    def share_against(self, other: "Distribution") -> float:
        """The chance of a win, with a tie as half."""
        win, tie, _ = self.against(other)
        return win + tie / 2

    @property
    def table(self) -> "pd.DataFrame":
        return self._boxes.copy()

    def facts(self) -> dict[str, Any]:
        tables = {"boxes": self._boxes.to_dict("index"), "probabilities": self.probabilities.to_dict()}
        return self._pick("player", "rules", "exact", "games", "mean", "sd") | tables

    def blocks(self, full: bool = True) -> list[Block]:
        return [str(self), Table.of(self._boxes), BOX_LEGEND]

    def __str__(self) -> str:
        how = "exact"
        if self.games:
            mean = Estimate.of_variance(self.mean, self.sd**2, self.games)
            how = f"simulated, {counted(self.games, 'game')}, mean {mean}"
        return (
            f"{from_card(self.card)}{self.player} scores {self.mean:.4f} on average, with sd {self.sd:.4f}; nine games "
            f"in ten end between {self.quantile(0.05)} and {self.quantile(0.95)} ({how}; {self.rules.title})."
        )


def outcomes(own: np.ndarray, other: np.ndarray, lead: int = 0) -> tuple[float, float, float]:
    """Win, tie and loss, from two independent distributions of points and a head start."""
    margins = np.arange(1 - len(other), len(own)) + lead
    chances = np.convolve(own, other[::-1])
    return float(chances[margins > 0].sum()), float(chances[margins == 0].sum()), float(chances[margins < 0].sum())


def distribution(
    who: PlayerLike,
    *,
    card: CardLike = "",
    rules: RulesLike | None = None,
    exact: bool = True,
    games: int | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> Distribution:
    """A player's final scores from `card` on, with the points that it already holds.

    They are exact if they can be and `exact` is left on, and otherwise come from `games` simulated games.
    """
    playing, card = player_and_card(who, card, rules)
    threads = thread_count(threads)
    try:
        if exact:
            return _exact(playing, card, 1 if playing.holds_gil else threads)
    except NotByStateAlone:
        pass
    if games is None:
        games = 20_000 if playing.holds_gil else 200_000

    def build() -> tuple[np.ndarray, np.ndarray]:
        tally = simulate(playing, games, card=card, seed=seed, threads=threads).tally
        return tally.scores, tally.lines

    scores, lines = cached_run("scores", [playing], games, (seeded(seed), str(card)), build)
    return Distribution(playing.name, playing.rules, games, scores / games, simulated_boxes(card, lines, games), card)


def _exact(playing: Player, card: Card, threads: int | None) -> Distribution:
    def build() -> tuple[np.ndarray, ...]:
        return exact_outcome(playing, threads, card)

    figures, to_come = build() if playing.key is None else cached("distribution", (playing.key, card.state), build)
    means, rates, chances = figures
    points = card_lines(card)
    times = np.sign(points)
    times[EXTRA_YAHTZEES] = card.extra_yahtzees
    boxes = box_table(playing.rules, np.array([means + points, rates + times, np.where(points, 1, chances)]))
    return Distribution(playing.name, playing.rules, None, np.pad(to_come, (card.total, 0)), boxes, card)


def exact_outcome(playing: Player, threads: int | None = None, card: Card | None = None) -> tuple[np.ndarray, ...]:
    """What is still to come on a card: the figures of the boxes, and the chance of each number of points."""
    card = card or Card(rules=playing.rules)
    scoring = scoring_for(playing)
    start = merged(scoring, card.state)
    evaluation = new_evaluation(scoring, [start])
    chances = points_to_come(scoring, playing.policy(), evaluation, threads)[start] if card.open_boxes else np.ones(1)
    return box_figures(evaluation), chances
