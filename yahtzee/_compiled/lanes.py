"""One row of an array, worked on as a single value.

A *row* holds LANES numbers, one for each of several problems that take the same steps. Rows have `+`,
`*` and `>`, and a plain number on the right counts in every lane. In a kernel, vectors.py turns each
of these functions into vector instructions. Plain loops, left to the optimiser, ran several times slower.
"""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike

LANES = 16
FLOAT32_LANES = 2 * LANES  # the same bytes, so each look-up of an index serves twice the problems
_CACHE_LINE = 64  # bytes

Row = Any


def lanes_of(dtype: DTypeLike) -> int:
    return FLOAT32_LANES if np.dtype(dtype) == np.float32 else LANES


def rows(count: int, dtype: type = np.float64) -> np.ndarray:
    """Zeros of shape [count, lanes], aligned so that no vector straddles two cache lines."""
    size = count * lanes_of(dtype) * np.dtype(dtype).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(dtype).reshape(count, lanes_of(dtype))


def one_lane(count: int, dtype: type = np.float64) -> np.ndarray:
    """Zeros of shape [count, 1], for a single problem. Numba's types have no shape, so a gap marks these rows."""
    return np.zeros((max(count, 2), 2), dtype)[:, :1]  # a single row would have no gap


def load(array: np.ndarray, index: int) -> Row:
    """A flat array can be read at any place."""
    row = array[index : index + lanes_of(array.dtype)] if array.ndim == 1 else array[index]
    return row.copy()


def store(array: np.ndarray, index: int, row: Row) -> None:
    array[index] = row


def broadcast(number: float, like: np.ndarray) -> Row:
    """`number` in every lane, for a row of the array `like`."""
    return np.full_like(like[0], number)


def where(condition: Row, then: Row, otherwise: Row) -> Row:
    """For rows or for numbers, and with no branch."""
    return np.where(condition, then, otherwise)


def larger(left: Row, right: Row) -> Row:
    """For rows or for floats."""
    return np.maximum(left, right)


def rounded_down(row: Row) -> Row:
    return np.floor(row)


def in_lane(row: Row, lane: int) -> float:
    return row[lane]
