"""Intervals against scipy's, and no claim of certainty from games that happened to agree."""

from math import isnan

import numpy as np
import pytest
from helpers import card_with_open, run, run_json
from scipy import stats

import yahtzee as yz
from yahtzee._support.estimates import Estimate


def hopeless(turn):
    return min(turn.points, key=turn.points.get) if turn.total >= 0 else None  # to read the total is to be simulated


def wilson(wins, games):
    return pytest.approx(tuple(stats.binomtest(wins, games).proportion_ci(method="wilson")))


@pytest.mark.parametrize("games", [1, 3, 100])
def test_winning_every_duel_is_no_certainty(games):
    found = yz.duel("greedy", hopeless, games)
    assert found.first_wins == 1 and found.interval == wilson(games, games)
    assert found.standard_error != 0
    assert f"{found.interval.low:.2%} to 100.00%" in str(found) and "±" not in str(found)


def test_nor_is_a_simulated_win_chance():
    behind = card_with_open("chance")
    found = yz.win_chance(behind, card_with_open("chance", yahtzee=50), players=(hopeless, "greedy"), games=3)
    assert (found.probability, found.standard_error, found.interval) == (0, 0.25, wilson(0, 3))
    assert "0% (95% interval 0.00% to 56.15%) in 3 simulated games" in str(found)
    curve = yz.win_curve(yz.duel("greedy", hopeless, 1, log=True).log, players=("greedy", hopeless), games=3)
    assert tuple(curve.iloc[0][["low", "high"]]) == wilson(3, 3)


def test_a_few_games_get_students_interval():
    played = yz.simulate("greedy", 4, log=True)
    scores = yz.grade(played.log).cards["score"]
    assert played.interval == pytest.approx(tuple(stats.ttest_1samp(scores, 0).confidence_interval()))
    for result in (played, yz.distribution("greedy", exact=False, games=4)):
        assert f"± {scores.sem():.2f} (95% interval {played.interval:.2f})" in str(result)
    assert run_json("simulate", "greedy", "--games", 4)["interval"] == played.interval._asdict()
    assert "95% interval" in str(yz.strength("greedy", 4))
    assert "95% interval" in str(yz.learning("train-ai", (1,), devices=2, games=5))


def test_games_that_are_all_alike_leave_the_error_unknown():
    found = Estimate.of(np.full(3, 0.1))
    assert isnan(found.standard_error) and isnan(found.interval.low) and "unknown" in str(found)
    assert yz.strength("optimal", 3).standard_error == 0


def test_one_game_has_no_error_and_no_plural():
    results = [
        yz.simulate("greedy", 1),
        yz.duel("greedy", "greedy", 1),
        yz.distribution("greedy", exact=False, games=1),
    ]
    assert not [text for text in map(str, results) if "games (" in text or "1 games" in text or "±" in text]


def test_the_boxes_intervals_hold_the_exact_means():
    exact = yz.distribution("greedy").table["mean"]
    tables = [yz.simulate("greedy", 3, seed=seed).table for seed in range(30)]
    assert all((table["standard_error"] > 0).all() for table in tables)
    assert np.mean([exact.between(table["low"], table["high"]) for table in tables]) > 0.95
    assert yz.simulate("greedy", 3, rules="kniffel").table.loc["extra_yahtzees"].tolist() == [0] * 6


@pytest.mark.slow
def test_the_published_chance_and_count_of_extra_yahtzees():
    for table in (yz.box_means("free-joker"), yz.distribution("optimal", rules="free-joker").table):
        extras = table.loc["extra_yahtzees"]
        assert (round(extras["probability"], 5), round(extras["rate"], 4)) == (0.08245, 0.0958)
        assert table["probability"][:-1].equals(table["rate"][:-1])
    counted = yz.simulate("optimal", 100_000, rules="free-joker").table.loc["extra_yahtzees"]
    assert (counted["probability"], counted["rate"]) == pytest.approx((0.08245, 0.0958), abs=0.0035)
    assert "how many times a game it scores, on average" in run("simulate", "greedy", "--games", 2).stdout
