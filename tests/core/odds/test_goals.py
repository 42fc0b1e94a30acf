from functools import cache
from itertools import combinations, islice, product

import pytest
from sympy import Rational

import yahtzee as yz
from yahtzee.core.odds.search import search


@pytest.mark.parametrize(
    ("goal", "rolls", "keep", "chance"),
    [
        ("yahtzee", 3, "", "347897/7558272"),
        ("large_straight", 3, "", "319695199/1224440064"),
        ("small_straight", 3, "", "753572225/1224440064"),
        ("full_house", 3, "", "5485535/15116544"),
        ("yahtzee", 1, "666", "1/36"),
        ("large_straight", 2, "1234", "11/36"),
        ("small_straight", 1, "123", "11/36"),
        ("three_of_a_kind", 0, "444", "1"),
        ("yahtzee", 0, "", "0"),
    ],
)
def test_known_chances(goal, rolls, keep, chance):
    assert yz.goal_odds(goal, rolls, keep=keep).probability == Rational(chance)


def test_a_whole_hand_gives_its_best_keep():
    odds = yz.goal_odds("large_straight", 2, keep="23455")
    assert (odds.best_keep, odds.probability) == ("2345", Rational(5, 9))
    assert yz.goal_odds("yahtzee", 1, keep="12666").probability == Rational(1, 36)


def test_dice_with_many_sides_are_read_either_way():
    assert [yz.goal_odds(sides=12, keep=keep).keep for keep in ("666", "12", "12, 3")] == ["666", "12", "3,12"]


def test_chance_averages_70_thirds():
    assert next(islice(search(sum), 2, None)).of(()) == Rational(70, 3)


@pytest.mark.parametrize(("dice", "sides"), [(5, 6), (7, 3), (3, 10)])
def test_no_keep_beats_the_chain(dice, sides):
    searched = [values.of(()) for values in islice(search(lambda roll: len(set(roll)) == 1, dice, (1,) * sides), 5)]
    assert searched == [yz.goal_odds("yahtzee", n, dice=dice, sides=sides).probability for n in range(1, 6)]


def test_other_dice_equal_brute_force():
    @cache
    def holding(kept, rolls):
        throws = list(product(range(1, 4), repeat=6 - len(kept)))
        return sum(best(tuple(sorted(kept + throw)), rolls - 1) for throw in throws) / len(throws)

    @cache
    def best(hand, rolls):
        if not rolls:
            return Rational(int(max(map(hand.count, hand)) >= 4))
        return max(holding(kept, rolls) for size in range(7) for kept in combinations(hand, size))

    assert yz.goal_odds("four_of_a_kind", 3, dice=6, sides=3, keep="12").probability == holding((1, 2), 3)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"dice": 10**9}, "from 1 to 20"),
        ({"sides": 101}, "from 2 to 100"),
        ({"rolls": 10**9}, "from 0 to 1,000"),
        ({"goal": "full_house", "dice": 12, "sides": 20}, "at most 10,000"),
        ({"goal": "ful_house"}, "Did you mean full_house"),
        ({"keep": "7"}, "1 to 6, not 7"),
        ({"keep": "111111"}, "6 dice out of 5"),
    ],
)
def test_what_is_past_a_limit_is_refused(options, cause):
    with pytest.raises(yz.YahtzeeError, match=cause):
        yz.goal_odds(**options)
