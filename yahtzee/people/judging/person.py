"""One person's scores: what they show about how well that person plays, and what they are too few to show."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import cache, cached_property
from typing import Any

import numpy as np
import pandas as pd

from yahtzee._support.blocks import Block
from yahtzee._support.estimates import Estimate, Interval
from yahtzee._support.result import Result
from yahtzee._support.text import counted
from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.rules import Rules
from yahtzee.core.solver.evaluation import BONUSES
from yahtzee.people.judging.paragraphs import Paragraphs, as_blocks
from yahtzee.people.judging.weak_boxes import costliest_habits
from yahtzee.people.reading.scorecards import ReadCard
from yahtzee.play.games.distributions import distribution
from yahtzee.play.games.yardsticks import GAP_WORDS, Cards, gap, optimal_cards, reach_of_luck

_FEWEST_GAMES = 10  # fewer can lie close together by luck, which makes their interval look better than it is
_USEFUL_MARGIN = 20  # points either way: about half the way from greedy play to perfect play
_USELESS_MARGIN = 2 * _USEFUL_MARGIN
_MOST_PERIODS = 12
_PERIODS: dict[str, Callable[[date], str]] = {  # the shortest first; each label sorts by time
    "day": date.isoformat,
    "month": lambda day: f"{day.year}-{day.month:02}",
    "quarter": lambda day: f"{day.year} Q{(day.month + 2) // 3}",
    "year": lambda day: str(day.year),
}
_PICTURED = {"greedy": "someone who grabs the most points on every turn", "optimal": "perfect play"}


@dataclass(frozen=True, eq=False)
class Standing(Result):
    """One person's cards. A card that holds only a total counts for everything but the boxes and the habits."""

    name: str
    rules: Rules
    _cards: list[ReadCard] = field(repr=False)

    @cached_property
    def scores(self) -> np.ndarray:
        return np.array([card.total for card in self._cards])

    @property
    def games(self) -> int:
        return len(self.scores)

    @property
    def mean_score(self) -> float:
        return float(self.scores.mean())

    @cached_property
    def interval(self) -> Interval | None:
        """Student's 95 % interval for the mean in the long run; None where the games show no spread."""
        low, high = Estimate.of(self.scores).interval
        return None if np.isnan(low) else Interval(max(low, 0), high)

    @property
    def games_needed(self) -> int | None:
        """About how many games in all would give the mean to within 20 points; None if these say enough already."""
        spread = distribution("optimal", rules=self.rules).sd
        if self.games >= _FEWEST_GAMES:
            if not self.interval or self.interval.high - self.mean_score <= _USELESS_MARGIN:
                return None
            spread = max(spread, float(self.scores.std(ddof=1)))
        games = (2 * spread / _USEFUL_MARGIN) ** 2  # a 95 % interval reaches two standard errors each way
        return max(5 * round(games / 5), _FEWEST_GAMES)

    @property
    def best_game(self) -> int:
        return int(self.scores.max())

    @property
    def worst_game(self) -> int:
        return int(self.scores.min())

    @cached_property
    def best_game_chance(self) -> float:
        """The chance that one game of perfect play scores as much as the best game, or more."""
        return distribution("optimal", rules=self.rules).at_least(self.best_game)

    @cached_property
    def over_time(self) -> pd.DataFrame:
        """The `date` and `score` of each game that has a date, the earliest first."""
        dated = [(card.date, card.total) for card in self._cards if card.date]
        return pd.DataFrame(sorted(dated, key=lambda game: game[0]), columns=["date", "score"])

    @cached_property
    def _full_cards(self) -> Cards:
        lines = self.rules.boxes + BONUSES
        points = [card.points for card in self._cards if card.points is not None]
        return Cards(lines, np.array(points, int).reshape(-1, len(lines)).T)

    @property
    def full_cards(self) -> int:
        """How many of the games have their boxes written down, and not only a total."""
        return int(self._full_cards.points.shape[1])

    @cached_property
    def boxes(self) -> pd.DataFrame:
        """Each line's `mean` beside the `optimum`, the means that luck explains, and the verdict on the `gap`."""
        rows = []
        if self.full_cards:
            exact = distribution("optimal", rules=self.rules).table["mean"]
            for line in filter(exact.get, self._full_cards.lines):
                mean = self._full_cards.of(line).mean()
                by_luck = _reach_of_luck(self.rules, line, self.full_cards)
                rows.append((line, mean, exact[line], *by_luck, gap(Interval(mean, mean), by_luck)))
        return pd.DataFrame(rows, columns=["box", "mean", "optimum", "low", "high", "gap"]).set_index("box")

    @cached_property
    def habits(self) -> list[str]:
        """The one or two parts of the card that lose the most points, if any loses more than bad luck explains."""
        return costliest_habits(self._full_cards, optimal_cards(self.rules)) if self.full_cards else []

    @property
    def table(self) -> pd.DataFrame:
        """The boxes, for reading."""
        boxes = self.boxes
        by_luck = [f"{Interval(*band):.1f}" for band in boxes[["low", "high"]].to_numpy()]
        table = boxes[["mean", "optimum"]].assign(by_luck=by_luck, gap=boxes["gap"].map(GAP_WORDS))
        return table.rename(index=box_title)

    def facts(self) -> dict[str, Any]:
        scores = self._pick("games", "full_cards", "games_needed", "mean_score", "best_game", "worst_game")
        tables = {"boxes": self.boxes.to_dict("index"), "over_time": self.over_time.to_dict("records")}
        return scores | self._pick("best_game_chance", "habits", "interval") | tables

    def blocks(self, full: bool = True) -> list[Block]:
        return as_blocks([str(self), *self.about_time(), *self.about_boxes(), *self.about_habits()])

    def __str__(self) -> str:
        if self.games == 1:
            scored = f"{self.name} scored {self.best_game} points in 1 game."
        else:
            scored = (
                f"{self.name} averages {self.mean_score:.1f} points in {self.games:,} games, "
                f"with a best game of {self.best_game} and a worst of {self.worst_game}."
            )
        return " ".join([scored, self._best_text(), self._skill_text()])

    def _best_text(self) -> str:
        chance = self.best_game_chance
        if chance < 1e-6:
            how_often = "less than once in a million games"
        elif chance < 0.1:
            how_often = f"about once in {round(1 / chance):,} games"
        else:
            how_often = "in nearly every game" if chance > 0.99 else f"in {chance:.0%} of its games"
        return f"Perfect play scores {self.best_game} or more {how_often}."

    def _skill_text(self) -> str:
        if needed := self.games_needed:
            few = {1: "One game is", 2: "Two games are"}.get(self.games, f"{self.games:,} games are")
            return (
                f"{few} too few to tell how well {self.name} plays: "
                f"it takes about {needed:,} games to know an average to within {_USEFUL_MARGIN} points."
            )
        if not self.interval:
            return "Every game has the same score, so check whether one card was copied."
        verdicts = {
            "above": "{name} scores more than {other}.",
            "below": "{name} scores less than {other}.",
            "luck": "These games cannot tell {name} apart from {other}.",
        }
        sentences = [f"In the long run, {self.name} probably averages {self.interval:.0f} points (a 95% interval)."]
        for other, mean in _pictured(self.rules).items():
            verdict = verdicts[gap(self.interval, Interval(mean, mean))]
            sentences.append(verdict.format(name=self.name, other=f"{other} ({mean:.0f})"))
        return " ".join(sentences)

    def about_time(self) -> Paragraphs:
        """A short table: by day, or by the shortest longer period that keeps it short. Nothing without dates."""
        dates, scores = self.over_time["date"], self.over_time["score"]
        if dates.empty:
            return []
        days = set(dates)
        period = next((name for name, label in _PERIODS.items() if len({*map(label, days)}) <= _MOST_PERIODS), "year")
        table = scores.groupby(dates.map(_PERIODS[period]).rename(period))
        undated = self.games - len(dates)
        without = f", without {counted(undated, 'game')} whose date is unknown" if undated else ""
        return [
            f"{self.name}'s scores over time{without}:",
            table.agg(games="size", average="mean", best="max", worst="min"),
        ]

    def about_boxes(self) -> Paragraphs:
        """Nothing for totals alone. The range that luck explains is left out while it covers nearly everything."""
        if not self.full_cards:
            return []
        heading = f"{self.name}'s average points in each box, from {counted(self.full_cards, 'card')}."
        if totals := self.games - self.full_cards:
            heading += f" The boxes are unknown for {counted(totals, 'more game')} with only a total."
        table = self.table.rename(columns={"mean": "average", "optimum": "perfect play"})
        if self.full_cards < _FEWEST_GAMES:
            return [f"{heading} With so few cards, a difference may well be luck.", table.iloc[:, :2]]
        heading += (
            f" Over {self.full_cards:,} games, luck can put even a perfect player's average anywhere in the range"
            " shown, so only an average outside that range is a real difference."
        )
        return [heading, table.rename(columns={"by_luck": "range of luck", "gap": "difference"})]

    def about_habits(self) -> Paragraphs:
        if self.habits:
            return [f"Where {self.name} loses the most points, compared with perfect play:", *self.habits]
        if self.full_cards >= _FEWEST_GAMES:
            return [f"No part of {self.name}'s cards falls further short of perfect play than bad luck can explain."]
        return [f"There are too few full cards to tell where {self.name} loses points."] if self.full_cards else []


def comparison_text(rules: Rules) -> str:
    means = ", and ".join(f"{who} averages {mean:.0f} points" for who, mean in _pictured(rules).items())
    return f"For comparison, {means} a game."


@cache
def _pictured(rules: Rules) -> dict[str, float]:
    """The exact means of the players whom a newcomer can picture, by their descriptions."""
    return {words: distribution(name, rules=rules).mean for name, words in _PICTURED.items()}


@cache
def _reach_of_luck(rules: Rules, line: str, games: int) -> Interval:
    return reach_of_luck([optimal_cards(rules).of(line)], games, len(rules.boxes) + 1)
