"""What each column of a table, or row of a pad, is for. A role needs evidence, and a field with none is left out.

role                 its label                          or its contents
a line of the card   a name in core/game/names.py, or 1 to 6
player               Player, Name..., or --player       names in a first column with no label, or atop a pad
game                 Game, Match, Round...              "Game 1", "Game 2", if no label names a game
date                 Date, Timestamp...                 dates, if it has no label or no label names a game or a date
box, score           Category...; Score, Points...
totals               in a table with no boxes: final scores under a person's or a game's name, or after their names
rules                Pad rules, as our score pad writes it
notes                Notes, Comment..., or --ignore     (left out, as is a field that loses its role to another)

In a log, only labels count: those of the player, game (but not Round), date, box and notes, and also Seat, Rules and
the parts of a turn, such as roll1, Hold 1 and Points.

A card is a summary, not a person's, if it is called Total or the like, or is worked out from the other cards.
One that names its rules is always a person's.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, islice, pairwise

import numpy as np

from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee.core.game.boxes import LOWER_BOXES, UPPER_BOXES
from yahtzee.core.game.file_kinds import ROLL_WORDS
from yahtzee.core.game.names import line_named, squeezed
from yahtzee.core.game.rules import MOST_ROLLS
from yahtzee.people.reading.cell_text import (
    GAME_WORDS,
    filled_down,
    final_score,
    is_date,
    number_in,
    same_text,
    split_game,
)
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
    "notes": "note notes comment comments remarks",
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
_SUMMARY = re.compile(
    r"(grand)?totals?|sum|average|avg|mean|best|worst|maximum|possible|gesamt|summ[ea]|totaal|moyenne"
)
_COUNTS = re.compile(r"games|(games)?(played|won|lost)|wins|losses")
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


class Reading:
    """What the user has settled with --player and --ignore, and what the user must be told."""

    def __init__(self, player: str | None = None, ignore: Iterable[str] = ()) -> None:
        self._player = [player] if player else []
        self._ignored = [ignore] if isinstance(ignore, str) else [*ignore]
        self._unmatched = {*self._player, *self._ignored}
        self.left_out: dict[str, None] = {}  # a set that keeps its order
        self.warnings: dict[str, bool] = {}  # True where --player may settle it

    def ignores(self, *names: str) -> bool:
        return self._matches(self._ignored, names)

    def chooses(self, field: Field) -> bool:
        return self._matches(self._player, (field.label, field.place))

    def _matches(self, given: list[str], names: Iterable[str]) -> bool:
        found = {text for text in given if same_text(text) in map(same_text, filter(None, names))}
        self._unmatched -= found
        return bool(found)

    def check_choices(self, file: str) -> None:
        if self._unmatched:
            raise YahtzeeError(f"No row, column, sheet or player in {file} is called {quoted(min(self._unmatched))}.")

    def warn(self, doubt: str, about_players: bool = False) -> None:
        self.warnings[doubt] = about_players

    def leave_out(self, what: str, doubt: str = "", about_players: bool = False) -> None:
        self.left_out[what] = None
        if doubt:
            self.warn(doubt, about_players)

    def leave_out_cells(self, what: str, cells: Sequence[str], where: str, matters: bool = False) -> None:
        """Words are only named. What could be points, dice or a box also gets a warning."""
        matters |= any(re.fullmatch(r"[\d.,✓✔]{1,5}", cell) or line_named(cell) in BOXES for cell in set(cells))
        self.leave_out(what, f"{where}: {what} is left out, as it is not clear what it holds." if matters else "")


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


def is_summary(name: str) -> bool:
    return bool(_SUMMARY.fullmatch(squeezed(name)))


def names_a_game(text: str) -> bool:
    return bool(split_game(text)[0]) or is_date(text)


def with_roles(fields: list[Field], where: str, reading: Reading, *, is_log: bool = False) -> list[Field]:
    """The fields that have a role. The others are named as left out."""
    chosen = [field for field in fields if reading.chooses(field)]
    knows_players = chosen or any(field.owners for field in fields)
    for field in fields:
        field.role = field.role or (log_role if is_log else card_role)(field.label)
        if field in chosen:
            field.role = "player"
        elif reading.ignores(field.label, field.place) or (knows_players and field.role == "player"):
            field.role = "notes"
    if not is_log:
        _find_games(fields)
        _find_totals(fields, where, reading)
    roles = {field.role for field in fields}
    for role in roles - {"", "notes", "totals"}:
        may_repeat = line_named(role) or (role == "score" and "box" not in roles)
        if not may_repeat:
            _give_to_one(role, [field for field in fields if field.role == role], where)
    _find_players(fields, where, reading, is_log)
    filled = {field.role for field in fields if any(field.cells)}
    for field in fields:
        if is_log and _STANDS_IN_FOR.get(field.role) in filled:
            field.role = "notes"
        if field.role == "notes" and any(field.cells):
            reading.leave_out(str(field))
        elif not field.role and (field.label or any(field.cells)):
            reading.leave_out_cells(str(field), [field.label, *field.cells], where, matters=is_log)
    return [field for field in fields if field.role not in ("", "notes")]


def _find_games(fields: list[Field]) -> None:
    labelled = {field.role for field in fields if any(field.cells)} & {"game", "date"}
    for field in fields:
        if not field.role and "game" not in labelled and mostly(field.cells, lambda cell: split_game(cell)[1] == ""):
            field.role = "game"
        elif not field.role and not (labelled and field.label) and mostly(field.cells, is_date):
            field.role = "date"


def _find_totals(fields: list[Field], where: str, reading: Reading) -> None:
    """With no boxes, a column of final scores is a person's. If a column names the players, it can only be a game's."""
    roles = {field.role for field in fields}
    if roles & {"box", "totals", *BOXES}:
        return
    found = [field for field in fields if not field.role and _holds_totals(field)]
    found = [field for field in found if names_a_game(field.label) or "player" not in roles]
    written = [field for field in fields if field.role in ("total", "score")]
    counts = [field for field in fields if not field.role and _COUNTS.fullmatch(squeezed(field.label))]
    if not found and not roles & {"game", "date"} and any(number_in(n) > 1 for field in counts for n in field.cells):
        reading.warn(f"{where}: {counts[0]} shows that each row sums up several games. Give a row for each game.")
        for field in written + counts:
            field.role = "notes"
    elif len(written) > 1 and not found:
        raise YahtzeeError(f"{where}: is the final score in {_either(written)}? Leave out the others with --ignore.")
    if len(found) <= len(written):
        return
    for field in written:
        field.role = "notes"
    for field in found:
        field.role = "notes" if is_summary(field.label) else "totals"
    columns = [[*map(number_in, field.cells)] for field in found]
    for place, kind in _summary_columns(columns):
        found[place].role = "notes"
        reading.warn(f"{where}: {found[place]} is taken for a summary ({kind}), not for a person.")


def _holds_totals(field: Field) -> bool:
    """A dash or a word may stand where someone did not play. "Score 2" is nobody's name."""
    numbers = filter(number_in, field.cells)
    return bool(field.label) and card_role(field.label.rstrip("123456")) != "score" and mostly(numbers, final_score)


def with_named_scores(fields: list[Field], reading: Reading) -> list[Field]:
    """In Winner,Score,Loser,Score, each column of scores takes in the names before it. Every score must have a name."""
    scores = [field for field in fields if card_role(field.label.rstrip("123456")) in ("score", "total")]
    pairs = {
        names: score
        for names, score in pairwise(fields)
        if score in scores and _holds_names(names) and not names_a_game(names.cells[0])
        if all(compress(names.cells, score.cells)) and not reading.ignores(score.label, score.place)
    }
    has_boxes = any(card_role(field.label) in ("box", *BOXES) for field in fields)
    if has_boxes or len(scores) < 2 or len(pairs) < len(scores) or any(map(reading.chooses, fields)):
        return fields
    for names, score in pairs.items():
        score.role, score.owners = "totals", [*filled_down(names.cells)]
    return [field for field in fields if field not in pairs]


def _give_to_one(role: str, rivals: list[Field], where: str) -> None:
    """Of several fields for one role, the one that bears its very name wins. If that leaves a doubt, ask."""
    best = [field for field in rivals if any(field.cells)] or rivals
    best = [field for field in best if squeezed(field.label) == role] or best
    if role not in ("game", "date") and any(field.cells != best[0].cells for field in best):
        flag = "Say which with --player" if role == "player" else "Leave out the others with --ignore"
        raise YahtzeeError(f"{where}: is the {role} in {_either(best)}? {flag}, giving its label or its place.")
    for field in rivals:
        field.role = role if field is best[0] else "notes"


def _find_players(fields: list[Field], where: str, reading: Reading, is_log: bool) -> None:
    """If no label says who played, names at the head of the cards do, if they bear no label but a pad's title."""
    if any(field.role == "player" or (field.role == "totals" and not names_a_game(field.label)) for field in fields):
        return
    texts = [field for field in fields if not field.role and _holds_names(field)]
    headings = [field for field in texts if field.is_heading and not is_log]
    if unlabelled := [field for field in headings if not field.label]:
        complete = [field for field in unlabelled if all(field.cells)]
        _give_to_one("player", complete or unlabelled, where)
        return
    _give_to_one("player", [field for field in headings if field.line], where)
    for field in texts:
        if field.role == "player":
            flags = f"--player or --ignore {field.label!r}"
            reading.warn(f"{where}: {field} is taken for the players. Settle it with {flags}.", about_players=True)
        elif field in headings or len(set(field.cells)) > 1:
            flag = f"--player {field.label or field.place!r}"
            reading.warn(f"{where}: if {field} names the players, give {flag}.", about_players=True)


def _holds_names(field: Field) -> bool:
    return any(field.cells[:1]) and mostly(field.cells, lambda cell: len(cell) <= 40 and any(map(str.isalpha, cell)))


def mostly(cells: Iterable[str], test: Callable[[str], object]) -> bool:
    filled = list(islice(filter(None, cells), 200))
    return 2 * sum(bool(test(cell)) for cell in filled) > len(filled)


def _either(fields: list[Field]) -> str:
    return " or ".join(f"{field} ({field.place})" if field.label else field.place for field in fields[:5])


def summary_rows(totals: list[Field], dates: Sequence[str], games: Sequence[str], players: Sequence[str]) -> set[int]:
    """Among totals alone: the rows that have no date or game number, and give some further sign of being no game."""
    unnumbered = [at for at in range(len(players)) if not re.search(r"\d", dates[at] + games[at])]
    most_are_numbered = 2 * len(unnumbered) < len(players)
    numbers = list(zip(*([*map(number_in, field.cells)] for field in totals), strict=True))
    worked_out = {at for at, kind in summaries(numbers) if len(totals) > 1 or (kind == "sum" and at > 2)}
    rows_of = Counter(players)
    found = set()
    for at in unnumbered:
        is_stranger = rows_of[players[at]] == 1
        if at in worked_out and (is_stranger or not players[at]):
            found.add(at)
        if most_are_numbered and (is_stranger or dates[at] or games[at]):
            found.add(at)
    return found


def _summary_columns(columns: list[list[float]]) -> Iterator[tuple[int, str]]:
    """A column of totals may also count the games, add up an earlier column, or be the gap between two of them."""
    if len(columns[0]) < 2:
        return
    yield from summaries(columns)
    tops = np.array([column[:20] for column in columns[:20]])
    for at, top in enumerate(tops):
        earlier = tops[:at]
        if (np.diff(top) == 1).all():
            yield at, "count of games"
        elif (earlier.cumsum(axis=1) == top).all(axis=1).any():
            yield at, "running sum"
        elif (abs(earlier[:, None] - earlier) == top).all(axis=2).any():
            yield at, "margin"


def summaries(lists: Sequence[Sequence[float]]) -> Iterator[tuple[int, str]]:
    """Each list of numbers that is worked out from the others, and how. Several may end a table."""
    for end in range(len(lists), max(2, len(lists) - 4), -1):
        numbers = np.array(lists[:end], float)
        ranked = np.sort(numbers, axis=0)
        rest = numbers.sum(axis=0) - numbers
        of_the_others = {
            "sum": rest,
            "mean": rest / (end - 1),
            "greatest": np.where(numbers == ranked[-1], ranked[-2], ranked[-1]),
            "least": np.where(numbers == ranked[0], ranked[1], ranked[0]),
        }
        for kind, values in of_the_others.items():
            fits = np.flatnonzero((abs(numbers - values) <= 0.5).all(axis=1))
            if len(fits) == 1:  # two that fit are merely alike
                yield int(fits[0]), kind
