"""Named faces, boxes, functions and loaded dice."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import prod
from random import Random

import numpy as np
import pandas as pd
import pytest
from sympy import Rational, Symbol

import yahtzee as yz


def throws(dice, weights):
    for throw in product(range(1, len(weights) + 1), repeat=dice):
        yield throw, Fraction(prod(weights[face - 1] for face in throw), sum(weights) ** dice)


def groups(hand):
    return sorted(Counter(hand).values(), reverse=True)


def random_goal(random, dice, sides):
    """A goal as it is asked for, and as brute force judges it."""
    faces = random.choices(range(1, sides + 1), k=random.randint(1, dice))
    winners = {hand for hand in product(range(1, sides + 1), repeat=dice) if random.random() < 0.3}
    return random.choice(
        [
            ("yahtzee", lambda hand: len(set(hand)) == 1),
            ("one pair", lambda hand: len(set(hand)) < dice),
            ("two pairs", lambda hand: sum(size >= 2 for size in groups(hand)) >= 2),
            (faces, lambda hand: all(hand.count(face) >= faces.count(face) for face in faces)),
            (winners.__contains__, winners.__contains__),  # as far from monotone as can be
        ]
    )


@pytest.mark.parametrize("seed", range(60))
def test_goals_and_loaded_dice_equal_brute_force(seed):
    random = Random(seed)
    dice = random.randint(1, 4)
    weights = random.sample([0, 0, 1, 1, 1, 2, 3, 7], random.randint(1, 3))
    weights.insert(random.randint(0, len(weights)), 1)
    goal, is_met = random_goal(random, dice, len(weights))
    keep = tuple(sorted(random.choices(range(1, len(weights) + 1), k=random.randint(0, dice))))
    rolls = random.randint(0 if len(keep) == dice else 1, 3)

    @cache
    def holding(kept, rolls):
        outcomes = throws(dice - len(kept), weights)
        return sum(chance * best(tuple(sorted(kept + throw)), rolls - 1) for throw, chance in outcomes)

    def best(hand, rolls):
        if not rolls:
            return int(is_met(hand))
        return max(holding(kept, rolls) for size in range(dice + 1) for kept in combinations(hand, size))

    odds = yz.goal_odds(goal, rolls, dice=dice, keep=keep, loaded=weights)
    assert odds.probability == (best(keep, rolls) if len(keep) == dice else holding(keep, rolls))
    if rolls:
        assert holding(tuple(map(int, odds.best_keep.strip("-"))), rolls) == best(keep, rolls)


@pytest.mark.parametrize(("dice", "weights"), [(4, [1, 1, 1, 1, 1, 2]), (5, [3, 0, 2]), (1, [1, 2]), (3, [0, 1])])
def test_loaded_patterns_equal_brute_force(dice, weights):
    chances = Counter()
    for throw, chance in throws(dice, weights):
        chances["+".join(map(str, groups(throw)))] += chance
    assert yz.patterns(dice, loaded=weights)["probability"].to_dict() == +chances


def test_three_threes_keep_every_three():
    shows = 1 - Rational(5, 6) ** 3
    binomial = 10 * shows**3 * (1 - shows) ** 2 + 5 * shows**4 * (1 - shows) + shows**5
    assert {yz.goal_odds(goal).probability for goal in ("333", "3, 3, 3", 333, [3, 3, 3])} == {binomial}
    assert round(float(binomial), 6) == 0.354850


def test_the_cornell_exercise_keeps_every_six_and_never_stops():
    four, five = (yz.goal_odds(goal, 2, keep="66").probability for goal in ("6666", "66666"))
    assert five == Rational(11, 36) ** 3
    assert round(float(four - five), 4) == 0.1945


def test_the_best_play_for_exactly_four_sixes_stops_and_gives_up_a_fifth():
    def odds(keep, rolls):
        return yz.goal_odds(lambda dice: dice.count(6) == 4, rolls, keep=keep)

    # The first reroll adds 0, 1, 2 or 3 sixes.
    by_hand = (125 * Rational(15, 216) + 75 * Rational(10, 36) + 15 + Rational(5, 6)) / 216
    assert odds("66", 2).probability == by_hand
    assert (odds("16666", 2).best_keep, odds("16666", 2).probability) == ("16666", 1)
    assert (odds("66666", 1).best_keep, odds("66666", 1).probability) == ("6666", Rational(5, 6))


@pytest.mark.parametrize(
    ("goal", "ways"),
    [("Two Pairs", 2100), ("two pair", 2100), ("pair", 7056), ("3 of a kind", 1656), ("Yatzy", 6), ("chance", 7776)],
)
def test_boxes_as_people_write_them(goal, ways):
    assert yz.goal_odds(goal, 1).probability == Rational(ways, 7776)


def test_a_function_is_not_taken_for_the_box_of_its_name():
    def yahtzee(dice):
        return np.sum(dice) == 30

    assert yz.goal_odds(yahtzee, 1).probability == Rational(1, 7776)


@pytest.mark.parametrize(
    "loaded",
    ["1,2,4", "1 2 4", "1:2:4", "[.1, 0.2, 0.40]", "1/7,2/7,4/7,", [1 / 7, 2 / 7, 4 / 7], np.array([0.1, 0.2, 0.4])],
)
def test_weights_are_read_exactly(loaded):
    odds = yz.goal_odds("3", 1, dice=1, loaded=loaded)
    assert (odds.sides, odds.loaded, odds.probability) == (3, (1, 2, 4), Rational(4, 7))


THROWN = pd.Series([6, 6, 3, 6, 1, 2, 6, 4, 5, 6])


@pytest.mark.parametrize(
    "loaded",
    [
        pd.Series({6: 5, 1: 1, 2: 1, 3: 1, 4: 1, 5: 1}),
        THROWN.value_counts(),
        THROWN.astype(float).value_counts(normalize=True),
        THROWN.astype(str).value_counts(),
        Counter(THROWN),
        pd.Series([1, 1, 1, 1, 1, 5]),
    ],
)
def test_weights_go_with_the_faces_that_label_them(loaded):
    assert yz.goal_odds("6", 1, dice=1, loaded=loaded).probability == Rational(1, 2)
    assert yz.patterns(loaded=loaded).equals(yz.patterns(loaded="1,1,1,1,1,5"))


@pytest.mark.parametrize(("sides", "missing"), [(6, "2, 3, 4, 6"), (8, "2, 3, 4, 6, 7, 8")])
def test_a_face_that_was_never_counted_never_comes_up(sides, missing):
    with pytest.warns(yz.YahtzeeWarning, match=f"never come up: {missing}"):
        odds = yz.goal_odds(sides=sides, loaded=pd.Series([5, 1, 5]).value_counts())
    assert odds.loaded == (1, 0, 0, 0, 2, 0, 0, 0)[:sides]


def test_equal_weights_are_fair_dice():
    assert yz.goal_odds(rolls=200, loaded=[Rational(1, 4)] * 4) == yz.goal_odds(rolls=200, sides=4)
    assert yz.matching_chain(loaded="2,2,2").matrix == yz.matching_chain(sides=3).matrix


def test_with_loaded_dice_a_pair_can_beat_a_triple():
    odds = yz.goal_odds(rolls=2, keep="11166", loaded="1,1,1,1,1,3")
    assert (odds.best_keep, odds.probability) == ("66", (1 - Rational(5, 8) ** 2) ** 3)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"goal": lambda dice: dice[5]}, r"raised IndexError on the dice \(1, 1, 1, 1, 1\)"),
        ({"goal": lambda dice: None}, "True or False.*'None'"),
        ({"goal": sum}, "True or False.*'5'"),
        ({"goal": np.array}, "True or False"),
        ({"goal": any, "rolls": 0, "keep": "66"}, "all 5 dice"),
        ({"goal": None}, "A goal is"),
        ({"goal": ""}, "1 to 5 faces"),
        ({"goal": "333333"}, "1 to 5 faces"),
        ({"goal": "77"}, "1 to 6, not 7"),
        ({"loaded": "1,-1"}, "'-1' as a weight"),
        ({"loaded": "1,1/0"}, "as a weight"),
        ({"loaded": "1,1e999999999"}, "as a weight"),
        ({"loaded": "0,1; 0,9"}, "as a weight"),
        ({"loaded": [1, float("nan")]}, "as a weight"),
        ({"loaded": {1, 2}}, "list of weights"),
        ({"loaded": {0: 1, 1: 2}}, "its face, from 1 to 100, not '0'"),
        ({"loaded": pd.Series({2: 1, 0: 1, 1: 2})}, "not '0'"),
        ({"loaded": pd.Series({"heads": 1, "tails": 2})}, "not 'heads'"),
        ({"loaded": pd.Series({1: 1, 2.5: 2})}, "not '2.5'"),
        ({"loaded": {1: 1, 10**9: 2}}, "not '1000000000'"),
        ({"loaded": pd.Series([1, 2, 3], [1, 2, 2])}, "two weights for the face 2"),
        ({"loaded": pd.Series({1: 1, 2: None})}, "'nan' as a weight"),
        ({"loaded": dict.fromkeys(range(1, 10), 1), "sides": 8}, "needs 8 weights"),
        ({"loaded": "0,0"}, "all 0"),
        ({"loaded": "111112"}, "2 to 100 weights"),
        ({"loaded": "1,2", "sides": 8}, "needs 8 weights"),
        ({"loaded": "1,1000000"}, "at most 1,000,000"),
        ({"loaded": "1,2", "rolls": 101}, "0 to 100"),
        ({"loaded": "1,999999", "dice": 20, "rolls": 100}, "at most 3,000"),
        ({"loaded": range(20)}, "at most 10,000"),
        ({"sides": Symbol("s")}, "whole number"),
    ],
)
def test_bad_questions_are_refused(options, cause):
    with pytest.raises(yz.YahtzeeError, match=cause):
        yz.goal_odds(**options)
