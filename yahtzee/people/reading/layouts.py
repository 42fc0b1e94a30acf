"""Finding the tables on a grid, and the cards in them. No points are checked here.

a row for each box      game,player,category,score
a row for each card     player,ones,twos,...
the paper pad           the same, turned on its side
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import compress, zip_longest
from typing import NamedTuple

from yahtzee._support.sheets import column_letters
from yahtzee.core.game.file_kinds import FEWEST_BOXES
from yahtzee.core.game.names import line_named
from yahtzee.people.reading.cards import Card, Entry
from yahtzee.people.reading.cell_text import day_in, filled_down, is_date, is_roll, is_score, same_text, split_game
from yahtzee.people.reading.choices import Reading
from yahtzee.people.reading.grid import Grid, Row
from yahtzee.people.reading.roles import (
    BOXES,
    Field,
    card_role,
    find_roles,
    is_known,
    is_printed,
    line_of,
    mostly,
    names_a_game,
    with_roles,
)

_NUMBERED_NAME = re.compile(r"(?:(.*?[^\W\d])[\s._#(]+|#?)(\d+)(?:\)|\.0)?")


class Table(NamedTuple):
    fields: list[Field]
    lines: Sequence[int]  # of each card, box or turn
    columns: Sequence[str] = ()  # of each card on a pad


def is_box_header(cells: Sequence[str]) -> bool:
    roles = [card_role(cell) for cell in cells[:100]]
    return "box" in roles and (roles.count("score") == 1 or (roles.count("score") > 1 and "player" in roles))


def lists_boxes(cells: Sequence[str]) -> bool:
    return len(BOXES.intersection(map(line_named, cells[:200]))) >= FEWEST_BOXES


def heads_cards(row: Row) -> bool:
    is_data = any(len(cell) > 1 and cell.isdecimal() for cell in row.cells)
    return not is_data and (is_box_header(row.cells) or lists_boxes(row.cells))


def side_of_pad(grid: Grid) -> int | None:
    columns = zip_longest(*(row.cells[:10] for row in grid.top), fillvalue="")
    return next((side for side, cells in enumerate(columns) if lists_boxes(cells)), None)


def why_no_cards(grids: list[Grid]) -> str:
    labels = [re.match(r"([\w ]+?)[: ]+\d", row.cells[0][:60]) for grid in grids for row in grid.top]
    if any(label and line_named(label[1]) in BOXES for label in labels):
        return "it is plain text, not a table. Give each box a line, with a comma before its points, as in Ones,3."
    return "it has neither known boxes, such as Ones, nor final scores under a header such as Date,Ann,Bo."


def tables_under(
    header: Row, rows: Iterable[Row], where: str, is_header: Callable[[Row], bool], reading: Reading
) -> Iterator[Table]:
    """Another header begins another table. A row such as "Game 2" names the game of the rows below."""
    body: dict[int, tuple[str, ...]] = {}  # by line; plain tuples of text cost the garbage collector nothing
    games: list[str] = []
    game = ""
    labels = header.cells
    for row in rows:
        line, cells = row
        if line == header.line - 1:  # a header may take two lines
            labels = [_label(label, above, labels) for label, above in zip_longest(labels, cells, fillvalue="")]
        if line == header.line or cells == header.cells:
            continue
        if cells.count("") == len(cells) - 1 and (title := split_game("".join(cells))[0]):
            game = title
        elif line > header.line and is_header(row):
            yield _table(labels, body, games)
            header, labels, body, games = row, cells, {}, []
        elif (
            line < header.line
            or reading.ignores(f"line {line}")
            or (cells[0].startswith("#") and not any(is_score(cell) or is_roll(cell) for cell in cells[1:]))
        ):
            reading.leave_out(f"line {line}")
        else:
            if _is_several_rows(cells, len(labels)):
                reading.ask(f"{where}, line {line}: several rows seem to have run together.", f"line {line}")
            body[line] = tuple(cells)
            games.append(game)
    yield _table(labels, body, games)


def _label(label: str, above: str, labels: list[str]) -> str:
    """The cell above may be a label that spans both lines, or the name over one of several Score columns."""
    is_owned = card_role(label) in ("score", "total") and labels.count(label) > 1 and not lists_boxes(labels)
    return (above if is_owned or (not label and is_known(above)) else "") or label


def _is_several_rows(cells: list[str], width: int) -> bool:
    """A lost line end may also fuse two cells. Beside a narrow table, so few cells are more likely someone's sums."""
    is_long = width > 3 and len(cells) >= 2 * width - 1
    return is_long and any(is_score(cell) or line_named(cell) for cell in cells[width:])


def _table(labels: list[str], body: dict[int, tuple[str, ...]], games: list[str]) -> Table:
    rows = [labels, *body.values()]
    fields = []
    for at in range(max(map(len, rows))):
        label, *cells = [row[at] if at < len(row) else "" for row in rows]
        fields.append(Field(label, cells, column=column_letters(at), is_heading=at == 0))
    titles = [Field("", games, role="game")] if any(games) else []
    return Table(fields + titles, list(body))


def pads_on(grid: Grid, side: int, reading: Reading) -> Iterator[Table]:
    """Where several pads name nobody above their cards, and each has a title of its own, that is its player."""
    _check_for_a_list(grid, side, reading)
    pads = [*_stacked_pads(grid, side, reading)]
    unknown = [[field for field in pad.fields if field.is_heading and not field.role] for pad in pads]
    titles = [fields[-1] for fields in unknown if fields and not any(any(field.cells) for field in fields)]
    if len(titles) == len(pads) and len({title.label for title in titles}) > 1:
        for pad, title in zip(pads, titles, strict=True):
            if not reading.ignores(title.label):
                title.role, title.cells = "player", [owner_in(title.label)] * len(pad.lines)
    return iter(pads)


def _check_for_a_list(grid: Grid, side: int, reading: Reading) -> None:
    """Under labels that we do not know, a row for each box looks like a pad. But it repeats a name in every row."""
    rows = [row.cells for row in grid.top if len(row.cells) > side + 1 and line_of(row.cells[side]) in BOXES]
    for at in range(side):
        names = Counter(cells[at] for cells in rows if re.match(r"(?i)(?!upper|lower)[^\W\d]", cells[at]))
        if max(names.values(), default=0) > 12 and not reading.ignores(place := f"column {column_letters(at)}"):
            labels = next(row.cells for row in grid.top if len(row.cells) > side + 1)
            meanings = {at: "player", side: "box", side + 1: "score"}
            flags = " ".join(reading.flag(labels[column], meaning) for column, meaning in meanings.items())
            doubt = f"{grid.name}, {place}: if each row is one box of the player named here, add {flags}."
            reading.questions.append(f"{doubt} If not, add {reading.flag(place)}.")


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
            yield _pad(heading, body, side, reading)
            body, seen = [], set()
        if not body:
            heading, between = between or heading, []
        body += [*between, row]
        between = []
        seen.add(line)
    yield _pad(heading, body + between, side, reading)


def _pad(heading: list[Row], body: list[Row], side: int, reading: Reading) -> Table:
    """Turn a pad on its side, without the columns that hold no card, such as dice or words on how to score."""
    rows = heading + body
    columns = list(zip_longest(*(row.cells for row in rows), fillvalue=""))
    is_box = [at >= len(heading) and line_of(label) in BOXES for at, label in enumerate(columns[side])]
    cards = {}
    above = [""] * len(heading)  # a name may stand above the dice, in the column before its card
    for at, cells in enumerate(columns):
        head, in_boxes = cells[: len(heading)], [*compress(cells, is_box)]
        is_card = at > side and mostly(in_boxes, lambda cell: is_score(cell) and not is_roll(cell))
        if is_card:
            cards[column_letters(at)] = [cell or name for cell, name in zip_longest(cells, above, fillvalue="")]
        elif at != side and any(cells):
            label = next(filter(None, head), column_letters(at))
            reading.leave_out(f"the column {label[:40]}")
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
        first, *others = ("" if is_printed(cell) else cell for cell in field.cells)
        return [replace(field, label=label, cells=[first or beside.strip(" _"), *others])]
    if not (is_printed(field.label) or names_a_game(field.label)):
        return [replace(field, cells=["" if is_printed(cell) else owner_in(cell) for cell in field.cells])]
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
    return game, "" if is_printed(name) else owner_in(name)


def owner_in(label: str) -> str:
    """The name in "NAME: Ann" or "Ann's score"."""
    return re.sub(r"(?i)^(name|player)\s*:[\s_]*|(['’]s)?[ _](score|points|total)$", "", label)


def headings(fields: list[Field], count: int) -> Iterator[tuple[str, str, str, bool]]:
    """Each card's date, game and player, and whether it has a key. A blank is as on the card before."""
    named = {field.role: field.cells for field in fields}
    dates, games, players = (named.get(role, [""] * count) for role in ("date", "game", "player"))
    keyed = map(any, zip(dates, games, strict=True))
    return zip(filled_down(dates), filled_down(games), filled_down(players), keyed, strict=True)


def cards_in(table: Table, where: str, reading: Reading) -> Iterator[Card]:
    find_roles(table.fields, reading)
    fields = with_roles(table.fields, where, reading)
    named = {field.role: field.cells for field in fields}
    whose = headings(fields, len(table.lines))
    if "box" in named and "score" in named:
        yield from _gathered(whose, map(Entry, named["box"], named["score"], table.lines))
        return
    scored = [field for field in table.fields if field.role not in ("date", "game", "player", "rules", "notes")]
    for at, (date, game, player, is_keyed) in enumerate(whose):
        line = table.lines[at]
        entries = [Entry(field.label, field.cells[at], field.line or line) for field in scored]
        column, beside = (table.columns[at], line) if table.columns else ("", 0)
        rules = named["rules"][at] if "rules" in named else ""
        game = date if rules else game  # our score pad writes the moment at which each game began
        yield Card(date, game, player, is_keyed, entries, column, beside, rules)


def _gathered(whose: Iterator[tuple[str, str, str, bool]], entries: Iterator[Entry]) -> Iterator[Card]:
    """A card ends when a box comes again. Under a game's number, that is a slip unless the card is nearly full."""
    cards = []
    writing: dict[tuple[str, ...], tuple[Card, set[str | None]]] = {}
    for (date, game, player, is_keyed), entry in zip(whose, entries, strict=True):
        key = (day_in(date), game, same_text(player))
        box = line_of(entry.label)
        card, seen = writing.get(key, (None, set()))
        if not card or (box in seen and (not game or len(seen) >= len(BOXES) - FEWEST_BOXES)):
            card, seen = writing[key] = Card(date, game, player, is_keyed, []), set()
            cards.append(card)
        seen.update(BOXES.intersection([box]))
        card.entries.append(entry)
    return iter(cards)
