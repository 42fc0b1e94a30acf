from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
from helpers import random_card, random_dice

import yahtzee as yz
from yahtzee.core.game.dice import FIRST_BOX, KEEP_NUMBER, ROLL_NUMBER
from yahtzee.core.game.scoring import dice_points


def by_the_book(card, dice, rerolls):
    """The decision as dice-rs is described, over ordered throws."""
    now = max(card.open_boxes, key=lambda box: card.points(box, dice))
    move, best = FIRST_BOX + card.rules.boxes.index(now), card.points(now, dice)
    for mask in range(31 if rerolls else 0):
        held = [die for slot, die in enumerate(dice) if mask >> slot & 1]
        hands = [tuple(sorted([*held, *throw])) for throw in product(range(1, 7), repeat=5 - len(held))]
        value = max(
            Fraction(sum(dice_points(card.rules, box, hand) for hand in hands), len(hands)) for box in card.open_boxes
        )
        if value > best:
            move, best = KEEP_NUMBER[tuple(held)], value
    return move


def test_the_model_follows_the_description():
    random, policy = Random(4), yz.player("dice-rs", rules="kniffel").policy()
    cases = [(random_card(random, "kniffel", 3), sorted(random_dice(random)), rerolls) for rerolls in [0, 1, 2] * 8]
    for card, dice, rerolls in cases:
        assert policy(np.array([card.state]), rerolls)[0, -1, ROLL_NUMBER[tuple(dice)]] == by_the_book(
            card, dice, rerolls
        )

    empty = np.array([yz.Card(rules="kniffel").state])
    assert policy(empty, 2)[0, -1, ROLL_NUMBER[1, 2, 3, 4, 6]] == FIRST_BOX + 9  # stops for a small straight
    assert policy(empty, 0)[0, -1, ROLL_NUMBER[1, 6, 6, 6, 6]] == FIRST_BOX + 6  # three of a kind
