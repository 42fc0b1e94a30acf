"""The level that learns: the learner of play/players/learner, as the integers that yz_player.h keeps."""

from typing import NamedTuple

import numpy as np

from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee._support.files import PathLike
from yahtzee._support.text import counted
from yahtzee.core.game.rules import HANDHELD
from yahtzee.handheld.tables.v2_cells import TOTALS
from yahtzee.play.games.training import learner_from
from yahtzee.play.players.learner.features import PARTS_OF_A_STEP, STEPS, earliness, features_of, standings_of
from yahtzee.play.players.learner.learner import Learner
from yahtzee.play.players.learner.practice import FIRST_EAGERNESS, HALVING_GAMES

LEARN = -2  # in place of a tolerance
PARTS_OF_A_POINT = 256  # a weight is an int16_t of these
_FEATURE_BITS = 14
_PARTS_OF_A_PACE = 10
_MOST_GAMES = 2**32 - 1
_CODE_BYTES = 2400  # with the 64-bit arithmetic. Tests hold it to the real size at -Os and -O3.


class OnboardLearner(Learner):
    """A level that learns, as it is on the day that it is installed."""

    tolerance = LEARN


class LearnerTables(NamedTuple):
    """All that the C takes from the Python learner."""

    weights: np.ndarray  # [feature], and a spare
    games: int
    paces: np.ndarray  # [feature]
    early: np.ndarray  # [number of open boxes]
    standings: np.ndarray  # [open upper boxes, upper total]
    tolerance: int = LEARN
    bits: int = _FEATURE_BITS
    steps: int = STEPS
    parts_of_a_step: int = PARTS_OF_A_STEP
    eagerness: int = round(FIRST_EAGERNESS * HALVING_GAMES)
    halving_games: int = HALVING_GAMES

    @classmethod
    def of(cls, start: Learner) -> "LearnerTables":
        paces = np.array([feature.pace for feature in features_of(HANDHELD)])
        early = np.array([*map(earliness, range(len(HANDHELD.boxes) + 1))])
        return cls(
            weights=np.rint([*(PARTS_OF_A_POINT * start.numbers), 0]).astype(np.int16),
            games=start.games,
            paces=np.rint(_PARTS_OF_A_PACE * paces).astype(np.uint8),
            early=np.rint(2**_FEATURE_BITS * early).astype(np.int16),
            standings=np.rint(PARTS_OF_A_STEP * standings_of(HANDHELD)[:, :TOTALS]).astype(np.uint8),
        )

    @property
    def bytes(self) -> int:
        """Of flash. The weights are there twice: the adapter's own copy starts from flash too."""
        return (
            2 * (self.weights.nbytes + 4) + self.paces.nbytes + self.early.nbytes + self.standings.nbytes + _CODE_BYTES
        )


def starting_learner(weights: Learner | PathLike | None) -> OnboardLearner:
    """With its weights rounded as the handheld stores them. With none given it knows nothing."""
    features = features_of(HANDHELD)
    if weights is None:
        return OnboardLearner("learner", HANDHELD, np.zeros(len(features)), 0)
    given = learner_from(weights, HANDHELD)
    parts = np.rint(PARTS_OF_A_POINT * given.numbers)
    least, most = np.iinfo(np.int16).min, np.iinfo(np.int16).max
    if misfits := np.flatnonzero(~((least <= parts) & (parts <= most))).tolist():
        others = f" It has {counted(len(misfits) - 1, 'more weight')} outside that range." if misfits[1:] else ""
        raise YahtzeeError(
            f"The weight {quoted(features[misfits[0]].name)} in {given.name} is {given.numbers[misfits[0]]:g} points, "
            f"but the handheld can store only {least / PARTS_OF_A_POINT:g} to {most / PARTS_OF_A_POINT:.3f}.{others}"
        )
    if given.games > _MOST_GAMES:
        raise YahtzeeError(
            f"{given.name} has played {given.games:,} games, but the handheld counts to {_MOST_GAMES:,}."
        )
    return OnboardLearner("learner", HANDHELD, parts / PARTS_OF_A_POINT, given.games)
