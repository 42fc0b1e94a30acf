"""Seeded dice. Each roll of each turn has a stream of its own, in which game n takes number n.

So a game's dice do not depend on how a run is split, and two players given one seed get the same
fresh dice at every roll, whatever they kept before: that is what makes comparisons paired.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from yahtzee._support.errors import whole_number
from yahtzee._support.jit import kernel
from yahtzee.game.dice import FIRST_ROLL, ONE_MORE
from yahtzee.players.player import ORDERS

_THROWS = np.array(list(product(range(6), repeat=5)), np.uint8)  # five dice in order, each less 1


class Throws(NamedTuple):
    seed: int
    seat: int

    def of_turn(self, turn: int, games: range) -> list[np.ndarray]:
        return [self._stream((1, turn, step), games) for step in range(3)]

    def opponents(self, games: range) -> np.ndarray:
        """A random number for each game, to choose whom it is played against."""
        return (self._stream((0,), games) >> 1).astype(np.int64)

    def _stream(self, name: tuple[int, ...], games: range) -> np.ndarray:
        bits = np.random.PCG64(np.random.SeedSequence(self.seed, spawn_key=(self.seat, *name)))
        return bits.advance(games.start).random_raw(len(games))


def seeded(seed: int, seat: int = 0) -> Throws:
    return Throws(whole_number("The seed", seed, 0, 2**64 - 1), seat)


def roll_again(keeps: np.ndarray, throws: np.ndarray, games: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The roll that each game's keep becomes, and the order in which its dice lie."""
    rolls, orders = np.empty((2, len(keeps)), np.int64)
    _roll_again(keeps, throws, games, rolls, orders)
    return rolls, orders


@kernel
def _roll_again(
    keeps: np.ndarray, throws: np.ndarray, games: np.ndarray, rolls: np.ndarray, orders: np.ndarray
) -> None:
    for i, game in enumerate(games):
        order, throw = divmod(np.int64(throws[game] >> 1), len(_THROWS))
        dice = np.int64(keeps[i])
        for die in range(5):  # always five, so that the processor need not guess how many
            dice = ONE_MORE[dice, _THROWS[throw, die]] if dice < FIRST_ROLL else dice
        rolls[i], orders[i] = dice - FIRST_ROLL, order % ORDERS
