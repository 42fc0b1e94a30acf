"""How well do we play? Everyone on some scorecards, and the report that says what was read and what it shows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

import numpy as np
import pandas as pd

from yahtzee._support.blocks import Block
from yahtzee._support.errors import YahtzeeError
from yahtzee._support.files import PathLike
from yahtzee._support.result import Result
from yahtzee._support.text import counted
from yahtzee.core.game.rules import HANDHELD, Rules, RulesLike, load_rules
from yahtzee.people.judging.head_to_head import about_pairs, pairs_of
from yahtzee.people.judging.paragraphs import Paragraphs, as_blocks, left_out_text, listed
from yahtzee.people.judging.person import Standing, comparison_text
from yahtzee.people.reading.scorecards import ReadCard, read_scorecards
from yahtzee.play.games.distributions import distribution
from yahtzee.play.games.yardsticks import cards_of
from yahtzee.play.players import roster


@dataclass(frozen=True, eq=False)
class Standings(Result):
    """Everyone on some scorecards."""

    rules: Rules
    warnings: tuple[str, ...] = field()  # without the default that other results have
    left_out: tuple[str, ...]
    _cards: list[ReadCard] = field(repr=False)
    _rules_are_default: bool = field(repr=False)
    _logs: tuple[str, ...] = field(repr=False)

    @cached_property
    def players(self) -> dict[str, Standing]:
        cards = defaultdict(list)
        for card in self._cards:
            cards[card.player].append(card)
        return {name: Standing(name, self.rules, own) for name, own in cards.items()}

    @property
    def read(self) -> pd.DataFrame:
        """A row for each card that was used: its `file`, `where` in it, its `player` and its `total`."""
        rows = [(card.file, card.where, card.player, card.total) for card in self._cards]
        return pd.DataFrame(rows, columns=["file", "where", "player", "total"])

    @property
    def table(self) -> pd.DataFrame:
        rows = [
            (name, own.games, own.mean_score, *(own.interval or (np.nan, np.nan)), own.best_game, own.worst_game)
            for name, own in self.players.items()
        ]
        columns = ["player", "games", "mean_score", "low", "high", "best_game", "worst_game"]
        return pd.DataFrame(rows, columns=columns).set_index("player")

    @property
    def ladder(self) -> dict[str, float]:
        """The mean scores of our computer players."""
        return dict(_ladder(self.rules))

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """The record of each two who met."""
        return pairs_of(self._cards)

    @cached_property
    def report(self) -> dict[str, Paragraphs]:
        """What the command prints, by topic. A topic is empty if there is nothing to say about it."""
        people = self.players.values()
        return {
            "read": [self._read_text(), self._rules_text()],
            "players": [*map(str, people), comparison_text(self.rules), *self._about_logs()],
            "pairs": about_pairs(self.pairs, self._cards),
            "time": [part for own in people for part in own.about_time()],
            "boxes": [*self._unknown_boxes(), *(part for own in people for part in own.about_boxes())],
            "habits": [part for own in people for part in own.about_habits()],
        }

    def facts(self) -> dict[str, Any]:
        return self._pick("rules", "warnings", "left_out") | {
            "read": self.read.to_dict("records"),
            "players": {name: own.facts() for name, own in self.players.items()},
            "pairs": self.pairs.to_dict("records"),
        }

    def blocks(self, full: bool = True) -> list[Block]:
        return [block for topic in self.report.values() for block in as_blocks(topic)]

    def __str__(self) -> str:
        return f"{self._read_text()} {self._rules_text()}"

    def _read_text(self) -> str:
        files = listed(dict.fromkeys(card.file for card in self._cards))
        people = listed((f"{name} {own.games:,}" for name, own in self.players.items()), last=", ")
        cards = counted(len(self._cards), "card")
        return f"Read {cards} from {files}: {people}. {left_out_text(self.left_out)}".rstrip()

    def _rules_text(self) -> str:
        if not self._rules_are_default:
            return f"The games are judged by the {self.rules.title}."
        return (
            "No rules were chosen, so the handheld rules are assumed: ordinary Yahtzee, except that an extra Yahtzee"
            " is never a joker. If you play with jokers, use --rules official."
        )

    def _about_logs(self) -> list[str]:
        better = "The moves tell much more than the scores do, since luck can be taken out: try `yahtzee grade {}`."
        return [better.format(log) for log in self._logs[:1]]

    def _unknown_boxes(self) -> list[str]:
        names = [name for name, own in self.players.items() if not own.full_cards]
        unknown = f"The boxes are unknown for {listed(names)}: only totals were written down."
        return [f"{unknown} It takes full cards to show where the points are lost."] if names else []


def scores(
    *files: PathLike | list[PathLike],
    rules: RulesLike | None = None,
    player: str | None = None,
    ignore: str | Iterable[str] = (),
    read_as: Mapping[str, str] | None = None,
) -> Standings:
    """Read scorecards, totals or game logs, and say how well each person plays. "-" is standard input.

    `player` names the column that holds the players. `ignore` names what to leave out, such as a column "Best".
    `read_as` gives the meaning of labels or places, as in {"Ykköset": "ones"}.
    """
    paths = [path for given in files for path in (given if isinstance(given, list | tuple) else [given])]
    if not paths:
        raise YahtzeeError("Give at least one file of scorecards.")
    ignored = [ignore] if isinstance(ignore, str) else list(ignore or ())
    read = read_scorecards(
        paths, None if rules is None else load_rules(rules), player=player, ignore=ignored, read_as=read_as
    )
    by_default = rules is None and read.rules == HANDHELD  # a log may name other rules
    return Standings(read.rules, tuple(read.warnings), tuple(read.left_out), read.cards, by_default, read.logs)


@cache
def _ladder(rules: Rules) -> dict[str, float]:
    """Weakest first. The handheld's is simulated, and the others are exact."""
    means = {name: distribution(name, rules=rules).mean for name in ("dice-rs", "greedy", "optimal")}
    with suppress(YahtzeeError):  # it cannot play every game
        cards = cards_of(roster.player("handheld-hard", rules=rules))
        means["the handheld's model"] = float(cards.points.sum(axis=0).mean())
    return dict(sorted(means.items(), key=lambda item: item[1]))
