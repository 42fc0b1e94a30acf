"""From a serial log or a spreadsheet's text to the lines that the device printed, as cells."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from yahtzee._support.sheets import split_cells
from yahtzee._support.text import plain_name
from yahtzee.handheld.exports.layout import ADDED_SECTIONS, SECTIONS, STOCK_SECTIONS

_LONGEST_LINE = 2000  # longer ones are noise, or padding
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_NOISE = re.compile(r"[^\t -~]")  # the device prints plain ASCII
_DELIMITER = r"[\t;,|]"

# The time stamps that serial monitors and loggers put before each line.
_DAY_OR_MONTH = r"(?i:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DATE = rf"(?:(?:{_DAY_OR_MONTH}|\d[-/.\d]{{0,10}})(?:,? {{1,2}}|[-T_\t,;])){{1,4}}"
_FRACTION = r"[.,:]\d{1,9}+(?! dice|-of)"  # a comma may also part a stamp from a label that starts with a digit
_CLOCK = rf"\d\d?(?::\d\d:\d\d|\.\d\d\.\d\d|:\d\d)(?:{_FRACTION})?"
_HALF_OF_DAY = r" ?(?i:[ap]\.?m\b\.?)"
_ZONE = r"Z| ?[-+]\d\d:?\d\d| (?:UTC|GMT|[A-Z]{1,2}[DES]T)\b"
_SECONDS = r"\d{1,10}\.\d{3,9}(?=[\s:])"  # since the start, or since 1970
_BARE = rf"(?:{_DATE})?{_CLOCK}(?:{_HALF_OF_DAY})?(?:{_ZONE})?(?: \d{{4}}\b)?|{_SECONDS}"
_BRACKETED = r"[\[(<](?:[^\])>]{0,30}\d[:.]\d\d[^\])>]{0,30}| *\d+ ?m?s?)[\])>]"
_ARROW = r" *(?:-+>|>+|:|- |\|)"
_STAMP = rf"(?:{_BRACKETED}|{_BARE})(?:{_ARROW})?"
_LEADING_STAMPS = re.compile(rf'^("?)\s*(?:{_STAMP}\s*){{1,2}}')  # a logger may stamp what a monitor has stamped
_FIRST_STAMP = re.compile(rf"\s*({_STAMP})")

# How each line that the device prints begins.
LINE_START = re.compile(
    "|".join(
        [
            r"====== (?:COPY INSTRUCTIONS|BEGIN CSV DATA|END CSV DATA)",
            r"Export Time \(ms\)",
            *(rf"{re.escape(section.title)}(?={_DELIMITER})" for section in SECTIONS),
            *(_DELIMITER.join(map(re.escape, section.header)) for section in SECTIONS),
            *(rf"{re.escape(row)}(?={_DELIMITER}\d)" for section in STOCK_SECTIONS for row in section.rows),
            *(rf"{re.escape(row)}(?={_DELIMITER})" for section in ADDED_SECTIONS for row in section.rows),
        ]
    )
)
# An installed player also sends each turn, as a row of a game log.
_MOVE = re.compile(r"(?<!\d)\d{1,15},\d\d?,(?:You|Handheld|Player [12]),|game,turn,player,")
_ANY_START = re.compile(f"{LINE_START.pattern}|{_MOVE.pattern}")


class Line(NamedTuple):
    cells: list[str]
    name: str  # the first cell, whatever its case and spacing
    text: str  # with any letters that are not ASCII
    has_end: bool  # without a line end, its last number may be short
    ran_together: bool  # with other lines


def lines_of(text: str) -> Iterator[Line]:
    """The lines that hold anything but a move, with lost line ends put back."""
    given = text.split("\n")
    for number, whole in enumerate(given, 1):
        parts = _parted(_TERMINAL_CODES.sub("", whole))
        for place, part in enumerate(parts, 1):
            line = part[:_LONGEST_LINE]
            cells = cells_of(_NOISE.sub("", line.replace("−", "-")))  # some spreadsheets print a true minus sign
            if cells and not _MOVE.match(",".join(cells)):
                has_end = number < len(given) and place == len(parts)
                yield Line(cells, plain_name(cells[0]), line, has_end, ran_together=len(parts) > 1)


def _parted(line: str) -> list[str]:
    """The lines that have run together in this one. The labels are known, so even 143-of-Kind parts in one way."""
    if len(_ANY_START.findall(line)) < 2:
        return [line]
    parts = []
    for stretch in _split_at_stamps(line):
        starts = [match.start() for match in _ANY_START.finditer(stretch)]
        parts += [stretch[start:end] for start, end in pairwise([0, *starts, len(stretch)])]
    return parts


def _split_at_stamps(lines: str) -> list[str]:
    """Lines that have run together, parted wherever a stamp like the first one stands.

    In 2002:02:11 only the first stamp's hour tells where the number before the stamp ends.
    """
    first = _FIRST_STAMP.match(lines)
    if not first:
        return [lines]
    up_to_hour, colon, rest = first[1].partition(":")
    if not colon and not up_to_hour[0].isdigit():
        return re.split(_BRACKETED, lines)
    return re.split(re.escape(up_to_hour + colon) + re.sub(r"\d", r"\\d", re.escape(rest)), lines)


def cells_of(line: str) -> list[str]:
    cells = _split(_LEADING_STAMPS.sub(r"\1", line))
    if len(cells) == 1:  # a spreadsheet may have taken the whole line for one cell
        cells = _split(cells[0])
    return [cell.lstrip("'") for cell in cells]


def _split(line: str) -> list[str]:
    """At the first delimiter outside quotes, and without the empty cells at either end."""
    unquoted = re.sub(r'"[^"]*"', "", line.strip(" \t"))
    delimiter = re.search(_DELIMITER, unquoted)
    cells = split_cells(line, delimiter.group() if delimiter else ",")
    filled = [place for place, cell in enumerate(cells) if cell]
    if not filled:
        return []
    return cells[min(filled) : max(filled) + 1]
