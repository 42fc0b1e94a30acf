"""A learner's weights as a table of two columns, `weight` and `value`, with its rows in any order."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee._support.files import MB
from yahtzee._support.sheets import split_cells, whole_cell
from yahtzee._support.text import counted, plain_name
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.rules_label import labelled_rules, short_label
from yahtzee.play.players.learner.features import features_of

FORMAT_VERSION = 1
_HEADINGS = ("weight", "value")
_LABELS = _VERSION, _RULES, _GAMES = "Format version", "Rules", "Games played"
_PLAIN_LABELS = {*map(plain_name, _LABELS)}
_MOST_TEXT = MB
_MOST_POINTS = 10_000  # a larger weight has had its decimal point taken for a thousands separator


def weight_rows(rules: Rules, numbers: np.ndarray, games: int) -> list[tuple[object, object]]:
    labels = zip(_LABELS, (FORMAT_VERSION, short_label(rules), games), strict=True)
    names = (feature.name for feature in features_of(rules))
    return [_HEADINGS, *labels, *zip(names, numbers.tolist(), strict=True)]


def read_weights(text: str, name: str, given: Rules | None) -> tuple[Rules, np.ndarray, int]:
    """The rules, the weights and the games played. House rules must be the ones given."""
    if len(text) > _MOST_TEXT:
        raise YahtzeeError(f"{name} is larger than the limit of {_MOST_TEXT // MB} MB for a learner's weights.")
    rows = list(_named_cells(text.splitlines(), name))
    cells = {plain_name(label): cell for label, cell in rows}
    counts = Counter(plain_name(label) for label, _ in rows)
    _refuse(name, "has more than one row for", [label for label, _ in rows if counts[plain_name(label)] > 1])
    _refuse(name, "has no row for", [label for label in _LABELS if not cells.get(plain_name(label))])
    version, label, games = (cells[plain_name(label)] for label in _LABELS)
    # The weights show which mark is the decimal one, and so whether 1.000 is one or a thousand.
    marks = {mark for weight, cell in rows if plain_name(weight) not in _PLAIN_LABELS for mark in ".," if mark in cell}
    for mark in marks:
        version, games = (re.sub(rf"[{mark}]0+$", "", cell) for cell in (version, games))
    if whole_cell(version, f"{_VERSION} in {name}") != FORMAT_VERSION:
        raise YahtzeeError(f"{name} has format version {version}, and this release reads only {FORMAT_VERSION}.")
    rules = labelled_rules(label, name, given)
    names = [feature.name for feature in features_of(rules)]
    known = {*map(plain_name, names), *_PLAIN_LABELS}
    strangers = [label for label, cell in rows if cell and plain_name(label) not in known]  # a title has no value
    _refuse(name, f"has a weight that the {rules.title} do not know:", strangers)
    _refuse(name, "has no row for", [weight for weight in names if plain_name(weight) not in cells])
    numbers = [_points(cells[plain_name(weight)], weight, name) for weight in names]
    return rules, np.array(numbers), whole_cell(games, f"{_GAMES} in {name}")


def _headings(lines: list[str], name: str) -> tuple[str, list[str]]:
    """The delimiter and the columns. Sorting in a spreadsheet can move the headings to any line."""
    for line in lines:
        for delimiter in ",;\t|":
            columns = [*map(plain_name, split_cells(line[:1000], delimiter))]
            if {*_HEADINGS} <= {*columns}:
                return delimiter, columns
    raise YahtzeeError(f"{name} needs a row with the headings weight and value, as `yahtzee train` writes it.")


def _named_cells(lines: list[str], name: str) -> Iterator[tuple[str, str]]:
    delimiter, columns = _headings(lines, name)
    for line in lines:
        cells = split_cells(line, delimiter) + [""] * (len(columns) + 1)
        label, cell = (cells[columns.index(heading)] for heading in _HEADINGS)
        if line.lstrip().startswith("#") or not plain_name(label + cell) or plain_name(label) == "weight":
            continue
        # Words beside a row are a note. Digits may be the rest of a number with a decimal comma.
        if delimiter == "," and re.fullmatch(r"[-+−]?\d+,\d+([eE][-+]?\d+)?", f"{cell},{cells[len(columns)]}"):
            raise YahtzeeError(f"The row {quoted(line)} in {name} has more cells than there are headings.")
        if not plain_name(label):
            raise YahtzeeError(f"The row {quoted(line)} in {name} has a value, but no name under the heading weight.")
        yield label, cell


def _refuse(name: str, fault: str, labels: list[str]) -> None:
    if labels := [*dict.fromkeys(labels)]:
        others = f" and {counted(len(labels) - 1, 'other')}" if labels[1:] else ""
        raise YahtzeeError(f"{name} {fault} {quoted(labels[0])}{others}.")


def _points(cell: str, weight: str, name: str) -> float:
    number = cell.replace(",", ".").replace("−", "-")
    if (
        not re.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?", number)
        or abs(float(number)) > _MOST_POINTS
    ):
        raise YahtzeeError(
            f"The value of {quoted(weight)} in {name} must be a number of points from {-_MOST_POINTS:,} to "
            f"{_MOST_POINTS:,}, such as 12.5, not {quoted(cell)}."
        )
    return float(number)
