"""What a user's file is, told by its marks and headings, and which command reads it.

A file with no such mark is of no known kind, and the reader that was given it says what it lacks. Totals alone, such
as Date,Ann,Bo, are like that.
"""

import re
from enum import Flag, auto
from pathlib import Path
from typing import NamedTuple

from yahtzee._support.errors import YahtzeeError
from yahtzee._support.files import MB, PathLike, read_file
from yahtzee._support.sheets import text_of
from yahtzee.core.game.boxes import LOWER_BOXES, UPPER_BOXES
from yahtzee.core.game.names import line_named, squeezed

SIZE_LIMIT = 256 * MB  # packed or unpacked; the largest game's value table fits
TOP = 300  # the lines in which headings are looked for
FEWEST_BOXES = 3  # that show a scorecard
ROLL_WORDS = ("roll", "throw", "dice")  # a log has a column such as "Roll 1"

_C_CODE = re.compile(r"^#(include|define|ifndef|pragma)\b", re.MULTILINE)
_EXPORT_MARKS = ("CATEGORY STATS", "BASIC PERFORMANCE", "STRATEGY WEIGHTS", "LEVEL RESULTS")
_SENT_TURN = re.compile(r"[,\t](You|Handheld|Player \d+)[,\t][1-6]{5}([,\t][-1-6]*){4}[,\t][a-z]")
_A_WEIGHT = re.compile(r"\b(is|are)[ _]open\b", re.IGNORECASE)
_OTHER_FORMATS = {
    "JSON": rb'\s*(\{\s*"|\[\s*[{\[])',
    "a web page or XML": rb"\s*<(!|\?xml|html|table)",
    "a PDF": rb"%PDF",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF|....ftyp",
}


class Kind(Flag):
    """A capture may be both a log and an export."""

    UNKNOWN = 0
    SCORECARDS = auto()
    LOG = auto()
    EXPORT = auto()
    VALUE_TABLE = auto()
    HEADER = auto()  # or the sketch itself
    LEARNER = auto()


PLAYER = Kind.VALUE_TABLE | Kind.HEADER | Kind.LEARNER
COMMANDS = {
    Kind.SCORECARDS: ("scorecards", "`yahtzee scores` reads"),
    Kind.LOG: ("the turns of games", "`yahtzee grade` reviews"),
    Kind.EXPORT: ("a handheld's export", "`yahtzee stats` reads"),
    Kind.VALUE_TABLE: ("a value table", "`yahtzee simulate` plays from"),
    Kind.HEADER: ("C code for the handheld", "`yahtzee audit` checks"),
    Kind.LEARNER: ("a learner's weights", "`yahtzee simulate` plays from"),
}
_HINTS = {  # by what the file holds, and what was wanted
    (Kind.EXPORT, Kind.LOG): " A handheld sends its turns only after `yahtzee install`.",
    (Kind.LOG, Kind.EXPORT): " For an export, choose Tools, Export Stats on the handheld.",
}


class File(NamedTuple):
    name: str
    kind: Kind
    data: bytes = b""
    text: str = ""


def opened(path: PathLike) -> File:
    data, name = read_file(path, SIZE_LIMIT), Path(path).name
    text = text_in(data, name, SIZE_LIMIT)
    return File(name, kind_of(name, text), data, text)


def holds_arrays(name: str) -> bool:
    return name.lower().endswith(".npz")


def text_in(data: bytes, name: str, limit: int) -> str:
    """Arrays have none, though they are zipped like a workbook."""
    return "" if holds_arrays(name) else text_of(data, name, limit)


def refuse_other_formats(data: bytes, name: str) -> None:
    for what, start in _OTHER_FORMATS.items():
        if re.match(start, data[:200].removeprefix(b"\xef\xbb\xbf"), re.IGNORECASE):
            raise YahtzeeError(f"{name} is {what}. Save the table in it as CSV or Excel.")


def kind_of(name: str, *sheets: str) -> Kind:
    """From a file's name and its text. The order matters: a sketch prints an export, and an export lists the boxes."""
    lines = [line[:2000] for sheet in sheets for line in sheet.split("\n", TOP)[:TOP]]
    top = "\n".join(lines)
    if name.lower().endswith((".h", ".ino")) or _C_CODE.search(top):
        return Kind.HEADER
    cells = {cell[:60].strip(' "') for line in lines for cell in re.split("\t" if "\t" in line else "[,;|]", line)}
    words = {*map(squeezed, cells)}
    if holds_arrays(name) or {"openboxes", "pointstocome"} <= words:
        return Kind.VALUE_TABLE
    if "padrules" in words:  # our score pad wrote it, so even "Roll 1" is someone's name
        return Kind.SCORECARDS
    kind = Kind.UNKNOWN
    if words & {f"{word}1" for word in ROLL_WORDS} or any(map(_SENT_TURN.search, sheets)):
        kind |= Kind.LOG
    if {"timesscored", "timeswon"} <= words or any(mark in sheet for sheet in sheets for mark in _EXPORT_MARKS):
        kind |= Kind.EXPORT
    if kind:
        return kind
    if {"weight", "value"} <= words or len(_A_WEIGHT.findall(top)) > 3:
        return Kind.LEARNER
    boxes = {*map(line_named, cells)} & {*UPPER_BOXES, *LOWER_BOXES}
    return Kind.SCORECARDS if len(boxes) >= FEWEST_BOXES else Kind.UNKNOWN


def check_kind(name: str, kind: Kind, wanted: Kind) -> None:
    """Refuse a file that is known to be something else, and say which command reads it."""
    if kind and not kind & wanted:
        holds = ", and ".join("{}, which {}".format(*COMMANDS[part]) for part in kind)
        needed = " or ".join(COMMANDS[part][0] for part in wanted)
        raise YahtzeeError(f"{name} holds {holds}. Here it must hold {needed}.{_HINTS.get((kind, wanted), '')}")
