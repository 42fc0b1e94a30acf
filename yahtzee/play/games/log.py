"""Games as they were played, and the CSV that holds them: one row for each turn."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from yahtzee._support.files import PathLike, user_path
from yahtzee._support.sheets import csv_text, plain_cell, save_table
from yahtzee.core.game.dice import FIRST_BOX, KEEPS, ROLLS, spell
from yahtzee.core.game.rules import HANDHELD, Rules
from yahtzee.core.game.state import turns_left
from yahtzee.play.games.log_rules import rules_label

HOLD_ALL = -2  # the move that spends a reroll with all five dice held
COMPUTER = "Handheld"  # as the handheld names its own side of a game


def step_columns(rolls: int) -> tuple[str, ...]:
    """The columns that tell a turn: roll1, keep1, roll2 and so on, to its last roll."""
    return tuple(f"{what}{step}" for step in range(1, rolls + 1) for what in ("roll", "keep"))[:-1]


def log_columns(rolls: int) -> tuple[str, ...]:
    return ("game", "turn", *step_columns(rolls), "box", "points", "opponent_total")


class Turns(NamedTuple):
    """A row for each turn, with the card as it stood before. Rows of one card are in the order played."""

    card: np.ndarray  # the number of the card, which is one player's side of one game
    state: np.ndarray
    total: np.ndarray
    opponent_state: np.ndarray
    opponent_total: np.ndarray
    points: np.ndarray  # written in the box
    gain: np.ndarray  # bonuses included
    rolls: np.ndarray  # [turn, step]
    moves: np.ndarray  # [turn, step]

    @classmethod
    def of_rows(cls, rows: Sequence[Sequence[int]]) -> "Turns":
        """From a flat row for each turn, in the order of the fields."""
        numbers, steps = np.hsplit(np.array(rows, np.int64), [cls._fields.index("rolls")])
        rolls, moves = (np.ascontiguousarray(half, np.int16) for half in np.hsplit(steps, 2))
        return cls._make([*numbers.T.copy(), rolls, moves])

    @classmethod
    def joined(cls, parts: Iterable["Turns"]) -> "Turns":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, chosen: np.ndarray | slice) -> "Turns":
        return Turns(*(column[chosen] for column in self))

    @property
    def boxes(self) -> np.ndarray:
        """The box that each turn filled."""
        return self.moves.max(axis=1) - FIRST_BOX

    @property
    def last_rolls(self) -> np.ndarray:
        return self.rolls[np.arange(len(self.rolls)), self.moves.argmax(axis=1)]


@dataclass(frozen=True, eq=False)
class GameLog:
    """Recorded games. Get one from `read_log`, or from `simulate(..., log=True)`."""

    rules: Rules
    cards: list[tuple[str, str]] = field(repr=False)  # the game's label and the player's name
    turns: Turns = field(repr=False)
    knows_opponent: bool = field(default=True, repr=False)
    left_out: tuple[str, ...] = field(default=(), repr=False)  # of its file, such as "the column Notes"

    def save(self, path: PathLike) -> Path:
        """Write it as CSV, or as its name says if that ends in .gz or .xlsx. An existing file is never replaced."""
        path = user_path(path)
        save_table(path, self._rows())
        return path

    @property
    def players(self) -> list[str]:
        return [*dict.fromkeys(player for _, player in self.cards)]

    def without(self, players: Collection[str], *described: str) -> "GameLog":
        """The others' turns, which still know the opponent's card. `described` is added to `left_out`."""
        stays = np.array([player not in players for _, player in self.cards])
        turns = self.turns.take(stays[self.turns.card])
        turns = turns._replace(card=stays.cumsum()[turns.card] - 1)
        return replace(self, cards=[*compress(self.cards, stays)], turns=turns, left_out=(*described, *self.left_out))

    @property
    def turn_numbers(self) -> np.ndarray:
        return len(self.rules.boxes) + 1 - turns_left(self.turns.state)

    def csv_text(self) -> str:
        return csv_text(self._rows())

    def _rows(self) -> list[tuple[object, ...]]:
        turns = self.turns
        # Negative numbers count from the end of these lists, which is where their names stand.
        rolls = np.array([*map(spell, ROLLS), ""], object)[turns.rolls]
        keeps = np.array([*map(spell, KEEPS[:FIRST_BOX]), *[""] * (len(self.rules.boxes) + 2)], object)[turns.moves]
        keeps = np.where(turns.moves == HOLD_ALL, rolls, keeps)
        games, players = np.array([[*map(plain_cell, card)] for card in self.cards], object)[turns.card].T
        boxes = np.array(self.rules.boxes, object)[turns.boxes]
        steps = [column for pair in zip(rolls.T, keeps.T, strict=True) for column in pair][:-1]
        values = (games, self.turn_numbers, *steps, boxes, turns.points, turns.opponent_total)
        columns = dict(zip(log_columns(self.rules.rolls), values, strict=True))
        if not self.knows_opponent:
            del columns["opponent_total"]
        if len(set(players)) > 1:
            columns["player"] = players
        if self.rules != HANDHELD:
            columns["rules"] = np.full(len(games), plain_cell(rules_label(self.rules)), object)
        return [tuple(columns), *zip(*(column.tolist() for column in columns.values()), strict=True)]
