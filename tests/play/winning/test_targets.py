"""Published figures: arclabs561/games."""

from functools import cache
from random import Random

import numpy as np
import pytest
from helpers import DATA, card_with_open, random_card, reroll, run_json, writes

import yahtzee as yz
from yahtzee.core.game.scoring import merged, scoring_of
from yahtzee.play.winning import targets


@cache
def by_brute_force(card, score):
    if not card.open_boxes:
        return float(card.total >= score)
    return yz.reference.turn_value(
        np.array([max(by_brute_force(after, score) for after in cards) for cards in writes(card)]), reroll
    )


@pytest.mark.slow
def test_the_published_chances(monkeypatch):
    monkeypatch.setattr(targets, "USUAL_LIMIT", 300)  # half the work
    chances = [yz.target(score, rules="free-joker").probability for score in (200, 250, 300)]
    assert chances == pytest.approx([0.9108046040, 0.5418869198, 0.1760309197], abs=5e-6)


@pytest.mark.slow
def test_the_best_chance_falls_and_never_trails_play_for_points():
    scores = yz.distribution("optimal")
    best = np.array([yz.target(score).probability for score in range(601)])
    assert (np.diff(best) < 1e-6).all() and (best >= np.array([*map(scores.at_least, range(601))]) - 5e-6).all()
    assert (best[0], yz.target(1576).probability) == (1, 0)


@pytest.mark.slow
def test_the_published_best_reply_to_a_hidden_card():
    found = yz.win_bound("optimal", told_the_score=False, rules="free-joker")
    assert found.probability == pytest.approx(0.5036224888, abs=5e-6)


@pytest.mark.parametrize("rules", ["handheld", "official", "yatzy", DATA / "house.toml"])
def test_endgames_equal_brute_force(rules):
    random = Random(5)
    for _ in range(3):
        card = random_card(random, rules, 2)
        for score in (card.total + 10, card.total + 37, card.total + 110):
            assert yz.target(score, card).probability == pytest.approx(by_brute_force(card, score), abs=2e-6)


@pytest.mark.slow
def test_a_need_past_the_usual_limit():
    card = card_with_open("fives", "sixes", "three_of_a_kind", "four_of_a_kind", "chance", "full_house", yahtzee=50)
    one_face = (1 - (5 / 6) ** 3) ** 5
    most = card.total + 600 + 25 + 4 * 30
    assert most - card.total > targets.USUAL_LIMIT
    assert one_face**6 < yz.target(most, card).probability < 1e-8
    assert yz.target(most + 1, card).probability == 0


def test_the_opening_alone_equals_the_whole_table():
    rules = yz.load_rules(boxes=dict.fromkeys(["ones", "twos", "threes", "three_of_a_kind", "small_straight"], False))
    tails = targets.solve_targets(rules, 250)
    opening = merged(scoring_of(rules), yz.Card(rules=rules).state)
    whole = tails.chances[tails.start[opening] :][: tails.length[opening]]
    assert len(whole) > 200 and np.array_equal(targets.solve_opening(rules, 250), whole)


def test_a_late_card_has_one_answer_and_stores_no_table_of_the_whole_game(monkeypatch, tmp_path):
    monkeypatch.setenv("YAHTZEE_CACHE", str(tmp_path))
    monkeypatch.setattr(targets, "_FEW_BOXES", 2)
    rules = yz.load_rules(boxes=dict.fromkeys(yz.load_rules().boxes[:9], False))
    late = "chance=20,small_straight=0,large_straight=0"
    first = yz.target(21, late, rules=rules).probability
    assert first == pytest.approx(347897 / 7558272) and not list(tmp_path.glob("targets*"))
    yz.target(60, "chance=20", rules=rules)
    assert list(tmp_path.glob("targets*"))
    assert yz.target(21, late, rules=rules).probability == first


def test_advice_for_a_target_follows_the_chance_and_then_the_points():
    card = card_with_open("chance")
    options = yz.advise("45566", 1, card, target=card.total + 29).options
    assert (options[0].keep, options[0].probability) == ("566", pytest.approx(1 / 36))
    assert [option.probability for option in options] == sorted(
        (option.probability for option in options), reverse=True
    )
    assert yz.advise("11346", target=-5).best[:4] == yz.advise("11346").best[:4]


def test_the_commands():
    card = card_with_open("yahtzee")
    assert run_json("target", card.total + 1, "--card", card)["probability"] == pytest.approx(347897 / 7558272)
    options = run_json("advise", "16666", "--card", card, "--rerolls", 1, "--target", 55)["options"]
    assert (options[0]["keep"], options[0]["probability"]) == ("6666", pytest.approx(1 / 6))


def test_clearing_the_cache_spares_other_files(tmp_path):
    own = {"YAHTZEE_CACHE": str(tmp_path)}
    (tmp_path / "mine.txt").write_text("mine")
    run_json("solve", env=own)
    assert run_json("cache", env=own)["bytes"] > 1e6
    assert run_json("cache", "--clear", env=own)["bytes"] == 0
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]
