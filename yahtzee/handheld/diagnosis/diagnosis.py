"""How good one device is, and what its builder should do next."""

from dataclasses import dataclass
from functools import cached_property
from html import escape

import pandas as pd

from yahtzee._support.blocks import Table, as_html
from yahtzee._support.estimates import Estimate, Interval, share_interval
from yahtzee._support.text import counted
from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.rules import HANDHELD
from yahtzee.core.solver.box_means import box_means
from yahtzee.core.solver.values import optimal_mean
from yahtzee.handheld.diagnosis.expected import cards_now, factory_cards
from yahtzee.handheld.diagnosis.figures import figures
from yahtzee.handheld.diagnosis.learner_results import learner_in, learner_text, lessons
from yahtzee.handheld.diagnosis.level_results import (
    covers_every_game,
    level_table,
    levels_to_read,
    promise_text,
    results_text,
)
from yahtzee.handheld.diagnosis.mean_score import mean_score
from yahtzee.handheld.diagnosis.next_steps import Worth, next_steps, worth_of
from yahtzee.handheld.diagnosis.stock_fit import misfits
from yahtzee.handheld.diagnosis.totals import box_totals, least, most
from yahtzee.handheld.exports.export import Export
from yahtzee.handheld.exports.layout import AVERAGES_HOLD
from yahtzee.play.games.yardsticks import FALSE_ALARM, GAP_WORDS, Cards, gap, luck_band, optimal_cards, reach_of_luck
from yahtzee.play.players.learner.learner import Learner

_LINES = len(HANDHELD.boxes) + 1  # that an export tells of
_GAP_WORDS = GAP_WORDS | {"luck": "luck or rounding"}
_ASSUMED = "We assume that it has the stock player."

# How to read each of a diagnosis's `sections`.
LEGENDS = {
    "What to do": "The most useful step comes first.",
    "Level by level": (
        '"Won" and "average" are the computer\'s, in its games against you. A level that learns promises only what its '
        "starting weights would do."
    ),
    "What the learner has learned": (
        'Each row says how many more points a new card will go on to score for that reason. "Learner" is what the '
        'learner believes, and "optimum" is the truth under perfect play. Ahead and behind are in points, '
        "beside three of each face, which is just enough for the upper bonus."
    ),
    "Box by box": (
        'All figures are average points a game. "This device" is often a range, because the export rounds its '
        'averages. "Optimum" is perfect play, and "model", for a V1, is our simulation with the same weights. The '
        'range in brackets is where luck alone could put their average in this many games. "Really below" or "really '
        'above" means that the device is outside that range. "Luck or rounding" means that the export shows no clear '
        "difference."
    ),
    "Weights": (
        "These are the eight numbers that V1 adjusts as it learns. Each tilts its choice of dice to keep or box to "
        'fill. "Factory" is the value on a new device.'
    ),
    "What the export tells": (
        "A range is given where the export does not tell the exact figure. Train AI is the menu item with which V1 "
        'plays practice games against itself, a batch at a time, between four sets of weights called "variants". '
        "Figures are for games against a person, unless they name Train AI."
    ),
    "Set aside": "The export prints these figures too, but they do not mean what their labels say, so we ignore them.",
}


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """One export, read honestly. Each part is worked out when it is first asked for."""

    export: Export
    _notes: tuple[str, ...] = ()

    @property
    def warnings(self) -> tuple[str, ...]:
        warnings = list(self.export.warnings)
        conflicts = ", ".join(map(box_title, box_totals(self.export).conflicts))
        if conflicts:
            warnings.append(
                f"The figures for {conflicts} contradict each other. "
                "A character may have been lost in copying, so they are left out."
            )
        return (*warnings, *self._notes)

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
        if not self.export.games or self.export.wins is None:
            return None
        return share_interval(self.export.wins, self.export.games)

    @cached_property
    def worth(self) -> Worth | None:
        """What the model scores with these weights, and their gain over the factory's."""
        return worth_of(self.export) if self.export.weights and self.player == "stock" else None

    @cached_property
    def figures(self) -> pd.DataFrame:
        """Every figure's `low`, `high`, `status` and `note`."""
        rows = [figure._asdict() | {"status": figure.status} for figure in figures(self.export)]
        return pd.DataFrame(rows, columns=["figure", "status", "low", "high", "note"]).set_index("figure")

    @cached_property
    def boxes(self) -> pd.DataFrame:
        """Each box's mean, `low` to `high`, beside the optimum's and the model's.

        Luck could put a yardstick's mean anywhere from its `_low` to its `_high` in this many games, and
        its `_gap` is real only beyond that. The model's span takes in the factory's weights too, since
        the device started with them.
        """
        games = self.export.games or 0
        lines = box_totals(self.export).lines
        rows = [(line, least(totals) / games, most(totals) / games) for line, totals in lines.items()]
        table = pd.DataFrame(rows, columns=["box", "low", "high"]).set_index("box")
        table = table.assign(optimum=box_means()["mean"][list(lines)])
        table = table.join(self._against("optimum", table, [optimal_cards()]))
        if self.export.weights and self.player == "stock":
            now = cards_now(self.export)
            table = table.assign(model=[now.of(line).mean() for line in lines])
            table = table.join(self._against("model", table, [now, factory_cards()]))
        return table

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

    @property
    def sections(self) -> dict[str, pd.DataFrame]:
        """The diagnosis as tables for reading, by heading."""
        installed = self.export.installed
        is_aside = self.figures["status"] == "set aside"
        aside = self.figures[is_aside]
        known = self.figures[~is_aside]
        known = known[~known.index.str.startswith("Mean in")]
        tables = {
            "What to do": pd.DataFrame({"#": range(1, len(self.next_steps) + 1), "step": self.next_steps}),
            "Level by level": levels_to_read(installed) if installed else pd.DataFrame(),
            "What the learner has learned": self.lessons,
            "Box by box": self._boxes_to_read(),
            "Weights": self.worth.table if self.worth else pd.DataFrame(),
            "What the export tells": known.assign(value=_ranges(known, "g"))[["value", "note"]],
            "Set aside": aside[["note"]].rename(columns={"note": "why"}),
        }
        return {heading: table for heading, table in tables.items() if len(table)}

    def legend(self, heading: str) -> str:
        """How to read one of the `sections`."""
        installed = self.export.installed
        if installed and heading == "Level by level":
            return f"{LEGENDS[heading]} {promise_text(installed)}"
        if installed and heading in ("Box by box", "What the export tells"):
            return f"{LEGENDS[heading]} The device's own statistics pool all levels, and any games before the install."
        return LEGENDS[heading]

    def __str__(self) -> str:
        if installed := self.export.installed:
            sentences = [results_text(self.export, installed), learner_text(installed, self.learner)]
        elif self.player == "stock":
            sentences = [self._record_text(), _ASSUMED, self._score_text(), self._strength_text()]
        else:
            sentences = [self._record_text(), self._doubt_text()]
        return " ".join(filter(None, sentences))

    def _repr_html_(self) -> str:
        paragraphs = [f"{self.export.source}: {self}", *(f"Warning: {warning}" for warning in self.warnings)]
        tables = (
            f"<h4>{heading}</h4><p>{escape(self.legend(heading))}</p>{as_html([Table.of(table)])}"
            for heading, table in self.sections.items()
        )
        return "".join([*(f"<p>{escape(text)}</p>" for text in paragraphs), *tables])

    def _against(self, name: str, table: pd.DataFrame, yardsticks: list[Cards]) -> pd.DataFrame:
        games = self.export.games or 0
        rows = []
        for line, low, high in table[["low", "high"]].itertuples():
            by_luck = reach_of_luck([cards.of(line) for cards in yardsticks], games, _LINES)
            rows.append((*by_luck, gap(Interval(low, high), by_luck)))
        return pd.DataFrame(rows, table.index, [f"{name}_low", f"{name}_high", f"{name}_gap"])

    def _boxes_to_read(self) -> pd.DataFrame:
        boxes = self.boxes
        table = pd.DataFrame({"this device": _ranges(boxes, ".1f")}, index=boxes.index)
        for name in ("optimum", "model"):
            if name not in boxes:
                continue
            spans = boxes[[name, f"{name}_low", f"{name}_high"]].to_numpy()
            table[f"{name} (by luck)"] = [f"{mean:.1f} ({low:.1f} to {high:.1f})" for mean, low, high in spans]
            table[f"against the {name}"] = boxes[f"{name}_gap"].map(_GAP_WORDS)
        return table.rename(index=box_title)

    def _record_text(self) -> str:
        export = self.export
        device = f"This {export.firmware.upper()} device" if export.firmware else "This device"
        if export.games is None:
            return f"{device} has played an unknown number of games: the count is missing or damaged."
        if not export.games:
            return f"{device} has played no games since it was new or was reset."
        played = f"{device} has played {counted(export.games, 'game')}"
        if self.win_rate is None:
            return f"{played}. Its count of wins is missing or damaged."
        return (
            f"{played} and won {export.wins:,}, always moving second. "
            f"Against the same people it should go on winning {self.win_rate:.0%} (95% sure)."
        )

    def _doubt_text(self) -> str:
        doubt = "We cannot tell which computer player that was"
        if self.misfits:
            return (
                f"{doubt}, so we cannot estimate its average score. The export names no player, and the stock player, "
                f"which the handheld came with, would hardly give these figures: {', '.join(self.misfits[:3])}. "
                "The program was changed, or this copy is damaged."
            )
        guess = f" If it was the stock player, it averaged {self.mean_score:.0f} points." if self.mean_score else ""
        return f"{doubt}: the export stops short of its END line, where an installed player names itself.{guess}"

    def _score_text(self) -> str:
        optimum = f"{optimal_mean(HANDHELD):.0f} points a game under the handheld's rules"
        if self.mean_score:
            return (
                f"It saves only rounded scores, which put its average at {self.mean_score:.0f} points (95% sure). "
                f"Perfect play averages {optimum}."
            )
        if not self.export.games:
            return f"For comparison, perfect play averages {optimum}."
        why = "some of its box averages are missing"
        if self.export.games > AVERAGES_HOLD:
            why = f"its box averages go wrong after {AVERAGES_HOLD:,} games"
        return f"Its average score cannot be known, because {why}. Perfect play averages {optimum}."

    def _strength_text(self) -> str:
        if self.worth:
            return str(self.worth)
        if self.export.firmware == "v2" and self.plays_optimally is not None:
            verdict = "fit that" if self.plays_optimally else "do not fit that"
            return f"V2, the handheld's second program, is meant to play perfectly, and these scores {verdict}."
        return ""


def _ranges(table: pd.DataFrame, style: str) -> list[str]:
    return [_range_text(low, high, style) for low, high in table[["low", "high"]].to_numpy()]


def _range_text(low: float, high: float, style: str) -> str:
    if low == high:
        return f"{low:,{style}}"
    return f"{Interval(low, high).rounded_outwards():,{style}}"
