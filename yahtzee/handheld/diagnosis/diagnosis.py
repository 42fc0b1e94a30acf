"""How good one device is, and what its builder should do next."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from yahtzee._support.blocks import Block, Items, Section, Table, as_text
from yahtzee._support.estimates import Estimate, Interval, share_interval
from yahtzee._support.result import Result
from yahtzee._support.text import counted
from yahtzee.core.game.rules import HANDHELD
from yahtzee.core.solver.box_means import box_means
from yahtzee.handheld.diagnosis.figures import figures
from yahtzee.handheld.diagnosis.finding import Answers, answers, finding, gaps_text, strength_text
from yahtzee.handheld.diagnosis.installed_player import (
    covers_every_game,
    learner_in,
    lessons,
    level_table,
    likely_range,
    mean_on_a_pc,
)
from yahtzee.handheld.diagnosis.mean_score import mean_score
from yahtzee.handheld.diagnosis.next_steps import Worth, next_steps, worth_of
from yahtzee.handheld.diagnosis.parts import WHAT_TO_DO, Part, levels_to_read, parts_of, promise_text
from yahtzee.handheld.diagnosis.stock_player import misfits, stock_cards
from yahtzee.handheld.diagnosis.totals import mean_ranges
from yahtzee.handheld.exports.export import Export
from yahtzee.play.games.yardsticks import FALSE_ALARM, Cards, gap, luck_band, optimal_cards, reach_of_luck
from yahtzee.play.players.learner.learner import Learner

_LINES = len(HANDHELD.boxes) + 1  # that an export tells of
_SCREEN = 23  # lines, which leaves one for the prompt
_SETTINGS = ("format", "generator", "against", "max_bytes", "seed", "memory")


@dataclass(frozen=True, eq=False)
class Diagnosis(Result):
    """One export, read honestly. Each part is worked out when it is first asked for."""

    export: Export
    warnings: tuple[str, ...]

    @property
    def player(self) -> str | None:
        """Who played: "installed" if the export says so, "stock" if it may be assumed, or else None."""
        if self.export.installed:
            return "installed"
        return "stock" if self.export.has_its_end and not self.misfits else None

    @cached_property
    def misfits(self) -> list[str]:
        """The figures that speak against the stock player, in an export that names no player."""
        return misfits(self.export) if self.export.firmware and not self.export.installed else []

    @cached_property
    def mean_score(self) -> Interval | None:
        """A 95 % interval for the mean of the games played, or None where it cannot be known.

        An installed player counts its points, so then both ends are the exact mean.
        """
        installed = self.export.installed
        if installed and covers_every_game(self.export) and (own := installed.own.mean):
            return Interval(own.mean, own.mean)
        return None if installed or self.misfits else mean_score(self.export)

    @cached_property
    def levels(self) -> pd.DataFrame:
        """Each level of an installed player: its results, their 95 % intervals, and its promise."""
        return level_table(self.export.installed)

    @property
    def owner(self) -> Estimate | None:
        """The mean score of the person who played against an installed player."""
        return self.export.installed.human.mean if self.export.installed else None

    @cached_property
    def learner(self) -> Learner | None:
        """An installed learner as it is today, if all its weights came through."""
        return learner_in(self.export.installed)

    @cached_property
    def lessons(self) -> pd.DataFrame:
        """What the `learner` thinks an open box or a lead is worth, beside the `optimum`."""
        return lessons(self.learner) if self.learner else pd.DataFrame(columns=["learner", "optimum"])

    @property
    def win_rate(self) -> Interval | None:
        """A 95 % interval for its chance of beating this opponent."""
        games, wins = self.export.tally
        return share_interval(wins, games) if games and wins is not None else None

    @cached_property
    def worth(self) -> Worth | None:
        """What the model scores with these weights, and their gain over the factory's."""
        return worth_of(self.export) if self.export.weights and self.player == "stock" else None

    @cached_property
    def figures(self) -> pd.DataFrame:
        """Every figure's `low`, `high`, `status` and `note`."""
        rows = [(each.figure, each.status, each.low, each.high, each.note) for each in figures(self.export)]
        return pd.DataFrame(rows, columns=["figure", "status", "low", "high", "note"]).set_index("figure")

    @cached_property
    def boxes(self) -> pd.DataFrame:
        """Each box's mean, `low` to `high`, beside the optimum's and the model's.

        Luck could put a yardstick's mean anywhere from its `_low` to its `_high` in this many games, and
        its `_gap` is real only beyond that. The model's span takes in the factory's weights too, since
        the device started with them.
        """
        means = mean_ranges(self.export)
        table = pd.DataFrame(means.values(), pd.Index(means, name="box"), ["low", "high"])
        table = table.assign(optimum=box_means()["mean"][list(means)])
        table = table.join(self._against("optimum", table, [optimal_cards()]))
        if self.export.weights and self.player == "stock":
            now, at_first = stock_cards(self.export)
            table = table.assign(model=[now.of(line).mean() for line in means])
            table = table.join(self._against("model", table, [now, at_first]))
        return table

    @property
    def gaps(self) -> pd.Series:
        """By how much each box trails the optimum, largest first: the least that the export's rounding allows."""
        boxes = self.boxes[["low", "high", "optimum"]].astype(float)
        return (boxes["optimum"] - boxes["optimum"].clip(boxes["low"], boxes["high"])).sort_values(ascending=False)

    @cached_property
    def plays_optimally(self) -> bool | None:
        """Whether the record is consistent with optimal play, or None if it cannot tell."""
        boxes = self.boxes.reindex(HANDHELD.boxes)
        if not self.export.games or boxes["low"].isna().any():
            return None
        unluckiest, _ = luck_band(optimal_cards().sum_of(HANDHELD.boxes), self.export.games, 2 * FALSE_ALARM / _LINES)
        each_box_fits = (boxes["optimum_gap"] == "luck").all()
        return bool(each_box_fits and boxes["high"].sum() >= unluckiest)

    @cached_property
    def next_steps(self) -> list[str]:
        """What to do, the most valuable first."""
        table_suspect = self.export.firmware == "v2" and self.plays_optimally is False
        return next_steps(self.export, self.player, self.worth, table_suspect)

    @cached_property
    def answers(self) -> Answers:
        """For reading: its `standing`, `advice`, `record`, `gaps` and `learning`, each in a sentence or a few."""
        return answers(self)

    @cached_property
    def parts(self) -> dict[str, Part]:
        """For reading: its `steps`, `levels`, `lessons`, `boxes`, `weights`, `figures`, and those `set_aside`."""
        return parts_of(self)

    @property
    def sections(self) -> dict[str, pd.DataFrame]:
        """The tables of the `parts` that have anything in them, by heading."""
        return {part.heading: part.table for part in self.parts.values() if len(part.table)}

    def legend(self, heading: str) -> str:
        """How to read one of the `sections`."""
        return {part.heading: part.legend for part in self.parts.values()}[heading]

    def __str__(self) -> str:
        return finding(self)

    def facts(self) -> dict[str, Any]:
        export, installed, owner = self.export, self.export.installed, self.owner
        return {
            **{name: getattr(export, name) for name in ("source", "firmware")},
            **export.tally._asdict(),
            "training_games": export.training_games,
            "weights": export.weights and export.weights.printed,
            "mean_score": self.mean_score and self.mean_score._asdict(),
            "win_rate": self.win_rate and self.win_rate._asdict(),
            **self._pick("warnings", "player"),
            "installed": installed and {name: getattr(installed, name) for name in _SETTINGS},
            "levels": self.levels.reset_index().to_dict("records"),
            "owner": owner and {"games": owner.games, "mean_score": owner.mean, **likely_range(owner)._asdict()},
            "learner": self._learner_facts(),
        }

    def blocks(self, full: bool = True, news: str = "") -> list[Block]:
        """`news` is what earlier exports add. Without `full`, the least valuable steps give way to fit the screen."""
        said: list[Block] = [f"{self.export.source}: {self}", gaps_text(self), strength_text(self)]
        if full:
            return [*said, *(block for part in self.parts.values() for block in part.blocks)]
        if (installed := self.export.installed) and installed.levels:
            said += [Table.of(levels_to_read(installed)), promise_text(installed)]
        shown = len(self.next_steps)
        while shown > 1 and len(as_text([*said, news, *self._first_steps(shown)]).splitlines()) > _SCREEN:
            shown -= 1
        return [*said, news, *self._first_steps(shown)]

    def _first_steps(self, shown: int) -> list[Block]:
        steps, rest = self.next_steps[:shown], self.next_steps[shown:]
        more = f"{counted(len(rest), 'more step')}, and " if rest else ""
        listed = Section(WHAT_TO_DO, [Items(steps, numbered=True)]) if steps else ""
        return [listed, f"Run stats again with --all for {more}the figures for every box."]

    def _learner_facts(self) -> dict[str, Any] | None:
        if not (self.learner and self.export.installed):
            return None
        return {
            "games": self.learner.games,
            "start_games": self.export.installed.start_games,
            "mean_score": self.learner.mean_score,
            "mean_score_on_a_pc": mean_on_a_pc(self.learner.games),
            "lessons": self.lessons.to_dict("index"),
            "weights": self.learner.weights.to_dict(),
        }

    def _against(self, name: str, table: pd.DataFrame, yardsticks: list[Cards]) -> pd.DataFrame:
        games = self.export.games or 0
        rows = []
        for line, low, high in table[["low", "high"]].itertuples():
            by_luck = reach_of_luck([cards.of(line) for cards in yardsticks], games, _LINES)
            rows.append((*by_luck, gap(Interval(low, high), by_luck)))
        return pd.DataFrame(rows, table.index, [f"{name}_low", f"{name}_high", f"{name}_gap"])
