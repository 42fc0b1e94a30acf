"""Taking the repeats out of a paste that was joined by hand, a screen at a time.

No line that matters comes twice in one export. So a stretch of lines that have come before is an overlap if it leads
back to where the export had got to. It is another export if it starts from the top, or goes on differently.
"""

from collections.abc import Iterable, Iterator

from yahtzee._support.text import plain_name
from yahtzee.handheld.exports.layout import BASIC, CATEGORIES, SECTIONS
from yahtzee.handheld.exports.lines import Line

_OPENINGS = {"copy_instructions", "begin_csv_data", plain_name(BASIC.title)}
_END = "end_csv_data"
_SECOND_OPENING = plain_name(CATEGORIES.title)  # the device tells people to copy from here
_BOX_HEADER = plain_name(CATEGORIES.label_column)
_ROWS = {plain_name(row) for section in SECTIONS for row in section.rows}
_TITLES = {plain_name(section.title) for section in SECTIONS}
_HEADERS = {plain_name(section.label_column) for section in SECTIONS} - {"metric"}  # four sections share that one
_PLACED = _OPENINGS | _TITLES | _HEADERS | _ROWS | {_END}


class _SoFar:
    """The lines of the export in hand."""

    def __init__(self) -> None:
        self._lines: dict[str, Line] = {}
        self._has_rows = False
        self._has_ended = False

    def __contains__(self, line: Line) -> bool:
        return _key(line) in self._lines

    def take(self, lines: list[Line]) -> Iterator[Line]:
        """Those that have not come before."""
        for line in lines:
            if line in self:
                continue
            if line.name in _PLACED:
                self._lines[_key(line)] = line
                self._has_rows = self._has_rows or line.name in _ROWS
                self._has_ended = line.name == _END
            yield line

    def is_overlap(self, repeats: list[Line], after: Line) -> bool:
        last = next(reversed(self._lines))
        caught_up = any(_key(line) == last for line in repeats)
        mends_last = _key(after).startswith(last)  # a piece may stop inside a line
        return (caught_up or mends_last) and not self._has_other_games_than(after)

    def is_left_by(self, line: Line) -> bool:
        """Whether this line belongs to the next export."""
        if line not in self:
            return self._has_ended or (self._has_rows and line.name in _OPENINGS)
        from_the_top = _key(line) == next(iter(self._lines))
        return from_the_top or (self._has_ended and line.name == _SECOND_OPENING)

    def _has_other_games_than(self, line: Line) -> bool:
        """Titles and headers are alike in every export, so it takes the first box's count of games to tell."""
        if line.name != "ones":
            return False
        games = [known.cells[1:2] for known in self._lines.values() if known.name == "total_games"]
        return bool(games) and line.cells[1:2] not in games


def without_overlaps(lines: Iterable[Line]) -> Iterator[Line]:
    so_far = _SoFar()
    held: list[Line] = []  # a repeat and the lines around it, until it is known what it is
    for line in lines:
        is_repeat = line in so_far and not so_far.is_left_by(line)
        if is_repeat or line.name not in _PLACED or line.name == _BOX_HEADER:  # the row below that header decides
            held.append(line)
            continue
        repeats = [earlier for earlier in held if earlier in so_far]
        if repeats and not so_far.is_overlap(repeats, line):
            so_far = _SoFar()
        yield from so_far.take(held)
        held = []
        if so_far.is_left_by(line):
            so_far = _SoFar()
        yield from so_far.take([line])
    yield from so_far.take(held)


def _key(line: Line) -> str:
    return ",".join([line.name, *line.cells[1:]])
