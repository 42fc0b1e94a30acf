"""Several exports as the history of one device or of several."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import isnan, nan
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from yahtzee._support.blocks import Block
from yahtzee._support.errors import YahtzeeError
from yahtzee._support.estimates import share_interval
from yahtzee._support.files import PathLike, user_path
from yahtzee._support.progress import progress
from yahtzee._support.result import Result
from yahtzee._support.sheets import plain_cell, save_table
from yahtzee._support.text import counted
from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.card import possible_points
from yahtzee.core.game.rules import HANDHELD
from yahtzee.handheld.diagnosis.continuity import new_tally, oldest_first, since, why_not
from yahtzee.handheld.diagnosis.diagnosis import Diagnosis
from yahtzee.handheld.diagnosis.installed_player import stock_text
from yahtzee.handheld.diagnosis.parts import Part
from yahtzee.handheld.diagnosis.totals import box_totals, least, most
from yahtzee.handheld.exports.export import Export, ExportSource, read_exports
from yahtzee.handheld.v1.weights import WEIGHTS
from yahtzee.people.judging.paragraphs import listed


class _Period(NamedTuple):
    """The games between two exports of a run, or before its first."""

    run: int
    export: Export
    before: Export | None


@dataclass(frozen=True, eq=False)
class History(Result):
    """Exports, oldest first. A *run* is a stretch of them that one device can have made, with no reset."""

    diagnoses: tuple[Diagnosis, ...]
    _periods: tuple[_Period, ...]  # one for each diagnosis
    _places: list[int]  # of each, among the exports as they were given
    warnings: tuple[str, ...]  # those of every export, each after its name

    @property
    def latest(self) -> list[Diagnosis]:
        """The last export of each run."""
        return [self.diagnoses[place] for place in _run_ends(self._periods)]

    @property
    def table(self) -> pd.DataFrame:
        """The games and wins since the export before, with the win rate's 95 % interval."""
        rows = []
        so_far: dict[int, float | None] = {}  # games, by run
        for run, export, before in self._periods:
            games, wins = new_tally(export, before)
            so_far[run] = (so_far.get(run) or 0) + games if export.stands_still else export.games
            rate = wins / games if games else nan
            low = high = nan
            if games > 0 and wins >= 0:
                low, high = share_interval(int(wins), int(games))
            rows.append((run, export.source, so_far[run], games, wins, rate, low, high))
        counts = ["games", "new games", "new wins"]
        table = pd.DataFrame(rows, columns=["run", "export", *counts, "win rate", "low", "high"])
        return table.astype(dict.fromkeys(counts, "Int64"))

    @property
    def weights(self) -> pd.DataFrame:
        """The printed weights, by run and games played."""
        rows = [
            {"run": run, "games": export.games, **export.weights.printed}
            for run, export, _ in self._periods
            if export.weights and not export.installed
        ]
        labels = [weight.label for weight in WEIGHTS] if rows else []
        return pd.DataFrame(rows, columns=["run", "games", *labels])

    @property
    def boxes(self) -> pd.DataFrame:
        """Hard bounds on each box's mean in the games since the export before."""
        rows = [
            (run, export.games, box, low, high)
            for run, export, before in self._periods
            for box, low, high in _means_since(export, before)
        ]
        return pd.DataFrame(rows, columns=["run", "games", "box", "low", "high"])

    @cached_property
    def learner(self) -> pd.DataFrame:
        """An installed learner's exact `mean_score` at each export, with the `games` that it had learned from."""
        rows = []
        with progress("Grading the learner", len(self.diagnoses)) as advance:
            for (run, export, _), found in zip(self._periods, self.diagnoses, strict=True):
                if found.learner:
                    rows.append((run, export.source, found.learner.games, found.learner.mean_score))
                advance(1)
        return pd.DataFrame(rows, columns=["run", "export", "games", "mean_score"])

    @property
    def parts(self) -> dict[str, Part]:
        """For reading: the `wins` and the `learner` from one export to the next."""
        wins = self.table
        shares = wins[["win rate", "low", "high"]].map("{:.2%}".format, na_action="ignore")
        return {
            "wins": Part(
                "From one export to the next",
                'A "run" is a series of exports from one device, with no reset between them. "New games" and "new '
                'wins" are those since the export before. "Win rate" is the share of the new games that the device '
                'won, moving second. We are 95% sure that its true chance of winning lay between "low" and "high".',
                wins.assign(**shares),
            ),
            "learner": Part(
                "The learner's progress",
                "This is the learner's exact average at each export, with the games that it had learned from.",
                self.learner if len(self.learner) > 1 else pd.DataFrame(),
            ),
        }

    def save_csv(self, path: PathLike) -> Path:
        """Every export's figures as one tidy table, in a new file."""
        rows = [["export", "figure", "status", "low", "high", "note"]]
        rows += [[*map(_cell, (found.export.source, *row))] for found in self.diagnoses for row in _tidy_rows(found)]
        path = user_path(path)
        save_table(path, rows)
        return path

    def __str__(self) -> str:
        if len(self.diagnoses) == 1:
            return "One export shows the device at one moment. Give several to see how it changes."
        exports = f"These {len(self.diagnoses)} exports"
        runs = len(self.latest)
        text = f"{exports} fit the history of one device."
        if runs > 1:
            text = f"{exports} make {runs} separate histories: a device was reset, or they come from different devices."
        if self._places != sorted(self._places):
            text += " They were sorted by games played, which is the wrong order if there was a reset between them."
        return text + self._progress_text()

    def facts(self) -> dict[str, Any]:
        """The exports are in the order given."""
        exports = {}
        with progress("Diagnosing", len(self.diagnoses)) as advance:
            for place, found in zip(self._places, self.diagnoses, strict=True):
                exports[place] = found.facts()
                advance(1)
        return {"rules": HANDHELD.name, "exports": [exports[place] for place in sorted(exports)]}

    def blocks(self, full: bool = True) -> list[Block]:
        """The newest diagnosis of each run, or without `full` the newest of all, and then what has changed."""
        if len(self.diagnoses) == 1:
            return self.diagnoses[0].blocks(full)
        if not full:
            return self.diagnoses[-1].blocks(full, news=f"{self}{self._news()}")
        changes = (block for part in self.parts.values() for block in part.blocks)
        return [*(block for found in self.latest for block in found.blocks()), str(self), *changes]

    def _progress_text(self) -> str:
        pairs = zip(self._periods, self.diagnoses, strict=True)
        learners = [found.learner for period, found in pairs if period.run == self._periods[-1].run and found.learner]
        if not learners or learners[0].games == learners[-1].games:
            return ""
        first, last = learners[0], learners[-1]
        return (
            f" The learner's average went from {first.mean_score:.1f} points after {counted(first.games, 'game')} "
            f"to {last.mean_score:.1f} after {last.games:,}."
        )

    def _news(self) -> str:
        if others := [found.export.source for found in self.latest[:-1]]:
            return f" Add --all to see {listed(others)} too."
        _, export, before = self._periods[-1]
        games, wins = new_tally(export, before)
        if games > 0 and wins >= 0 and not self.diagnoses[-1].learner:  # a learner's progress is told already
            return f" Since the previous export, it has won {wins:,} of {counted(int(games), 'game')}."
        return ""


def history(*sources: ExportSource | Iterable[ExportSource]) -> History:
    """Diagnose every export in these sources (see `read_exports`), oldest first as far as their counts tell."""
    exports = read_exports(*sources)
    if not exports:
        raise YahtzeeError("Give at least one export.")
    places = oldest_first(exports)
    diagnoses = []
    periods: list[_Period] = []
    for export in (exports[place] for place in places):
        ends = [periods[end] for end in reversed(_run_ends(periods))]
        end = next((end for end in ends if not why_not(end.export, export)), None)
        break_in_history = [why] if ends and not end and (why := why_not(ends[0].export, export)) else []
        diagnoses.append(Diagnosis(export, (*export.warnings, *_contradictions(export), *break_in_history)))
        periods.append(_Period(end.run, export, end.export) if end else _Period(len(ends) + 1, export, None))
    warnings = (f"{found.export.source}: {warning}" for found in diagnoses for warning in found.warnings)
    return History(tuple(diagnoses), tuple(periods), places, tuple(warnings))


def diagnose(source: ExportSource) -> Diagnosis:
    """Diagnose the last export in a path, in pasted text or in a file's bytes."""
    return history(source).diagnoses[-1]


def _contradictions(export: Export) -> Iterator[str]:
    if boxes := ", ".join(map(box_title, box_totals(export).conflicts)):
        yield (
            f"The figures for {boxes} contradict each other. "
            "A character may have been lost in copying, so they are left out."
        )


def _run_ends(periods: Iterable[_Period]) -> list[int]:
    """The place of each run's last period."""
    return sorted({period.run: place for place, period in enumerate(periods)}.values())


def _means_since(export: Export, before: Export | None) -> Iterator[tuple[str, float, float]]:
    games = since(export, before, "games")
    if isnan(games) or games <= 0:
        return
    now = box_totals(export).lines
    then = dict.fromkeys(HANDHELD.boxes, range(1))  # a new device has exactly 0 in each box
    if before and before.games:
        then = box_totals(before).lines
    for box in HANDHELD.boxes:
        if box in now and box in then:
            low = (least(now[box]) - most(then[box])) / games
            high = (most(now[box]) - least(then[box])) / games
            yield box, max(low, 0), min(high, max(possible_points(HANDHELD, box)))


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return plain_cell(value)
    return "" if isnan(value) else f"{value:.10g}"


def _tidy_rows(found: Diagnosis) -> Iterator[tuple[str, str, float, float, str]]:
    yield from found.figures.itertuples(name=None)
    for name, interval in [("Mean score", found.mean_score), ("Win rate", found.win_rate)]:
        if interval:
            status = "exact" if interval.low == interval.high else "95% interval"
            yield name, status, interval.low, interval.high, "handheld rules"
    yield "Player", found.player or "unknown", nan, nan, stock_text(found.export)
    yield from _installed_rows(found)
    if found.export.weights:
        unused = " The installed player does not use it." if found.export.installed else ""
        for label, value in found.export.weights.printed.items():
            yield label, "exact", value, value, f"A weight, as printed.{unused}"
    for section, label, *cells in found.export.unknown_rows:
        yield label, "unknown", nan, nan, f"{section}: {', '.join(cells)}"


def _installed_rows(found: Diagnosis) -> Iterator[tuple[str, str, float, float, str]]:
    if not (installed := found.export.installed):
        return
    for name, level in found.levels.iterrows():
        for column in ("games", "wins", "ties", "win_rate", "mean_score", "owner_mean_score"):
            if not isnan(level[column]):
                yield f"{name}: {column.replace('_', ' ')}", "exact", level[column], level[column], ""
        for what, short in (("win_rate", "win"), ("mean_score", "mean")):
            words, promised = what.replace("_", " "), level[f"promised_{what}"]
            if not isnan(level[f"{short}_low"]):
                yield f"{name}: long-run {words}", "95% interval", level[f"{short}_low"], level[f"{short}_high"], ""
            yield f"{name}: promised {words}", "simulated", promised, promised, f"against {installed.against or '?'}"
    if owner := found.owner:
        yield "Owner: mean score", "exact", owner.mean, owner.mean, counted(owner.games, "game")
    if learner := found.learner:
        yield "Learner: games", "exact", learner.games, learner.games, ""
        yield "Learner: mean score", "exact", learner.mean_score, learner.mean_score, "with today's weights"
