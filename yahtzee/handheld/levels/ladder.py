"""How the weaker levels score, at tolerances from none to more than anyone would want."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from yahtzee._support.cache import cached
from yahtzee.core.game.rules import HANDHELD
from yahtzee.handheld.levels.onboard_player import Memory, OnboardPlayer
from yahtzee.handheld.levels.player_tables import tables_for
from yahtzee.play.games.simulation import simulate
from yahtzee.play.players.player import key_of

TOLERANCES = np.array([0, 60, 120, 200, 300, 450, 700, 1100, 1800, 4000])  # hundredths of a point
SCORES = 1600  # more than any game's
_GAMES = 2500


class Ladder(NamedTuple):
    chances: np.ndarray  # [rung, score]

    @property
    def means(self) -> np.ndarray:
        return self.chances @ np.arange(SCORES)

    def between(self, rung: float) -> np.ndarray:
        """The scores of a mixture of two neighbouring rungs."""
        return np.maximum(1 - np.abs(np.arange(len(TOLERANCES)) - rung), 0) @ self.chances


def rung_where(figures: np.ndarray, wanted: float) -> float:
    """Where a figure that falls down the ladder has this value, or else the nearer end."""
    return float(np.interp(-wanted, -np.minimum.accumulate(figures), np.arange(len(figures))))


def at_rung(figures: np.ndarray, rung: float) -> float:
    return float(np.interp(rung, np.arange(len(figures)), figures))


def tolerance_at(rung: float) -> int:
    return round(at_rung(TOLERANCES, rung))


def padded(chances: np.ndarray) -> np.ndarray:
    return np.pad(chances, (0, SCORES - len(chances)))


def beaten(chances: np.ndarray) -> np.ndarray:
    """[score]: the chance that it beats a score from this distribution, with ties as half."""
    return np.cumsum(chances) - chances / 2


@lru_cache(2)
def _memory(budget: int) -> Memory:
    return Memory.of(tables_for(budget))


def onboard_player(budget: int, tolerance: int, name: str = "a level") -> OnboardPlayer:
    playing = OnboardPlayer(name, _memory(budget), tolerance)
    playing.key = key_of(onboard_player, HANDHELD, budget, tolerance)
    return playing


def ladder_for(budget: int) -> Ladder:
    def build() -> tuple[np.ndarray]:
        played = (simulate(onboard_player(budget, tolerance), _GAMES) for tolerance in TOLERANCES.tolist())
        return (np.array([padded(games.tally.scores / _GAMES) for games in played]),)

    return Ladder(*cached("ladder", budget, build))
