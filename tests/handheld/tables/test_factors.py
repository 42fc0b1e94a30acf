import numpy as np

from yahtzee.handheld.tables.factors import factorise


def test_a_fit_does_not_depend_on_the_signs_that_the_svd_chooses():
    """Processors choose them differently, and so does one processor for rows in another order."""
    rng = np.random.default_rng(0)
    matrix = 100 * rng.normal(size=(60, 6)) @ rng.normal(size=(6, 80))
    weights = np.ones_like(matrix)
    fit = factorise(matrix, weights, rank=6)
    upside_down = factorise(matrix[::-1], weights, rank=6)
    assert np.array_equal(upside_down.columns.factors, fit.columns.factors)
    assert np.array_equal(upside_down.rows.factors[::-1], fit.rows.factors)
