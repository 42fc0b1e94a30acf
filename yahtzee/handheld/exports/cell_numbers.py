"""From the text in an export's cells to numbers."""

import re
from collections.abc import Iterable
from math import nan

from yahtzee._support.errors import quoted
from yahtzee.handheld.exports.layout import ENDGAME, Section

Cell = tuple[Section, str, str]  # section, row, column

_COUNT = re.compile(r"(?P<digits>\d{1,15}|\d{1,3}(?:[.,' ]\d{3}){1,4})(?:[.,]0{1,2})?")
_DECIMAL = re.compile(r"(?P<digits>\d{1,9}(?:[.,]\d{1,20})?) ?%?")


class Cells:
    """An export's numbers. One that is missing or damaged reads as NaN, which fails every comparison.

    Where no column is named, the section's first is meant.
    """

    def __init__(self, rows: dict[Section, dict[str, list[str]]]) -> None:
        self._texts: dict[Cell, str] = {}
        self.numbers: dict[Cell, float] = {}
        self.warnings: list[str] = []
        for section, found in rows.items():
            for row in section.rows:
                self._read_row(section, row, found.get(row, []))

    def __call__(self, section: Section, row: str, column: str | None = None) -> float:
        return self.numbers.get(_cell(section, row, column), nan)

    def text(self, section: Section, row: str, column: str | None = None) -> str:
        return self._texts.get(_cell(section, row, column), "")

    def column(self, section: Section, column: str | None = None) -> list[float]:
        return [self(section, row, column) for row in section.rows]

    def leave_out(self, section: Section, rows: Iterable[str], why: str, column: str | None = None) -> None:
        """Forget these rows, or only one column of them, with a warning."""
        columns = (column,) if column else section.columns
        for row in rows:
            for name in columns:
                self.numbers.pop((section, row, name), None)
        self.warnings.append(
            f"{section.title}: {why.rstrip('.')}. A character may have been lost in copying, so it is left out."
        )

    def _read_row(self, section: Section, row: str, texts: list[str]) -> None:
        width = len(section.columns)
        if len(texts) < width:
            fault = "short" if texts else "missing"
            self.warnings.append(f"{section.title}: the row {row} is {fault}.")
        elif len(texts) > width and _DECIMAL.fullmatch(texts[width]):
            self.leave_out(section, [], f"the row {row} has more numbers than columns")
        else:
            for column, text in zip(section.columns, texts, strict=False):  # a note may follow the numbers
                self._read_cell(section, row, column, text)

    def _read_cell(self, section: Section, row: str, column: str, text: str) -> None:
        self._texts[section, row, column] = text
        number = count_in(text) if section.is_count(row, column) else _decimal(text)
        may_be_blank = section is ENDGAME and column == "Win Rate %"  # N/A, however it was respelled
        if number is not None:
            self.numbers[section, row, column] = number
        elif not may_be_blank:
            self.warnings.append(
                f"{section.title}: {row} holds {quoted(text)} for {column}, which the device does not print. "
                "If a spreadsheet changed it, use the text from the serial monitor."
            )


def _cell(section: Section, row: str, column: str | None) -> Cell:
    return section, row, column or section.columns[0]


def count_in(text: str) -> int | None:
    match = _COUNT.fullmatch(text)
    return int(re.sub(r"\D", "", match["digits"])) if match else None


def _decimal(text: str) -> float | None:
    match = _DECIMAL.fullmatch(text)
    return float(match["digits"].replace(",", ".")) if match else None
