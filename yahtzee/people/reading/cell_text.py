"""What people write in the cells of a log or a scorecard."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from itertools import accumulate

from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee._support.sheets import Formula, whole_cell
from yahtzee.core.game.dice import ROLL_NUMBER, ROLLS, Dice, parse_dice, parse_roll, parts_of, spell
from yahtzee.core.game.names import line_named, squeezed

MOST_POINTS = 1575
DITTO = "〃"
_DITTO_MARKS = {'"', "“", "”", "„", "''", '-"-', "-||-", "ditto", "dito", "Ditto", "Dito"}
DASHES = ("-", "--", "–", "—", "−")
CROSS = re.compile(r"[-–—−_x×✗✘✕✖❌❎☒\u2a2f\u2573ø/\\\ufe0f ]+|~~.+~~", re.I)
_NO_DICE = ("0", "0.0", "none", "nothing")
_ALL_DICE = ("all", "stop")

_MONTHS = {"jan": 1, "feb": 2, "mar": 3, "mär": 3, "mrz": 3, "apr": 4, "may": 5, "mai": 5, "maj": 5, "jun": 6}
_DATE = re.compile(r"(?:\d{1,4}|[^\W\d]{3,9})(?:[-/.: T]+(?:\d{1,4}|[^\W\d]{2,9})){1,6}\.?")
_SERIAL_DATE = re.compile(r"[34]\d{4}")  # Excel's days since 1899, for about 1982 to 2036
_EXCELS_FIRST_DAY = date(1899, 12, 30)

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = re.compile(rf"(\w+,? )?(\d+([-/.]) ?\d+\3 ?\d+|\d\d?\w*\W+{_MONTH}(\W+\d+)?|{_MONTH} \d+\w*,? \d+)", re.I)
_TIME = re.compile(r"[T, ]+\d\d?:\d\d.*|(?<=^\d{5})[.,]\d+$")
_ROLL = r"[(\[]?[1-6⚀-⚅](?:[\s,;-]*[1-6⚀-⚅]){4}[)\]]?"
_BESIDE_DICE = re.compile(rf"{_ROLL}[\s:=→>-]+\(?(\d+|-)\)?|(\d+|-)[\s:=]+{_ROLL}")
_REMARKED = re.compile(r"[^\w=#(+.,~−–-]*(\d{1,4})(?:\s*[(\[].*|[^\w]\D*|(?<=\d{3})[^\W\d]\D*)?")

GAME_WORDS = ("game", "match", "spiel", "spel", "spill", "spil", "omgang", "partie", "partida", "juego")
_GAME_LABEL = re.compile(rf"\b(?:{'|'.join(GAME_WORDS)})\s*(?:no\.?|nr\.?)?[\s#:_]*(\d+)\b|\b(\d+)\.\s*spiel\b", re.I)


def cleaned(cell: str) -> str:
    if isinstance(cell, Formula):
        return cell
    cell = cell.strip()
    return DITTO if cell in _DITTO_MARKS else cell.removeprefix("'")  # a spreadsheet's mark for text


def filled_down(cells: Iterable[str]) -> Iterator[str]:
    """A blank or a ditto mark is the cell before."""
    return accumulate(cells, lambda before, cell: before if cell in ("", DITTO) else cell)


@lru_cache(4096)
def points_in(cell: str, what: str) -> int:
    """A number of points, perhaps with the dice or a remark beside it. A dash or a cross is none."""
    if cell.startswith("="):
        raise YahtzeeError("This formula has no saved value. Open the file in a spreadsheet, and save it.")
    if re.fullmatch(r"50( ?\+ ?\d00)+", cell):  # a Yahtzee and more; other sums may be of dice that do not count
        return sum(map(int, cell.split("+")))
    return 0 if CROSS.fullmatch(cell) else whole_cell(_bare(cell), what)


@lru_cache(4096)
def _bare(cell: str) -> str:
    found = _BESIDE_DICE.fullmatch(cell) or _REMARKED.fullmatch(cell)
    if not found or line_named(cell) or is_date(cell):  # "3 of a kind" and "1 March" are no scores
        return cell
    return next(filter(None, found.groups())).replace("-", "0")


@lru_cache(4096)
def number_in(cell: str) -> float | None:
    with suppress(YahtzeeError):
        return points_in(cell, "")
    return float(cell.replace(",", ".")) if re.fullmatch(r"-?\d{1,9}[.,]\d+|-\d{1,9}", cell) else None


def is_score(cell: str) -> bool:
    return number_in(cell) is not None or cell.startswith("=")


def is_total(cell: str) -> bool:
    """Whether it has the size of a game's final score."""
    return 50 <= (number_in(cell) or 0) <= MOST_POINTS or cell.startswith("=")


@lru_cache(4096)
def key_kind(cell: str) -> str:
    """What the keys of one table share: "date", or their text without its numbers. Mere words are of no kind."""
    if is_date(cell) or re.fullmatch(r"(\w+,? )?\d\d?(\W+[^\W\d]{3,9}\W+\d{2,4}|[-/.]\d\d?\.?)", cell):
        return "date"
    if re.fullmatch(r"#?\d+(\.0*|st|nd|rd|th)?", cell) or split_game(cell)[1] == "" != cell:
        return "#"
    return re.sub(r"\W*\d+\W*", "#", cell.casefold()) if re.search(r"\d", cell) else ""


@lru_cache(4096)
def day_in(cell: str) -> str:
    """A date's text without the time of day."""
    day = _TIME.sub("", cell[:60])
    return str(_EXCELS_FIRST_DAY + timedelta(int(day))) if _SERIAL_DATE.fullmatch(day) else day


def is_date(cell: str) -> bool:
    return bool(_DAY.fullmatch(day_in(cell)))


def dates_of(days: set[str]) -> dict[str, date | None]:
    """1/3/2026 has a date only if another of the days, such as 14/3/2026, shows whether the day comes first."""
    starts = [found for day in days if (found := re.match(r"(\d\d?)[-/. ]+(\d\d?)\b", day))]
    orders = {int(start[1]) > 12 for start in starts if max(map(int, start.groups())) > 12} or {True, False}
    readings = {day: {_date(day, day_first) for day_first in orders} for day in days}
    # 26-03-05 may begin with its year, unless the first numbers change as days do and the last as years do.
    short = {day: found for day in days if (found := re.fullmatch(r"(\d\d)[-/]\d\d[-/]([0-2]\d|3[01])", day))}
    firsts, lasts = ({int(found[end]) for found in short.values()} or {0} for end in (1, 2))
    unsure = short if max(firsts) - min(firsts) <= max(lasts) - min(lasts) + 1 else {}
    return {day: dates.pop() if len(dates) == 1 and day not in unsure else None for day, dates in readings.items()}


def _date(day: str, day_first: bool) -> date | None:
    from dateutil.parser import parse

    with suppress(ValueError, OverflowError):
        found = parse(day, default=datetime.min, dayfirst=day_first and not day[:4].isdecimal(), ignoretz=True)
        return found.date() if found.year > 1 else None
    return None


@lru_cache(4096)
def split_game(text: str) -> tuple[str, str]:
    """The number in a label such as "Game 2", if any, and the rest of the text."""
    found = _GAME_LABEL.search(text)
    if not found:
        return "", text
    return found[1] or found[2], (text[: found.start()] + text[found.end() :]).strip(" -–:,()/")


@lru_cache(4096)
def same_text(text: str) -> str:
    """Alike for two typings of one name or label."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


class Names:
    """One spelling for each person: the first, whatever the letter case and spacing of the later ones."""

    def __init__(self) -> None:
        self.spellings: dict[str, str] = {}

    def __call__(self, text: str) -> str:
        name = " ".join("".join(letter for letter in text if letter.isprintable() or letter.isspace()).split())
        return self.spellings.setdefault(same_text(name), name)


@cache
def roll_in(cell: str) -> int:
    return ROLL_NUMBER[parse_roll(_dice(cell))]


def is_roll(cell: str) -> bool:
    return bool(re.fullmatch(_ROLL, cell))


@cache
def keep_in(cell: str, roll: int) -> Dice:
    """The dice held from a roll."""
    if squeezed(cell) in _ALL_DICE:
        return ROLLS[roll]
    if cell.lower() in _NO_DICE or CROSS.fullmatch(cell):
        return ()
    with suppress(YahtzeeError):
        if _dice(cell) in parts_of(roll):
            return _dice(cell)
    dated = _dice_behind_a_date(cell)
    if dated and dated in parts_of(roll):
        return dated
    if dated is not None and not re.fullmatch(r"[1-6 -]+", cell):
        raise YahtzeeError(
            f"The keep {quoted(cell)} looks like a date, and fits no dice of {spell(ROLLS[roll])}. "
            "A spreadsheet turns 2-3 into a date: type it as 23."
        )
    raise YahtzeeError(f"{spell(_dice(cell))} cannot be kept from {spell(ROLLS[roll])}.")


def _dice(cell: str) -> Dice:
    """Excel may have given the dice decimals or a thousands separator."""
    return parse_dice(re.sub(r"[.,]0+$|[.']", "", cell))


def _dice_behind_a_date(cell: str) -> Dice | None:
    """2-3 becomes a day and a month of the current year, and 2-3-4 a date in 2004. None if this is no date."""
    cell = cell if is_roll(cell) else day_in(cell)
    if not _DATE.fullmatch(cell) or re.fullmatch(r"[\d ]+", cell):  # 2 3 7 is a slip, and no date
        return None
    parts = re.findall(r"\d+|[^\W\d]+", cell.lower())
    numbers = [int(part) % 2000 if part.isdecimal() else _MONTHS.get(part[:3], 0) for part in parts]
    faces = sorted(number for number in numbers if 1 <= number <= 6)
    return tuple(faces) if len(faces) > 1 else ()
