"""Finding the tables on a grid, and the cards in them. No points are checked here.

a row for each box      game,player,category,score
a row for each card     player,ones,twos,...
the paper pad           the same, turned on its side
totals alone            date,player,total or date,Ann,Bo
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import compress, pairwise, zip_longest
from typing import NamedTuple

from yahtzee._support.sheets import column_letters
from yahtzee.core.game.file_kinds import FEWEST_BOXES
from yahtzee.core.game.names import line_named
from yahtzee.people.reading.cell_text import (
    day_in,
    filled_down,
    final_score,
    is_date,
    is_roll,
    is_score,
    same_text,
    split_game,
)
from yahtzee.people.reading.grid import Grid, Row
from yahtzee.people.reading.roles import (
    BOXES,
    Field,
    Reading,
    card_role,
    is_printed,
    line_of,
    mostly,
    names_a_game,
    summary_rows,
    with_named_scores,
    with_roles,
)

_NUMBERED_NAME = re.compile(r"(?:(.*?[^\W\d])[\s._#(]+|#?)(\d+)(?:\)|\.0)?")


class Table(NamedTuple):
    fields: list[Field]
    lines: Sequence[int]  # of each card, box or turn
    columns: Sequence[str] = ()  # of each card on a pad


class Entry(NamedTuple):
    """One written line of a card."""

    label: str
    cell: str
    line: int


class Written(NamedTuple):
    """One card, as text. What the table does not say is empty."""

    date: str
    game: str
    player: str
    column: str
    beside: int  # the line where it stands beside other cards, or 0
    entries: list[Entry]
    rules: str = ""  # only our score pad writes them


def is_box_header(cells: Sequence[str]) -> bool:
    roles = [card_role(cell) for cell in cells[:100]]
    return "box" in roles and (roles.count("score") == 1 or (roles.count("score") > 1 and "player" in roles))


def lists_boxes(cells: Sequence[str]) -> bool:
    return len(BOXES.intersection(map(line_named, cells[:200]))) >= FEWEST_BOXES


def header_of_cards(grid: Grid) -> Row | None:
    """Totals alone have no telling labels: their header stands above the first final score."""
    header = next((row for row in grid.top if is_box_header(row.cells) or lists_boxes(row.cells)), None)
    if header or side_of_pad(grid) is not None:
        return header
    for above, row in pairwise(grid.top):
        if any(map(final_score, row.cells)) and sum(map(bool, above.cells)) > 1:
            return None if any(map(is_score, above.cells)) else above
    return None


def begins_a_table(header: Row, cells: list[str]) -> bool:
    """Whether a later row is a header too. Among totals alone, it is one if it has no digit and repeats a label."""
    if is_box_header(header.cells) or lists_boxes(header.cells):
        return is_box_header(cells) or lists_boxes(cells)
    words = {*cells} - {""}
    return len(words) > 1 and bool(words & {*header.cells}) and not re.search(r"\d", "".join(cells))


def side_of_pad(grid: Grid) -> int | None:
    columns = zip_longest(*(row.cells[:10] for row in grid.top), fillvalue="")
    return next((side for side, cells in enumerate(columns) if lists_boxes(cells)), None)


def why_no_cards(grids: list[Grid]) -> str:
    labels = [re.match(r"([\w ]+?)[: ]+\d", row.cells[0][:60]) for grid in grids for row in grid.top]
    if any(label and line_named(label[1]) in BOXES for label in labels):
        return "it is plain text, not a table. Give each box a line, with a comma before its points, as in Ones,3."
    return "it has neither known boxes, such as Ones, nor final scores under a header such as Date,Ann,Bo."


def tables_under(header: Row, grid: Grid, is_header: Callable[[list[str]], bool], reading: Reading) -> Iterator[Table]:
    """Another header begins another table. A row such as "Game 2" names the game of the rows below."""
    body: dict[int, tuple[str, ...]] = {}  # by line; plain tuples of text cost the garbage collector nothing
    games: list[str] = []
    game = ""
    for row in grid.rows():
        line, cells = row
        is_alone = cells.count("") == len(cells) - 1
        if is_alone and (title := split_game("".join(cells))[0]):
            game = title
        elif line < header.line or (
            cells[0].startswith("#") and not any(is_score(cell) or is_roll(cell) for cell in cells[1:])
        ):
            reading.leave_out_cells(f"line {line}", [] if is_alone else cells, grid.name)
        elif cells == header.cells:
            continue
        elif not any(map(str.isdecimal, cells)) and is_header(cells):
            yield _table(header, body, games)
            header, body, games = row, {}, []
        else:
            if _is_several_rows(cells, len(header.cells)):
                reading.warn(f"{grid.name}, line {line}: if rows have run together here, only the first is read.")
            body[line] = tuple(cells)
            games.append(game)
    yield _table(header, body, games)


def _is_several_rows(cells: list[str], width: int) -> bool:
    """A lost line end may also fuse two cells. Beside a narrow table, so few cells are more likely someone's sums."""
    is_long = width > 3 and len(cells) >= 2 * width - 1
    return is_long and any(is_score(cell) or line_named(cell) for cell in cells[width:])


def _table(header: Row, body: dict[int, tuple[str, ...]], games: list[str]) -> Table:
    rows = [header.cells, *body.values()]
    fields = []
    for at in range(max(map(len, rows))):
        label, *cells = [row[at] if at < len(row) else "" for row in rows]
        fields.append(Field(label, cells, column=column_letters(at), is_heading=at == 0))
    titles = [Field("", games, role="game")] if any(games) else []
    return Table(fields + titles, list(body))


def pads_on(grid: Grid, side: int, reading: Reading) -> Iterator[Table]:
    """Where several pads name nobody above their cards, and each has a title of its own, that is its player."""
    pads = [*_stacked_pads(grid, side, reading)]
    unknown = [[field for field in pad.fields if field.is_heading and not field.role] for pad in pads]
    titles = [fields[-1] for fields in unknown if fields and not any(any(field.cells) for field in fields)]
    if len(titles) == len(pads) and len({title.label for title in titles}) > 1:
        for pad, title in zip(pads, titles, strict=True):
            if not reading.ignores(title.label):
                reading.warn(f"{grid.name}, {title.place}: the title {title.label[:40]} is taken for the player.")
                title.role, title.cells = "player", [title.label] * len(pad.lines)
    return iter(pads)


def _stacked_pads(grid: Grid, side: int, reading: Reading) -> Iterator[Table]:
    """Pads may stand one below another. The next begins when a box comes again: the first, or under a heading."""
    heading: list[Row] = []
    body: list[Row] = []
    between: list[Row] = []
    seen: set[str | None] = set()
    for number, cells in grid.rows():
        row = Row(number, cells + [""] * (side + 1 - len(cells)))
        line = line_of(row.cells[side])
        is_title = line == "yahtzee" and (line in seen or not seen) and not any(map(is_score, cells[side + 1 :]))
        if not line or is_title or not (seen or line in BOXES):
            between.append(row)
            continue
        if line in BOXES and line in seen and len(seen) > 1 and (between or line == line_of(body[0].cells[side])):
            yield _pad(heading, body, side, grid.name, reading)
            body, seen = [], set()
        if not body:
            heading, between = between or heading, []
        body += [*between, row]
        between = []
        seen.add(line)
    yield _pad(heading, body + between, side, grid.name, reading)


def _pad(heading: list[Row], body: list[Row], side: int, where: str, reading: Reading) -> Table:
    """Turn a pad on its side, without the columns that hold no card, such as dice or words on how to score."""
    rows = heading + body
    columns = list(zip_longest(*(row.cells for row in rows), fillvalue=""))
    is_box = [at >= len(heading) and line_of(label) in BOXES for at, label in enumerate(columns[side])]
    boxes = [*map(line_of, compress(columns[side], is_box))]
    cards = {}
    above = [""] * len(heading)  # a name may stand above the dice, in the column before its card
    for at, cells in enumerate(columns):
        head, in_boxes = cells[: len(heading)], [*compress(cells, is_box)]
        is_card = at > side and mostly(in_boxes, lambda cell: is_score(cell) and not is_roll(cell))
        if is_card:
            cards[column_letters(at)] = [cell or name for cell, name in zip_longest(cells, above, fillvalue="")]
        elif at != side and any(cells):
            label = next(filter(None, head), column_letters(at))
            could_count = [cell for cell in cells[len(heading) :] if not is_roll(cell)]
            repeats_the_side = [*map(line_of, in_boxes)] == boxes
            reading.leave_out_cells(f"the column {label[:40]}", [] if repeats_the_side else could_count, where)
        above = ["" if is_card or at <= side or is_printed(cell) else cell for cell in head]
    fields = []
    for at, (label, *across) in enumerate(zip(columns[side], *cards.values(), strict=True)):
        field = Field(label, across, line=rows[at].line, is_heading=at < len(heading))
        fields += _heading_parts(field) if field.is_heading and cards else [field]
    return Table(fields, [body[0].line] * len(cards), list(cards))


def _heading_parts(field: Field) -> list[Field]:
    """One row of a heading may say several things, as in "Game 2,Ann,Bo", ",Ann 1,Ann 2" or "Name: Ann"."""
    label, _, beside = field.label.partition(":")
    if card_role(label) in ("player", "game", "date"):
        return [replace(field, label=label, cells=[field.cells[0] or beside.strip(), *field.cells[1:]])]
    if not (is_printed(field.label) or names_a_game(field.label)):
        return [field]
    games, names = zip(*map(_game_and_name, field.cells), strict=True)
    parts = [
        replace(field, label="", role="game", cells=[game or split_game(field.label)[0] for game in games]),
        replace(field, label="", role="date", cells=[field.label if is_date(field.label) else ""] * len(games)),
        replace(field, label="", cells=names),
    ]
    return [part for part in parts if any(part.cells)]


def _game_and_name(text: str) -> tuple[str, str]:
    game, name = split_game(text)
    numbered = _NUMBERED_NAME.fullmatch(name)
    if numbered and not is_date(name) and not card_role(numbered[1] or ""):  # Ann 2, but not Player 2
        return numbered[2], numbered[1] or ""
    return game, "" if is_printed(name) else re.sub(r"(?i)(['’]s)? (score|points)$", "", name)


def cards_in(table: Table, where: str, reading: Reading) -> Iterator[Written]:
    """A blank date, game or player is that of the card before."""
    fields = with_roles(with_named_scores(table.fields, reading), where, reading)
    named = {field.role: field.cells for field in fields}
    blank = [""] * len(table.lines)
    headings = [named.get(role, blank) for role in ("date", "game", "player")]
    whose = zip(*map(filled_down, headings), strict=True)
    if "box" in named and "score" in named:
        yield from _gathered(whose, map(Entry, named["box"], named["score"], table.lines))
        return
    scored = [field for field in fields if field.role not in ("date", "game", "player", "rules")]
    has_summaries = not (named.keys() & BOXES or any(field.owners for field in scored))
    no_games = summary_rows(scored, *headings) if has_summaries else set()
    for at, (date, game, player) in enumerate(whose):
        line = table.lines[at]
        if at in no_games:
            reading.leave_out(f"line {line}", f"{where}, line {line}: this names no game, and is taken for a summary.")
        elif "totals" in named:
            for field in scored:
                label = field.owners[at] if field.owners else field.label
                total = [Entry("Total", field.cells[at], line)]
                if names_a_game(label):
                    day = label if is_date(label) else date
                    yield Written(day, split_game(label)[0], player, field.column, 0, total)
                else:
                    yield Written(date, game, label, field.column, line, total)
        else:
            entries = [Entry(field.label, field.cells[at], field.line or line) for field in scored]
            column, beside = (table.columns[at], line) if table.columns else ("", 0)
            yield Written(date, game, player, column, beside, entries, named.get("rules", blank)[at])


def _gathered(whose: Iterator[tuple[str, ...]], entries: Iterator[Entry]) -> Iterator[Written]:
    """A card ends when a box comes again. Under a game's number, that is a slip unless the card is nearly full."""
    cards = []
    writing: dict[tuple[str, ...], tuple[Written, set[str | None]]] = {}
    for (date, game, player), entry in zip(whose, entries, strict=True):
        key = (day_in(date), game, same_text(player))
        box = line_of(entry.label)
        card, seen = writing.get(key, (None, set()))
        if not card or (box in seen and (not game or len(seen) >= len(BOXES) - FEWEST_BOXES)):
            card, seen = writing[key] = Written(date, game, player, "", 0, []), set()
            cards.append(card)
        seen.update(BOXES.intersection([box]))
        card.entries.append(entry)
    return iter(cards)
