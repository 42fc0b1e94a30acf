"""Tables that hold final scores and no boxes. No label tells them apart, so their shape must.

a column for each person     Date,Ann,Bo
a column for each game       Name,Round 1,Round 2
a row for each card          Date,Player,Score
a name before each score     Date,Winner,Score,Loser,Score
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import compress, islice, pairwise, zip_longest

from yahtzee.people.reading.cards import Card, Entry
from yahtzee.people.reading.cell_text import MOST_POINTS, filled_down, is_date, is_total, key_kind, number_in
from yahtzee.people.reading.choices import Reading
from yahtzee.people.reading.grid import Grid, Row
from yahtzee.people.reading.layouts import Table, headings, owner_in, tables_under
from yahtzee.people.reading.roles import (
    BOXES,
    Field,
    card_role,
    find_roles,
    give_to_one,
    holds_names,
    is_known,
    with_roles,
)

_SCORE = re.compile(r"(?i)score|points|total|pts")
_SOMEONE = re.compile(r"(?i)(the[mi]\w*|they|opp|opponent|others?|guest|rival|los(er|ing))\W?s?")
_PART = re.compile(r"(?i)(?<![a-z])(upper|lower)")


def tables_of_totals(grid: Grid, reading: Reading) -> Iterator[Table]:
    for rows in _side_by_side([*grid.rows()]):
        if headers := _headers(rows, grid.name, reading):
            for line, cells in (row for row in rows if row.line < headers[0].line):
                if is_date(cells[0]) and any(map(is_total, cells)) and not reading.ignores(f"line {line}"):
                    reading.ask(f"{grid.name}, line {line}: this game stands above the header.", f"line {line}")
            is_header = partial(_is_among, {row.line for row in headers})
            yield from tables_under(headers[0], rows, grid.name, is_header, reading)
        elif rows:
            reading.leave_out(f"the cells from line {rows[0].line} that have no header")


def _is_among(lines: set[int], row: Row) -> bool:
    return row.line in lines


def _side_by_side(rows: list[Row]) -> Iterator[list[Row]]:
    """After an empty column, a column of keys or names begins another table."""
    columns = [*zip_longest(*(row.cells for row in rows[:200]), fillvalue="")]
    scores = [at for at, cells in enumerate(columns) if any(map(is_total, cells))] or [0]
    starts = [at for at in range(scores[0] + 1, scores[-1]) if not any(columns[at - 1]) and at not in scores]
    for start, end in pairwise([0, *(at for at in starts if any(columns[at])), None]):
        yield [Row(line, [""] * (start or 0) + cells[start:end]) for line, cells in rows if any(cells[start:end])]


def _headers(rows: list[Row], where: str, reading: Reading) -> list[Row]:
    """A header has no score, and labels above the scores of the next row."""
    headers: list[Row] = []
    between: list[Row] = []
    for row in rows:
        if scores := [at for at, cell in enumerate(row.cells) if is_total(cell)]:
            before = headers[-1] if headers else None
            headers += [*islice((row for row in between[::-1] if _is_header(row, scores, before, where, reading)), 1)]
            between = []
        else:
            between.append(row)
    return headers


def _is_header(row: Row, scores: list[int], before: Row | None, where: str, reading: Reading) -> bool:
    """A remark, such as "ill,away", may stand above scores too."""
    place = f"line {row.line}"
    if (said := reading.meaning(place)) is not None:
        return bool(said)
    labels = [cell for at in scores for cell in row.cells[at : at + 1] if cell and number_in(cell) != 0]
    keys = row.cells[: scores[0] or 1]
    is_game = any(key_kind(key) in ("date", "#") and not re.fullmatch(r"\d{4}", key) for key in keys)
    corner = row.cells[0]
    counts_from_one = labels[:3] == ["1", "2", "3"] or ("1" in row.cells and (corner in ("", "1") or is_known(corner)))
    numbers_games = any(map(str.isdecimal, before.cells[1:])) if before else counts_from_one
    if any(map(number_in, labels)) and not numbers_games:  # such as a month's sums, or counts of wins
        return False
    if not before:
        return 2 * len(labels) >= len(scores) and not (is_game and len({*labels}) < len(scores))
    if labels and any(cell in before.cells for cell in row.cells if cell and not key_kind(cell)):
        return len(labels) > 1 or not is_game
    are_names = len({*labels}) == len(labels) > 0 and all(label[0].isupper() or key_kind(label) for label in labels)
    is_full = len(labels) > 1 and 2 * len(labels) > len(scores)
    if are_names and ((is_full and is_game) or not (is_full or any(keys))):
        reading.ask(f"{where}, {place}: this may be a header, with other players.", place, meaning="player")
    return are_names and is_full and not is_game


def totals_in(table: Table, where: str, reading: Reading) -> Iterator[Card]:
    fields = table.fields
    find_roles(fields, reading)
    for field in fields:
        field.role = "" if field.role in BOXES else field.role  # a bare 1 to 6 is a game's number here
    scores = [field for field in fields if field.role in ("", "person", "score", "total") and _holds_totals(field)]
    scores = _with_owners(fields, scores, where, reading) if scores else []
    for field in fields:
        if field not in scores and field.role not in ("", "player", "game", "date"):
            field.role = "notes"
    are_games, are_days = _are_games(scores), any(is_date(field.label) for field in scores)
    for at, heading in enumerate(headings(with_roles(fields, where, reading), len(table.lines))):
        for field in scores:
            card = Card(*heading, [Entry("Total", field.cells[at], table.lines[at])], field.column)
            if field.role == "person":
                card.player = field.owners[at] if field.owners else owner_in(field.label) or field.place
                card.beside, card.is_named = table.lines[at], bool(field.owners or owner_in(field.label))
            elif are_games:
                card.date, card.game = (field.label, card.game) if are_days else (card.date, field.label)
                card.is_keyed = True
            yield card


def _holds_totals(field: Field) -> bool:
    """A word may stand where someone did not play, and counts of wins at the foot. Each cell is checked later."""
    sizes = [100 if re.match(r"=|\d{3}\b", cell) else number_in(cell) or 0 for cell in field.cells[:200]]
    return 3 * sum(50 < size <= MOST_POINTS for size in sizes) > sum(map(bool, sizes)) and not _PART.search(field.label)


def _are_games(scores: list[Field]) -> bool:
    """Whether their labels are keys, such as Round 1 and Round 2. Player 1 and Player 2 are not."""
    kinds = Counter(key_kind(field.label) for field in scores if not re.match(r"(?i)p(layer)? ?\d", field.label))
    return any(kind and (count > 1 or kind in ("date", "#")) for kind, count in kinds.items())


def _with_owners(fields: list[Field], scores: list[Field], where: str, reading: Reading) -> list[Field]:
    """The columns that hold games. Each becomes a "person", or a "score" of whoever the row names."""
    texts = [field for field in fields if field.role in ("", "player") and holds_names(field)]
    if pairs := _named_scores(fields, scores, texts):
        for field in texts:
            field.role = "notes"
        for names, score in pairs:
            score.role, score.owners = "person", [*filled_down(names.cells)]
            fields.remove(names)
        return [score for _, score in pairs]
    whose = [field for field in fields if field.role == "player"] or [*filter(holds_names, fields[:1]), *texts]
    if _are_games(scores) and (whose or key_kind(scores[0].label) in ("date", "#")):
        for field in whose[:1]:
            field.role = "player"
        for field in scores:
            field.role = "score"
        return scores
    labelled = [field for field in scores if field.role in ("score", "total")]
    people = [field for field in scores if field.role == "person"]
    others = [field for field in scores if not field.role]
    has_players = any(field.role == "player" for field in fields)
    if not has_players and len(labelled) > 1 and all(owner_in(field.label) != field.label for field in labelled):
        labelled, others = [], labelled + others  # as in "Ann total,Bo total"
    if has_players or len(others) + len(people) <= len(labelled):
        return people + _one_score(fields, labelled or others, where, reading)
    _check_people(others, texts, where, reading)
    for field in others:
        field.role = "person"
    if not any(field.role in ("date", "game") for field in fields) and not fields[0].role:
        fields[0].role = "game"
    return [field for field in scores if field.role == "person"]


def _named_scores(fields: list[Field], scores: list[Field], texts: list[Field]) -> list[tuple[Field, Field]]:
    """Each column of scores with the names before it, if two or more have them."""
    pairs = [(names, score) for names, score in pairwise(fields) if names in texts and score in scores]
    pairs = [(names, score) for names, score in pairs if all(compress(names.cells, score.cells))]
    are_labelled = all(score.role or _SCORE.search(score.label) for _, score in pairs)
    if len(pairs) < 2 and len(texts) == len(scores) > 1:  # as in Home,Away,Home score,Away score
        pairs = [*zip(texts, scores, strict=True)]
        return pairs if all(names.label[:3] == score.label[:3] != "" for names, score in pairs) else []
    swap_places = len(pairs) > 1 and not {*pairs[0][0].cells}.isdisjoint(filter(None, pairs[1][0].cells))
    return pairs if len(pairs) > 1 and (are_labelled or swap_places) else []


def _one_score(fields: list[Field], rivals: list[Field], where: str, reading: Reading) -> list[Field]:
    """With a row for each card, one column holds its score. With no key, a row may as well sum up several games."""
    exact = [field for field in rivals if card_role(field.label) == "score" or field.label.lower() == "total"]
    give_to_one("final score", exact or rivals, where, reading)
    if not (score := next((field for field in rivals if field.role == "final score"), None)):
        return []
    score.role = "score"
    if not any(field.role in ("date", "game") for field in fields):
        counts = [field for field in fields if not field.role and all((number_in(n) or 0) > 1 for n in field.cells)]
        if counts:
            doubt = f"{where}, {counts[0].place}: {counts[0]} suggests that each row sums up several games."
            reading.questions.append(f"{doubt} If each is one game, add {reading.flag(counts[0].place)}.")
        elif not (_SCORE.search(score.label) or card_role(score.label) or reading.meaning(score.place)):
            reading.ask(f"{where}, {score.place}: {score} may not hold single games.", score.place, meaning="total")
    return [score]


def _check_people(columns: list[Field], texts: list[Field], where: str, reading: Reading) -> None:
    """Ask about each column whose label is not certainly one person's name."""
    names = [field for field in texts if all(field.cells) and len({*field.cells}) > 1]
    for field in columns:
        owner = owner_in(field.label)
        is_alone = len(columns) == 1 and any(name.column < field.column for name in names)
        if names and (is_alone or _SOMEONE.fullmatch(owner) or owner == names[0].label):
            mine = [reading.flag(other.place, "player") for other in columns if other is not field]
            theirs = " ".join([reading.flag(names[0].place, "player"), reading.flag(field.place, "total"), *mine])
            reading.questions.append(
                f"{where}, {field.place}: whose scores are in {field}? If {names[0]} says whose, add {theirs}. "
                f"If they are one person's, add {' '.join([reading.flag(field.place, 'player'), *mine])}."
            )
            return
