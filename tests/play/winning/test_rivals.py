from itertools import product

import pytest
from helpers import card_with_open, run, run_json

import yahtzee as yz

SHORT = yz.load_rules("kniffel", boxes=dict.fromkeys(yz.load_rules().boxes[:9], False))


def test_a_rival_out_of_reach_is_not_forgotten():
    own, high, low = card_with_open("chance"), card_with_open(yahtzee=50, chance=30), card_with_open()
    for rivals in ([high, low], [low, high]):
        flags = [word for rival in rivals for word in ("--opponent-card", rival)]
        assert run_json("advise", "12345", "--card", own, *flags)["options"][0]["probability"] == 0


def test_those_who_tie_share_the_win():
    rival = card_with_open(chance=30)
    assert yz.advise("66666", 0, card_with_open("chance"), opponent_card=[rival] * 2).best.probability == pytest.approx(
        1 / 3
    )


def test_unfinished_rivals_equal_the_sum_over_their_endings():
    own = card_with_open("small_straight", rules=SHORT, chance=10)
    straight = card_with_open("large_straight", rules=SHORT, chance=5)  # ends on 5 or 45
    tier = card_with_open("small_straight", rules=SHORT, chance=10)  # ends on 10, or ties on 40
    finished = card_with_open(rules=SHORT, small_straight=30, chance=10)
    large, small = (float(yz.goal_odds(goal).probability) for goal in ("large_straight", "small_straight"))
    expected = 0
    for (first, p), (second, q) in product([(5, 1 - large), (45, large)], [(10, 1 - small), (40, small)]):
        scores = [40, first, second, 40]
        expected += p * q * (max(scores) == 40) / scores.count(40)
    found = yz.advise("12346", 0, own, opponent_card=[straight, tier, finished]).best.probability
    assert found == pytest.approx(expected, abs=2e-5)


def test_a_bad_card_is_named_and_too_many_are_refused():
    assert (
        "opponent 2: Ones cannot hold 7"
        in run("advise", "12345", "--opponent-card", "-", "--opponent-card", "ones=7").stderr
    )
    with pytest.raises(yz.YahtzeeError, match="from 1 to 20"):
        yz.advise("12345", opponent_card=[""] * 21)
