"""Final scores from any point in a game."""

import numpy as np
import pytest
from helpers import card_with_open, run, run_json

import yahtzee as yz

LATE = yz.Card(
    "threes=12,fours=16,fives=20,sixes=30,three_of_a_kind=20,four_of_a_kind=0,full_house=25,small_straight=30,"
    "yahtzee=50,extra_yahtzees=1"
)


def test_the_last_turn_for_a_yahtzee_has_the_published_chance():
    card = card_with_open("yahtzee")
    chance = 347897 / 7558272
    found = yz.distribution("optimal", card=card)
    assert found.probabilities.to_dict() == pytest.approx({card.total: 1 - chance, card.total + 50: chance})
    assert str(found).startswith(f"From a card with {card.total} points so far, optimal scores")


def test_the_card_counts_in_the_score_and_in_the_boxes():
    exact = yz.distribution("optimal", card=LATE)
    played = yz.simulate("optimal", 20_000, card=LATE)
    assert exact.mean == pytest.approx(LATE.total + yz.solve().points_to_come(LATE))
    assert played.mean_score == pytest.approx(exact.mean, abs=3.5 * played.standard_error)
    assert (exact.table["mean"].sum(), played.table["mean"].sum()) == pytest.approx((exact.mean, played.mean_score))
    assert np.allclose(exact.table[["rate", "probability"]], played.table[["rate", "probability"]], atol=0.015)
    assert played.table.loc["upper_bonus"].tolist() == [35, 1, 1, 0, 35, 35]
    assert played.table.loc["four_of_a_kind"].tolist() == [0] * 6
    assert played.table.loc["chance", "standard_error"] > 0


@pytest.mark.parametrize("exact", [True, False])
def test_cards_in_one_state_do_not_share_a_cached_result(exact):
    low, high = (card_with_open("ones", "yahtzee", chance=points) for points in (10, 30))
    low, high = (yz.distribution("greedy", card=card, exact=exact, games=1000) for card in (low, high))
    assert high.mean - low.mean == pytest.approx(20) and high.table["mean"]["chance"] == 30


def test_a_player_who_watches_faces_an_opponent_with_the_same_card():
    card = card_with_open("chance", sixes=30)
    leads = []

    def watcher(turn):
        leads.append(turn.total - turn.opponent_total)
        return "chance"

    yz.simulate(watcher, 50, card=card)
    assert min(leads) >= -30 and max(leads) <= -5  # the opponent has filled its Chance
    found = yz.distribution("handheld-hard", card=LATE, games=1000)
    assert not found.exact and LATE.total < found.mean < yz.distribution("optimal", card=LATE).mean + 3


@pytest.mark.parametrize("who", ["greedy", "handheld-hard"])
def test_a_full_card_is_its_own_final_score(who):
    card = card_with_open(sixes=30)
    assert yz.distribution(who, card=card).probabilities.to_dict() == {card.total: 1}
    played = yz.simulate(who, 10, card=card)
    assert (played.mean_score, played.standard_error) == (card.total, 0)


def test_a_card_brings_its_rules():
    card = card_with_open("one_pair", rules="yatzy")
    assert yz.distribution("greedy", card=card).rules.name == yz.simulate("greedy", 5, card=card).rules.name == "yatzy"
    with pytest.raises(yz.YahtzeeError, match="for the yatzy rules, not for official"):
        yz.simulate("greedy", card=card, rules="official")


def test_the_commands(tmp_path):
    assert run_json("distribution", "greedy", "--card", LATE)["mean"] == yz.distribution("greedy", card=LATE).mean
    assert run_json("simulate", "greedy", "--card", LATE)["mean_score"] == yz.simulate("greedy", card=LATE).mean_score
    assert "give the score in Chance" in run("distribution", "greedy", "--card", "chance").stderr
    assert "cannot be logged" in run("simulate", "greedy", "--card", LATE, "--log", tmp_path / "games.csv").stderr
