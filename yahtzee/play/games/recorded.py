"""The games that the real firmware played; see recordings/README.md."""

import gzip
from functools import cache
from pathlib import Path

import numpy as np

from yahtzee._support.cache import cached
from yahtzee._support.errors import unknown
from yahtzee.core.game.rules import HANDHELD
from yahtzee.play.games.log import log_columns

_FOLDER = Path(__file__).parent / "recordings"
RECORDINGS = ("v1-normal", "v1-hard", "v1-god", "v1-hard-trained", "v2")


def recording(name: str = "v1-hard") -> Path:
    """The path of a bundled game log: the real firmware, run on a PC against a scripted opponent."""
    if name not in RECORDINGS:
        raise unknown("recording", name, RECORDINGS)
    return _FOLDER / f"{name}.csv.gz"


@cache
def opponent_totals() -> np.ndarray:
    """[turn, game]: the scripted opponent's total after each of its turns."""

    def build() -> tuple[np.ndarray]:
        lines = [line for name in RECORDINGS for line in gzip.decompress(recording(name).read_bytes()).split()[1:]]
        column = log_columns(HANDHELD.rolls).index("opponent_total")
        totals = np.loadtxt(lines, np.int64, delimiter=",", usecols=column)
        return (totals.reshape(-1, len(HANDHELD.boxes)).T,)

    (totals,) = cached("opponent", None, build)
    return totals
