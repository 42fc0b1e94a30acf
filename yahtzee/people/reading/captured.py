"""Picking the turns out of all that a handheld sent over USB, as `capture` saves it or a serial monitor shows it."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from yahtzee._support.text import counted
from yahtzee.core.game.file_kinds import COMMANDS, Kind, kind_of
from yahtzee.people.reading.cell_text import cleaned
from yahtzee.people.reading.choices import Reading

_COLUMNS = ["game", "turn", "player", "roll1", "keep1", "roll2", "keep2", "roll3", "box", "points"]
_NEXT = r"[,;\t]"  # the handheld sends commas, which a spreadsheet may change
_PLAYER = r"You|Handheld|Player \d{1,2}"
_HEADER = re.compile(_NEXT.join(_COLUMNS) + r"[,;\t ]*$", re.MULTILINE)
_PART_OF_HEADER = re.compile(rf"game{_NEXT}turn|box{_NEXT}points")
# A turn ends its line. Whatever stands before it, such as a time stamp, is passed over.
TURN = re.compile(_NEXT.join([r"(\d{1,15})", r"(\d{1,2})", f"({_PLAYER})", *[r"([^,;\t]{0,40})"] * 7]) + r"[,;\s]*$")
_PART_OF_TURN = re.compile(rf"(?:{_PLAYER}){_NEXT}|[1-6]{{5}}{_NEXT}{{1,5}}[A-Za-z]")

_Rows = list[tuple[int, list[str]]]  # each one's line number and cells


def captured_rows(text: str, name: str, reading: Reading) -> _Rows | None:
    """The header and rows of a plain log, or None if a handheld did not send this text."""
    if not _HEADER.search(text):
        return None
    lines = text.rstrip().split("\n")
    games: dict[tuple[int, str], _Rows] = defaultdict(list)
    unlike = []  # the lines that look like turns, but not as the handheld writes them
    broken = []  # those of them that lack a turn's cells
    headers = others = 0
    is_stamped, game = True, ""
    for number, line in enumerate(lines, start=1):
        if turn := TURN.search(line) if is_stamped else TURN.match(line):
            game = turn[1]
            games[headers, game].append((number, [*map(cleaned, turn.groups())]))
        elif _PART_OF_HEADER.search(line):
            headers += 1
            is_stamped = not line.startswith(_COLUMNS[0])
        elif _PART_OF_TURN.search(line):
            unlike.append(number)
            cells = [*map(cleaned, re.split(_NEXT, line))]
            if len(cells) == len(_COLUMNS):  # a person may have edited it, so the log's reader judges it
                game = cells[0] or game
                games[headers, game].append((number, [game, *cells[1:]]))
            else:
                broken.append(number)
        elif line.strip():
            others += 1
    # A typed log may have this header too, but then many of its rows differ. Any capture may end in half a row.
    as_sent = sum(map(len, games.values())) + len(broken) - len(unlike)
    if as_sent <= 2 * sum(number < len(lines) for number in unlike):
        return None
    if others:
        _, reads = COMMANDS[Kind.EXPORT]
        exports = f" ({reads} the export among them)" if Kind.EXPORT in kind_of(name, text) else ""
        reading.leave_out(f"{counted(others, 'line')} with no turn{exports}")
    for number in broken:
        reading.leave_out(f"line {number}", f"{name}, line {number} is not a whole turn, so it is left out.")
    return [(0, _COLUMNS), *_labelled(_sent_once([*games.values()], reading))]


def _sent_once(games: list[_Rows], reading: Reading) -> list[_Rows]:
    """The handheld sends a game again from its start when a PC starts to listen again."""
    kept = []
    for game, following in pairwise([*games, []]):
        if [cells for _, cells in game] == [cells for _, cells in following[: len(game)]]:
            reading.leave_out(f"the turns from line {game[0][0]} that were sent again")
        else:
            kept.append(game)
    return kept


def _labelled(games: list[_Rows]) -> _Rows:
    """Numbers can repeat after the handheld is switched off. The second game 1 becomes "1 (2)"."""
    times: Counter[str] = Counter()
    rows = []
    for game in games:
        number = game[0][1][0]
        times[number] += 1
        label = f"{number} ({times[number]})" if times[number] > 1 else number
        rows += [(line, [label, *cells[1:]]) for line, cells in game]
    return rows
