"""Spending a budget of flash where it wins the most points.

A higher rank leaves room for fewer rows. The rank that leaves the least weighted error wins.
Once every row fits at the highest rank, the rest buys corrections.
"""

import re
from typing import NamedTuple

import numpy as np

from yahtzee._support.cache import cached
from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee._support.progress import progress
from yahtzee.core.game.rules import Rules
from yahtzee.handheld.tables.compact import (
    BYTES_A_BIT,
    MOST_RANK,
    Compact,
    correction_overhead,
    index_arrays,
    row_size,
    size_of,
    with_corrections,
)
from yahtzee.handheld.tables.factors import factorise
from yahtzee.handheld.tables.rows import FEWEST_ROWS, Rows, all_rows

LEAST_BYTES = size_of(1, FEWEST_ROWS)

_SIZE = re.compile(r"(?P<number>[0-9]{1,12}(?:\.[0-9]{1,6})?) ?(?:(?P<unit>[km])i?)?b?")
_UNITS = {None: 1, "k": 1 << 10, "m": 1 << 20}
_PATIENCE = 2  # ranks in a row that do not improve the fit, before the search stops


class _Attempt(NamedTuple):
    error: float
    table: Compact


def read_size(size: int | str, what: str, least: int) -> int:
    """In bytes, from a size as people write it. `least` is that of the smallest table or player."""
    match = _SIZE.fullmatch(str(size).strip().lower().replace("_", ""))
    if not match:
        raise YahtzeeError(f"Cannot read {quoted(size)} as a size. Write it like 16384, 16K or 1.5M.")
    budget = int(float(match["number"]) * _UNITS[match["unit"]])
    if budget < least:
        raise YahtzeeError(f"No {what} fits {budget} bytes. The least is {least}.")
    return budget


def fit(rules: Rules, budget: int) -> Compact:
    """The best table within the budget, which is at least LEAST_BYTES."""

    def build() -> Compact:
        rows, by_importance = all_rows(rules)
        if budget >= size_of(MOST_RANK, len(rows.matrix)):
            return _with_every_row(rows, budget)
        return _closest_fit(rows, by_importance, budget)

    return Compact(*cached("compact", (rules.key, budget), build))


def _with_every_row(rows: Rows, budget: int) -> Compact:
    lossless = _corrected(_factorised(rows.evenly_weighted(), MOST_RANK), rows, budget=np.inf)
    if lossless.bytes <= budget:
        return lossless
    return _corrected(_factorised(rows, MOST_RANK), rows, budget)


def _closest_fit(rows: Rows, by_importance: np.ndarray, budget: int) -> Compact:
    ranks = _ranks_worth_trying(len(rows.matrix), budget)
    attempts: list[_Attempt] = []
    with progress("Fitting the table", len(ranks)) as advance:
        for rank in ranks:
            attempts.append(_attempt(rows, by_importance, rank, budget))
            advance(1)
            best = np.argmin([attempt.error for attempt in attempts])
            if best < len(attempts) - _PATIENCE:
                break
    return attempts[best].table


def _ranks_worth_trying(row_count: int, budget: int) -> list[int]:
    """If the next rank has room for every row, this one is no better."""
    ranks = [rank for rank in range(1, MOST_RANK + 1) if size_of(rank, FEWEST_ROWS) <= budget]
    return [rank for rank in ranks if rank == max(ranks) or size_of(rank + 1, row_count) > budget]


def _attempt(rows: Rows, by_importance: np.ndarray, rank: int, budget: int) -> _Attempt:
    room = (budget - size_of(rank, 0)) // row_size(rank)
    kept = np.sort(by_importance[:room])
    table = _factorised(rows.joined(kept), rank)
    joined_into = np.searchsorted(kept, np.arange(len(rows.matrix)), "right") - 1
    misses = table.matrix()[joined_into] - rows.matrix
    return _Attempt(float((rows.weights * misses**2).sum()), table)


def _factorised(rows: Rows, rank: int) -> Compact:
    found = factorise(rows.matrix, rows.weights, rank)
    row_starts, rows_before = index_arrays(rows.first_places)
    nothing = np.zeros(0, np.int64)
    return Compact(
        row_starts=row_starts,
        rows_before=rows_before,
        row_bases=found.rows.bases,
        column_bases=found.columns.bases,
        row_factors=found.rows.factors.ravel(),
        column_factors=found.columns.factors.ravel(),
        shifts=found.shifts,
        widths_before=nothing,
        corrections=nothing,
    )


def _corrected(table: Compact, rows: Rows, budget: float) -> Compact:
    """Make rows exact, those first that remove the most error for their bytes."""
    leftover = np.where(rows.is_read, np.rint(rows.matrix).astype(np.int64) - table.matrix(), 0)
    widths = np.array([_width(row) for row in leftover])
    errors = (rows.weights * leftover**2).sum(axis=1)
    order = np.argsort(-errors / np.maximum(widths, 1), kind="stable")
    spent = BYTES_A_BIT * np.cumsum(widths[order])
    room = budget - table.bytes - correction_overhead(len(widths))
    widths[order[spent > room]] = 0
    return with_corrections(table, leftover, widths)


def _width(leftover: np.ndarray) -> int:
    """The bits that hold each of these signed numbers."""
    if not leftover.any():
        return 0
    reach = max(leftover.max(), -1 - leftover.min())
    return int(reach).bit_length() + 1
