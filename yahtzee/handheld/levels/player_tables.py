"""The player's tables, within a budget of flash, and the decoder that its C mirrors.

The value table (handheld/tables/compact.py) gives each state a row, a column and a mean. Its bands follow:

    late in the game   stored whole, in points, a byte each
    before that        mean + row base + column base + the sum over k of row factor[k] x column factor[k] x scale[k]

where each band of each column has its own base and factors. Bands are in sixteenths of a point.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from yahtzee._support.cache import cached
from yahtzee._support.errors import YahtzeeError
from yahtzee._support.progress import progress
from yahtzee.core.game.dice import ONE_MORE
from yahtzee.core.game.rules import HANDHELD
from yahtzee.handheld.levels.bands import BANDS, WIDTHS, exact_bands
from yahtzee.handheld.tables.compact import COLUMN, COLUMNS, UPPER_MASKS, Compact, flash_of, multiplied_out
from yahtzee.handheld.tables.factors import factorise
from yahtzee.handheld.tables.fitting import fit, read_size
from yahtzee.handheld.tables.rows import all_rows
from yahtzee.handheld.tables.v2_cells import MASK, TOTALS

SIXTEENTHS = 16
SIXTEENTHS_A_HUNDREDTH = 10486  # over 2^16
LEAST_BYTES = 24 * 1024

_MOST_BYTES = 1536 * 1024  # what the sketch leaves of the board's 2 MB
_CODE_BYTES = 4200  # with the division routine. Tests hold it to the real size at -Os and -O3.
_VALUE_SHARE = 1 / 8
_MOST_VALUE_BYTES = 16 * 1024  # by then its loss is too small to matter
_WHOLE_SHARE = 3 / 4  # of what is left, at most
_MOST_RANK = 16  # keeps a decision within a million instructions


class Bands(NamedTuple):
    """The header's arrays, flat."""

    whole_columns: np.ndarray  # [open upper boxes]: how many columns are stored whole
    whole_starts: np.ndarray  # [open upper boxes]: how many states are stored before them
    column_order: np.ndarray  # [column]: its place when those with the fewest open boxes come first
    whole: np.ndarray  # [state, band]
    row_bases: np.ndarray
    column_bases: np.ndarray  # [column, band]
    row_factors: np.ndarray  # [row, k]
    column_factors: np.ndarray  # [column, band, k]
    shifts: np.ndarray  # [k]


class Tables(NamedTuple):
    values: Compact
    bands: Bands

    @property
    def bytes(self) -> int:
        return flash_of(self.bands._asdict()) + self.values.bytes + ONE_MORE.nbytes + _CODE_BYTES

    def means(self) -> np.ndarray:
        """[row, column]: hundredths of a point to come."""
        means = np.maximum(self.values.matrix(), 0)
        means[np.ix_(_upper_masks(self.values) == 0, _lower_boxes_open() == 0)] = 0
        return means

    def decoded_bands(self) -> np.ndarray:
        """[row, column, band], as the firmware computes them."""
        bands = self.bands
        offsets = multiplied_out(bands)
        means = self.means() * SIXTEENTHS_A_HUNDREDTH >> 16
        decoded = np.maximum(means[:, :, None] + offsets.reshape(-1, COLUMNS, BANDS), 0)
        decoded[_whole_states(self.values, bands.whole_columns)] = SIXTEENTHS * bands.whole.reshape(-1, BANDS)
        return np.maximum.accumulate(decoded, axis=2)


def read_budget(size: int | str) -> int:
    return min(read_size(size, "player", LEAST_BYTES), _MOST_BYTES)


def budget_beside(learner_bytes: int, budget: int) -> int:
    """The tables' budget when a learner shares the flash. They often leave it room as they are."""
    if budget < LEAST_BYTES + learner_bytes:
        raise YahtzeeError(
            f"No player with a level that learns fits {budget} bytes. The least is {LEAST_BYTES + learner_bytes}."
        )
    return budget if tables_for(budget).bytes + learner_bytes <= budget else budget - learner_bytes


@lru_cache(4)
def tables_for(budget: int) -> Tables:
    values = fit(HANDHELD, min(int(budget * _VALUE_SHARE), _MOST_VALUE_BYTES))
    return Tables(values, Bands(*cached("player", budget, lambda: _fit_bands(values, budget))))


def _fit_bands(values: Compact, budget: int) -> Bands:
    rows = len(values.row_bases)
    fixed_sizes = {"whole_columns": UPPER_MASKS, "whole_starts": UPPER_MASKS, "column_order": COLUMNS}
    fixed_sizes |= {"row_bases": rows, "column_bases": COLUMNS * BANDS}
    bare = Bands(*(np.zeros(fixed_sizes.get(name, 0)) for name in Bands._fields))
    room = budget - Tables(values, bare).bytes
    bytes_a_rank = rows + COLUMNS * BANDS + 1
    whole_columns = _whole_columns(values, min(room * _WHOLE_SHARE, room - bytes_a_rank))
    whole_states = _whole_states(values, whole_columns)
    rank = min((room - BANDS * len(whole_states[0])) // bytes_a_rank, _MOST_RANK)

    with progress("Fitting the player", 2) as advance:
        exact, weights = _joined_bands(values)
        advance(1)
        weights[whole_states] *= 1e-9
        offsets = SIXTEENTHS * (exact - np.average(exact, axis=2, weights=WIDTHS, keepdims=True))
        by_row, by_column, shifts = factorise(
            offsets.reshape(rows, -1), (weights[:, :, None] * WIDTHS).reshape(rows, -1), rank
        )
    counts = np.bincount(_upper_masks(values)) * whole_columns
    return Bands(
        whole_columns=whole_columns,
        whole_starts=np.cumsum(counts) - counts,
        column_order=np.argsort(_columns_by_lateness()),
        whole=np.rint(exact[whole_states]).clip(0, 255).astype(np.int64).ravel(),
        row_bases=by_row.bases,
        column_bases=by_column.bases,
        row_factors=by_row.factors.ravel(),
        column_factors=by_column.factors.ravel(),
        shifts=shifts,
    )


def _joined_bands(values: Compact) -> tuple[np.ndarray, np.ndarray]:
    """The exact bands, averaged over the rows that the value table has joined; and each state's weight."""
    rows, _ = all_rows(HANDHELD)
    bands = exact_bands(rows.first_places)
    weights = np.where(np.isnan(bands[:, :, 0]), 1e-9 * rows.weights, rows.weights)
    kept = np.flatnonzero(np.diff(values.row_of_place()[rows.first_places], prepend=-1))
    joined = np.add.reduceat(weights, kept)
    return np.add.reduceat(np.nan_to_num(bands) * weights[:, :, None], kept) / joined[:, :, None], joined


def _whole_columns(values: Compact, room: float) -> np.ndarray:
    """For the states with as many open boxes as there is room for."""
    upper_open = np.bitwise_count(np.arange(UPPER_MASKS)).astype(np.int64)
    choices = [(_lower_boxes_open() + upper_open[:, None] <= most).sum(axis=1) for most in range(len(HANDHELD.boxes))]
    return [columns for columns in choices if BANDS * columns[_upper_masks(values)].sum() <= room][-1]


def _whole_states(values: Compact, whole_columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Their rows and columns, in the order stored."""
    rows, places = np.nonzero(np.arange(COLUMNS) < whole_columns[_upper_masks(values), None])
    return rows, _columns_by_lateness()[places]


def _upper_masks(values: Compact) -> np.ndarray:
    """[row]: its open upper boxes."""
    _, first_places = np.unique(values.row_of_place(), return_index=True)
    return first_places // TOTALS


def _lower_boxes_open() -> np.ndarray:
    """[column]"""
    counts = np.zeros(COLUMNS, np.int64)
    counts[COLUMN] = np.bitwise_count(MASK // UPPER_MASKS)
    return counts


def _columns_by_lateness() -> np.ndarray:
    return np.argsort(_lower_boxes_open(), kind="stable")
