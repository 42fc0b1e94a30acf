"""What each column of a table, or row of a pad, is for. A role needs evidence, and a field with none is left out.

The evidence is a known label, or else the contents: dates, "Game 2", or names with no label at the head of the cards.
In a log, only labels count.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from yahtzee.core.game.boxes import LOWER_BOXES, UPPER_BOXES
from yahtzee.core.game.file_kinds import ROLL_WORDS
from yahtzee.core.game.names import line_named, squeezed
from yahtzee.core.game.rules import MOST_ROLLS
from yahtzee.people.reading.cell_text import GAME_WORDS, is_date, is_score, is_total, key_kind, split_game
from yahtzee.people.reading.choices import Reading
from yahtzee.play.games.log import log_columns

BOXES = frozenset(UPPER_BOXES + LOWER_BOXES)
_WORDS = {
    "player": "player players playername name names yourname who whoplayed person "
    "spieler spelare spiller namn navn joueur nom prenom speler naam jugador nombre",
    "game": f"{' '.join(GAME_WORDS)} gameno gamenumber gameid",
    "date": "date day when timestamp datum dato fecha zeitstempel horodateur",
    "box": "category box scoredin scoredas kategorie kategori feld categorie categoria",
    "score": "score points value punkte poang poeng point punten puntos",
    "rules": "padrules",
    "notes": "note notes comment comments remarks id",
}
_CARD_LABELS = {word: role for role, words in _WORDS.items() for word in words.split()} | {"round": "game"}
_LOG_LABELS = {
    **{word: role for role in ("player", "game", "date", "box", "notes") for word in _WORDS[role].split()},
    "seat": "seat",
    **{f"{word}{step}": f"keep{step}" for word in ("hold", "held", "kept") for step in range(1, MOST_ROLLS)},
    **{f"{word}{step}": f"roll{step}" for word in ROLL_WORDS for step in range(1, MOST_ROLLS + 1)},
    **{squeezed(column): column for column in (*log_columns(MOST_ROLLS), "rules")},
}
_STANDS_IN_FOR = {"date": "game", "seat": "player"}  # in a log that lacks that column
_BARE_FACES = dict(zip("123456", UPPER_BOXES, strict=True))
_PRINTED = re.compile(r"(upper|lower)section|howtoscore|dice|(yahtzee|kniffel|yatzy)?(score(card|sheet|s)?)?|\w*teil")


@dataclass(eq=False)
class Field:
    """A column of a table, or a row of a pad. It has a cell for each card, box or turn."""

    label: str
    cells: Sequence[str]
    column: str = ""  # of a table, such as "B"
    line: int = 0  # of a pad
    is_heading: bool = False  # a table's first column, or a row above a pad's boxes
    role: str = ""
    owners: Sequence[str] = ()  # of a column of totals, if the column before names them

    @property
    def place(self) -> str:
        if self.column:
            return f"column {self.column}"
        return f"line {self.line}" if self.line else "the titles of the games"

    def __str__(self) -> str:
        return f"the {'row' if self.line else 'column'} {self.label[:40]}" if self.label else self.place


def line_of(label: str) -> str | None:
    """The box, bonus or total that a label on a card means."""
    return _BARE_FACES.get(label) or line_named(label)


def card_role(label: str) -> str:
    return _CARD_LABELS.get(squeezed(label)) or line_of(label) or ""


def log_role(label: str) -> str:
    return _LOG_LABELS.get(squeezed(label), "")


def is_known(label: str) -> bool:
    return not label.isdecimal() and bool(card_role(label) or log_role(label))


def is_printed(text: str) -> bool:
    """Whether it is blank, or words that a pad comes with, such as "Upper section"."""
    return bool(_PRINTED.fullmatch(squeezed(text))) or card_role(text) in ("box", "score", "yahtzee")


def names_a_game(text: str) -> bool:
    return bool(split_game(text)[0]) or is_date(text)


def holds_names(field: Field) -> bool:
    return any(field.cells[:1]) and mostly(field.cells, _is_name)


def _is_name(cell: str) -> bool:
    return len(cell.split()) < 4 and any(map(str.isalpha, cell)) and not (is_score(cell) or names_a_game(cell))


def mostly(cells: Iterable[str], test: Callable[[str], object]) -> bool:
    filled = list(islice(filter(None, cells), 200))
    return 2 * sum(bool(test(cell)) for cell in filled) > len(filled)


def find_roles(fields: list[Field], reading: Reading, *, is_log: bool = False) -> None:
    """From what the user says, then from labels, and then from keys that need no label."""
    role_of = log_role if is_log else card_role
    chosen = []
    for field in fields:
        meaning = reading.meaning(field.label, field.place)
        field.role = (field.role or role_of(field.label)) if meaning is None else role_of(meaning) or "notes"
        if meaning == "player" and not is_log and mostly(field.cells, is_total):
            field.role = "person"  # whose totals these are
        elif meaning == "player":
            chosen.append(field)
    for field in fields:
        if chosen and field.role == "player" and field not in chosen:
            field.role = "notes"
    labelled = {field.role for field in fields if any(field.cells)} & {"game", "date"}
    for field in () if is_log else (field for field in fields if not field.role):
        if "game" not in labelled and mostly(field.cells, lambda cell: split_game(cell)[1] == ""):
            field.role = "game"
        elif not (labelled and field.label) and mostly(field.cells, is_date):
            field.role = "date"
        elif field.is_heading and not labelled and _counts_up(field):
            field.role = "game"


def _counts_up(field: Field) -> bool:
    """As 1, 1, 2, 2 does, or Night 7, Night 8. Two totals under a name may do so by chance."""
    cells = field.cells
    numbers = [int(found[0]) for cell in cells[:200] if (found := re.search(r"\d{1,9}", cell))]
    steps = {later - number for number, later in pairwise(numbers)}
    may_be_totals = len(numbers) < 4 and field.label.isalpha() and mostly(cells, is_total)
    return mostly(cells, key_kind) and 1 in steps and steps <= {0, 1} and not may_be_totals


def with_roles(fields: list[Field], where: str, reading: Reading, *, is_log: bool = False) -> list[Field]:
    """The fields that have a role, once each role has one field. The others are named as left out."""
    roles = {field.role for field in fields}
    for role in sorted(roles - {"", "notes", "person"}):
        may_repeat = line_named(role) or (role == "score" and "box" not in roles)
        if not may_repeat:
            give_to_one(role, [field for field in fields if field.role == role], where, reading)
    if not roles & {"player", "person"}:
        _find_players(fields, where, reading, is_log)
    filled = {field.role for field in fields if any(field.cells)}
    for field in fields:
        if is_log and _STANDS_IN_FOR.get(field.role) in filled:
            field.role = "notes"
        if field.role == "notes" and any(field.cells):
            reading.leave_out(str(field))
        elif not field.role and (field.label or any(field.cells)):
            doubt = f"{where}: {field} is left out, as it is not clear what it holds."
            reading.leave_out(str(field), doubt if is_log else "")
            reading.unknown.update({field.label: None} if field.label else {})
    return [field for field in fields if field.role not in ("", "notes")]


def give_to_one(role: str, rivals: list[Field], where: str, reading: Reading) -> None:
    """Of several fields for one role, the one that bears its very name wins. If that leaves a doubt, ask."""
    best = [field for field in rivals if any(field.cells)] or rivals
    best = [field for field in best if squeezed(field.label) == role] or best
    if role not in ("game", "date") and any(field.cells != best[0].cells for field in best):
        either = " or ".join(f"{field} ({field.place})" if field.label else field.place for field in best[:5])
        flags = " ".join(reading.flag(field.place) for field in best[1:])
        reading.questions.append(f"{where}: is the {role} in {either}? If it is in the first, add {flags}.")
    for field in rivals:
        field.role = role if field is best[0] else "notes"


def _find_players(fields: list[Field], where: str, reading: Reading, is_log: bool) -> None:
    """If no label says who played, names at the head of the cards do, if they bear no label but a pad's title."""
    texts = [field for field in fields if not field.role and holds_names(field)]
    headings = [field for field in texts if field.is_heading and not is_log]
    names = [field for field in headings if not field.label]
    names = names or [field for field in headings if field.line and not mostly(field.cells, str.islower)]
    if names:
        give_to_one("player", [field for field in names if all(field.cells)] or names, where, reading)
        return
    for field in (field for field in texts if len(set(field.cells)) > 1):
        name = field.label or field.place
        if is_log:
            reading.warn(f"{where}: if {field} names the players, give --player {name!r}.")
        elif field.is_heading or all(field.cells):
            reading.ask(f"{where}, {field.place}: {field} may name the players.", name, meaning="player")
