import numba
import numpy as np
import pytest

import yahtzee._compiled.vectors  # noqa: F401
from yahtzee._compiled.lanes import (
    LANES,
    broadcast,
    in_lane,
    larger,
    load,
    one_lane,
    rounded_down,
    rows,
    store,
    where,
)


def arithmetic(table):
    left = load(table, 0)
    right = load(table, 1)
    total = left * 3 + right
    total += 1
    store(table, 2, total)
    store(table, 3, larger(left, right))
    store(table, 4, where(left > right + 0.25, 7, broadcast(-1.5, table)))
    store(table, 5, rounded_down(total))


@pytest.mark.parametrize(("zeros", "dtype"), [(rows, np.float64), (rows, np.float32), (one_lane, np.float64)])
@pytest.mark.parametrize("work", [arithmetic, numba.njit(arithmetic)], ids=["plain", "compiled"])
def test_rows_compute_as_numpy_does(work, zeros, dtype):
    table = zeros(6, dtype)
    table[:2] = np.random.default_rng(0).random(table[:2].shape)
    work(table)
    left, right = table[:2]
    expected = [left * 3 + right + 1, np.maximum(left, right), np.where(left > right + 0.25, 7, -1.5)]
    assert np.array_equal(table[2:], [*expected, np.floor(expected[0])])


def test_a_flat_array_is_read_at_any_place():
    table = rows(1)
    numba.njit(lambda flat, table: store(table, 0, load(flat, 3)))(np.arange(40.0), table)
    assert table[0].tolist() == list(range(3, 3 + LANES)) and table.ctypes.data % 64 == 0


def test_one_lane_of_a_row():
    assert numba.njit(lambda flat, lane: in_lane(load(flat, 3), lane))(np.arange(40.0), 5) == 8
