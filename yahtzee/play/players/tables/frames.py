"""Reading and checking a table like `Solution.table`, also after a spreadsheet has saved it again.

It has one value for each state in play, with its rows in any order.
"""

import io
import warnings
import zipfile
from collections.abc import Iterable
from itertools import product

import numpy as np
import pandas as pd

from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee._support.files import MB
from yahtzee._support.sheets import split_cells
from yahtzee._support.text import counted, plain_name
from yahtzee.core.game.file_kinds import SIZE_LIMIT, File, holds_arrays
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.rules_label import labelled_rules
from yahtzee.core.game.scoring import scoring_of, state_count
from yahtzee.core.game.state import earns_extras, make_state, open_boxes, upper_total
from yahtzee.core.solver.solution import FORMAT_VERSION
from yahtzee.play.players.tables.table_player import states_in_play

COLUMNS = ("open_boxes", "upper_total", "earns_extras", "points_to_come")
_LABELS = ("rules", "format_version")  # columns that a saved table has too, with one value throughout
MOST_VALUE = 10**6  # either way; far beyond it, rounding would swallow the points of a turn

# A spreadsheet saves these in its own language.
_TRUTHS = {
    **dict.fromkeys(["1", "1.0", "true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"], 1),
    **dict.fromkeys(["0", "0.0", "false", "falsch", "faux", "falso", "onwaar"], 0),
}
_WRONG_RULES = "Is it for other rules?"
_HEADINGS_WITHIN = 20  # lines
_LONGEST_HEADINGS = 10_000  # characters


def read_table(file: File) -> pd.DataFrame:
    return _from_arrays(file.data, file.name) if holds_arrays(file.name) else _from_text(file.text, file.name)


def _from_arrays(data: bytes, name: str) -> pd.DataFrame:
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) <= SIZE_LIMIT:
            with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
                return pd.DataFrame({key: arrays[key] for key in arrays if _column_named(key)})
    except Exception:  # zipfile, zlib, numpy and pandas each have their own
        raise YahtzeeError(
            f"{name} is not a whole .npz file with a flat array of one length for each column."
        ) from None
    raise YahtzeeError(f"{name} unpacks to more than the limit of {SIZE_LIMIT // MB} MB.")


def _from_text(text: str, name: str) -> pd.DataFrame:
    line, delimiter, headings = _find_headings(text)
    places = _column_places(headings, name)
    if delimiter != ",":
        text = text.replace(",", ".")  # where cells are parted otherwise, a comma is the decimal mark
    try:
        with warnings.catch_warnings(action="ignore"):  # about mixed types, which are refused later
            table = pd.read_csv(
                io.BytesIO(text.encode()),
                sep=delimiter,
                skiprows=line + 1,
                names=range(len(headings)),
                index_col=False,
                skipinitialspace=True,
                comment="#",
                float_precision="round_trip",
            )
    except ValueError as error:
        raise YahtzeeError(f"Cannot read {name} as CSV: {str(error).strip()}.") from None
    return table[[*places.values()]].set_axis([*places], axis=1).dropna(how="all", subset=COLUMNS)


def _find_headings(text: str) -> tuple[int, str, list[str]]:
    """The number, delimiter and cells of the line that names the most columns."""
    lines = enumerate(text.split("\n", _HEADINGS_WITHIN)[:_HEADINGS_WITHIN])
    readings = [
        (number, delimiter, split_cells(line[:_LONGEST_HEADINGS], delimiter))
        for (number, line), delimiter in product(lines, ",;\t|")
    ]
    return max(readings, key=lambda reading: len(set(map(_column_named, reading[2])) - {None}))


def _column_named(heading: object) -> str | None:
    """Which of the columns a heading means, whatever its case and spacing."""
    letters = plain_name(str(heading)).replace("_", "")
    return next((column for column in COLUMNS + _LABELS if column.replace("_", "") == letters), None)


def _column_places(headings: Iterable[object], name: str) -> dict[str, int]:
    """Where each of our columns stands."""
    found = [*map(_column_named, headings)]
    if missing := [column for column in COLUMNS if column not in found]:
        raise YahtzeeError(f"A value table needs the columns {', '.join(COLUMNS)}; {name} lacks {', '.join(missing)}.")
    if twice := [column for column in COLUMNS + _LABELS if found.count(column) > 1]:
        raise YahtzeeError(f"There are two columns named {twice[0]} in {name}.")
    return {column: place for place, column in enumerate(found) if column}


def known_columns(table: pd.DataFrame, name: str) -> pd.DataFrame:
    """Our columns alone, under their plain names."""
    if any(map(_column_named, table.index.names)):
        table = table.reset_index(allow_duplicates=True)
    places = _column_places(table.columns, name)
    return table.iloc[:, [*places.values()]].set_axis([*places], axis=1)


def frame_rules(table: pd.DataFrame, name: str, given: Rules | None) -> Rules | None:
    """The rules that its column names, if it has one. House rules must be the ones given."""
    version = _only_label(table, "format_version", name)
    if version and pd.to_numeric(version, errors="coerce") != FORMAT_VERSION:
        raise YahtzeeError(
            f"{name} has the format_version {quoted(version)}, and this release reads only {FORMAT_VERSION}. "
            "Was it written by a later one?"
        )
    label = _only_label(table, "rules", name)
    return labelled_rules(label, name, given) if label else None


def _only_label(table: pd.DataFrame, column: str, name: str) -> str | None:
    cells = table[column].dropna().unique() if column in table else []
    labels = sorted({" ".join(str(cell).lower().split()) for cell in cells} - {""})
    if len(labels) > 1:
        raise YahtzeeError(f"The column {column} in {name} has both {quoted(labels[0])} and {quoted(labels[1])}.")
    return labels[0] if labels else None


def frame_values(table: pd.DataFrame, name: str, rules: Rules) -> np.ndarray:
    """The points to come, by state. Nothing is to come on a full card, so those rows are not read."""
    states = _states(table, name, rules)
    in_play = open_boxes(states) > 0
    states = states[in_play]
    _check_each_once(states, name, rules)
    cells = table["points_to_come"][in_play]
    numbers = _numbers(cells)
    if len(bad := np.flatnonzero(~(np.abs(numbers) <= MOST_VALUE))):
        raise YahtzeeError(
            f"points_to_come must be a number from {-MOST_VALUE:,} to {MOST_VALUE:,}, but {name} has "
            f"{_shown(cells.iloc[bad[0]])} for {_described(states[bad])}."
        )
    values = np.zeros(state_count(scoring_of(rules)))
    values[states] = numbers
    return values


def _states(table: pd.DataFrame, name: str, rules: Rules) -> np.ndarray:
    def whole(column: str, most: int) -> np.ndarray:
        numbers = _numbers(table[column])
        if len(bad := np.flatnonzero(~np.isin(numbers, np.arange(most + 1)))):
            raise YahtzeeError(
                f"Under the {rules.title} {column} is a whole number from 0 to {most}, but {name} has "
                f"{_shown(table[column].iloc[bad[0]])}." + (f" {_WRONG_RULES}" if numbers[bad[0]] > most else "")
            )
        return numbers.astype(np.int64)

    masks = whole("open_boxes", (1 << len(rules.boxes)) - 1)
    totals = whole("upper_total", rules.upper_bonus_threshold)
    return make_state(masks, totals, _truths(table["earns_extras"], name))


def _numbers(cells: pd.Series) -> np.ndarray:
    """NaN for what is no number."""
    return pd.to_numeric(cells, errors="coerce").to_numpy(float, na_value=np.nan)


def _truths(cells: pd.Series, name: str) -> np.ndarray:
    codes, spellings = pd.factorize(cells, use_na_sentinel=False)
    truths = [_TRUTHS.get(str(spelling).strip().lower()) for spelling in spellings]
    if None in truths:
        wrong = _shown(spellings[truths.index(None)])
        raise YahtzeeError(f"earns_extras is true or false, or 1 or 0, but {name} has {wrong}.")
    return np.array(truths, np.int64)[codes]


def _check_each_once(states: np.ndarray, name: str, rules: Rules) -> None:
    rows = np.bincount(states, minlength=state_count(scoring_of(rules)))
    needed = np.zeros(len(rows), bool)
    needed[states_in_play(rules)] = True
    if len(doubled := np.flatnonzero(rows > 1)):
        raise YahtzeeError(f"There is more than one row in {name} for {_described(doubled)}.")
    if len(foreign := np.flatnonzero((rows > 0) & ~needed)):
        raise YahtzeeError(f"No game under the {rules.title} reaches {_described(foreign)} in {name}. {_WRONG_RULES}")
    if len(missing := np.flatnonzero((rows == 0) & needed)):
        raise YahtzeeError(
            f"There is no row in {name} for {_described(missing)}, which the {rules.title} need. "
            "Is it cut short, or for other rules?"
        )


def _described(states: np.ndarray) -> str:
    first = states[0]
    text = f"open_boxes {open_boxes(first)}, upper_total {upper_total(first)}, earns_extras {earns_extras(first)}"
    others = f" and {counted(len(states) - 1, 'other')}" if len(states) > 1 else ""
    return f"the state ({text}){others}"


def _shown(cell: object) -> str:
    return "NaN or an empty cell" if str(cell) in ("nan", "None", "<NA>") else quoted(cell)
