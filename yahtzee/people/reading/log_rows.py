"""Finding the turns of a log in a file, and whose game and card each belongs to. No row is dropped unannounced."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee.core.game.names import line_named
from yahtzee.people.reading.cell_text import DITTO, Names, day_in, filled_down, is_roll
from yahtzee.people.reading.choices import Reading
from yahtzee.people.reading.grid import Grid, Row
from yahtzee.people.reading.layouts import tables_under
from yahtzee.people.reading.roles import BOXES, find_roles, log_role, with_roles

MOST_IN_A_GAME = 20
Record = defaultdict[str, str]  # one row's cells by role, and its "line"; a column that the file lacks is empty


def _is_header(row: Row) -> bool:
    return not any(map(str.isdecimal, row.cells)) and "roll1" in map(log_role, row.cells[:200])


def turn_rows(grids: list[Grid], name: str, reading: Reading) -> tuple[list[Record], set[str]]:
    """The turns, and the roles that every table has. A sheet with no header of its own may continue the one before."""
    records: list[Record] = []
    columns = []
    before = None
    for grid in grids:
        has_dice = any(is_roll(cell) for row in grid.top for cell in row.cells)
        if not (header := next(filter(_is_header, grid.top), before if has_dice else None)):
            reading.leave_out(
                f"the sheet {grid.title}", f"{name}: no turns were found on the sheet {quoted(grid.title)}."
            )
            labels = next((row.cells for row in grid.top if sum(map(bool, row.cells)) > 2), [])
            reading.unknown.update({label: None for label in labels if label and not log_role(label)})
            continue
        before = Row(0, header.cells)
        for table in tables_under(header, grid.rows(), grid.name, _is_header, reading):
            find_roles(table.fields, reading, is_log=True)
            fields = with_roles(table.fields, grid.name, reading, is_log=True)
            roles = [field.role for field in fields]
            columns.append(set(roles))
            for line, cells in zip(table.lines, zip(*(field.cells for field in fields), strict=True), strict=False):
                record = defaultdict(str, zip(roles, cells, strict=True))
                record["line"] = f"{line} of {grid.title}" if grid.title else str(line)
                if DITTO in cells:
                    _read_dittos(record, records[-1] if records else defaultdict(str), name)
                if record["roll1"][:1].isdecimal() or _is_turn(record, name, reading):
                    records.append(record)
    return records, set.intersection(*columns) if columns else set()


def _is_turn(record: Record, name: str, reading: Reading) -> bool:
    """With no plain first roll it may be a total, a name or a remark. Dice or a box make it a turn, to be checked."""
    words = [cell for role, cell in record.items() if cell and role != "line"]
    is_total = any(line_named(cell) in ("total", "upper_bonus") for cell in words)
    moves = [cell for role, cell in record.items() if role.startswith(("roll", "keep", "box"))]
    if any(is_roll(cell) or (not is_total and (_faces(cell) or line_named(cell) in BOXES)) for cell in moves):
        return True
    doubt = f"{name}: not read as a turn: line {record['line']}."
    if len(words) == 1:
        doubt += f" If {quoted(words[0])} is a player, put the names in a column, headed Player or given with --player."
    reading.leave_out(f"line {record['line']}", "" if is_total else doubt)
    return False


def _read_dittos(record: Record, above: Record, name: str) -> None:
    """A ditto mark is the cell above, but never a roll. In a keep it may also be the keep before: the dice decide."""
    for role in [role for role, cell in record.items() if cell == DITTO and not role.startswith("roll")]:
        record[role] = above[role]
        if role.startswith("keep") and (before := record[f"keep{int(role[4:]) - 1}"]):
            kept = _faces(record[f"roll{role[4:]}"]) & _faces(record[f"roll{int(role[4:]) + 1}"])
            if not above[role] or not _faces(above[role]) <= kept:
                record[role] = before
            elif _faces(before) <= kept and _faces(before) != _faces(above[role]):
                raise YahtzeeError(
                    f"{name}, line {record['line']}: does the ditto mark in {role} mean the same keep as before, "
                    f"{quoted(before)}, or as in the row above, {quoted(above[role])}? Write the dice."
                )


def _faces(cell: str) -> Counter[str]:
    return Counter(face for face in cell if face in "123456")


def by_game(records: list[Record], boxes: int) -> dict[str, list[Record]]:
    """Each game's rows, with their players' names made uniform.

    A blank or a name in other letter case is the player above, unless that would fill a box twice.
    """
    written = [record["player"] or record["seat"] for record in records]
    tidied = list(filled_down(map(cache(Names()), written)))
    games = _grouped(records, tidied, boxes)
    if tidied != written and any(map(_fills_a_box_twice, games.values())):
        as_written = _grouped(records, written, boxes)
        return _grouped(records, tidied, boxes) if any(map(_fills_a_box_twice, as_written.values())) else as_written
    return games


def _grouped(records: list[Record], players: Sequence[str], boxes: int) -> dict[str, list[Record]]:
    """A blank game or date is that of the row above. With no games named, a new date or a full card ends each."""
    games = defaultdict(list)
    label, day = "1", ""
    played: dict[tuple[str, str], int] = defaultdict(int)
    numbered = any(record["game"] for record in records)
    for record, player in zip(records, players, strict=True):
        record["player"] = player
        if numbered:
            label = record["game"].removesuffix(".0") or label
        else:
            day = day_in(record["date"]) or day
            number = played[day, player] // boxes + 1
            label = f"{day} game {number}" if day and number > 1 else day or str(number)
            played[day, player] += 1
        games[label].append(record)
    return games


def _fills_a_box_twice(records: list[Record]) -> bool:
    return len({(record["player"], line_named(record["box"])) for record in records}) < len(records)
