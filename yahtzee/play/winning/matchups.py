"""Two cards, as the chance of winning sees them."""

from typing import NamedTuple

import numpy as np

from yahtzee.core.game.card import Card
from yahtzee.core.game.position import Moment


class Matchups(NamedTuple):
    """One moment from each of several games, seen by the player who is to move."""

    states: np.ndarray
    rivals: np.ndarray  # the other player's states
    leads: np.ndarray  # the mover's total less the other's

    @classmethod
    def of(cls, own: Card | Moment, rival: Card) -> "Matchups":
        return cls(np.array([own.state]), np.array([rival.state]), np.array([own.total - rival.total]))

    def take(self, chosen: np.ndarray) -> "Matchups":
        return Matchups(*(column[chosen] for column in self))
