"""Reading the sections that `yahtzee install` adds to an export: who played, each level's games, and the learner.

Every row of numbers ends in a check, so a row is believed or left out on its own, even in a section that is cut off.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from yahtzee._support.estimates import Estimate, Share
from yahtzee.handheld.exports.cell_numbers import count_in
from yahtzee.handheld.exports.layout import LEARNER, LEVELS, PLAYER, WEIGHTS_A_ROW, Section
from yahtzee.handheld.exports.scan import Scanned

FORMAT = 1
PLAYS_TO_WIN, LEARNS = -1, -2  # in place of a tolerance
_MODULUS = 9973
_MEMORIES = ("blank", "damaged", "reset", "newer", "small")
_STOCK_GAMES, _MIXED_GAMES = "Player Stock Games", "Player Mixed Games"


class Scores(NamedTuple):
    """Sums over one side's final totals."""

    games: int
    points: int
    squares: int

    @classmethod
    def pooled(cls, parts: Iterable["Scores"]) -> "Scores":
        return cls(*map(sum, zip(cls(0, 0, 0), *parts, strict=True)))

    @property
    def spread(self) -> int:
        """The variance, times the square of the games."""
        return self.games * self.squares - self.points**2

    @property
    def mean(self) -> Estimate | None:
        if not self.games:
            return None
        return Estimate.of_variance(self.points / self.games, self.spread / self.games**2, self.games)


class LevelRecord(NamedTuple):
    name: str
    tolerance: int  # hundredths of a point, or PLAYS_TO_WIN, or LEARNS
    promised_win_rate: float
    promised_mean: float
    wins: int
    ties: int
    own: Scores
    human: Scores

    @property
    def games(self) -> int:
        return self.own.games

    @property
    def win_rate(self) -> Share | None:
        """With ties as half, like the promise."""
        losses = self.games - self.wins - self.ties
        return Share.of_outcomes(np.array([losses, self.ties, self.wins])) if self.games else None


@dataclass(frozen=True)
class Installed:
    """What the added sections say. Whatever is missing or damaged is None, or is not among the `levels`."""

    format: int | None
    firmware: str | None = None
    generator: str | None = None
    against: str | None = None
    max_bytes: int | None = None
    seed: int | None = None
    memory: str | None = None  # what the device found when these counts began: one of _MEMORIES
    counts_apart: bool = False  # so that the stock sections stand still; release 1.0.0 added its games to them
    mixed_games: int | None = None  # of the stock sections' games, at least so many were that release's
    levels: tuple[LevelRecord, ...] = ()
    learns: bool = False
    learner_games: int | None = None
    start_games: int | None = None  # of the learner's games, those that came with its starting weights
    weights: tuple[int, ...] | None = None  # 256ths of a point; all of them or none

    @property
    def has_every_level(self) -> bool:
        return len(self.levels) == len(LEVELS.rows)

    @property
    def wins(self) -> int:
        return sum(level.wins for level in self.levels)

    @property
    def own(self) -> Scores:
        return Scores.pooled(level.own for level in self.levels)

    @property
    def human(self) -> Scores:
        return Scores.pooled(level.human for level in self.levels)


def check_of(numbers: Iterable[int]) -> int:
    check = 1
    for number in numbers:
        check = (check * 31 + number) % _MODULUS
    return check


def read_installed(scanned: Scanned) -> tuple[Installed | None, list[str]]:
    """With the warnings. None if the export has no trace of these sections."""
    if not scanned.rows.keys() & {PLAYER, LEVELS, LEARNER}:
        return None, []
    rows = _Rows(scanned)
    version = rows.number("Player Format")
    if version not in (None, FORMAT):
        return Installed(version), [
            f"Its installed player writes format {version}, and this release of yahtzee reads only format {FORMAT}. "
            "Update yahtzee to see the levels and the learner."
        ]
    found = replace(_settings(rows, version), levels=tuple(filter(None, (_level(rows, row) for row in LEVELS.rows))))
    if scanned.rows.get(PLAYER, {}).keys() & {_STOCK_GAMES, _MIXED_GAMES}:
        found = replace(found, counts_apart=True, mixed_games=rows.number(_MIXED_GAMES))
    if LEARNER in scanned.rows or any(level.tolerance == LEARNS for level in found.levels):
        found = _with_learner(found, rows)
    return found, rows.warnings


class _Rows:
    """Hands out the rows that can be believed, and remembers the others."""

    def __init__(self, scanned: Scanned) -> None:
        self._scanned = scanned
        self._lost: dict[tuple[str, str], list[str]] = {}  # the rows, by section and fault

    def cells(self, section: Section, row: str) -> list[str]:
        cells = self._scanned.rows.get(section, {}).get(row, [])
        if not cells:
            self.leave_out(section, row, "missing")
        return cells

    def numbers(self, section: Section, row: str, count: int, unprinted: Iterable[int] = ()) -> list[int]:
        """None of them, unless they fit their check. A note may follow it."""
        if not (cells := self.cells(section, row)):
            return []
        *numbers, check = read = [number for number in map(_integer, cells[: count + 1]) if number is not None] or [0]
        if len(read) == count + 1 and check == check_of([*unprinted, *numbers]):
            return numbers
        self.leave_out(section, row)
        return []

    def number(self, row: str) -> int | None:
        return next(iter(self.numbers(PLAYER, row, 1)), None)

    def text(self, row: str, pattern: str = ".+") -> str | None:
        """Text has no check, so it must at least have come to its end."""
        if not (cells := self.cells(PLAYER, row)):
            return None
        if row == self._scanned.cut_row or not re.fullmatch(pattern, cells[0]):
            self.leave_out(PLAYER, row)
            return None
        return cells[0]

    def seed(self) -> int | None:
        """A seed too long for a spreadsheet is printed as text."""
        if not "".join(self._scanned.rows.get(PLAYER, {}).get("Player Seed", [])).startswith("seed"):
            return self.number("Player Seed")
        text = self.text("Player Seed", r"seed \d{1,30}")
        return int(text.removeprefix("seed")) if text else None

    def leave_out(self, section: Section, row: str, fault: str = "damaged") -> None:
        self._lost.setdefault((section.title, fault), []).append(row)

    @property
    def warnings(self) -> list[str]:
        causes = {
            "missing": "The export is cut off, or lines were lost in copying.",
            "damaged": "A character may have been lost in copying, so what is damaged is left out.",
        }
        warnings = []
        for (title, fault), (first, *others) in self._lost.items():
            rows = f"the row {first} and {len(others)} more are" if others else f"the row {first} is"
            warnings.append(f"{title}: {rows} {fault}. {causes[fault]}")
        return warnings


def _integer(text: str) -> int | None:
    size = count_in(text.removeprefix("-"))
    return -size if size and text.startswith("-") else size


def _settings(rows: _Rows, version: int | None) -> Installed:
    return Installed(
        version,
        firmware={1: "v1", 2: "v2"}.get(rows.number("Player Firmware") or 0),
        generator=rows.text("Player Generator"),
        against=rows.text("Player Against"),
        max_bytes=rows.number("Player Max Bytes"),
        seed=rows.seed(),
        memory=rows.text("Player Memory", "|".join(_MEMORIES)),
    )


def _level(rows: _Rows, row: str) -> LevelRecord | None:
    if not (numbers := rows.numbers(LEVELS, row, len(LEVELS.columns) - 1)):
        return None
    tolerance, promised_wins, promised_mean, games, wins, ties, *sums = numbers
    own, human = Scores(games, *sums[:2]), Scores(games, *sums[2:])
    if tolerance < LEARNS or min(*numbers[1:], games - wins - ties, own.spread, human.spread) < 0:
        rows.leave_out(LEVELS, row)
        return None
    name = row.removeprefix("Level ")
    return LevelRecord(name, tolerance, promised_wins / 10_000, promised_mean / 100, wins, ties, own, human)


def _with_learner(found: Installed, rows: _Rows) -> Installed:
    games_row, *weight_rows = LEARNER.rows
    counts = rows.numbers(LEARNER, games_row, 2)
    if counts and not 0 <= counts[1] <= counts[0]:
        rows.leave_out(LEARNER, games_row)
    elif counts:
        found = replace(found, learner_games=counts[0], start_games=counts[1])
    parts = [
        rows.numbers(LEARNER, row, WEIGHTS_A_ROW, unprinted=[1 + place * WEIGHTS_A_ROW])
        for place, row in enumerate(weight_rows)
    ]
    weights = tuple(weight for part in parts for weight in part) if all(parts) else None
    return replace(found, learns=True, weights=weights)
