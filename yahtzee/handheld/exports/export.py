"""Reading the Export Stats text, in whatever form it arrives."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from math import isnan, nan
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

from yahtzee._support.blocks import frame
from yahtzee._support.errors import YahtzeeError, quoted, unknown
from yahtzee._support.files import MB, PathLike, read_input
from yahtzee._support.text import tidy
from yahtzee.core.game.file_kinds import Kind, check_kind, kind_of, text_in
from yahtzee.handheld.exports import checks
from yahtzee.handheld.exports.cell_numbers import Cells
from yahtzee.handheld.exports.installed import Installed, read_installed
from yahtzee.handheld.exports.layout import ATTEMPTS, BASIC, CATEGORIES, ROLLS_USED, STOCK_SECTIONS, STRATEGY, Section
from yahtzee.handheld.exports.scan import Scanned, scan
from yahtzee.handheld.v1.settings import ENOUGH_ATTEMPTS, Experience
from yahtzee.handheld.v1.weights import Weights

if TYPE_CHECKING:
    import pandas as pd

SIZE_LIMIT = 8 * MB
MOST_EXPORTS = 200
SAMPLES = Path(__file__).parent / "samples"
_MOST_LISTED = 5  # unknown rows in a warning
_LONGEST_TITLE = 40
_RAN_TOGETHER = "Its line ends were lost, so its lines have run together."
_USE_CAPTURE = "Copy it again into a plain text editor, or save it with `yahtzee capture`."


class Tally(NamedTuple):
    games: int | None
    wins: int | None


@dataclass(frozen=True)
class Export:
    """What one export says, checked against itself. Anything that it does not tell is None."""

    source: str
    firmware: str | None  # "v1" or "v2"
    games: int | None
    wins: int | None
    training_games: int | None
    weights: Weights | None
    warnings: tuple[str, ...]
    unknown_rows: tuple[tuple[str, ...], ...] = field(repr=False)  # section title, label, cells
    sections: tuple[Section, ...] = field(repr=False, compare=False)
    cells: Cells = field(repr=False, compare=False)
    place: int = field(default=0, repr=False, compare=False)  # how many exports its file has before it
    installed: Installed | None = field(default=None, repr=False)  # what `yahtzee install` made it add
    has_its_end: bool = field(default=True, repr=False, compare=False)  # where those sections would stand

    @cached_property
    def tables(self) -> "dict[str, pd.DataFrame]":
        """The stock sections by title, as printed. Many of these numbers mislead: `diagnose` says which."""
        return {section.title: self._table(section) for section in self.sections}

    @property
    def stands_still(self) -> bool:
        """Whether the stock sections, with `games` and `wins`, leave out the games of the player that is installed."""
        return bool(self.installed and self.installed.counts_apart)

    @property
    def tally(self) -> Tally:
        """The counts that the device's next game will add to."""
        if not (self.installed and self.stands_still):
            return Tally(self.games, self.wins)
        if not self.installed.has_every_level:
            return Tally(None, None)
        return Tally(self.installed.own.games, self.installed.wins)

    @property
    def experience(self) -> Experience:
        yahtzee = self._success_rate("Yahtzee")
        straights = self._success_rate("Straights")
        # How often these two boxes are made is not exported, but it is always well above the AI's marks.
        made = 1 if (self.games or 0) >= ENOUGH_ATTEMPTS else nan
        return Experience.from_rates(yahtzee, straights, full_house=made, four_of_a_kind=made)

    def _success_rate(self, row: str) -> float:
        attempts = self.cells(ATTEMPTS, row, "Attempts")
        successes = self.cells(ATTEMPTS, row, "Successes")
        return successes / attempts if attempts >= ENOUGH_ATTEMPTS else nan

    def _table(self, section: Section) -> "pd.DataFrame":
        columns = {column: self.cells.column(section, column) for column in section.columns}
        table = frame({section.label_column: section.rows, **columns}, section.label_column)
        counts = [name for name in columns if all(section.is_count(row, name) for row in section.rows)]
        return table.astype({name: "Int64" if name in counts else "Float64" for name in columns})


ExportSource = Export | PathLike | bytes


def read_exports(*sources: ExportSource | Iterable[ExportSource]) -> list[Export]:
    """Every export in each source: a path, "-" for standard input, a file's bytes, pasted text, or a list."""
    return [export for given in sources for source in _listed(given) for export in _read_source(source)]


def _listed(given: object) -> Iterable[object]:
    """An iterator counts, as `Path.glob` gives one. An open file does not, though its lines could be listed."""
    is_list = isinstance(given, list | tuple | Iterator) and not hasattr(given, "read")
    return cast("Iterable[object]", given) if is_list else [given]


def sample_export(name: str = "v1-200-games") -> Path:
    """The path of a bundled export: the real firmware's output on a PC, against a scripted opponent."""
    names = sorted(path.stem for path in SAMPLES.glob("*.txt"))
    if name not in names:
        raise unknown("sample", name, names)
    return SAMPLES / f"{name}.txt"


def _read_source(source: object) -> list[Export]:
    if isinstance(source, Export):
        return [source]
    if isinstance(source, bytes):
        return read_named(source, "the upload")
    if isinstance(source, str) and _is_pasted(source):
        return read_named(source, "the pasted text")
    if not isinstance(source, str | os.PathLike):
        raise YahtzeeError(
            "An export comes from a path, a file's bytes, pasted text or a list of those, "
            f"not from {type(source).__name__}."
        )
    return read_named(*read_input(source, SIZE_LIMIT))


def _is_pasted(text: str) -> bool:
    """As opposed to a path."""
    return not text.strip() or "\n" in text or "\r" in text or f"{CATEGORIES.title}," in text


def read_named(data: bytes | str, name: str) -> list[Export]:
    if len(data) > SIZE_LIMIT:
        raise YahtzeeError(f"The size of {name} is over the limit of {SIZE_LIMIT // MB} MB.")
    name = "".join(letter if letter.isprintable() else "?" for letter in name)
    text = tidy(data) if isinstance(data, str) else text_in(data, name, SIZE_LIMIT)
    found = list(islice(scan(text), MOST_EXPORTS + 1))
    if len(found) > MOST_EXPORTS:
        raise YahtzeeError(f"There are more than {MOST_EXPORTS} exports in {name}. Split it.")
    if not found:
        check_kind(name, kind_of(name, text), Kind.EXPORT)
        raise YahtzeeError(_why_none(text, name))
    names = [f"{name} #{number}" for number in range(1, len(found) + 1)] if len(found) > 1 else [name]
    exports = list(map(_checked, found, names, range(len(found))))
    if not any(export.sections or export.installed for export in exports):
        raise YahtzeeError(f"The export in {name} is cut off before the end of its first section.")
    return exports


def _why_none(text: str, name: str) -> str:
    title = CATEGORIES.title
    if re.search(rf"{title}.{{0,200}}Times.?Scored", text):
        return f"The export in {name} cannot be read. {_RAN_TOGETHER} {_USE_CAPTURE}"
    if before := re.search(rf"(?m)^(.{{0,80}}\w.{{0,20}}){title},,", text):
        return (
            f"The export in {name} cannot be read: {quoted(before[1])} stands before {title}, "
            "and is no time stamp of a known form. Turn the stamps off, or use `yahtzee capture`."
        )
    if title in text and CATEGORIES.columns[-1] in text:
        return (
            f"The export in {name} cannot be read: no row under {title} has its label first and its numbers after. "
            f"Were columns moved or removed? {_USE_CAPTURE}"
        )
    return (
        f"There is no export in {name}: it has no section such as {title}. "
        "On the handheld choose Tools, Export Stats, and copy all that the serial monitor shows."
    )


def _checked(scanned: Scanned, source: str, place: int) -> Export:
    rows = {section: found for section, found in scanned.rows.items() if section in STOCK_SECTIONS}
    begun = list(rows)
    last = next(reversed(scanned.rows))
    if last in rows and (last.rows[-1] not in rows[last] or (scanned.cut_row and not _ends_export(begun))):
        del rows[last]
    cells = Cells(rows)
    installed, added_warnings = read_installed(scanned)
    firmware = (installed and installed.firmware) or _firmware(begun, cells)
    games = checks.count_games(cells)
    wins = checks.count_wins(cells, games, firmware)
    training = checks.count_training(cells, games, firmware)
    checks.check_rest(cells, games, wins, training)
    printed = cells.column(STRATEGY)
    unknown_rows = tuple(dict.fromkeys(scanned.unknown_rows))  # overlapping pieces repeat them
    warnings = [*_missing(list(rows), firmware), *cells.warnings, *added_warnings, *_unknown(unknown_rows)]
    if warnings and scanned.ran_together:
        warnings.append(f"{_RAN_TOGETHER} {_USE_CAPTURE}")
    return Export(
        source,
        firmware,
        _known(games),
        _known(wins),
        _known(training),
        weights=Weights.from_printed(printed) if not any(map(isnan, printed)) else None,
        warnings=tuple(warnings),
        unknown_rows=unknown_rows,
        sections=tuple(rows),
        cells=cells,
        place=place,
        installed=installed,
        has_its_end=_sections_of(firmware)[-1] in rows and _reaches_end(scanned),
    )


def _reaches_end(scanned: Scanned) -> bool:
    """Someone who copies only what stands between the two markers leaves out both."""
    return scanned.has_end or (BASIC in scanned.rows and not scanned.has_begin)


def _known(count: float) -> int | None:
    return None if isnan(count) else int(count)


def _sections_of(firmware: str | None) -> list[Section]:
    return [section for section in STOCK_SECTIONS if section.in_v2 or firmware == "v1"]


def _ends_export(begun: list[Section]) -> bool:
    """A paste that stops just short of the END marker is whole. Its last number is never relied on."""
    firmware = "v2" if all(found.in_v2 for found in begun) else "v1"
    return begun[-1] is _sections_of(firmware)[-1]


def _firmware(begun: list[Section], cells: Cells) -> str | None:
    """There is no version field. The sections tell, or else the way that wins are booked."""
    if not all(section.in_v2 for section in begun):
        return "v1"
    if (CATEGORIES in begun and ROLLS_USED in begun) or cells(BASIC, "Aggressive Wins") > 0:
        return "v2"
    signs = [
        cells(BASIC, "Conservative Wins"),
        cells(BASIC, "Self-Play Training Games"),
        cells(CATEGORIES, "Ones", "Times Won"),
    ]
    return "v1" if any(sign > 0 for sign in signs) else None


def _missing(whole: list[Section], firmware: str | None) -> list[str]:
    # The device itself tells people to copy from the section after BASIC.
    titles = [section.title for section in _sections_of(firmware) if section is not BASIC and section not in whole]
    if not titles:
        return []
    return [f"The export is cut off. These sections are missing or not whole: {', '.join(titles)}."]


def _unknown(rows: tuple[tuple[str, ...], ...]) -> list[str]:
    if not rows:
        return []
    listed = ", ".join(f"{quoted(label)} in {title[:_LONGEST_TITLE]}" for title, label, *_ in rows[:_MOST_LISTED])
    if len(rows) > _MOST_LISTED:
        listed += f" and {len(rows) - _MOST_LISTED} more"
    return [f"Rows that neither firmware prints are kept but not used: {listed}."]
