"""Seeded dice. Each roll of each turn has a stream of its own, in which game n takes number n.

So a game's dice do not depend on how a run is split, and two players given one seed get the same
fresh dice at every roll, whatever they kept before: that is what makes comparisons paired.
"""

from math import ceil
from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import kernel
from yahtzee._support.errors import whole_number
from yahtzee.core.game.dice import FIRST_BOX, NOT_ROLLED, THROWS
from yahtzee.play.players.player import ORDERS


class Throws(NamedTuple):
    seed: int
    seat: int
    repeats: int = 1  # so many games in a row get the same numbers, to be played in different ways

    def of_roll(self, turn: int, step: int, games: range) -> np.ndarray:
        """A random number for each game, which decides the dice of one roll."""
        return self._stream((1, turn, step), games)

    def opponents(self, games: range) -> np.ndarray:
        """A random number for each game, to choose whom it is played against."""
        return (self._stream((0,), games) >> 1).astype(np.int64)

    def _stream(self, name: tuple[int, ...], games: range) -> np.ndarray:
        bits = np.random.PCG64(np.random.SeedSequence(self.seed, spawn_key=(self.seat, *name)))
        first, skipped = divmod(games.start, self.repeats)
        numbers = bits.advance(first).random_raw(ceil((skipped + len(games)) / self.repeats))
        return numbers if self.repeats == 1 else numbers.repeat(self.repeats)[skipped:][: len(games)]


def seeded(seed: int, seat: int = 0) -> Throws:
    return Throws(whole_number("The seed", seed, 0, 2**64 - 1), seat)


@kernel
def land(landings: np.ndarray, before: np.ndarray, moves: np.ndarray, numbers: np.ndarray, rolls: np.ndarray) -> None:
    """The roll that each game's number makes of the dice that it kept, unless it has chosen its box."""
    for game in range(len(rolls)):
        rolls_on = before[game] != NOT_ROLLED and moves[game] < FIRST_BOX
        rolls[game] = landings[moves[game], numbers[game] % np.uint64(THROWS)] if rolls_on else NOT_ROLLED


def orders(numbers: np.ndarray) -> np.ndarray:
    """How each game's dice lie on the table."""
    return ((numbers >> 32) % ORDERS).astype(np.int64)
