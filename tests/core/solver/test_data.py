"""Published: the count of states (arclabs561/games) and the fraction's size (maxjiang216/yahtzee-solver)."""

from functools import cache
from random import Random

import numpy as np
import pandas as pd
import pytest
from helpers import card_with_open, random_card, run, run_json
from sympy import Rational

import yahtzee as yz
from yahtzee.core.game.rules import NAMED_RULES
from yahtzee.play.games.log_rules import rules_label

solved = cache(yz.solve)
SMALL = yz.load_rules("official", order="fixed")


@pytest.mark.parametrize("rules", [pytest.param("official", marks=pytest.mark.slow), SMALL])
def test_each_value_is_its_turn_plus_the_values_after_it(rules):
    table, matrix = solved(rules).table, solved(rules).transitions
    values = table["points_to_come"].to_numpy()
    assert np.abs(table["turn_points"] + matrix @ values - values).max() < 1e-9
    assert np.allclose(matrix.sum(axis=1), table["open_boxes"] > 0, atol=1e-12)
    assert not np.diff(matrix.indptr)[table["open_boxes"] == 0].any()


@pytest.mark.slow
def test_the_opening_state_can_be_pushed_through_the_game():
    table, matrix = solved("official").table, solved("official").transitions
    assert len(table) == 536_448 == len(table.drop_duplicates(["open_boxes", "upper_total", "earns_extras"]))
    chances = np.eye(1, len(table))[0]
    points = 0
    for _ in range(13):
        points += chances @ table["turn_points"]
        chances = chances @ matrix
    assert points == pytest.approx(254.5877287345, abs=1e-9)
    assert chances[table["upper_total"] == 63].sum() == pytest.approx(yz.box_means("official")["rate"]["upper_bonus"])

    values = table.set_index(["open_boxes", "upper_total", "earns_extras"])["points_to_come"]
    random = Random(1)
    for card in (random_card(random, "official") for _ in range(50)):
        mask = sum(1 << card.rules.boxes.index(box) for box in card.open_boxes)
        assert values[mask, min(card.upper_total, 63), card.filled.get("yahtzee") == 50] == solved(
            "official"
        ).points_to_come(card)


def test_the_command_writes_the_table_and_never_over_a_file(tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text('base = "official"\norder = "fixed"\n')
    for name in ("table.csv", "table.npz"):
        assert run_json("solve", "--rules", rules, "--out", tmp_path / name)["file"].endswith(name)
    labelled = solved(SMALL).table.assign(rules=f"house rules {rules_label(SMALL)[-9:-1]}", format_version=1)
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "table.csv"), labelled, rtol=1e-14)
    with np.load(tmp_path / "table.npz") as columns:
        assert pd.DataFrame(dict(columns)).to_dict("list") == labelled.to_dict("list")
    assert "already exists" in run("solve", "--out", tmp_path / "table.csv").stderr
    assert ".csv or .npz" in run("solve", "--out", tmp_path / "table.xls").stderr
    exact = Rational(run_json("solve", "--rules", rules, "--exact")["fraction"])
    assert float(exact) == pytest.approx(solved(SMALL).expected_score, abs=1e-9)


def test_the_best_moves_average_to_the_value_of_the_card():
    card = yz.Card("ones=3,yahtzee=50")
    moves = yz.solve().best_moves(card)
    assert moves["chance"] @ moves["expected_score"] == pytest.approx(card.total + yz.solve().points_to_come(card))
    assert len(moves) == 252 and yz.solve().best_moves(rerolls=1).loc["11346", "move"] == "keep 34"


def test_the_reroll_matrix_has_labels():
    cases = yz.reference.reroll_table()
    assert (cases.loc["-", "12345"], cases.loc["666", "12666"], cases.loc["12345", "12345"]) == (120, 432, 7776)


@pytest.mark.slow
def test_the_published_fraction():
    fraction = solved("official").fraction
    assert (len(str(fraction.p)), fraction.q) == (140, 2**169 * 3**181)
    assert float(fraction) == pytest.approx(solved("official").expected_score, abs=1e-9)


@pytest.mark.parametrize("rules", NAMED_RULES)
def test_the_fraction_equals_the_float_in_mid_game(rules):
    random = Random(2)
    for card in (random_card(random, rules, 6) for _ in range(4)):
        exact = solved(rules).points_to_come(card, exact=True)
        assert float(exact) == pytest.approx(solved(rules).points_to_come(card), abs=1e-9)


def test_any_card_has_its_fraction():
    assert yz.solve().points_to_come(card_with_open("chance"), exact=True) == Rational(70, 3)
    assert yz.solve().points_to_come(card_with_open(), exact=True) == 0
    card = card_with_open("sixes", "yahtzee", "chance", fours=20, fives=25)
    assert yz.solve().points_to_come(card, exact=True) == yz.reference.endgame(card)
