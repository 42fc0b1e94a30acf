"""How well do we play? People's scorecards, beside the players that we can simulate."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from html import escape
from itertools import combinations

import numpy as np
import pandas as pd

from yahtzee._support.errors import YahtzeeError
from yahtzee._support.estimates import Estimate, Interval
from yahtzee._support.files import PathLike
from yahtzee._support.result import table_html
from yahtzee._support.text import counted
from yahtzee.game.boxes import box_title
from yahtzee.game.rules import Rules, RulesLike, load_rules
from yahtzee.players.roster import player
from yahtzee.records.scorecards import read_scorecards
from yahtzee.simulation.distributions import distribution
from yahtzee.simulation.habits import costliest_habits
from yahtzee.simulation.yardsticks import FALSE_ALARM, GAP_WORDS, Cards, cards_of, gap, optimal_cards, reach_of_luck
from yahtzee.solver.evaluation import BONUSES


@dataclass(frozen=True, eq=False)
class Standing:
    """One person's cards."""

    name: str
    rules: Rules
    _cards: Cards = field(repr=False)

    @cached_property
    def scores(self) -> np.ndarray:
        return self._cards.points.sum(axis=0)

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
    def best_game(self) -> int:
        return int(self.scores.max())

    @cached_property
    def best_game_chance(self) -> float:
        """That one optimal game scores as much or more."""
        return distribution("optimal", rules=self.rules).at_least(self.best_game)

    @cached_property
    def boxes(self) -> pd.DataFrame:
        """Each line's `mean` beside the `optimum`, the means that luck explains, and the verdict on the `gap`."""
        exact = distribution("optimal", rules=self.rules).table["mean"]
        rows = []
        for line in self._cards.lines:
            if exact[line]:
                mean = self._cards.of(line).mean()
                by_luck = _reach_of_luck(self.rules, line, self.games)
                rows.append((line, mean, exact[line], *by_luck, gap(Interval(mean, mean), by_luck)))
        return pd.DataFrame(rows, columns=["box", "mean", "optimum", "low", "high", "gap"]).set_index("box")

    @cached_property
    def habits(self) -> list[str]:
        """The one or two that cost most, if any stands out from luck."""
        return costliest_habits(self._cards, optimal_cards(self.rules))

    @property
    def table(self) -> pd.DataFrame:
        """The boxes, for reading."""
        boxes = self.boxes
        by_luck = [f"{Interval(*band):.1f}" for band in boxes[["low", "high"]].to_numpy()]
        table = boxes[["mean", "optimum"]].assign(by_luck=by_luck, gap=boxes["gap"].map(GAP_WORDS))
        return table.rename(index=box_title)

    def __str__(self) -> str:
        interval = f" (95% interval {self.interval:.0f})" if self.interval else ""
        mean = f"{self.name} averages {self.mean_score:.1f}{interval} in {counted(self.games, 'game')}."
        return " ".join([mean, self._place_text(), self._best_text()])

    def _place_text(self) -> str:
        if not self.interval:
            return "It takes more games to place that among other players."
        groups = defaultdict(list)
        for name, mean in _ladder(self.rules).items():
            groups[gap(self.interval, Interval(mean, mean))].append(f"{name} ({mean:.0f})")
        words = {"above": "above", "luck": "within luck of", "below": "below"}
        places = [f"{word} {' and '.join(groups[kind])}" for kind, word in words.items() if kind in groups]
        return f"That is {', and '.join(places)}."

    def _best_text(self) -> str:
        chance = self.best_game_chance
        if chance > 0.5 or chance == 0:
            return f"Optimal play reaches the best game, {self.best_game}, in {chance:.0%} of its games."
        return f"Optimal play reaches the best game, {self.best_game}, once in {counted(round(1 / chance), 'game')}."


@dataclass(frozen=True, eq=False)
class Standings:
    """Everyone on some scorecards."""

    rules: Rules
    players: dict[str, Standing]
    warnings: tuple[str, ...]
    _games: list[list[tuple[str, int]]] = field(repr=False)  # each player and score

    @property
    def table(self) -> pd.DataFrame:
        rows = [
            (name, own.games, own.mean_score, *(own.interval or (np.nan, np.nan)), own.best_game)
            for name, own in self.players.items()
        ]
        columns = ["player", "games", "mean_score", "low", "high", "best_game"]
        return pd.DataFrame(rows, columns=columns).set_index("player")

    @property
    def ladder(self) -> dict[str, float]:
        """The mean scores of our own players."""
        return dict(_ladder(self.rules))

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """The record of each two who met. `by_luck` is the chance of one as lopsided between equals."""
        records: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
        for game in self._games:
            for (first, own), (second, other) in combinations(sorted(game), 2):
                records[first, second][(own > other) - (own < other)] += 1
        rows = [
            (*pair, count[1], count[-1], count[0], _sign_test(count[1], count[-1]))
            for pair, count in sorted(records.items())
        ]
        table = pd.DataFrame(rows, columns=["first", "second", "wins", "losses", "ties", "by_luck"])
        return table.assign(more_than_luck=table["by_luck"] * len(table) < FALSE_ALARM)

    @property
    def sections(self) -> list[str | pd.DataFrame]:
        """The whole report, as paragraphs and tables."""
        parts: list[str | pd.DataFrame] = [str(self)]
        for own in self.players.values():
            parts += [str(own), own.table]
        if len(self.pairs):
            verdicts = self.pairs["more_than_luck"].map({True: "more than luck", False: "could be luck"})
            parts += ["Head to head:", self.pairs.iloc[:, :-2].assign(verdict=verdicts)]
        for own in self.players.values():
            habits = own.habits or ["No habit stands out from luck in these games."]
            parts.append("\n".join([f"What costs {own.name} most:", *(f"- {habit}" for habit in habits)]))
        return parts

    def __str__(self) -> str:
        cards = sum(own.games for own in self.players.values())
        return f"{counted(cards, 'card')} of {counted(len(self.players), 'player')} ({self.rules.title})."

    def _repr_html_(self) -> str:
        parts = [*(f"Warning: {warning}" for warning in self.warnings), *self.sections]
        return "".join(
            f'<p style="white-space: pre-line">{escape(part)}</p>' if isinstance(part, str) else table_html(part)
            for part in parts
        )


def scores(*files: PathLike | list[PathLike], rules: RulesLike | None = None) -> Standings:
    """Read scorecards, or game logs, and say how well each person plays. "-" is standard input."""
    paths = [path for given in files for path in (given if isinstance(given, list | tuple) else [given])]
    if not paths:
        raise YahtzeeError("Give at least one file of scorecards.")
    read = read_scorecards(paths, None if rules is None else load_rules(rules))
    points = np.array([card.points for card in read.cards])
    names = np.array([card.player for card in read.cards], object)
    lines = read.rules.boxes + BONUSES
    players = {name: Standing(name, read.rules, Cards(lines, points[names == name].T)) for name in dict.fromkeys(names)}
    games = defaultdict(list)
    for card in read.cards:
        if card.game is not None:
            games[card.game].append((card.player, card.total))
    return Standings(read.rules, players, tuple(read.warnings), list(games.values()))


@cache
def _reach_of_luck(rules: Rules, line: str, games: int) -> Interval:
    return reach_of_luck([optimal_cards(rules).of(line)], games, len(rules.boxes) + 1)


@cache
def _ladder(rules: Rules) -> dict[str, float]:
    """Weakest first. The handheld's is simulated, and the others are exact."""
    means = {name: distribution(name, rules=rules).mean for name in ("dice-rs", "greedy", "optimal")}
    with suppress(YahtzeeError):  # it cannot play every game
        means["the handheld's model"] = float(cards_of(player("handheld-hard", rules=rules)).points.sum(axis=0).mean())
    return dict(sorted(means.items(), key=lambda item: item[1]))


def _sign_test(wins: int, losses: int) -> float:
    from scipy.special import bdtr  # it is slow to import

    return min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))
