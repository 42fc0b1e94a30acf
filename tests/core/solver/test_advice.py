from random import Random

import pytest
from helpers import card_with_open, random_card, random_dice

import yahtzee as yz
from yahtzee.core.solver.advice import advise_for_points

PEER_VARIANTS = {
    "handheld": "american+no-joker",
    "official": "american+forced-joker",
    "free-joker": "american",
    "kniffel": "american+no-bonus",
    "yatzy": "yatzy-scandinavian",
}


@pytest.mark.parametrize(
    ("dice", "rerolls", "best", "published"),
    [
        ("11666", 2, "666", {"666": 265.12, "full_house": 253.91}),
        ("11346", 1, "34", {"34": 245.17, "11": 245.14}),
        ("16666", 0, "sixes", {"sixes": 268.23}),
    ],
)
def test_verhoeffs_first_turns(dice, rerolls, best, published):
    options = yz.advise(dice, rerolls, rules="free-joker").options
    scores = {option.keep or option.box: round(option.expected_score, 2) for option in options}
    assert next(iter(scores)) == best
    assert published.items() <= scores.items()


def test_a_four_is_rerolled_for_chance_only_with_two_rerolls():
    assert [yz.advise("14566", rerolls, card_with_open("chance")).best.keep for rerolls in (2, 1)] == ["566", "4566"]


def test_the_expected_score_includes_the_card_and_its_bonuses():
    card = card_with_open("chance", fours=20, fives=25, sixes=30, yahtzee=50, extra_yahtzees=2)
    assert yz.advise("66666", 0, card).options == ((None, "chance", 75 + 35 + 50 + 200 + 130, 0, None),)


def five_alike(rules):
    return "yatzy" if rules == "yatzy" else "five_of_a_kind"


def peer_query(position):
    card, dice = position.card, " ".join(map(str, position.dice))
    filled = ",".join(card.filled).replace("yahtzee", five_alike(card.rules.name)) or "-"
    query = f"dice {dice} | rolls {position.rerolls} | upper {card.upper_total} | filled {filled}"
    tracked = "yahtzee" in card.filled and card.rules.name not in ("yatzy", "kniffel")
    return query + f" | five_of_a_kind {card.filled.get('yahtzee')}" * tracked


@pytest.mark.parametrize(("rules", "variant"), PEER_VARIANTS.items())
@pytest.mark.slow
def test_every_option_agrees_with_the_peer_solver(rules, variant):
    import yatzy_solver  # here, since ARM Windows has no wheel of it

    peer, random = yatzy_solver.Solver.build(yatzy_solver.Variant(variant)), Random(2)
    for _ in range(2000):
        position = yz.Position(random_dice(random), random.randrange(3), random_card(random, rules))
        theirs = {
            move.partition(" ")[2].replace(" ", "").replace(five_alike(rules), "yahtzee"): position.card.total + value
            for move, value in peer.option_values(peer_query(position))
        }
        options = yz.advise(position).options
        assert {option.keep or option.box: option.expected_score for option in options} == pytest.approx(
            theirs, abs=1e-6
        )
        assert [option.cost for option in options] == pytest.approx(
            sorted(max(theirs.values()) - value for value in theirs.values()), abs=1e-6
        )


@pytest.mark.parametrize("rules", ["handheld", "official", "kniffel-joker", "yatzy"])
def test_advice_without_machine_code_is_the_same(rules):
    random = Random(16)
    for _ in range(25):
        position = yz.Position(random_dice(random), random.randint(0, 2), random_card(random, rules))
        assert advise_for_points(position, just_once=True).options == yz.advise(position).options
