"""Published figures are from DataGenetics, "Yahtzee Probability"."""

from collections import Counter
from itertools import product

import pytest
from sympy import Matrix, Rational, Symbol, sympify

import yahtzee as yz

SHAPES = [(1, 6), (2, 2), (4, 3), (5, 6), (6, 2), (7, 3), (3, 12)]


def group_sizes(kept, rolled, sides):
    """By brute force: the chance of each size of the largest group."""
    throws = product(range(1, sides + 1), repeat=rolled)
    counts = Counter(max(Counter(kept + throw).values()) for throw in throws)
    return [Rational(counts[size], sides**rolled) for size in range(1, len(kept) + rolled + 1)]


def test_the_published_patterns():
    assert yz.patterns()["ways"].tolist() == [720, 3600, 1800, 1200, 300, 150, 6]


@pytest.mark.parametrize(("dice", "sides"), SHAPES)
def test_patterns_equal_brute_force(dice, sides):
    groups = (sorted(Counter(throw).values(), reverse=True) for throw in product(range(sides), repeat=dice))
    assert yz.patterns(dice, sides)["ways"].to_dict() == Counter("+".join(map(str, group)) for group in groups)


def test_the_published_matrix():
    rows = [[120, 900, 250, 25, 1], [0, 120, 80, 15, 1], [0, 0, 25, 10, 1], [0, 0, 0, 5, 1], [0, 0, 0, 0, 1]]
    assert yz.matching_chain().matrix == Matrix([[Rational(cell, sum(row)) for cell in row] for row in rows])


def test_the_published_curve():
    chain = yz.matching_chain()
    assert chain.after(3)[4] == Rational(347897, 7558272)
    assert chain.curves(3).loc[3, ["3 alike", "4 alike"]].tolist() == pytest.approx([0.45240, 0.24476], abs=6e-6)
    assert (chain.quantile(0.5), chain.quantile(0.95)) == (10, 23)
    assert chain.curves(9).idxmax(axis=1)[[8, 9]].tolist() == ["4 alike", "5 alike"]


@pytest.mark.parametrize(("dice", "sides"), SHAPES)
def test_the_matrix_equals_brute_force(dice, sides):
    rows = [group_sizes((1,) * kept, dice - kept, sides) for kept in range(1, dice + 1)]
    assert yz.matching_chain(dice, sides).matrix == Matrix(rows)


@pytest.mark.parametrize("keep", [(), (2,), (1, 2), (3, 3, 5), (1, 1, 4, 4), (1, 2, 3, 4)])
def test_any_kept_dice_are_held_for_the_first_roll(keep):
    assert list(yz.matching_chain(keep=keep).after(1)) == group_sizes(keep, 5 - len(keep), 6)


@pytest.mark.parametrize(("dice", "sides", "keep"), [(5, 6, ""), (5, 6, "666"), (7, 2, "1"), (12, 20, ""), (1, 6, "")])
def test_the_closed_form_equals_the_matrix_power(dice, sides, keep):
    chain = yz.matching_chain(dice, sides, keep=keep)
    for rolls in (1, 2, 30):
        assert chain.closed_form.subs(Symbol("n"), rolls) == chain.after(rolls)[-1]


def test_the_wait_for_one_die_is_geometric():
    chain = yz.matching_chain(keep="6666")
    assert (chain.mean, chain.variance, chain.quantile(Rational(11, 36))) == (6, 30, 2)


def test_mean_and_variance_equal_the_summed_curve():
    chain = yz.matching_chain()
    within = chain.curves(300)["5 alike"]
    exactly = within - within.shift(fill_value=0)
    mean = (exactly * exactly.index).sum()
    assert float(chain.mean) == pytest.approx(mean)
    assert float(chain.variance) == pytest.approx((exactly * (exactly.index - mean) ** 2).sum())


@pytest.mark.parametrize(("dice", "sides"), [(1, 6), (20, 2), pytest.param(20, 100, marks=pytest.mark.slow)])
def test_at_the_limits_the_moments_are_those_of_the_closed_form(dice, sides):
    chain = yz.matching_chain(dice, sides)
    form = chain.closed_form

    def at(expression, rolls):
        return expression.xreplace(dict.fromkeys(form.free_symbols, rolls))

    assert at(form, 7) == chain.after(7)[-1]
    # The chance of more than n >= 1 rolls is a sum of geometric series, each with its first term and its ratio.
    series = [(-at(term, 1), at(term, 2) / at(term, 1)) for term in form.args if term.free_symbols]
    mean = 1 + sum(first / (1 - ratio) for first, ratio in series)
    square = 1 + sum(first * (3 - ratio) / (1 - ratio) ** 2 for first, ratio in series)
    assert (chain.mean, chain.variance) == (mean, square - mean**2)


@pytest.mark.parametrize(("dice", "keep"), [(1, ""), (5, ""), (4, "122")])
def test_a_symbol_stands_for_any_number_of_sides(dice, keep):
    s = Symbol("s")

    def answers(chain):
        return Matrix([*chain.matrix, *chain.after(3), chain.mean, chain.variance])

    symbolic = yz.matching_chain(dice, s, keep=keep)
    formulas = answers(symbolic)
    for sides in (2, 6, 37):
        assert formulas.subs(s, sides) == answers(yz.matching_chain(dice, sides, keep=[*map(int, keep)]))
    written = Matrix(symbolic.fractions(unreduced=True).map(sympify).to_numpy())
    assert written.subs(s, 37) == symbolic.matrix.subs(s, 37)
    assert "of s sides" in str(symbolic)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda chain: chain.curves(), "needs a number of sides"),
        (lambda chain: chain.quantile(0.5), "needs a number of sides"),
        (lambda chain: chain.closed_form, "needs a number of sides"),
        (lambda chain: chain.after(11), "1 to 10"),
        (lambda chain: yz.matching_chain(9, chain.sides), "1 to 8"),
    ],
)
def test_what_a_symbol_cannot_give_is_refused(ask, cause):
    with pytest.raises(yz.YahtzeeError, match=cause):
        ask(yz.matching_chain(5, Symbol("s")))
