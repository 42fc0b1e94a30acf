"""Finding the levels that win as often as asked.

The ladder suggests a tolerance, a longer run corrects it, and fresh dice measure the result.
"""

import re
from collections.abc import Iterable
from dataclasses import astuple, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from yahtzee._support.blocks import Block, Items, Section, Table, frame
from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee._support.estimates import Estimate
from yahtzee._support.files import PathLike
from yahtzee._support.result import Result
from yahtzee._support.text import counted
from yahtzee.core.game.rules import HANDHELD, Rules
from yahtzee.handheld.levels.ladder import (
    TOLERANCES,
    Ladder,
    at_rung,
    beaten,
    ladder_for,
    onboard_player,
    padded,
    rung_where,
    tolerance_at,
)
from yahtzee.handheld.levels.onboard_learner import LearnerTables, OnboardLearner, starting_learner
from yahtzee.handheld.levels.onboard_player import GOD, OnboardPlayer
from yahtzee.handheld.levels.opponents import Opponent, averaging, opponent_from
from yahtzee.handheld.levels.player_tables import budget_beside, read_budget
from yahtzee.handheld.levels.win_rates import LEARNERS, TEST_GAMES, Record, Stage, measure, outlook
from yahtzee.handheld.tables.v2_cells import PER_POINT
from yahtzee.play.games.distributions import distribution
from yahtzee.play.games.loop import cached_run
from yahtzee.play.games.throws import seeded
from yahtzee.play.players.catalogue import AGAINST, LEVEL_TITLES, MAX_BYTES, PLAYERS, WIN
from yahtzee.play.players.learner.learner import Learner
from yahtzee.play.players.player import Player

if TYPE_CHECKING:
    import pandas as pd

Wanted = float | str  # a share, "max" or "learn"
MOST_LEVELS = 10
_NEAR = 0.01  # a level this close to the share asked for has reached it
_SEARCH_GAMES = 24_000
_FRESH_GAMES = 10_000
_GOD_GAMES = 4000  # they are slower, and are played beside optimal play, which takes out much of their luck
_DREAM = 0.9  # the middle of the 85 to 95 % that the device's menu promises of God Mode
_LEGEND = (
    '"Wanted" is the share of games that you asked the level to win, and "wins" is the share that it won in the '
    'simulated "games". "Mean score" is its average, in points a game. A figure after ± is the standard error: about '
    "19 times in 20, the true value is within twice that distance."
)


@dataclass(frozen=True)
class Level(Result):
    """Its rate is a share of the games from the second seat, with ties as half.

    The figures of a level that `learns` are those of its starting weights.
    """

    title: str
    wanted: Wanted
    win_rate: float
    standard_error: float
    mean_score: float
    mean_score_error: float
    games: int
    player: OnboardPlayer | OnboardLearner = field(repr=False, compare=False)

    @property
    def learns(self) -> bool:
        return self.wanted == "learn"

    @property
    def reachable(self) -> bool:
        is_at_a_limit = self.player.tolerance in (GOD, 0, TOLERANCES[-1])
        return isinstance(self.wanted, str) or not is_at_a_limit or abs(self.win_rate - self.wanted) <= _NEAR

    @property
    def style(self) -> str:
        if isinstance(self.player, Learner):
            known = f"what {counted(self.player.games, 'game')} taught it" if self.player.numbers.any() else "nothing"
            return f"learns as it plays, starting from {known}"
        if self.player.tolerance == GOD:
            return "watches your card and plays to win"
        if self.player.tolerance == 0:
            return "plays for the most points"
        return f"makes mistakes of up to {self.player.tolerance / PER_POINT:.2f} points each"

    @property
    def record(self) -> Record:
        rate = Estimate(self.win_rate, self.standard_error, self.games)
        return Record(rate, Estimate(self.mean_score, self.mean_score_error, self.games))

    def __str__(self) -> str:
        rate, mean = self.record
        moving = "Moving second, with its learning stopped" if self.learns else "Moving second"
        record = f"it won {rate:.1%} of {self.games:,} games and averaged {mean:.1f} points"
        return f"{self.title} {self.style}. {moving}, {record}."

    def facts(self) -> dict[str, Any]:
        return self._pick("wanted", "win_rate", "standard_error", "mean_score", "reachable", "games")


@dataclass(frozen=True)
class Levels(Result):
    rules: Rules
    levels: tuple[Level, ...]
    opponent: Opponent = field(repr=False, compare=False)
    budget: int = field(repr=False)  # the bytes of flash that are left for all but a learner
    seed: int = field(repr=False)
    _ladder: Ladder = field(repr=False, compare=False)

    @property
    def against(self) -> str:
        return str(self.opponent)

    @property
    def players(self) -> list[OnboardPlayer | OnboardLearner]:
        return [level.player for level in self.levels]

    @property
    def start(self) -> OnboardLearner | None:
        """The learner of the levels that learn, if there are any."""
        return next((playing for playing in self.players if isinstance(playing, OnboardLearner)), None)

    @cached_property
    def outlook(self) -> list[Stage]:
        """How a level that learns should do after 100 and 1,000 more games. It takes some seconds, the first time."""
        return outlook(self.start, self.opponent, self.seed) if self.start else []

    def weak_enough(self, share: float) -> float:
        """About the highest mean score of a person whom play for points beats this often."""
        beats_optimal = beaten(padded(distribution("optimal").chances))
        return at_rung(self._ladder.means, rung_where(self._ladder.chances @ beats_optimal, 1 - share))

    def by_opponent(self, means: Iterable[float], games: int = 2000, seed: int = 0) -> "pd.DataFrame":
        """Each level's `win_rate` and its `standard_error`, against a model of a person with each mean score."""
        rows = []
        for mean in means:
            person = averaging(mean, self.budget, self._ladder)
            for level in self.levels:
                rate = _record(level.player, person, games, seed).win_rate
                rows.append((mean, level.title, rate.mean, rate.standard_error))
        return frame(rows, columns=["mean_score", "level", "win_rate", "standard_error"])

    @property
    def table(self) -> "pd.DataFrame":
        rows = [
            {
                "level": level.title,
                "wanted": level.wanted if isinstance(level.wanted, str) else f"{100 * level.wanted:g}%",
                "wins": f"{level.record.win_rate:.1%}",
                "mean score": f"{level.record.mean_score:.1f}",
                "games": level.games,
                "how it plays": level.style,
            }
            for level in self.levels
        ]
        return frame(rows, "level")

    def facts(self) -> dict[str, Any]:
        return self._pick("rules", "against") | {
            "levels": [level.facts() for level in self.levels],
            "outlook": [stage._asdict() for stage in self.outlook],
        }

    def blocks(self, full: bool = True) -> list[Block]:
        return [str(self), Table.of(self.table), _LEGEND, *([self._what_to_expect()] if self.start else [])]

    def _what_to_expect(self) -> Section:
        first = next(level for level in self.levels if level.learns)
        stages = {"In its first game": first} | {f"After {stage.games:,} games": stage for stage in self.outlook}
        lines = [
            f"{when}: wins {then.win_rate:.1%} ± {then.standard_error:.1%}, "
            f"and averages {then.mean_score:.2f} ± {then.mean_score_error:.2f} points"
            for when, then in stages.items()
        ]
        method = (
            f"The later figures are the average of {LEARNERS} learners that were trained on this computer, each on "
            f"dice of its own, and then tested in {TEST_GAMES:,} games or more. Yours will have other dice, so it may "
            "do a little better or worse."
        )
        return Section("What to expect of the level that learns", [Items(lines), method])

    def __str__(self) -> str:
        rates = ", ".join(f"{level.title} wins {level.win_rate:.1%}" for level in self.levels)
        lines = [
            f"Against {self.against}, {rates} of simulated games.",
            f"Each level moves second, as the handheld does, and a tie counts as half a win ({self.rules.title}).",
        ]
        if self.opponent.who in PLAYERS:
            lines.append(f"The opponent, {self.against}, is a computer player. {PLAYERS[self.opponent.who].about}")
        if learning := [level.title for level in self.levels if level.learns]:
            lines.append(_about_learning(learning))
        lines += [self._why_not(level) for level in self.levels if not level.reachable]
        if any(level.wanted == "max" and level.win_rate < _DREAM for level in self.levels):
            lines.append(f"The handheld's menu promises that its hardest level, God Mode, wins about {_DREAM:.0%}.")
            lines.append(self._needs(_DREAM))
        return "\n".join(dict.fromkeys(lines))

    def _why_not(self, level: Level) -> str:
        wanted = float(level.wanted)
        if wanted < level.win_rate:
            return f"No level wins as few as {wanted:.0%} of games. The weakest wins {level.win_rate:.1%}."
        if level.player.tolerance != GOD:
            return f"No level wins {wanted:.0%} of games. The nearest plays for points, and wins {level.win_rate:.1%}."
        return (
            f"No level wins {wanted:.0%} of games, because the dice decide too many of them. "
            f"The strongest wins {level.win_rate:.1%}. {self._needs(wanted)}"
        )

    def _needs(self, share: float) -> str:
        mean = self.weak_enough(share)
        if mean <= self._ladder.means[-1]:
            return f"Even a person who averages only {mean:.0f} points would lose fewer than {share:.0%} of the games."
        return f"To win {share:.0%} of games, it would need an opponent who averages about {mean:.0f} points or less."


def _about_learning(names: list[str]) -> str:
    if len(names) == 1:
        return f"The rate of {names[0]} is for its first game. After that it learns from every game that it plays."
    return (
        f"The rates of {' and '.join(names)} are for their first game. "
        "They are one learner, which learns from every game that any of them plays."
    )


def levels(
    against: Any = AGAINST,
    win: str | Iterable[Wanted] = WIN,
    *,
    max_bytes: int | str = MAX_BYTES,
    seed: int = 0,
    weights: Learner | PathLike | None = None,
) -> Levels:
    """Players for the handheld that win these percentages of their games from the second seat; "max" is the most.

    `against` is a player, a mean score, a file of scorecards or a log, or an export. A level of "learn" learns as it
    plays: from nothing, or on from the `weights` of a learner or its file.
    """
    wanted = read_rates(win)
    budget = read_budget(max_bytes)
    seed = seeded(seed).seed
    if "learn" in wanted:
        start = starting_learner(weights)
        budget = budget_beside(LearnerTables.of(start).bytes, budget)
    elif weights is not None:
        raise YahtzeeError(
            "The weights are the start of a level that learns, but no level learns. "
            "Give learn in place of one of the win rates, as in 55,learn,max."
        )
    ladder = ladder_for(budget)
    opponent = opponent_from(against, budget, ladder)
    found = []
    for number, share in enumerate(wanted):
        playing: OnboardPlayer | OnboardLearner
        if share == "learn":
            playing = OnboardLearner(f"level-{number}", HANDHELD, start.numbers, start.games)
        else:
            tolerance = GOD if isinstance(share, str) else _tolerance(share, opponent, budget, ladder, seed)
            playing = onboard_player(budget, tolerance, f"level-{number}")
        rate, mean = _fresh_record(playing, opponent, seed)
        title = LEVEL_TITLES[number] if len(wanted) == len(LEVEL_TITLES) else f"Level {number + 1}"
        figures = (rate.mean, rate.standard_error, mean.mean, mean.standard_error, rate.games)
        found.append(Level(title, share, *figures, playing))
    return Levels(HANDHELD, tuple(found), opponent, budget, seed, ladder)


def default_level(rules: Rules, number: int) -> OnboardPlayer:
    """One of the players of `levels()`, without finding the others or measuring how often it wins."""
    share = read_rates(WIN)[number]
    budget = read_budget(MAX_BYTES)
    tolerance = GOD
    if not isinstance(share, str):
        ladder = ladder_for(budget)
        tolerance = _tolerance(share, opponent_from(AGAINST, budget, ladder), budget, ladder, seed=0)
    return onboard_player(budget, tolerance, f"level-{number}")


def read_rates(win: str | Iterable[Wanted]) -> list[Wanted]:
    """From percentages, or from shares below 1."""
    words = re.findall(r"[^\s,;%]+", win) if isinstance(win, str) else [*map(str, np.ravel(np.array(win, object)))]
    if not 1 <= len(words) <= MOST_LEVELS:
        raise YahtzeeError(f"Give 1 to {MOST_LEVELS} win rates, such as 55,65,max.")
    rates: list[Wanted] = []
    for word in words:
        if word.lower() in ("max", "learn"):
            rates.append(word.lower())
        elif re.fullmatch(r"[0-9]*\.?[0-9]+", word) and 0 < float(word) <= 100:
            rates.append(float(word) if float(word) < 1 else round(float(word) / 100, 6))
        else:
            raise YahtzeeError(f"A win rate is a percentage above 0 and up to 100, max or learn; not {quoted(word)}.")
    return rates


def _tolerance(wanted: float, opponent: Opponent, budget: int, ladder: Ladder, seed: int) -> int:
    rates = ladder.chances @ beaten(opponent.chances)
    rung = rung_where(rates, wanted)
    guessed = onboard_player(budget, tolerance_at(rung))
    surprise = _record(guessed, opponent, _SEARCH_GAMES, seed).win_rate.mean - at_rung(rates, rung)
    if tolerance := tolerance_at(rung_where(rates + surprise, wanted)):
        return tolerance
    # Playing for points may not be enough.
    strongest = [onboard_player(budget, choice) for choice in (0, GOD)]
    return min(strongest, key=lambda level: abs(_fresh_record(level, opponent, seed).win_rate.mean - wanted)).tolerance


def _fresh_record(level: Player, opponent: Opponent, seed: int) -> Record:
    return _record(level, opponent, _GOD_GAMES if level.sees_opponent else _FRESH_GAMES, seed ^ 1)


def _record(level: Player, opponent: Opponent, games: int, seed: int) -> Record:
    def build() -> tuple[np.ndarray]:
        return (np.array([*map(astuple, measure(level, opponent, games, seed))]),)

    (rows,) = cached_run("level", [level, opponent.player], games, (opponent.chances.round(12).tolist(), seed), build)
    return Record(*(Estimate(mean, error, int(count)) for mean, error, count in rows.tolist()))
