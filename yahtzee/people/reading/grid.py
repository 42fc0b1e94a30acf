"""A file as grids of cells: one for a text file, and one for each sheet of a workbook. Each row keeps its line."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee._support.sheets import WORKBOOK, sheets_of, split_cells, unpacked
from yahtzee.core.game.file_kinds import TOP, Kind, holds_arrays, kind_of, refuse_other_formats, text_in
from yahtzee.people.reading.captured import captured_rows
from yahtzee.people.reading.cell_text import DITTO, cleaned
from yahtzee.people.reading.choices import Reading
from yahtzee.people.reading.roles import card_role, is_known, log_role

MOST_LINES = 2_000_000
MOST_COLUMNS = 110_000
MOST_CELLS = 30_000_000
_END = "\x1a"  # decoding leaves none of these


class PlayersLimitError(YahtzeeError):
    """There are too many players, in all or in one game."""


class Row(NamedTuple):
    line: int
    cells: list[str]


class Grid:
    """Only `top` is parsed at first, so a file of the wrong kind or size is refused quickly."""

    def __init__(self, file: str, title: str, height: int, rows: Iterator[Row], is_capture: bool = False) -> None:
        self.file = file
        self.title = title  # empty unless the file has several sheets
        self.name = f"{file}, sheet {title}" if title else file
        self.height = height  # the rows that are not empty, counted without parsing them
        self.is_capture = is_capture  # a handheld sent it, so nobody can correct a wrong row
        self.top = list(islice(rows, TOP))
        self._rest = rows

    @property
    def sheet(self) -> str:
        """What comes before a place on it."""
        return f"sheet {self.title}, " if self.title else ""

    def rows(self) -> Iterator[Row]:
        """Every row that is not empty. This can be called once."""
        width = 0
        for count, row in enumerate(chain(self.top, self._rest), start=1):
            width = max(width, len(row.cells))
            if count * width > MOST_CELLS:
                raise YahtzeeError(f"{self.name} has more than {MOST_CELLS:,} cells, which is the limit.")
            yield row


def grids_of(data: bytes, name: str, limit: int, reading: Reading) -> list[Grid]:
    for meaning in filter(None, reading.meanings.values()):
        if not (card_role(meaning) or log_role(meaning)):
            choices = "a box, such as ones or full_house; player, game, date or total; or a log's column, such as roll1"
            raise YahtzeeError(f"--read-as does not know the meaning {quoted(meaning)}. Give {choices}.")
    data = unpacked(data, name, limit)
    if data.startswith(WORKBOOK) and not holds_arrays(name):
        return _sheet_grids(data, name, limit, reading)
    refuse_other_formats(data, name)
    if max(data.count(b"\n"), data.count(b"\r")) > MOST_LINES:
        raise YahtzeeError(f"{name} has more than {MOST_LINES:,} lines, which is the limit.")
    text = text_in(data, name, limit)
    if rows := captured_rows(text, name, reading):
        return [Grid(name, "", len(rows), map(Row._make, rows), is_capture=True)]
    return [_text_grid(text, name, reading)]


def kind_on(grids: list[Grid], name: str) -> Kind:
    """What the file is, without the sheets that are left out."""
    tops = ["\n".join("\t".join(row.cells[:200]).replace("\n", " ") for row in grid.top) for grid in grids]
    return kind_of(name, *tops)


def rehearse(read: Callable[[list[Grid], Reading], object], grids: list[Grid], reading: Reading) -> None:
    """Read the top of a long file first, since that is mostly enough to show too many players."""
    try:
        if sum(grid.height for grid in grids) > 30_000:
            read([Grid(grid.file, grid.title, len(grid.top), iter(grid.top)) for grid in grids], deepcopy(reading))
    except PlayersLimitError:
        raise
    except YahtzeeError:
        return  # the fault may be only that the rest is missing


def _sheet_grids(data: bytes, file: str, limit: int, reading: Reading) -> list[Grid]:
    def on_hidden(title: str, place: str) -> None:
        doubt = f"{file}, sheet {title}: hidden cells are left out. Unhide them if they count."
        reading.leave_out(f"the hidden {place}", doubt)

    grids = []
    for sheet in sheets_of(data, file, limit, on_hidden):
        rows = (Row(line, _unwrapped([*map(cleaned, cells)])) for line, cells in sheet.rows if any(cells))
        if reading.ignores(sheet.title):
            reading.leave_out(f"the sheet {sheet.title}")
        elif sheet.is_hidden:
            reading.leave_out(f"the hidden sheet {sheet.title}", f"{file}: the hidden sheet {sheet.title} is left out.")
        elif (grid := Grid(file, sheet.title, sheet.height, _translated(rows, reading))).top:
            grids.append(grid)
    if len(grids) == 1:
        grids[0].title, grids[0].name = "", file
    return grids


def _translated(rows: Iterator[Row], reading: Reading) -> Iterator[Row]:
    """Each label that --read-as explains becomes its meaning. A player keeps their name."""

    def word(cell: str) -> str:
        meaning = None if cell.isdecimal() else reading.meaning(cell)
        return meaning if meaning and meaning != "player" else cell

    explains = {*reading.meanings.values()} - {"", "player"}
    return (Row(line, [*map(word, cells)]) for line, cells in rows) if explains else rows


def _text_grid(text: str, name: str, reading: Reading) -> Grid:
    """The delimiter is the one that sets most known words apart in the first lines, or else the commonest."""
    lines = [line[:2000] for line in text[:50_000_000].split("\n", TOP)[:TOP]]

    def evidence(delimiter: str) -> tuple[int, int]:
        rows = [_unwrapped(split_cells(line, delimiter)) for line in lines if delimiter in line]
        return sum(is_known(cell[:60]) for cells in rows for cell in cells), len(rows)

    height = sum(1 for _ in re.finditer(r"\w.*", text))
    return Grid(name, "", height, _translated(_text_rows(text, name, max("\t,;|", key=evidence)), reading))


def _text_rows(text: str, name: str, delimiter: str) -> Iterator[Row]:
    """A cell may span lines, unless it swallows what could be a row."""
    first = 1

    def lines() -> Iterable[str]:
        for number, found in enumerate(re.finditer(r".*\n?", text), start=1):
            line = found[0]
            if len(line) > MOST_COLUMNS and line.count(delimiter) > MOST_COLUMNS:
                raise YahtzeeError(f"{name}, line {number} has more than {MOST_COLUMNS:,} cells, which is the limit.")
            if delimiter == "|":  # Markdown, whose bars at the ends and line of dashes are only for show
                line = re.sub(r"^[\s|:-]+$|^\s*\||[*`]", "", line)
            yield _marking_dittos(line, delimiter) if number == first and '"' in line else line
        yield _END

    clean = cache(cleaned)  # equal cells then share one string
    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            if reader.line_num > first:
                cells = _checked_span(cells, delimiter, f"{name}, line {first}")
            if cells != [_END] and any(cells := [*map(clean, _unwrapped(cells))]):
                yield Row(first, cells)
            first = reader.line_num + 1
    except csv.Error:
        raise YahtzeeError(f"{name}, line {first}: a quote is left open, or a cell is far too long.") from None


def _marking_dittos(line: str, delimiter: str) -> str:
    """A quote that has its cell to itself opens nothing."""
    opens_a_cell = any('"' in cell and cell.strip() != '"' for cell in line.split(delimiter))
    return line if opens_a_cell else line.replace('"', DITTO)


def _checked_span(cells: list[str], delimiter: str, place: str) -> list[str]:
    swallowed = rf"{re.escape(delimiter)}\s*\d|\n.*\d.*{re.escape(delimiter)}|\n.*\w(?s:.*){_END}"
    if any("\n" in cell.rstrip(f"\n{_END}") and re.search(swallowed, cell[:2000] + cell[-1]) for cell in cells):
        raise YahtzeeError(f'{place}: a quote (") is left open, and would swallow the next lines. Close or remove it.')
    return [cell.removesuffix(_END) for cell in cells]


def _unwrapped(cells: list[str]) -> list[str]:
    """A spreadsheet may have taken the whole line for one cell."""
    return split_cells(cells[0], ",") if len(cells) == 1 else cells
