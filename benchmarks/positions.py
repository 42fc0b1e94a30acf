"""Positions as yz_player_move takes them: 5 dice, rerolls, a card and its extras, the other's, the level, the salt."""

from itertools import compress

import numpy as np

import yahtzee as yz
from yahtzee.core.game.card import possible_points
from yahtzee.core.game.dice import FIRST_BOX, KEEP_NUMBER, NOT_ROLLED, ROLLS

RULES = yz.load_rules()
DICE = slice(5)
REROLLS = 5
OWN = slice(6, 19)
OTHER = slice(20, 33)
OTHER_EXTRAS = 33
LEVEL = 34
YAHTZEE = RULES.boxes.index("yahtzee")


def second_seats(log, level):
    """Every position of a duel's second player, with its dice shuffled; and the moves that it made."""
    turns = log.turns
    games = len(log.cards) // 2
    by_turn = np.arange(len(turns.card)).reshape(games, 13, 2)
    cards = np.full((games, 2, 13), -1)
    extras = np.zeros((games, 2), int)
    random = np.random.default_rng(0)
    positions, moves = [], []
    for turn in range(13):
        for seat in range(2):
            now = turns.take(by_turn[:, turn, seat])
            for step in range(3 * seat):
                dice = random.permuted(np.array(ROLLS)[now.rolls[:, step]], axis=1)
                facts = [np.full(games, 2 - step), cards[:, 1], extras[:, 1], cards[:, 0], extras[:, 0]]
                rolled = now.rolls[:, step] != NOT_ROLLED
                positions.append(np.column_stack([dice, *facts, np.full(games, level), np.arange(games)])[rolled])
                moves.append(now.moves[rolled, step])
            cards[np.arange(games), seat, now.boxes] = now.points
            extras[:, seat] += now.gain - now.points >= 100
    return np.concatenate(positions).astype(np.int32), np.concatenate(moves)


def as_moves(positions, answers):
    """In the package's numbering."""

    def move(dice, answer):
        if answer >= 32:
            return FIRST_BOX + answer - 32
        return KEEP_NUMBER[tuple(sorted(compress(dice, (answer >> die & 1 for die in range(5)))))]

    return list(map(move, positions[:, DICE].tolist(), answers.tolist()))


def strange_positions(count, seed=0):
    """Legal, but far from any that good play reaches: many five alike, many extras, and vast leads."""
    random = np.random.default_rng(seed)
    dice = random.integers(1, 7, (count, 5))
    dice[::4] = dice[::4, :1]
    own, other = (_strange_cards(random, count, fewest_open) for fewest_open in (1, 0))
    rest = [random.integers(0, 3, count), random.integers(-(2**31), 2**31, count)]
    return np.column_stack([dice, random.integers(0, 3, count), own, other, *rest]).astype(np.int32)


def _strange_cards(random, count, fewest_open):
    """With their extras."""
    choices = [possible_points(RULES, box) for box in RULES.boxes]
    cards = np.column_stack([random.choice(points, count) for points in choices])
    style = random.integers(0, 4, count)
    cards[style == 0] = [points[0] for points in choices]
    cards[style == 1] = [points[-1] for points in choices]
    places = random.permuted(np.tile(np.arange(13), (count, 1)), axis=1)
    cards[places < random.integers(fewest_open, 14, (count, 1))] = -1
    most = np.where(cards[:, YAHTZEE] == 50, (cards >= 0).sum(axis=1) - 1, 0)
    return np.column_stack([cards, np.where(style == 1, most, random.integers(0, most + 1))])


# God Mode with two rerolls on an empty card: every box is priced, and no state is stored whole.
COSTLIEST = np.array([1, 2, 3, 4, 6, 2, *[-1] * 13, 0, *[-1] * 12, 20, 0, 2, 0], np.int32)
