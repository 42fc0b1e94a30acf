"""A weighted low-rank fit of a matrix, in the small integers of compact.py."""

from typing import NamedTuple

import numpy as np

from yahtzee.handheld.tables.compact import FRACTION_BITS, ONE

_MOST_FACTOR = 127  # int8_t
_MOST_BASE = 32767  # int16_t
_ROUNDS = 5  # more change a table's loss by under 2 %
_ROUNDS_IN_INTEGERS = 2


class Side(NamedTuple):
    """The rows' or the columns' half of a fit."""

    lines: np.ndarray  # [row or column]: its factors, and then its base

    @classmethod
    def of(cls, factors: np.ndarray, bases: np.ndarray) -> "Side":
        return cls(np.column_stack([factors, bases]))

    @property
    def factors(self) -> np.ndarray:
        return self.lines[:, :-1]

    @property
    def bases(self) -> np.ndarray:
        return self.lines[:, -1]


class Factors(NamedTuple):
    rows: Side
    columns: Side
    shifts: np.ndarray


def factorise(matrix: np.ndarray, weights: np.ndarray, rank: int) -> Factors:
    """Alternating least squares, first in floats and then with rounding."""
    rows, columns = _first_guess(matrix, weights, rank)
    for _ in range(_ROUNDS):
        rows = _solve(*_normal_equations(matrix, weights, columns))
        columns = _solve(*_normal_equations(matrix.T, weights.T, rows))
    rows, columns, shifts = _scaled_for_bytes(rows, columns, weights)
    scales = 2.0**shifts / ONE
    for _ in range(_ROUNDS_IN_INTEGERS):
        columns = _solve_in_integers(*_normal_equations(matrix.T, weights.T, rows, scales))
        rows = _solve_in_integers(*_normal_equations(matrix, weights, columns, scales))
    return Factors(Side(rows.lines.astype(np.int64)), Side(columns.lines.astype(np.int64)), shifts)


def _first_guess(matrix: np.ndarray, weights: np.ndarray, rank: int) -> tuple[Side, Side]:
    """The means as bases, and then the leading factors, as if each weight were its row's times its column's."""
    row_weights = weights.sum(axis=1)
    column_weights = weights.sum(axis=0)
    column_bases = np.average(matrix, axis=0, weights=row_weights)
    row_bases = np.average(matrix - column_bases, axis=1, weights=column_weights)
    rest = matrix - column_bases - row_bases[:, None]
    by_row = np.sqrt(row_weights)[:, None]
    by_column = np.sqrt(column_weights)[:, None]
    left, right = _leading_factors(by_row * rest * by_column.T, rank)
    return Side.of(left / by_row, row_bases), Side.of(right / by_column, column_bases)


def _leading_factors(matrix: np.ndarray, rank: int) -> tuple[np.ndarray, np.ndarray]:
    """Largest first, with the sizes in the left ones. A whole SVD would take ten times as long."""
    from scipy.sparse.linalg import svds  # it is slow to import

    left, sizes, right = svds(matrix, rank, rng=0)
    peaks = right[np.arange(rank), np.abs(right).argmax(axis=1)]
    signs = np.sign(peaks)  # an SVD's signs differ between processors, and a header should not
    order = np.argsort(-sizes)
    return (left * sizes * signs)[:, order], (right.T * signs)[:, order]


def _scaled_for_bytes(rows: Side, columns: Side, weights: np.ndarray) -> Factors:
    """The same fit, with each factor centred and stretched to fill a byte."""
    fit = rows.factors @ columns.factors.T + rows.bases[:, None] + columns.bases
    rows, columns = _first_guess(fit, weights, rank=rows.factors.shape[1])
    left = _centred(rows.factors)
    right = _centred(columns.factors)
    bases = fit - left @ right.T  # each is its row's base plus its column's, so any row and column give all
    row_bases = bases[:, 0] - bases[:, 0].mean()
    column_bases = bases[0] - row_bases[0]
    left_unit = _unit(left)
    shifts = np.ceil(np.log2(ONE * left_unit * _unit(right)))
    shifts = np.clip(shifts, 0, FRACTION_BITS + 1).astype(np.int64)
    rows = Side.of(left / left_unit, row_bases)
    columns = Side.of(right * left_unit * ONE / 2.0**shifts, column_bases)
    return Factors(rows, columns, shifts)


def _centred(factors: np.ndarray) -> np.ndarray:
    return factors - (factors.max(axis=0) + factors.min(axis=0)) / 2


def _unit(factors: np.ndarray) -> np.ndarray:
    """What 1 must stand for, if each factor is to fill a byte."""
    return np.abs(factors).max(axis=0) / _MOST_FACTOR + 1e-12


def _normal_equations(
    matrix: np.ndarray, weights: np.ndarray, other: Side, scales: np.ndarray | float = 1.0
) -> tuple[np.ndarray, np.ndarray]:
    """For each line of one side, given the other side: `normal @ line = wanted`."""
    design = np.column_stack([other.factors * scales, np.ones(len(other.lines))])
    size = design.shape[1]
    outer_products = design[:, :, None] * design[:, None, :]
    normal = (weights @ outer_products.reshape(len(design), -1)).reshape(-1, size, size)
    normal *= 1 + 1e-9 * np.eye(size)  # so that none is singular
    normal += 1e-30 * np.eye(size)
    wanted = (weights * (matrix - other.bases)) @ design
    return normal, wanted


def _solve(normal: np.ndarray, wanted: np.ndarray) -> Side:
    return Side(np.linalg.solve(normal, wanted[..., None]).squeeze(-1))


def _solve_in_integers(normal: np.ndarray, wanted: np.ndarray) -> Side:
    """Round one number of each line at a time, and let the later ones make up for it."""
    lines = _solve(normal, wanted).lines
    rank = lines.shape[1] - 1
    for k, limit in enumerate([_MOST_FACTOR] * rank + [_MOST_BASE]):
        lines[:, k] = np.clip(np.rint(lines[:, k]), -limit, limit)
        wanted = wanted - normal[:, :, k] * lines[:, k, None]
        later = slice(k + 1, None)
        lines[:, later] = _solve(normal[:, later, later], wanted[:, later]).lines
    return Side(lines)
