"""Published means: precisit/yatzy-solver, maxjiang216/yahtzee-solver, Verhoeff and arclabs561/games."""

from random import Random

import numpy as np
import pytest
from helpers import DATA, card_with_open, random_card
from sympy import Rational

import yahtzee as yz
from yahtzee.core.solver.values import solve_values

MEANS = {
    "handheld": 253.9702411898,
    "official": 254.5877287345,
    "free-joker": 254.5896094820,
    "kniffel": 245.8707745141,
    "yatzy": 248.4399894,
}


@pytest.mark.parametrize(("rules", "mean"), MEANS.items())
def test_the_published_means(rules, mean):
    assert yz.solve(rules).expected_score == pytest.approx(mean, abs=1e-7)


def test_threads_do_not_change_a_bit():
    one, many = (solve_values(yz.load_rules(), use_cache=False, threads=threads).values for threads in (1, None))
    assert np.array_equal(one, many)


@pytest.mark.parametrize("rules", [*MEANS, DATA / "house.toml"])
def test_the_fast_solver_equals_the_readable_one(rules):
    random, solution = Random(1), yz.solve(rules)
    for open_boxes in [1, 1, 2, 2, 3, 3, 4]:
        card = random_card(random, rules, open_boxes)
        assert solution.points_to_come(card) == pytest.approx(yz.reference.endgame(card, exact=False), abs=1e-10)


def test_endgames_in_fractions():
    assert yz.reference.endgame(card_with_open("chance")) == Rational(70, 3)
    assert yz.reference.endgame(card_with_open("yahtzee")) == 50 * Rational(347897, 7558272)
    card = card_with_open("sixes", "yahtzee", "chance", fours=20, fives=25)
    assert float(yz.reference.endgame(card)) == pytest.approx(yz.solve().points_to_come(card), abs=1e-11)
    with pytest.raises(yz.YahtzeeError, match="at most 3 open boxes"):
        yz.reference.endgame("")


def test_the_published_box_means():
    boxes = yz.box_means("free-joker")
    published = [1.88, 5.28, 8.57, 12.16, 15.69, 19.19, 21.66, 13.10, 22.59, 29.46, 32.71, 16.87, 22.01]
    assert boxes["mean"][:13].round(2).tolist() == published
    assert boxes["rate"][["upper_bonus", "yahtzee"]].round(4).tolist() == [0.6812, 0.3374]


@pytest.mark.parametrize("rules", ["handheld", "official", DATA / "house.toml"])
def test_the_forward_pass_adds_up_to_the_backward_one(rules):
    assert yz.box_means(rules)["mean"].sum() == pytest.approx(yz.solve(rules).expected_score, abs=1e-8)
