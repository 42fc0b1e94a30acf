"""Files that may have been through a spreadsheet, brought back to cells or text; and tables, saved for one."""

import csv
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee._support.files import MB, check_writable, read_stream, write_files
from yahtzee._support.text import decode

WORKBOOK = b"PK\x03\x04"  # how one begins
_MOST_XML = 128 * MB
_MOST_WORKBOOK_CELLS = 2_500_000
_MOST_WORKBOOK_ROWS = 100_000  # more take minutes to write
_ERROR_CELL = rb'<c r="(\w+)"[^>]* t="e"[^>]*>(?:<f[^>]*>[^<]*(?:</f>)?)?<v>([^<]*)'
_OTHER_FORMATS = (".xls", ".xlsm", ".xlsb", ".ods", ".numbers", ".npz", ".h", ".ino")  # a reader goes by the last three


class Sheet(NamedTuple):
    title: str
    rows: Iterator[list[str]]  # parsed only as they are asked for
    height: int
    is_hidden: bool
    hidden_rows: set[int]  # counted from 1
    hidden_columns: list[int]  # counted from 0


def unpacked(data: bytes, name: str, limit: int) -> bytes:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise YahtzeeError(f"{name} is in Excel's old .xls format. Save it as .xlsx or as CSV.")
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        with gzip.open(io.BytesIO(data)) as stream:
            return read_stream(stream, f"{name}, once unpacked,", limit)
    except (OSError, EOFError, zlib.error):
        raise YahtzeeError(f"{name} is a damaged gzip file.") from None


def text_of(data: bytes, name: str, limit: int) -> str:
    """The text in a plain file, a gzip file or an .xlsx workbook, whose cells become tab-separated."""
    data = unpacked(data, name, limit)
    if not data.startswith(WORKBOOK):
        return decode(data)
    return "".join(csv_text(sheet.rows, delimiter="\t") for sheet in sheets_of(data, name, limit))


def sheets_of(data: bytes, name: str, limit: int) -> list[Sheet]:
    """Calamine parses the cells quickly, but tells neither their number beforehand nor which are hidden or in error."""
    from openpyxl.reader.workbook import WorkbookParser

    limit = min(8 * limit, _MOST_XML)  # XML is about eight times as long as the same cells in text
    sheets, cells = [], 0
    with _opening(name), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limit:
            raise YahtzeeError(f"{name} unpacks to more than the limit of {limit // MB} MB. Save it as CSV.")
        book = WorkbookParser(archive, "xl/workbook.xml", keep_links=False)
        book.parse()
        for sheet, part in book.find_sheets():
            xml = archive.read(part.target)
            if (cells := cells + _area(xml)) > _MOST_WORKBOOK_CELLS:
                raise YahtzeeError(
                    f"{name} spans more than the limit of {_MOST_WORKBOOK_CELLS:,} cells. Save it as CSV."
                )
            rows = _rows(data, name, sheet.name, re.findall(_ERROR_CELL, xml) if b' t="e"' in xml else [])
            is_hidden = sheet.state in ("hidden", "veryHidden")
            sheets.append(Sheet(sheet.name, rows, xml.count(b"</c></row>"), is_hidden, *_hidden(xml)))
    return sheets


def _area(xml: bytes) -> int:
    """The cells from A1 to the last filled row and column, for all of which calamine takes memory."""
    from openpyxl.utils import column_index_from_string

    columns = {*re.findall(rb' r="([A-Z]+)\d+"[^>/]*>', xml)}
    width = max((column_index_from_string(letters.decode()) for letters in columns), default=0)
    last = re.match(rb'(?s:.*) r="[A-Z]+(\d+)"[^>/]*>', xml) if columns else None
    return max(width * int(last[1]) if last else 0, xml.count(b"</c>"))


def _hidden(xml: bytes) -> tuple[set[int], list[int]]:
    hidden = rb'(?=[^>]* hidden="(?:1|true)")'
    lines = {*map(int, re.findall(rb'<row%b[^>]* r="(\d+)"' % hidden, xml))}
    spans = re.findall(rb'<col%b(?=[^>]* min="(\d{1,5})")[^>]* max="(\d{1,5})"' % hidden, xml)
    return lines, [column for first, last in spans for column in range(int(first) - 1, int(last))]


def _rows(data: bytes, name: str, title: str, errors: list[tuple[bytes, bytes]]) -> Iterator[list[str]]:
    from openpyxl.utils import coordinate_to_tuple
    from python_calamine import CalamineWorkbook

    with _opening(name):
        rows = (
            CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_name(title).to_python(skip_empty_area=False)
        )
        for place, error in errors:  # such as #REF!, which would pass for a blank
            line, column = coordinate_to_tuple(place.decode())
            rows[line - 1][column - 1] = error.decode()
    for row in rows:
        while row and row[-1] == "":
            row.pop()
        yield [*map(_cell_text, row)]


@contextmanager
def _opening(name: str) -> Iterator[None]:
    try:
        yield
    except YahtzeeError:
        raise
    except Exception:  # a damaged file raises errors of many classes
        raise YahtzeeError(f"{name} is not a readable .xlsx workbook. Save it as .xlsx or as CSV.") from None


def column_letters(column: int) -> str:
    rest, letter = divmod(column, 26)
    return (column_letters(rest - 1) if rest else "") + chr(ord("A") + letter)


@lru_cache(4096, typed=True)
def _cell_text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    return f"{value:.0f}" if value.is_integer() else f"{value:.10g}"


def split_cells(line: str, delimiter: str) -> list[str]:
    """One line's cells, without quotes or the spaces around them."""
    if '"' not in line:
        return [cell.strip() for cell in line.split(delimiter)]
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error:
        return [line]


@lru_cache(4096)
def whole_cell(text: str, column: str) -> int:
    """A whole number, which a spreadsheet may have given decimals or a thousands separator."""
    match = re.fullmatch(r"\+?([0-9]{1,9}|[1-9][0-9]{0,2}[.,' ][0-9]{3})(?:[.,]0{1,2})?", text)
    if not match:
        raise YahtzeeError(f"{column} must be a whole number, not {quoted(text)}.")
    return int(re.sub(r"\D", "", match[1]))


def plain_cell(text: str) -> str:
    """A user's text, which a spreadsheet will not take for a formula, nor our readers for a ditto mark."""
    return f"'{text}" if re.match(r"\s*[=+\-@']|ditt?o$", text, re.IGNORECASE) else text


def csv_text(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def check_table_path(path: Path, rows: int = 0) -> None:
    """Find out before long work that `save_table` would refuse."""
    if path.suffix.lower() in _OTHER_FORMATS or str(path) == "-":
        raise YahtzeeError(f"Cannot write {path.suffix or path} files. Name it .csv, .csv.gz or .xlsx.")
    if path.suffix.lower() == ".xlsx" and rows > _MOST_WORKBOOK_ROWS:
        raise YahtzeeError(f"That is {rows:,} rows, and a workbook takes {_MOST_WORKBOOK_ROWS:,}. Name it .csv.")
    check_writable(path)


def save_table(path: Path, rows: Sequence[Sequence[object]]) -> None:
    """Write a new file in the format that its name says: a workbook, gzipped CSV, or else CSV."""
    check_table_path(path, len(rows) - 1)
    if path.suffix.lower() == ".xlsx":
        data = _workbook_bytes(rows)
    elif path.suffix.lower() == ".gz":
        data = gzip.compress(csv_text(rows).encode(), 6, mtime=0)
    else:
        data = csv_text(rows).encode()
    write_files({path: data})


def _workbook_bytes(rows: Sequence[Sequence[object]]) -> bytes:
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
