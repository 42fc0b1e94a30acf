"""Checking the tables in a sketch or a vtable.h against their exact values."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from yahtzee._support.errors import YahtzeeError
from yahtzee._support.files import PathLike, read_file
from yahtzee._support.result import Result
from yahtzee._support.text import decode, tidy
from yahtzee.core.game.rules import HANDHELD, Rules, RulesLike, load_rules
from yahtzee.handheld.tables.arrays import Array, Source
from yahtzee.handheld.tables.exact_values import exact_cells, strength
from yahtzee.handheld.tables.layout import FLAG, MASK, UPPER, reachable
from yahtzee.handheld.tables.origin import NEAR, closest_rules, distance_from
from yahtzee.handheld.tables.sketch import has_row_search_fault, unread_tables
from yahtzee.handheld.tables.v1 import UNUSED, WHOLE, exact_tables, is_harmless
from yahtzee.handheld.tables.vtable import SIZE_LIMIT, is_compact, read_cells
from yahtzee.handheld.v1.advice import ROW_REPAIR, TUNE_FOR_ROW_REPAIR
from yahtzee.play.games.strength import strength as simulated_strength
from yahtzee.play.players.roster import player

_SLACK = 1e-7  # for a float's own precision, and for exact halves, which may go either way
_GAMES = 10_000


class _Checked(NamedTuple):
    name: str
    cells: int
    wrong: pd.DataFrame
    unused: bool = False


class _Verdict(NamedTuple):
    """On a V2 table."""

    rules: Rules | None
    score: float
    table: _Checked
    remark: str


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
        rows = [(name, cells, len(wrong), unused) for name, cells, wrong, unused in self._checked]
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


def audit(source: PathLike, *, rules: RulesLike | None = None) -> Audit:
    """Audit a file, or source code given as text. A V2 table is held to `rules`, or else the closest named ones."""
    given = None if rules is None else load_rules(rules)
    is_code = isinstance(source, str) and "{" in source and ";" in source
    where = "this text" if is_code else Path(source).name
    code = Source(tidy(str(source)) if is_code else decode(read_file(source, SIZE_LIMIT)))
    unread = unread_tables(code)
    fault = has_row_search_fault(code)
    checked = []
    for name, exact in exact_tables().items():
        if found := code.array(name, exact.shape):
            checked.append(_check_v1(name, found, exact, unused=name in unread))
    cells = read_cells(code)
    if cells is not None:
        verdict = _audit_v2(cells, given, compact=is_compact(code))
        return Audit(verdict.rules, verdict.score, fault, [*checked, verdict.table], verdict.remark)
    if not checked:
        raise YahtzeeError(f"There is none of the firmware's tables in {where}: {', '.join(exact_tables())}, YZ_VPACK.")
    if given not in (None, HANDHELD):
        raise YahtzeeError(f"Only a vtable.h can be held to the {given.title}, and there is no YZ_VPACK in {where}.")
    return Audit(None, None, fault, checked, _small_tables_remark(checked))


def _small_tables_remark(checked: list[_Checked]) -> str:
    remarks = []
    wrong = pd.concat([part.wrong for part in checked])
    harmless = sum(map(is_harmless, wrong["table"], wrong["cell"], wrong["found"]))
    if harmless:
        which = "They" if harmless == len(wrong) else f"Of those, {harmless}"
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


def _listed(name: str, cells: int, places: list[str], found: np.ndarray, exact: np.ndarray) -> _Checked:
    return _Checked(name, cells, pd.DataFrame({"table": name, "cell": places, "found": found, "exact": exact}))


def _check_v1(name: str, found: Array, exact: np.ndarray, *, unused: bool) -> _Checked:
    rounding = 0.5 if name in WHOLE else np.minimum(found.rounding, 0.05)
    wrong = np.abs(found.cells - exact) > rounding + _SLACK
    if unused:
        wrong[:] = False
    places = ["".join(f"[{i}]" for i in place) for place in np.argwhere(wrong)]
    return _listed(name, exact.size, places, found.cells[wrong], exact[wrong])._replace(unused=unused)


def _audit_v2(cells: np.ndarray, given: Rules | None, *, compact: bool) -> _Verdict:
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
    return _Verdict(rules if known else None, score, table, f"{remark}.")


def _check_v2(cells: np.ndarray, exact: np.ndarray, *, compact: bool) -> _Checked:
    # Where no game goes a full table may hold nothing, and a compact one anything.
    matters = reachable()
    if not compact:
        matters = matters | ((cells != 0) & (MASK > 0))
    wrong = np.flatnonzero((np.abs(cells - exact) > 0.5 + 1e-3) & matters)
    positions = np.column_stack([MASK, UPPER, FLAG])[wrong].tolist()
    places = [f"mask {mask}, upper {upper}, flag {flag}" for mask, upper, flag in positions]
    return _listed("YZ_VPACK", len(cells), places, cells[wrong], exact[wrong])
