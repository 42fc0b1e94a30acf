"""Published figures: Verhoeff as recomputed by arclabs561/games, and precisit/yatzy-solver."""

import numpy as np
import pytest

import yahtzee as yz
from yahtzee.core.game.dice import END, KEEPS_OF
from yahtzee.core.game.scoring import scoring_of
from yahtzee.core.solver.policy import policy_from_values
from yahtzee.core.solver.values import value_table
from yahtzee.play.players.player import PolicyPlayer


def test_the_published_figures_for_the_free_joker():
    scores = yz.distribution("optimal", rules="free-joker")
    assert scores.probabilities.sum() == pytest.approx(1, abs=1e-12)
    assert (scores.mean, round(scores.sd, 4)) == (pytest.approx(254.5896094820, abs=1e-8), 59.6117)
    chances = [0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99, 1]
    assert [*map(scores.quantile, chances)] == [151, 180, 217, 248, 272, 388, 474, 1575]
    assert [*map(scores.at_least, [200, 250, 300])] == pytest.approx(
        [0.8635836075, 0.4836831267, 0.1432657656], abs=1e-7
    )
    assert scores.against(scores)[1] == pytest.approx(0.0067746751, abs=1e-9)


def test_the_published_sd_for_kniffel():
    assert round(yz.distribution("optimal", rules="kniffel").sd, 4) == 39.8208


@pytest.mark.slow
def test_the_peers_sd_comes_from_keeping_the_most_dice_on_a_tie():
    rules = yz.load_rules()
    most_first = np.array([sorted(row, key=lambda keep: (keep == END, -int(keep))) for row in KEEPS_OF])
    moves = np.hstack([scoring_of(rules).moves[:, : len(rules.boxes)], most_first])
    policy = policy_from_values(scoring_of(rules)._replace(moves=moves), value_table(rules))
    assert round(yz.distribution(PolicyPlayer("most dice", rules, scoring_of(rules), policy)).sd, 4) == 58.2034
    assert yz.distribution("optimal").sd == pytest.approx(58.2034, abs=4e-4)


def test_the_published_mean_of_greedy():
    assert yz.distribution("greedy", rules="free-joker").mean == pytest.approx(217.3074, abs=1e-4)


@pytest.mark.parametrize(("name", "rules"), [("optimal", "handheld"), ("greedy", "yatzy"), ("dice-rs", "official")])
def test_simulation_agrees_with_the_exact_pass(name, rules):
    exact, played = yz.distribution(name, rules=rules), yz.simulate(name, 100_000, rules=rules)
    assert played.mean_score == pytest.approx(exact.mean, abs=3.5 * played.standard_error)
    assert played.standard_error == pytest.approx(exact.sd / 100_000**0.5, rel=0.03)
    assert ((played.table["mean"] - exact.table["mean"]).abs() <= 4 * played.table["standard_error"]).all()


def test_the_handheld_is_simulated_and_says_so():
    assert "simulated, 1,000 games" in str(yz.distribution("handheld-god", games=1000))
