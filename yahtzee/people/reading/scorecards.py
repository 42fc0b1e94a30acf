"""Reading scorecards. A card with a fault is set aside with a warning, and the rest are read."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count, pairwise, product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from yahtzee._support.errors import YahtzeeError
from yahtzee._support.files import MB, PathLike, read_input
from yahtzee._support.progress import progress
from yahtzee.core.game.file_kinds import Kind, check_kind
from yahtzee.core.game.rules import HANDHELD, Rules
from yahtzee.people.reading import layouts
from yahtzee.people.reading.card_checks import CardError, checked
from yahtzee.people.reading.cell_text import Names, dates_of, day_in, same_text, split_game
from yahtzee.people.reading.grid import Grid, PlayersLimitError, grids_of, kind_on, rehearse
from yahtzee.people.reading.layouts import Table, Written
from yahtzee.people.reading.log_reader import log_on
from yahtzee.people.reading.log_rows import MOST_IN_A_GAME
from yahtzee.people.reading.roles import Reading, is_summary, summaries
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


class _Seat(NamedTuple):
    """A player's place in a game. A card that is set aside still has one."""

    day: str
    game: str
    player: str
    card: ReadCard | None


def read_scorecards(
    paths: list[PathLike], rules: Rules | None, *, player: str | None = None, ignore: Iterable[str] = ()
) -> Scorecards:
    """A game log among the files gives its finished cards. It, or our score pad's file, gives the rules if none are."""
    reading = Reading(player, ignore)
    reader = _Reader(rules, reading)
    cards: list[ReadCard] = []
    for path in paths:
        data, file = read_input(path, SIZE_LIMIT)
        grids = grids_of(data, file, SIZE_LIMIT, reading)
        rehearse(lambda tops, trial: [*_Reader(rules, trial).read_file(tops, tops[0].file)], grids, reading)
        cards += reader.read_file(grids, file)
    names = ", ".join(Path(path).name for path in paths)
    reading.check_choices(names)
    if not cards:
        causes = [*reading.warnings][:3] or [f"Every box is blank or left out in {names}."]
        raise YahtzeeError(" ".join(["No card can be used.", *causes]))
    return Scorecards(reader.rules or HANDHELD, cards, [*reading.left_out], [*reading.warnings])


class _Reader:
    def __init__(self, rules: Rules | None, reading: Reading) -> None:
        self.rules = rules
        self._reading = reading
        self._names = Names()
        self._count = 0
        self._games = count()

    def read_file(self, grids: list[Grid], file: str) -> Iterator[ReadCard]:
        kind = kind_on(grids, file)
        check_kind(file, kind, Kind.SCORECARDS | Kind.LOG)
        if Kind.LOG in kind:
            return self._seated(list(self._from_log(log_on(grids, file, self.rules, self._reading), file)), file)
        sheets = {grid: seats for grid in grids if (seats := self._read_sheet(grid)) is not None}
        if not sheets:
            raise YahtzeeError(f"There is no scorecard in {file}: {layouts.why_no_cards(grids)}")
        if len(sheets) > 1:
            self._drop_copies(sheets)
        return self._seated([seat for seats in sheets.values() for seat in seats], file)

    def _drop_copies(self, sheets: dict[Grid, list[_Seat]]) -> None:
        """A sheet is a copy if all its cards are on fuller or earlier sheets, and it names no other day or game."""
        fullness = {grid: sum(len(seat.card.points or [0]) for seat in sheets[grid] if seat.card) for grid in sheets}
        known: set[tuple[object, ...]] = set()
        for grid in sorted(sheets, key=lambda grid: -fullness[grid]):
            game = split_game(grid.title)[0]
            usable = [(day, card) for day, _, _, card in sheets[grid] if card]
            cards = {(card.player, card.total, str(card.points or ""), day, game) for day, card in usable}
            if cards and cards <= known:
                del sheets[grid]
                self._reading.leave_out(
                    f"the sheet {grid.title}",
                    f"{grid.name} only repeats other sheets' scores, so it is left out. If those are other games, "
                    f"give them dates. If not, --ignore {grid.title!r} settles it.",
                )
            for player, total, boxes, day, _ in cards:  # a copy may lack the boxes, the day or the game
                known.update(product([player], [total], [boxes, ""], [day, ""], [game, ""]))

    def _tables(self, grid: Grid) -> Iterator[Table]:
        if header := layouts.header_of_cards(grid):
            rows = grid.height - grid.top.index(header) - 1
            self._check_room(rows / (13 if layouts.is_box_header(header.cells) else 1))
            return layouts.tables_under(header, grid, partial(layouts.begins_a_table, header), self._reading)
        side = layouts.side_of_pad(grid)
        return iter(()) if side is None else layouts.pads_on(grid, side, self._reading)

    def _read_sheet(self, grid: Grid) -> list[_Seat] | None:
        """Where the cards name no game or no player, the sheet's title does, or else the file's name."""
        game, owner = split_game(grid.title)
        owner = owner or Path(grid.file).stem
        tables = [
            [
                card._replace(game=card.game or game, player=self._player(card.player or owner))
                for card in layouts.cards_in(table, grid.name, self._reading)
                if any(entry.cell for entry in card.entries)
            ]
            for table in self._tables(grid)
        ]
        if not tables:
            self._reading.leave_out(f"the sheet {grid.title}", f"{grid.name}: there is no scorecard on it.")
            return None
        labels = {card.rules for cards in tables for card in cards} - {""}
        self.rules = rules_of_log(labels, self.rules, grid.name)  # the later files must agree
        is_shared = len({card.player for cards in tables for card in cards}) > 1  # else it may meet another's sheet
        seats = []
        with progress("Reading the cards", sum(map(len, tables))) as advance:
            for cards in tables:
                writes_zeros = any(entry.cell in ("0", "-") for card in cards[:200] for entry in card.entries)
                has_boxes = any(len(card.entries) > 1 for card in cards)
                read = []
                for card in cards:
                    place = _place(card, grid, is_one_of_several=len(tables) > 1)
                    read.append(self._checked(card, grid, place, writes_zeros))
                    if has_boxes and read[-1] and len(card.entries) == 1:  # a mistyped name parts it from its boxes
                        self._reading.warn(_doubt(card, grid, card.entries[0].line, "this total has no boxes."))
                    advance(1)
                for at, kind in ({} if labels else _summary_cards(read)).items():
                    read[at] = None
                    self._leave_out(cards[at], grid, f"this is the {kind} of the others, so it is no card.")
                seats += [_seat(*both, grid, is_shared) for both in zip(cards, read, strict=True)]
        return seats

    def _checked(self, card: Written, grid: Grid, place: str, writes_zeros: bool) -> ReadCard | None:
        if self._reading.ignores(card.player, f"column {card.column}"):
            self._leave_out(card, grid, "")
            return None
        if is_summary(card.player) and not card.rules:
            self._leave_out(card, grid, "this is taken for a summary, not a card.")
            return None
        try:
            total, points, doubts = checked(card.entries, self.rules or HANDHELD, writes_zeros)
        except CardError as error:
            doubt = _doubt(card, grid, error.line, f"{error} That card is set aside.")
            self._reading.leave_out(f"{card.player[:40]}'s card in {place}", doubt)
            return None
        for line, doubt in doubts:
            self._reading.warn(_doubt(card, grid, line, doubt))
        return ReadCard(grid.file, place, card.player, total, points)

    def _leave_out(self, card: Written, grid: Grid, why: str) -> None:
        what = f"the {'column' if card.column else 'row'} {card.player[:40]}"
        self._reading.leave_out(what, why and _doubt(card, grid, card.entries[0].line, why))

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

    def _from_log(self, log: GameLog, file: str) -> Iterator[_Seat]:
        self.rules = log.rules
        turns = np.bincount(log.turns.card)
        for (label, who), points, played in zip(log.cards, _points_in(log).tolist(), turns, strict=True):
            player = self._player(who or Path(file).stem)
            if played == len(log.rules.boxes):
                yield _Seat("", label, player, ReadCard(file, f"game {label}", player, sum(points), points))
            else:
                doubt = f"{file} ({player[:40]}, game {label[:40]}): it is unfinished, and set aside."
                self._reading.leave_out(f"{player[:40]}'s card in game {label[:40]}", doubt)

    def _seated(self, seats: list[_Seat], file: str) -> Iterator[ReadCard]:
        """The cards of one file, with their dates and games."""
        dates = dates_of({seat.day for seat in seats} - {""})
        if unclear := sorted(day for day, date in dates.items() if not date):
            self._reading.warn(
                f"{file}: the day, month and year of {unclear[0][:40]} cannot be told apart, so that date is not used. "
                "The scores are not affected. Write dates like 2026-03-01."
            )
        together = defaultdict(list)
        for at, seat in enumerate(seats):
            if seat.day or seat.game:
                together[dates.get(seat.day) or seat.day, seat.game].append(at)
        numbers = {}
        for places in together.values():
            for game in _games({at: seats[at].player for at in places}):
                if len(game) > MOST_IN_A_GAME:
                    raise PlayersLimitError(f"{file}: a game has more than {MOST_IN_A_GAME} players. Number the games.")
                numbers.update(dict.fromkeys(game, next(self._games)))
        for at, seat in enumerate(seats):
            if seat.card:
                yield seat.card._replace(game=numbers.get(at), date=dates.get(seat.day))


def _summary_cards(cards: list[ReadCard | None]) -> dict[int, str]:
    """The place of each card whose boxes are worked out from the others', and how."""
    boxes = {at: card.points[:-2] for at, card in enumerate(cards) if card and card.points}
    places = list(boxes)
    return {places[found]: kind for found, kind in summaries(list(boxes.values()))}


def _place(card: Written, grid: Grid, is_one_of_several: bool) -> str:
    needs_line = is_one_of_several or not card.column or len(card.entries) == 1
    parts = {"sheet": grid.title, "line": needs_line and card.entries[0].line, "column": card.column}
    return ", ".join(f"{word} {value}" for word, value in parts.items() if value)


def _doubt(card: Written, grid: Grid, line: int, text: str) -> str:
    column = f", column {card.column}" if card.column else ""
    game = f", game {card.game[:40]}" if card.game else ""
    return f"{grid.name}, line {line}{column} ({card.player[:40]}{game}): {text}"


def _seat(card: Written, read: ReadCard | None, grid: Grid, is_shared: bool) -> _Seat:
    """Cards met if they share a game's label or a date, or else if they stand side by side."""
    game = ""
    if card.game:
        label = split_game(card.game)[0] or same_text(card.game).removesuffix(".0")
        game = f"{grid.title if is_shared else ''} {label}"
    elif card.beside and is_shared:
        game = f"{grid.name}, line {card.beside}"
    return _Seat(day_in(card.date), game, card.player, read)


def _games(players: dict[int, str]) -> list[list[int]]:
    """A player who comes again on one day or pad begins another game. Sorted by player, the cards tell no games."""
    games: list[dict[str, int]] = []
    for at, player in players.items():
        if not games or player in games[-1]:
            games.append({})
        games[-1][player] = at
    is_sorted = min(map(len, games)) == 1 and any(one == other for one, other in pairwise(players.values()))
    return [] if is_sorted else [[*game.values()] for game in games]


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
