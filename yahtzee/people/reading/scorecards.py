"""Reading scorecards. Either every card that counts is certainly a game, or the user is asked."""

import datetime
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from yahtzee._support.errors import YahtzeeError
from yahtzee._support.files import MB, PathLike, read_input
from yahtzee._support.progress import progress
from yahtzee.core.game.file_kinds import Kind, check_kind
from yahtzee.core.game.rules import HANDHELD, Rules
from yahtzee.people.reading import layouts
from yahtzee.people.reading.cards import Card, Game, in_games, usual_keys
from yahtzee.people.reading.cell_text import Names, dates_of, is_date, is_score, is_total, split_game
from yahtzee.people.reading.choices import Reading
from yahtzee.people.reading.games import Sifter
from yahtzee.people.reading.grid import Grid, PlayersLimitError, grids_of, kind_on, rehearse
from yahtzee.people.reading.log_reader import log_on
from yahtzee.people.reading.log_rows import MOST_IN_A_GAME
from yahtzee.people.reading.pooling import Games, Way, meetings, pooled
from yahtzee.people.reading.roles import is_known
from yahtzee.people.reading.totals import tables_of_totals, totals_in
from yahtzee.play.games.log import GameLog
from yahtzee.play.games.log_rules import rules_of_log

SIZE_LIMIT = 64 * MB
MOST_CARDS = 100_000
MOST_PLAYERS = 200


class ReadCard(NamedTuple):
    file: str
    where: str  # such as "column B" or "sheet March, line 4"
    player: str
    total: int
    points: list[int] | None  # each box, then the two bonuses; None for a total alone
    game: int | None = None  # cards share a number only if the file says that they met
    date: datetime.date | None = None


class Scorecards(NamedTuple):
    """The usable cards of some files, in the order written."""

    rules: Rules
    cards: list[ReadCard]
    left_out: list[str]  # such as "the column Best"
    warnings: list[str]
    logs: tuple[str, ...] = ()  # the files that hold every move


def read_scorecards(
    paths: list[PathLike],
    rules: Rules | None,
    *,
    player: str | None = None,
    ignore: Iterable[str] = (),
    read_as: Mapping[str, str] | None = None,
) -> Scorecards:
    """A game log among the files gives its finished cards. It, or our score pad's file, gives the rules if none are."""
    reading = Reading(player, ignore, read_as)
    reader = _Reader(rules, reading, has_several_files=len(paths) > 1)
    tables: list[Games] = []
    for number, path in enumerate(paths):
        data, file = read_input(path, SIZE_LIMIT)
        grids = grids_of(data, file, SIZE_LIMIT, reading)
        rehearse(lambda tops, trial: _Reader(rules, trial).read_file(tops, tops[0].file, 0), grids, reading)
        tables += reader.read_file(grids, file, number)
    tables = pooled(tables, reading)
    names = ", ".join(Path(path).name for path in paths)
    reading.check(names)
    if not (cards := [*_read_cards(tables, reading)]):
        causes = [*reading.warnings][:3] or [f"Everything is blank or left out in {names}."]
        raise YahtzeeError(" ".join(["No card can be used.", *causes]) + reading.about_unknown("ones"))
    return Scorecards(reader.rules or HANDHELD, cards, [*reading.left_out], [*reading.warnings], tuple(reader.logs))


def _read_cards(tables: list[Games], reading: Reading) -> Iterator[ReadCard]:
    """With their dates, and a number for each game."""
    for (_, file), own in groupby(tables, key=lambda table: (table.file, table.grid.file)):
        games = [game for table in own for game in table.games if game.day]
        dates = dates_of({game.day for game in games})
        for game in games:
            game.date = dates[game.day]
        if unclear := min((day for day, date in dates.items() if not date), default=""):
            doubt = f"{file}: the day, month and year of {unclear[:40]} cannot be told apart"
            reading.warn(f"{doubt}, so that date is not used. Write dates like 2026-03-01.")
    numbers = {game: number for number, parts in enumerate(meetings(tables)) for game in parts}
    for table in tables:
        for game in table.games:
            when = numbers.get(game), game.date
            for card in game.cards:
                where = table.grid.sheet + card.place
                yield ReadCard(table.grid.file, where, card.player, int(card.total), card.points, *when)


class _Reader:
    def __init__(self, rules: Rules | None, reading: Reading, has_several_files: bool = False) -> None:
        self.rules = rules
        self.logs: list[str] = []
        self._reading = reading
        self._has_several_files = has_several_files
        self._names = Names()
        self._people: set[str] = set()
        self._count = 0

    def read_file(self, grids: list[Grid], file: str, number: int) -> list[Games]:
        reading = self._reading
        kind = kind_on(grids, file)
        check_kind(file, kind, Kind.SCORECARDS | Kind.LOG)
        if Kind.LOG in kind:
            self.logs.append(file)
            games = self._from_log(log_on(grids, file, self.rules, reading), file)
            return [Games(Grid(file, "", 0, iter(())), number, file, games)]
        tables = []
        with progress("Reading the cards", len(grids)) as advance:
            for grid in grids:
                reading.scope = grid.name if grid.title or self._has_several_files else ""
                tables += self._read_sheet(grid, number)
                advance(1)
        if not tables:
            labels = [row.cells[0] for grid in grids for row in grid.top if any(map(is_score, row.cells[1:]))]
            reading.unknown = {label: None for label in labels if label and not (is_known(label) or is_score(label))}
            cause = layouts.why_no_cards(grids) + reading.about_unknown("ones") * (len(labels) > 5)
            raise YahtzeeError(f"There is no scorecard in {file}: {cause}")
        ignored = {table for table in tables if reading.ignores(table.name)}
        reading.left_out.update({table.name: None for table in tables if table in ignored})
        return [table for table in tables if table not in ignored]

    def _written(self, grid: Grid) -> Iterator[Iterator[Card]]:
        """The cards of each table."""
        reading = self._reading
        if header := next(filter(layouts.heads_cards, grid.top), None):
            rows = grid.height - grid.top.index(header) - 1
            self._check_room(rows / (13 if layouts.is_box_header(header.cells) else 1))
            tables = layouts.tables_under(header, grid.rows(), grid.name, layouts.heads_cards, reading)
        elif (side := layouts.side_of_pad(grid)) is not None:
            tables = layouts.pads_on(grid, side, reading)
        elif any(is_total(cell) for row in grid.top for cell in row.cells):
            self._check_room(grid.height - 1)
            return (totals_in(table, grid.name, reading) for table in tables_of_totals(grid, reading))
        else:
            return iter(())
        return (layouts.cards_in(table, grid.name, reading) for table in tables)

    def _read_sheet(self, grid: Grid, number: int) -> list[Games]:
        """Where the cards name no date, game or player, the sheet's title does, or else the file's name."""
        reading = self._reading
        day, (game, owner) = (grid.title, ("", "")) if is_date(grid.title) else ("", split_game(grid.title))
        owner = owner or Path(grid.file).stem
        tables: list[Games] = []
        written = [*self._written(grid)]
        for table in written:
            asked = len(reading.questions)
            if not (cards := [card for card in table if any(entry.cell for entry in card.entries)]):
                continue
            for card in cards:
                card.player, card.place = self._player(card.player or owner), _place(card, len(written) > 1)
            self.rules = rules_of_log({card.rules for card in cards} - {""}, self.rules, grid.name)
            games = in_games(cards)
            if any(game.met and len(game.cards) > MOST_IN_A_GAME for game in games):
                raise PlayersLimitError(
                    f"{grid.name}: a game has more than {MOST_IN_A_GAME} players. Number the games."
                )
            way = _way(cards, games)
            earlier = [game for other in tables for game in other.games] if table is written[-1] else []
            games = Sifter(grid.name, grid.sheet, self.rules or HANDHELD, reading, self._people).sifted(games, earlier)
            for one in games:
                one.day, one.label, one.met = one.day or day, one.label or game, one.met or bool(day or game)
            name = f"{grid.name}, the table at {cards[0].place}" if written[1:] else grid.name
            tables.append(Games(grid, number, name, games, way, reading.scope, reading.questions[asked:]))
            del reading.questions[asked:]
        if grid.title and not any(table.games for table in tables):
            reading.leave_out(f"the sheet {grid.title}")
        return tables

    def _player(self, name: str) -> str:
        """Counts a card of this player toward the limits."""
        self._check_room(1)
        self._count += 1
        name = self._names(name)
        if len(self._names.spellings) > MOST_PLAYERS:
            raise PlayersLimitError(f"There are too many players: the limit is {MOST_PLAYERS}.")
        return name

    def _check_room(self, more: float) -> None:
        if self._count + more > MOST_CARDS:
            raise YahtzeeError(f"There are rows for more than {MOST_CARDS:,} cards, which is the limit.")

    def _from_log(self, log: GameLog, file: str) -> list[Game]:
        self.rules = log.rules
        cards = []
        turns = np.bincount(log.turns.card)
        for (label, who), points, played in zip(log.cards, _points_in(log).tolist(), turns, strict=True):
            player = self._player(who or Path(file).stem)
            if self._reading.ignores(player):
                self._reading.leave_out(f"the player {player[:40]}")
            elif played == len(log.rules.boxes):
                cards.append(Card("", label, player, True, [], place=f"game {label}", total=sum(points), points=points))
            else:
                doubt = f"{file} ({player[:40]}, game {label[:40]}): it is unfinished, and set aside."
                self._reading.leave_out(f"{player[:40]}'s card in game {label[:40]}", doubt)
        return in_games(cards)


def _way(cards: list[Card], games: list[Game]) -> Way:
    if any(len(card.entries) > 1 for card in cards):
        return Way()
    dates, labels = usual_keys(games)
    has_keys = bool(dates or labels)
    return Way(False, has_keys, bool(dates), bool(games[0].label) and not has_keys, bool(cards[0].beside))


def _place(card: Card, is_one_of_several: bool) -> str:
    needs_line = is_one_of_several or not card.column or len(card.entries) == 1
    parts = {"line": needs_line and card.entries[0].line, "column": card.column}
    return ", ".join(f"{word} {value}" for word, value in parts.items() if value)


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
