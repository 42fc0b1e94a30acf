"""Checking the tables in a sketch or a vtable.h against their exact values."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from yahtzee._support.blocks import Block, Table
from yahtzee._support.errors import YahtzeeError
from yahtzee._support.files import PathLike, read_file, user_path
from yahtzee._support.result import Result
from yahtzee._support.text import decode, tidy
from yahtzee.core.game.file_kinds import Kind, check_kind, opened
from yahtzee.core.game.rules import HANDHELD, Rules, RulesLike, load_rules
from yahtzee.handheld.tables.c_arrays import Array, Source
from yahtzee.handheld.tables.v1_tables import UNUSED, WHOLE, exact_tables, harmless
from yahtzee.handheld.tables.v2_cells import (
    FLAG,
    MASK,
    NEAR,
    UPPER,
    closest_rules,
    distance_from,
    exact_cells,
    reachable,
    strength,
)
from yahtzee.handheld.tables.v2_reader import SIZE_LIMIT, is_compact, read_cells
from yahtzee.handheld.v1.tuning import ROW_REPAIR, TUNE_FOR_ROW_REPAIR
from yahtzee.play.games.strength import strength as simulated_strength
from yahtzee.play.players.roster import player

_SLACK = 1e-7  # for a float's own precision, and for exact halves, which may go either way
_GAMES = 10_000
_MOST_CELLS_SHOWN = 100
_MOST_CELLS_IN_FACTS = 1000
_LEFT_OVER_IN_V2 = ("PROB_OF_KIND", "PROB_LARGE_2D", "PROB_SMALL_2D")

# The loop that compares a hand with a row of EV_STATES, in code without its spaces.
_ROW_COMPARISON = re.compile(
    r"""
    EV_STATES\[[^;]{1,80};
    if\([^{};<]{1,40}<[^{};]{1,40}\) \{(?P<die_below>[^{}]{0,200})\}
    elseif\([^{};]{1,80}\) \{[^{}]{0,200}\}
    \}
    if\((?P<is_match>\w{1,40})\)
    """,
    re.VERBOSE,
)


class _Checked(NamedTuple):
    name: str
    cells: int
    wrong: pd.DataFrame
    unused: bool = False
    harmless: int = 0  # of the wrong cells


@dataclass(frozen=True, eq=False)
class Audit(Result):
    """The tables found. `rules` and `expected_score` are those of a V2 table, if there is one."""

    rules: Rules | None
    expected_score: float | None
    row_search_fault: bool
    _checked: list[_Checked] = field(repr=False)
    _remark: str = field(repr=False)

    @property
    def table(self) -> pd.DataFrame:
        rows = [(name, cells, len(wrong), unused) for name, cells, wrong, unused, _ in self._checked]
        return pd.DataFrame(rows, columns=["table", "cells", "wrong", "unused"]).set_index("table")

    @property
    def wrong_cells(self) -> pd.DataFrame:
        """Each cell that is further from its exact value than rounding explains."""
        return pd.concat([part.wrong for part in self._checked], ignore_index=True)

    def __str__(self) -> str:
        cells, wrong = self.table[["cells", "wrong"]].sum()
        count = f"{wrong:,} of {cells:,} cells differ from their exact values by more than rounding."
        fault = _row_search_text() if self.row_search_fault else ""
        return " ".join(filter(None, [count, self._remark, fault]))

    def facts(self) -> dict[str, Any]:
        return self._pick("rules", "expected_score", "row_search_fault") | {
            "tables": self.table.to_dict("index"),
            "wrong_cells": self.wrong_cells.head(_MOST_CELLS_IN_FACTS).to_dict("records"),
        }

    def blocks(self, full: bool = True) -> list[Block]:
        blocks: list[Block] = [str(self), Table.of(self.table)]
        wrong = self.wrong_cells
        if len(wrong):
            blocks.append(Table.of(wrong.head(_MOST_CELLS_SHOWN)))
        if len(wrong) > _MOST_CELLS_SHOWN:
            blocks.append(f"... and {len(wrong) - _MOST_CELLS_SHOWN:,} more wrong numbers.")
        return blocks


def audit(source: PathLike, *, rules: RulesLike | None = None) -> Audit:
    """Audit a file, or source code given as text. A V2 table is held to `rules`, or else the closest named ones."""
    given = None if rules is None else load_rules(rules)
    is_code = isinstance(source, str) and "{" in source and ";" in source
    where = "this text" if is_code else user_path(source).name
    code = Source(tidy(str(source)) if is_code else decode(read_file(source, SIZE_LIMIT)))
    unread = _unread_tables(code)
    fault = _has_row_search_fault(code)
    checked = []
    for name, exact in exact_tables().items():
        if found := code.array(name, exact.shape):
            checked.append(_check_v1(name, found, exact, unused=name in unread))
    cells = read_cells(code)
    if cells is not None:
        return _audit_v2(cells, given, checked, compact=is_compact(code), fault=fault)
    if not checked:
        check_kind(where, Kind.HEADER if is_code else opened(source).kind, Kind.HEADER)
        raise YahtzeeError(f"There is none of the firmware's tables in {where}: {', '.join(exact_tables())}, YZ_VPACK.")
    if given not in (None, HANDHELD):
        raise YahtzeeError(f"Only a vtable.h can be held to the {given.title}, and there is no YZ_VPACK in {where}.")
    return Audit(None, None, fault, checked, _small_tables_remark(checked))


def _has_row_search_fault(source: Source) -> bool:
    """Whether a hand that sorts before a row is taken for that row. A search of another shape is not judged."""
    comparisons = _ROW_COMPARISON.finditer(re.sub(r"\s+", "", source.code))
    return any(not re.search(rf"\b{found['is_match']}=", found["die_below"]) for found in comparisons)


def _unread_tables(source: Source) -> list[str]:
    """Those that no firmware reads, and those that a V2 sketch names only to define them."""
    unread = list(UNUSED)
    if "YZ_VPACK" in source.code:
        unread += [name for name in _LEFT_OVER_IN_V2 if source.code.count(name) == 1]
    return unread


def _small_tables_remark(checked: list[_Checked]) -> str:
    remarks = []
    if free := sum(part.harmless for part in checked):
        which = "They" if free == sum(len(part.wrong) for part in checked) else f"Of those, {free}"
        remarks.append(f"{which} cost nothing: V1 plays no better with the exact odds there.")
    if left_over := [part.name for part in checked if part.unused and part.name not in UNUSED]:
        remarks.append(f"V2 never reads {', '.join(left_over)}. It plays from vtable.h, so audit that file too.")
    return " ".join(remarks)


@cache
def _row_search_text() -> str:
    gain = simulated_strength(player("handheld-hard", repairs=ROW_REPAIR), _GAMES, over="handheld-hard")
    return (
        "The row search in calculateExpectedValue is faulty, so nearly every hand reads the wrong row of EV_TABLE. "
        "Its branch for a die below the row's must set `eq` to false too, as the next branch does. "
        f"With the factory's weights that gains {gain:+.1f} points a game, by the model in {_GAMES:,} games. "
        f"For more, add the weights of {TUNE_FOR_ROW_REPAIR}."
    )


def _check_v1(name: str, found: Array, exact: np.ndarray, *, unused: bool) -> _Checked:
    rounding = 0.5 if name in WHOLE else np.minimum(found.rounding, 0.05)
    wrong = np.abs(found.cells - exact) > rounding + _SLACK
    if unused:
        wrong[:] = False
    places = ["".join(f"[{i}]" for i in place) for place in np.argwhere(wrong)]
    listed = pd.DataFrame({"table": name, "cell": places, "found": found.cells[wrong], "exact": exact[wrong]})
    return _Checked(name, exact.size, listed, unused, harmless(name, found.cells)[wrong].sum())


def _audit_v2(cells: np.ndarray, given: Rules | None, others: list[_Checked], *, compact: bool, fault: bool) -> Audit:
    rules = given or closest_rules(cells)
    miss = distance_from(rules, cells)
    known = bool(given) or miss < NEAR or compact
    if miss < 0.5:
        remark = f"YZ_VPACK was solved for the {rules.title}. "
    elif given:
        remark = f"YZ_VPACK is held to the {rules.title}. "
    elif known:
        remark = f"YZ_VPACK is closest to the {rules.title}. "
    else:
        rules = HANDHELD
        remark = "YZ_VPACK fits none of the named rules; name its own with --rules. "
    table = _check_v2(cells, exact_cells(rules), compact=compact)
    if compact and len(table.wrong):
        remark += "It is compact, so it differs by design. "
    score = strength(rules, cells)
    remark += f"A player who trusts it averages exactly {score:.6f} under the {rules.title}"
    if rules != HANDHELD:
        remark += f", and {strength(HANDHELD, cells):.6f} on the handheld"
    return Audit(rules if known else None, score, fault, [*others, table], f"{remark}.")


def _check_v2(cells: np.ndarray, exact: np.ndarray, *, compact: bool) -> _Checked:
    # Where no game goes a full table may hold nothing, and a compact one anything.
    matters = reachable()
    if not compact:
        matters = matters | ((cells != 0) & (MASK > 0))
    wrong = np.flatnonzero((np.abs(cells - exact) > 0.5 + 1e-3) & matters)
    positions = np.column_stack([MASK, UPPER, FLAG])[wrong].tolist()
    places = [f"mask {mask}, upper {upper}, flag {flag}" for mask, upper, flag in positions]
    listed = pd.DataFrame({"table": "YZ_VPACK", "cell": places, "found": cells[wrong], "exact": exact[wrong]})
    return _Checked("YZ_VPACK", len(cells), listed)
