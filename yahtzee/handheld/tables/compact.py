"""The compact form of V2's table, and the decoder that the C template mirrors.

The table is a matrix. A *column* is the open lower boxes with the Yahtzee flag; a *row* is the open
upper boxes with a stretch of upper totals. It is nearly of low rank, so

    cell = row base + column base + the sum over k of row factor[k] x column factor[k] x 2^shift[k] / ONE

and, if there is room, some or all rows also store what that leaves over, in as few bits as they need.
"""

from typing import Any, NamedTuple

import numpy as np

from yahtzee.handheld.tables.v2_cells import FLAG, MASK, TOTALS, UPPER, YAHTZEE_BIT

FRACTION_BITS = 14
ONE = 1 << FRACTION_BITS
UPPER_MASKS = 64  # sets of open upper boxes
_LOWER_MASKS = 64  # sets of open lower boxes, Yahtzee aside
_YAHTZEE_OPEN = 2  # the box's third state, after the flag's 0 and 1
COLUMNS = (_YAHTZEE_OPEN + 1) * _LOWER_MASKS
PLACES = UPPER_MASKS * TOTALS
MOST_RANK = 20  # keeps a lookup within 300 instructions on a Cortex-M0+
BYTES_A_BIT = COLUMNS // 8  # of a row's corrections, for each bit of their width

_WORD = 32  # bits
_CODE_FOR_CORRECTIONS = 88  # bytes
_SPARE_BYTES = 2  # after the corrections, which the decoder reads three bytes at a time


def _columns() -> np.ndarray:
    before_yahtzee = (MASK >> 6) & 0b011111
    chance = (MASK >> 7) & 0b100000
    yahtzee = np.where(MASK & YAHTZEE_BIT, _YAHTZEE_OPEN, FLAG)
    return yahtzee * _LOWER_MASKS + (before_yahtzee | chance)


COLUMN = _columns()  # [cell]
# The total 63 comes first, because the hopeless totals after it have the same values.
PLACE = (MASK % UPPER_MASKS) * TOTALS + (UPPER + 1) % TOTALS  # [cell]

C_TYPES = {  # of these arrays, and of those in levels/player_tables.py
    "row_starts": "uint32_t",
    "rows_before": "uint16_t",
    "row_bases": "int16_t",
    "column_bases": "int16_t",
    "row_factors": "int8_t",
    "column_factors": "int8_t",
    "shifts": "uint8_t",
    "widths_before": "uint16_t",
    "corrections": "uint8_t",
    "whole_columns": "uint8_t",
    "whole_starts": "uint32_t",
    "column_order": "uint8_t",
    "whole": "uint8_t",
}


class Compact(NamedTuple):
    """The header's arrays, flat."""

    row_starts: np.ndarray  # a bit for each place: set where a new row starts
    rows_before: np.ndarray  # [word of row_starts]
    row_bases: np.ndarray
    column_bases: np.ndarray
    row_factors: np.ndarray  # [row, k]
    column_factors: np.ndarray  # [column, k]
    shifts: np.ndarray  # [k]
    widths_before: np.ndarray  # [row, and one more]: the widths of the rows before it, added up
    corrections: np.ndarray  # packed from the lowest bit, and offset by half their range

    @property
    def bytes(self) -> int:
        code = _code_size(rank=len(self.shifts))
        if len(self.corrections):
            code += _CODE_FOR_CORRECTIONS
        return flash_of(self._asdict()) + code

    def matrix(self) -> np.ndarray:
        """[row, column], before any correction."""
        return multiplied_out(self)

    def decode(self) -> np.ndarray:
        """Every cell, as the firmware computes it."""
        matrix = self.matrix()
        bits = np.unpackbits(self.corrections.astype(np.uint8), bitorder="little")
        for row, width in enumerate(np.diff(self.widths_before).tolist()):
            if width:
                start = self.widths_before[row] * COLUMNS
                digits = bits[start : start + width * COLUMNS].reshape(COLUMNS, width)
                matrix[row] += _from_bits(digits) - _half_range(width)
        return np.maximum(matrix[self.row_of_place()[PLACE], COLUMN], 0)

    def row_of_place(self) -> np.ndarray:
        word, bit = np.divmod(np.arange(PLACES), _WORD)
        up_to_here = (2 << bit) - 1
        return self.rows_before[word] + np.bitwise_count(self.row_starts[word] & up_to_here) - 1


def multiplied_out(fit: Any) -> np.ndarray:
    """[row, column], from the bases, factors and shifts of a table or of the player's bands."""
    rows = fit.row_factors.reshape(len(fit.row_bases), -1) << fit.shifts
    products = rows @ fit.column_factors.reshape(len(fit.column_bases), -1).T
    rounded = (products + ONE // 2) >> FRACTION_BITS
    return fit.row_bases[:, None] + fit.column_bases + rounded


def flash_of(arrays: dict[str, np.ndarray]) -> int:
    return sum(len(cells) * _item_size(name) for name, cells in arrays.items())


def _item_size(array: str) -> int:
    return np.dtype(C_TYPES[array].removesuffix("_t")).itemsize


def _code_size(rank: int) -> int:
    """Flash for the decoder, its call and alignment. Tests hold it to the real size at -Os and -O3."""
    return 236 + 18 * rank


def row_size(rank: int) -> int:
    """The flash that one more row takes. A column takes the same."""
    return _item_size("row_bases") + rank * _item_size("row_factors")


def size_of(rank: int, rows: int) -> int:
    """The flash that a table without corrections takes."""
    index = PLACES // _WORD * (_item_size("row_starts") + _item_size("rows_before"))
    shifts = rank * _item_size("shifts")
    return index + row_size(rank) * (rows + COLUMNS) + shifts + _code_size(rank)


def correction_overhead(rows: int) -> int:
    """The flash that corrections take, besides their own bits."""
    return (rows + 1) * _item_size("widths_before") + _SPARE_BYTES + _CODE_FOR_CORRECTIONS


def index_arrays(first_places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`row_starts` and `rows_before`, for rows that start at these places."""
    starts = np.isin(np.arange(PLACES), first_places).reshape(-1, _WORD)
    rows_in_word = starts.sum(axis=1)
    return _from_bits(starts), np.cumsum(rows_in_word) - rows_in_word


def with_corrections(table: Compact, leftover: np.ndarray, widths: np.ndarray) -> Compact:
    """Store `leftover[row]` in `widths[row]` bits a cell; a width of 0 stores nothing."""
    bits = [
        _to_bits(row + _half_range(width), width).ravel()
        for row, width in zip(leftover, widths.tolist(), strict=True)
        if width
    ]
    if not bits:
        return table
    packed = np.packbits(np.concatenate(bits), bitorder="little")
    corrections = np.pad(packed, (0, _SPARE_BYTES)).astype(np.int64)
    return table._replace(widths_before=np.cumsum([0, *widths]), corrections=corrections)


def _half_range(width: int) -> int:
    return 1 << (width - 1)


def _to_bits(numbers: np.ndarray, width: int) -> np.ndarray:
    """[number, bit], from the lowest bit."""
    return (numbers[:, None] >> np.arange(width)) & 1


def _from_bits(bits: np.ndarray) -> np.ndarray:
    return bits @ (1 << np.arange(bits.shape[1]))
