"""Finding exports among lines of cells: which row belongs to which section of which export."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from yahtzee._support.text import plain_name
from yahtzee.handheld.exports.layout import ADDED_SECTIONS, BASIC, CATEGORIES, SECTIONS, Section
from yahtzee.handheld.exports.lines import Line, cells_of, lines_of
from yahtzee.handheld.exports.overlaps import without_overlaps

_NUMBER = re.compile(r"[-+]?\d[\d.,' ]*%?")
_SPOILT_MARKER = re.compile(r"#\S{0,12}[?!]|Err:\d+")  # a spreadsheet takes ====== for a formula

_TITLES = {plain_name(section.title): section for section in SECTIONS}
_LABELS = {section: {plain_name(row): row for row in section.rows} for section in SECTIONS}
_ADDED_ROWS = {name: section for section in ADDED_SECTIONS for name in _LABELS[section]}
_HEADERS = {
    tuple(map(plain_name, section.header)): section
    for section in SECTIONS
    if section.header != ("Metric", "Value")  # shared by four sections
}


@dataclass
class Scanned:
    """One export, as text."""

    rows: dict[Section, dict[str, list[str]]] = field(default_factory=dict)
    unknown_rows: list[tuple[str, ...]] = field(default_factory=list)  # each starts with its section's title
    cut_row: str | None = None  # the row inside which the text ends, so that its last number may be short
    unknown_title: str | None = None  # while the lines belong to a section of some later firmware
    untitled: dict[str, list[str]] = field(default_factory=dict)  # rows of BASIC that came before any title
    ran_together: bool = False  # some line ends were lost
    has_begin: bool = False  # a marker came before its rows
    has_end: bool = False  # and after them

    @property
    def last_section(self) -> Section | None:
        return next(reversed(self.rows), None)

    @property
    def open_section(self) -> Section | None:
        """The known section that the next row would belong to."""
        return None if self.unknown_title else self.last_section


def scan(text: str) -> Iterator[Scanned]:
    """Every export in the text, in order."""
    export = Scanned()
    for line in without_overlaps(lines_of(text)):
        section = _section_begun_by(line.cells, line.name, export.open_section)
        is_marker = line.name.endswith(("begin_csv_data", "end_csv_data"))
        _note_marker(export, line)
        if is_marker or (section and _comes_again(section, export.last_section)):
            if any(export.rows.values()):
                yield export
            export = Scanned(has_begin=line.name.endswith("begin_csv_data"))
        export.ran_together = export.ran_together or line.ran_together
        if section is CATEGORIES and export.untitled and not export.rows:
            export.rows[BASIC] = export.untitled
        if section:
            export.rows[section] = {}
            export.unknown_title = None
            export.has_end = False
        if not section or line.name in _ADDED_ROWS:
            _add_line(export, line)
    if any(export.rows.values()):
        yield export


def _note_marker(export: Scanned, line: Line) -> None:
    if "end_csv_data" in line.name or _SPOILT_MARKER.fullmatch(line.cells[0]):
        export.has_end = bool(export.rows)
        export.has_begin = export.has_begin or not export.rows


def _add_line(export: Scanned, line: Line) -> None:
    """A line that begins no known section: a row, an unknown row, an unknown title, or noise."""
    section = export.last_section
    label, *values = line.cells
    if section is None:
        if values and line.name in _LABELS[BASIC]:
            export.untitled[_LABELS[BASIC][line.name]] = values
        return
    rows = export.rows[section]
    if not values:
        if label.isupper() and len(rows) == len(section.rows):
            export.unknown_title = label
    elif export.open_section and line.name in _LABELS[section]:
        row = _LABELS[section][line.name]
        if row not in rows or _was_cut(rows[row], values, section):
            rows[row] = values
        elif rows[row] != values:  # a second copy that differs
            export.unknown_rows.append((section.title, row, *values))
        export.cut_row = None if line.has_end else row
    elif _NUMBER.fullmatch(values[0]):
        export.unknown_rows.append((export.unknown_title or section.title, *cells_of(line.text)))


def _was_cut(first: list[str], again: list[str], section: Section) -> bool:
    """Whether a piece stopped inside this row, and the next has it whole."""
    is_whole = section in ADDED_SECTIONS or len(again) == len(section.columns)  # a check will tell, for those
    return is_whole and ",".join(again).startswith(",".join(first))


def _comes_again(section: Section, current: Section | None) -> bool:
    return current is not None and SECTIONS.index(section) <= SECTIONS.index(current)


def _section_begun_by(cells: list[str], name: str, current: Section | None) -> Section | None:
    """The section of a title, or of a header or an added row whose title is lost."""
    if len(cells) > 1 and name not in _TITLES:  # a title may have a note beside it
        section = _HEADERS.get(tuple(map(plain_name, cells)), _ADDED_ROWS.get(name))
        return section if section is not current else None
    return _TITLES.get(name)
