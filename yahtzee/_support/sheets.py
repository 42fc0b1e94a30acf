"""Files that may have been through a spreadsheet, brought back to cells or text; and tables, saved for one."""

import csv
import gzip
import io
import re
import warnings
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee._support.files import MB, check_writable, read_stream, write_files
from yahtzee._support.text import decode

WORKBOOK = b"PK\x03\x04"  # how one begins
_MOST_XML = 128 * MB
_MOST_WORKBOOK_CELLS = 2_500_000
_MOST_WORKBOOK_ROWS = 100_000  # more take minutes to write
_REFERENCE = re.compile(r"\b[A-Z]{1,3}\$?(\d+)\b|[A-Z]:\$?[A-Z]|[!\[]")
_OTHER_FORMATS = (".xls", ".xlsm", ".xlsb", ".ods", ".numbers", ".npz", ".h", ".ino")  # a reader goes by the last three

OnHidden = Callable[[str, str], None]


class Formula(str):
    """The saved value of a formula over other cells. One with no saved value is its own text, such as =B2+B3."""

    is_within_its_row = False


class Sheet(NamedTuple):
    title: str
    rows: Iterator[tuple[int, list[str]]]  # each with its line; parsed only as they are asked for
    height: int
    is_hidden: bool


def unpacked(data: bytes, name: str, limit: int) -> bytes:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise YahtzeeError(f"{name} is protected by a password. Save a copy without one.")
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
    return csv_text((cells for sheet in sheets_of(data, name, limit) for _, cells in sheet.rows), delimiter="\t")


def sheets_of(data: bytes, name: str, limit: int, on_hidden: OnHidden | None = None) -> list[Sheet]:
    """With `on_hidden`, cells that were hidden by hand are blank, and it is told their sheet and place."""
    limit = min(8 * limit, _MOST_XML)  # XML is about eight times as long as the same cells in text
    with _opening(name):
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > limit:
            raise YahtzeeError(f"{name} unpacks to more than the limit of {limit // MB} MB. Save it as CSV.")
        return _Workbook(data, name, on_hidden).sheets()


class _Workbook:
    """openpyxl's own parser, row by row. Its `load_workbook` gives formulas or their values, but never both."""

    def __init__(self, data: bytes, name: str, on_hidden: OnHidden | None) -> None:
        from openpyxl.reader.excel import ExcelReader
        from openpyxl.styles.stylesheet import apply_stylesheet

        self._name, self._on_hidden = name, on_hidden
        self._area = 0
        self._file = file = ExcelReader(io.BytesIO(data), keep_links=False)
        file.read_manifest()
        file.read_strings()
        file.read_workbook()
        apply_stylesheet(file.archive, file.wb)
        self._book = book = vars(file.wb)
        self._struck = {at for at, style in enumerate(book["_cell_styles"]) if book["_fonts"][style.fontId].strike}

    def sheets(self) -> list[Sheet]:
        sheets, cells = [], 0
        for sheet, part in self._file.parser.find_sheets():
            data = self._file.archive.read(part.target)
            # Parsing a file that is far past a limit would take a minute, so its closing tags are counted first.
            self._check_size(cells := cells + data.count(b"</c>"))
            rows = self._rows(sheet.name, data)
            sheets.append(Sheet(sheet.name, rows, data.count(b"</c></row>"), sheet.state in ("hidden", "veryHidden")))
        if not sheets:
            raise YahtzeeError(f"{self._name} is saved as Strict Open XML. Save it as an ordinary Excel workbook.")
        return sheets

    def _check_size(self, cells: int) -> None:
        if cells > _MOST_WORKBOOK_CELLS:
            limit = f"the limit of {_MOST_WORKBOOK_CELLS:,} cells"
            raise YahtzeeError(f"{self._name} spans more than {limit}. Save it as CSV.")

    def _parser(self, data: bytes) -> Any:
        from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

        dates = self._file.wb.epoch, self._book["_date_formats"]
        parser = WorkSheetParser(io.BytesIO(data), self._file.shared_strings, True, *dates)
        value_of = parser.parse_cell
        parser.parse_cell = lambda cell: (
            value_of(cell) if cell.find(FORMULA_TAG) is None else value_of(cell) | {"f": parser.parse_formula(cell)}
        )
        return parser

    def _rows(self, title: str, data: bytes) -> Iterator[tuple[int, list[str]]]:
        @cache
        def has_filter() -> bool:  # which is written after the rows
            deque((ahead := self._parser(data)).parse(), maxlen=0)
            return hasattr(ahead, "auto_filter") or bool(ahead.tables)

        parser = self._parser(data)
        area = width = 0
        with _opening(self._name):
            for line, cells in parser.parse():
                texts = {cell["column"]: text for cell in cells if (text := self._text(cell))}
                width = max([width, *texts])
                if texts:
                    self._area, area = self._area + line * width - area, line * width
                    self._check_size(self._area)
                if self._on_hidden:
                    if texts and _is_hidden(parser.row_dimensions.pop(str(line), {})) and not has_filter():
                        self._on_hidden(title, f"line {line}")
                        continue
                    for span in filter(_is_hidden, parser.column_dimensions.values()):
                        for column in [at for at in texts if int(span["min"]) <= at <= int(span["max"])]:
                            self._on_hidden(title, f"column {column_letters(column - 1)}")
                            del texts[column]
                yield line, [texts.get(column + 1, "") for column in range(max(texts, default=0))]

    def _text(self, cell: dict[str, Any]) -> str:
        """A number that is struck through is written as in Markdown."""
        text = _cell_text(cell["value"])
        if "f" not in cell:
            return f"~~{text}~~" if cell["style_id"] in self._struck and text.isdecimal() else text
        formula = str(getattr(cell["f"], "text", cell["f"]))
        if cell["value"] is None and cell["data_type"] != "str":
            text = formula
        if not (lines := {*_REFERENCE.findall(formula)}):
            return text
        text = Formula(text)
        text.is_within_its_row = lines == {str(cell["row"])}
        return text


def _is_hidden(attributes: dict[str, str]) -> bool:
    return attributes.get("hidden") in ("1", "true")


@contextmanager
def _opening(name: str) -> Iterator[None]:
    try:
        warnings.filterwarnings("ignore", module="openpyxl")  # of features that it would not save again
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
        return "" if value is None else str(value).removesuffix(" 00:00:00")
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
