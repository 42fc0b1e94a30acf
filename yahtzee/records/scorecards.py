"""Reading scorecards. A card with a fault is set aside with a warning, and the rest are read."""

import datetime
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee._support.files import MB, PathLike, read_input
from yahtzee._support.progress import progress
from yahtzee._support.sheets import Sheet, sheets_of
from yahtzee.game.names import squeezed
from yahtzee.game.rules import HANDHELD, Rules
from yahtzee.records.card_checks import CardError, CheckedCard
from yahtzee.records.cells import Names, split_game
from yahtzee.records.layouts import Written, cards_on
from yahtzee.records.log import GameLog
from yahtzee.records.log_reader import log_on
from yahtzee.records.log_rows import MOST_IN_A_GAME, is_log
from yahtzee.records.rows import sheet_name

SIZE_LIMIT = 64 * MB
MOST_CARDS = 100_000
MOST_PLAYERS = 200
_SUMMARIES = ("total", "totals", "grandtotal", "sum", "average", "mean", "gesamt", "summe", "summa")


class ReadCard(NamedTuple):
    file: str
    where: str  # such as "column B" or "sheet March, line 4"
    player: str
    total: int
    points: list[int] | None  # each box, then the two bonuses; None for a total alone
    game: int | None  # cards share a number only if the file says that they met
    date: datetime.date | None


@dataclass
class Scorecards:
    """The usable cards of some files, in the order written."""

    rules: Rules
    cards: list[ReadCard] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # such as "the column Best"
    warnings: list[str] = field(default_factory=list)


def read_scorecards(
    paths: list[PathLike], rules: Rules | None, *, player: str | None = None, ignore: Iterable[str] = ()
) -> Scorecards:
    """A game log among the files gives its finished cards, and its rules if none are given."""
    reader = _Reader(rules)
    names = []
    for path in paths:
        data, name = read_input(path, SIZE_LIMIT)
        names.append(name)
        reader.read_file(sheets_of(data, name, SIZE_LIMIT), name)
    cards = reader.cards
    if not cards.cards:
        causes = cards.warnings[:3] or [f"Every box is blank in {', '.join(names)}."]
        raise YahtzeeError(" ".join(["No card can be used.", *causes]))
    if len({card.player for card in cards.cards}) > MOST_PLAYERS:
        raise YahtzeeError(
            f"There are {len({card.player for card in cards.cards}):,} players, and the limit is {MOST_PLAYERS}."
        )
    return cards


class _Reader:
    def __init__(self, rules: Rules | None) -> None:
        self.cards = Scorecards(rules or HANDHELD)
        self._given = rules
        self._names = Names()
        self._seats: list[set[str]] = []  # [game]
        self._under_way: dict[str, int] = {}  # a label's latest game

    def read_file(self, sheets: list[Sheet], name: str) -> None:
        self._under_way.clear()
        if any(map(is_log, sheets)):
            self._take_log(log_on(sheets, name, self._given), name)
            return
        if any("CATEGORY STATS" in sheet.text for sheet in sheets):
            raise YahtzeeError(f"{name} is a handheld's export. `yahtzee stats` reads it.")
        blank = [sheet for sheet in sheets if not self._read_sheet(sheet, name)]
        if len(blank) == len(sheets):
            raise YahtzeeError(
                f"There is no scorecard in {name}. It needs the columns category and score, "
                "or the names of the boxes along the top or down the side."
            )
        self.cards.warnings += [f"{sheet_name(name, sheet)}: there is no scorecard on it." for sheet in blank]
        self._given = self.cards.rules

    def _read_sheet(self, sheet: Sheet, file: str) -> bool:
        """Where the cards name no game or no player, the sheet's title does, or else the file's name."""
        where = sheet_name(file, sheet)
        blocks = cards_on(sheet, where)
        count = sum(map(len, blocks))
        self._check_room(count)
        game, owner = split_game(sheet.title)
        strays: dict[str, int] = {}
        with progress("Reading the cards", count) as advance:
            for block in blocks:
                self._under_way.pop(game, None)
                for written in block:
                    written.game = written.game or game
                    written.player = self._names(written.player or owner or Path(file).stem)
                    strays |= self._take(written, where)
                    advance(1)
        for label, line in strays.items():
            what = f"under {quoted(label)}, which is no box" if label else "with no label"
            self.cards.warnings.append(f"{where}, line {line}: a number {what}, is not used.")
        return count > 0

    def _take(self, written: Written, where: str) -> dict[str, int]:
        """Returns the labels that were not understood, each with a line."""
        if not any(entry.cell for entry in written.entries):
            return {}

        def place(line: int) -> str:
            column = f", column {written.column}" if written.column else ""
            game = f", game {written.game[:40]}" if written.game else ""
            return f"{where}, line {line}{column} ({written.player[:40]}{game})"

        if squeezed(written.player) in _SUMMARIES:
            self.cards.warnings.append(f"{place(written.entries[0].line)}: this is taken for a summary, not a card.")
            return {}
        game = self._seat(written.game, written.player, where)
        try:
            card = CheckedCard(written, self.cards.rules)
        except CardError as error:
            self.cards.warnings.append(f"{place(error.line)}: {error} That card is set aside.")
            return {}
        self.cards.warnings += [f"{place(line)}: {doubt}" for line, doubt in card.doubts]
        self._add(where, f"line {written.entries[0].line}", game, written.player, card.points)
        return {entry.label: entry.line for entry in card.strays}

    def _seat(self, label: str, player: str, where: str) -> int:
        """The number of the card's game. A player who is already in it begins another."""
        game = self._under_way.get(label)
        if game is None or player in self._seats[game]:
            game = self._under_way[label] = len(self._seats)
            self._seats.append(set())
        self._seats[game].add(player)
        if len(self._seats[game]) > MOST_IN_A_GAME:
            raise YahtzeeError(f"{where}: a game has more than {MOST_IN_A_GAME} players. Number the games in a column.")
        return game

    def _add(self, file: str, where: str, game: int, player: str, points: list[int]) -> None:
        self.cards.cards.append(ReadCard(file, where, player, sum(points), points, game, None))

    def _check_room(self, more: int) -> None:
        if len(self.cards.cards) + more > MOST_CARDS:
            raise YahtzeeError(f"There are more than {MOST_CARDS:,} cards, which is the limit.")

    def _take_log(self, log: GameLog, name: str) -> None:
        self._given = self.cards.rules = log.rules
        self._check_room(len(log.cards))
        turns = Counter(log.turns.card.tolist())
        for number, ((label, who), points) in enumerate(zip(log.cards, _points_in(log).tolist(), strict=True)):
            player = self._names(who or Path(name).stem)
            if turns[number] == len(log.rules.boxes):
                self._add(name, f"game {label}", self._seat(label, player, name), player, points)
            else:
                self.cards.warnings.append(
                    f"{name} ({player[:40]}, game {label[:40]}): it is unfinished, and set aside."
                )


def _points_in(log: GameLog) -> np.ndarray:
    """[card, box or bonus]"""
    rules = log.rules
    turns = log.turns
    boxes = np.zeros((len(log.cards), len(rules.boxes)), np.int64)
    boxes[turns.card, turns.boxes] = turns.points
    earned = boxes[:, : len(rules.upper_boxes)].sum(axis=1) >= rules.upper_bonus_threshold
    bonus = np.where(earned, rules.upper_bonus, 0)
    extras = np.bincount(turns.card, turns.gain - turns.points).astype(np.int64) - bonus
    return np.column_stack([boxes, bonus, extras])
