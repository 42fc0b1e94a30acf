"""Published: ho94949/yacht-dice, and a strategy guide's 249.6. The other means are from a separate solver."""

from functools import cache

import numpy as np
import pytest
from helpers import card_with_open, reroll, run, writes
from hypothesis import given, settings
from hypothesis import strategies as st

import yahtzee as yz
from yahtzee.core.game.boxes import LOWER_BOXES, UPPER_BOXES
from yahtzee.core.game.card import possible_points
from yahtzee.core.game.rules import JOKERS

TWO_ROLLS = yz.load_rules(rolls=2)
IN_ORDER = yz.load_rules("kniffel", order="fixed")
SHORT_CARD = dict.fromkeys(["ones", "threes", "fours", "three_of_a_kind", "small_straight", "chance"], False)
GAMES = {
    "one roll": yz.load_rules("official", rolls=1, boxes=SHORT_CARD),
    "six rolls": yz.load_rules("kniffel-joker", rolls=6, upper_bonus_threshold=30, boxes=SHORT_CARD),
    "in order": yz.load_rules("official", order="fixed", rolls=4),
    "no Yahtzee box": yz.load_rules("yacht-dice", boxes={**SHORT_CARD, "yahtzee": False, "two pairs": True}),
    "no upper section": yz.load_rules("official", boxes=dict.fromkeys(UPPER_BOXES, False)),
}


@pytest.mark.parametrize(
    ("rules", "mean", "decimals"),
    [
        ("kniffel-championship", 249.5569, 4),
        ("kniffel-joker", 250.7651, 4),
        ("yacht", 166.9551, 4),
        ("yacht-dice", 191.774369, 6),
        (TWO_ROLLS, 189.9183849805, 10),
        (IN_ORDER, 130.1810962603, 10),
    ],
)
def test_the_known_means(rules, mean, decimals):
    assert round(yz.solve(rules).expected_score, decimals) == mean


@pytest.mark.parametrize(
    ("rules", "card", "box", "dice", "gain"),
    [
        ("yacht", "", "four_of_a_kind", "55556", 20),
        ("yacht", "", "full_house", "55555", 0),
        ("yacht", "", "little straight", "12345", 30),
        ("yacht", "", "little straight", "12346", 0),
        ("yacht-dice", "", "full_house", "55555", 25),
        ("yacht-dice", "yacht=50", "choice", "55555", 25),
        ("kniffel-championship", "yahtzee=50", "large_straight", "22222", 50),
        ("kniffel-joker", "yahtzee=50", "large_straight", "22222", 90),
        ("kniffel-joker", "yahtzee=50,fours=16,fives=20", "sixes", "22222", 30 + 35 + 50),
        ("kniffel-joker", "yahtzee=50", "three_of_a_kind", "11111", 80),
        ("kniffel-joker", "yahtzee=0", "sixes", "22222", 0),
    ],
)
def test_what_the_dice_gain(rules, card, box, dice, gain):
    card = yz.Card(card, rules=rules)
    assert card.write(box, dice).total - card.total == gain


@st.composite
def endgames(draw):
    """A card under random house rules, with one or two boxes open."""
    boxes = draw(st.lists(st.sampled_from(UPPER_BOXES + LOWER_BOXES), min_size=2, max_size=6, unique=True))
    joker = draw(st.sampled_from(JOKERS))
    card = dict.fromkeys(UPPER_BOXES + LOWER_BOXES, False) | {
        box: box in UPPER_BOXES or draw(st.sampled_from(["sum", "matching", 17])) for box in boxes
    }
    rules = yz.load_rules(
        boxes=card | ({} if joker == "none" else {"yahtzee": 50}),
        joker=joker,
        rolls=draw(st.integers(1, 6)),
        order=draw(st.sampled_from(["any", "fixed"])),
        straights=draw(st.sampled_from(["any", "fixed"])),
        five_alike_is_full_house=draw(st.booleans()),
        upper_bonus_threshold=draw(st.integers(1, 40)),
        extra_yahtzee_bonus=draw(st.sampled_from([0, 50])),
    )
    order = rules.boxes if rules.order == "fixed" else draw(st.permutations(rules.boxes))
    filled = order[: -draw(st.integers(1, 2))]
    return yz.Card({box: draw(st.sampled_from(possible_points(rules, box))) for box in filled}, rules=rules)


@pytest.mark.slow
@settings(max_examples=30)
@given(endgames())
def test_random_house_rules_equal_the_readable_solver(card):
    solution = yz.solve(card.rules, cache=False)
    readable = yz.reference.endgame(card)
    assert solution.points_to_come(card, exact=True) == readable
    assert solution.points_to_come(card) == pytest.approx(float(readable), abs=1e-10)


@pytest.mark.parametrize("game", GAMES)
def test_the_solver_equals_a_search_over_whole_cards(game):
    rules = GAMES[game]

    @cache
    def final_score(card):
        if not card.open_boxes:
            return card.total
        best = [max(map(final_score, cards)) for cards in writes(card)]
        return yz.reference.turn_value(np.array(best), reroll, rules.rerolls)

    first = rules.boxes[-2 if rules.order == "fixed" else 0]
    has_yahtzee = {"yahtzee": 50} if "yahtzee" in set(rules.boxes[:-1]) - {first} else {}
    card = card_with_open(first, rules.boxes[-1], rules=rules, **has_yahtzee)
    assert card.total + yz.solve(rules).points_to_come(card) == pytest.approx(final_score(card), abs=1e-10)


@pytest.mark.parametrize("game", GAMES)
def test_everything_works_under_other_rules(game, tmp_path):
    rules = GAMES[game]
    mean = yz.solve(rules).expected_score
    scores = yz.distribution("optimal", rules=rules)
    played = yz.simulate("optimal", 3000, rules=rules, log=True)
    assert scores.mean == pytest.approx(mean) == pytest.approx(played.mean_score, abs=4 * played.standard_error)

    path = played.log.save(tmp_path / "log.csv")
    assert f"roll{rules.rolls},box" in path.read_text().partition("\n")[0]
    graded = yz.grade(path, rules=rules, model="optimal")
    assert (graded.mean_score, graded.loss_per_game) == pytest.approx((played.mean_score, 0), abs=1e-8)
    assert graded.agreement["box"] == 1 and graded.by("kind")["loss"].sum() == 0

    high = scores.quantile(0.9)
    assert scores.at_least(high) - 1e-5 <= yz.target(high, rules=rules).probability < 0.5
    assert yz.advise("12346", rules=rules).position.rerolls == rules.rerolls
    for rival in ("greedy", "dice-rs", lambda turn: max(turn.points, key=turn.points.get)):
        log = yz.duel("win-seeker", rival, 20, rules=rules, log=True).log
        assert yz.grade(log.save(tmp_path / f"{id(log)}.csv"), rules=rules).games == 40
        (tmp_path / f"{id(log)}.csv").unlink()


def test_a_fixed_order_is_enforced():
    assert {option.box for option in yz.advise("66666", 0, "ones=3", rules=IN_ORDER).options} == {"twos"}
    with pytest.raises(yz.YahtzeeError, match="skips Ones"):
        yz.Card("twos=4", rules=IN_ORDER)
    with pytest.raises(yz.YahtzeeError, match="Chance is not next"):
        yz.Card(rules=IN_ORDER).write("chance", "12345")
    with pytest.raises(yz.YahtzeeError, match="top down"):
        yz.simulate(lambda turn: turn.open_boxes[-1], 1, rules=IN_ORDER)


@pytest.mark.parametrize(
    ("rules", "cause"), [(TWO_ROLLS, "3 rolls a turn"), (IN_ORDER, "free choice of box"), ("yacht", "13 boxes")]
)
def test_the_handheld_refuses_what_it_cannot_play(rules, cause):
    for make in (lambda: yz.player("handheld-hard", rules=rules), lambda: yz.v2_table(rules=rules)):
        with pytest.raises(yz.YahtzeeError, match=cause):
            make()


def test_a_log_with_more_rolls_than_its_rules_is_refused(tmp_path):
    path = tmp_path / "log.csv"
    path.write_text("roll1,keep1,roll2,keep2,roll3,keep3,roll4,box\n11234,11,11245,11,11356,11,11166,ones\n")
    with pytest.raises(yz.YahtzeeError, match="There is a roll4"):
        yz.read_log(path)
    assert yz.grade(path, rules=yz.load_rules(rolls=4)).cards["score"][0] == 3


def test_house_rules_may_keep_a_name_that_a_later_game_took(tmp_path):
    (tmp_path / "ours.toml").write_text('name = "yacht"\nupper_bonus = 0\n')
    path = yz.simulate("greedy", 2, rules=tmp_path / "ours.toml", log=True).log.save(tmp_path / "log.csv")
    assert len(yz.read_log(path, rules=tmp_path / "ours.toml").rules.boxes) == 13


def test_kniffel_is_offered_with_its_warning():
    assert "kniffel pays nothing for a further five alike" in " ".join(run("solve", "--help").stdout.split())
