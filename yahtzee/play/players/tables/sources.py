"""What may stand for a value table: a data frame, a header, the file of either, or that of a learner's weights."""

import os
import sys
from typing import TYPE_CHECKING, Any, Protocol, Union, runtime_checkable

from yahtzee._support.errors import YahtzeeError
from yahtzee._support.files import PathLike, user_path
from yahtzee.core.game.file_kinds import PLAYER, File, Kind, check_kind, opened
from yahtzee.core.game.rules import HANDHELD, Rules, RulesLike, load_rules, named_rules
from yahtzee.play.players.catalogue import HEADER_PLAYER, listed_name
from yahtzee.play.players.learner.learner import Learner
from yahtzee.play.players.learner.weights_file import read_weights
from yahtzee.play.players.tables.table_player import TablePlayer

if TYPE_CHECKING:
    import pandas as pd


@runtime_checkable
class HeaderLike(Protocol):
    """What `v2_table` returns."""

    @property
    def name(self) -> str: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def text(self) -> str: ...


TableLike = Union["pd.DataFrame", HeaderLike, PathLike]

_SUFFIXES = (".csv", ".csv.gz", ".tsv", ".txt", ".xlsx", ".npz", ".h")


def is_table(who: object) -> bool:
    if isinstance(who, str):
        return who.lower().endswith(_SUFFIXES) or (not listed_name(who) and _is_file(who))
    return isinstance(who, os.PathLike | HeaderLike) or _is_frame(who)


def _is_file(name: str) -> bool:
    return os.path.isfile(user_path(name))  # noqa: PTH113 (pathlib's own way fails on a very long name)


def _is_frame(who: object) -> bool:
    pandas = sys.modules.get("pandas")  # it is slow to import, and whoever has a frame has done that
    return pandas is not None and isinstance(who, pandas.DataFrame)


def rules_of_table(table: Any) -> Rules | None:
    """The rules that it brings, if they can be told without reading it. A data frame holds only their name."""
    if isinstance(table, HeaderLike):
        return table.rules
    return named_rules(table.attrs.get("rules")) if _is_frame(table) else None


def table_player(table: Any, rules: RulesLike | None) -> TablePlayer | Learner:
    file = _file(table, PLAYER)
    name, given = file.name, None if rules is None else load_rules(rules)
    if file.kind is Kind.LEARNER:
        return _learner(file, given)
    if file.kind is Kind.HEADER:
        return HEADER_PLAYER.make(_agreed_rules(name, rules_of_table(table), given), name, table)
    # pandas is slow to import.
    from yahtzee.play.players.tables.frames import frame_rules, frame_values, known_columns, read_table

    table = table if _is_frame(table) else read_table(file)
    columns = known_columns(table, name)
    own = frame_rules(columns, name, given) or rules_of_table(table)
    if not (own or given) and "rules" in table.attrs:
        raise YahtzeeError(f"This table is for {table.attrs['rules']}, and holds only their name. Pass them as rules.")
    rules = _agreed_rules(name, own, given)
    return TablePlayer(name, rules, frame_values(columns, name, rules))


def stored_learner(path: PathLike, rules: RulesLike | None) -> Learner:
    return _learner(_file(path, Kind.LEARNER), None if rules is None else load_rules(rules))


def _learner(file: File, given: Rules | None) -> Learner:
    learned, numbers, games = read_weights(file.text, file.name, given)
    return Learner(file.name, _agreed_rules(file.name, learned, given), numbers, games)


def _file(table: Any, wanted: Kind) -> File:
    if _is_frame(table):
        file = File("your table", Kind.VALUE_TABLE)
    elif isinstance(table, HeaderLike):
        file = File(table.name, Kind.HEADER)
    else:
        file = opened(table)
    check_kind(file.name, file.kind, wanted)
    return file


def _agreed_rules(name: str, own: Rules | None, given: Rules | None) -> Rules:
    rules = given or own or HANDHELD
    if own and own != rules:
        raise YahtzeeError(f"The values in {name} are for the {own.title}, not for {rules}.")
    return rules
