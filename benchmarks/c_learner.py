"""The learner of yz_player.h, compiled for this machine. Positions are as in positions.py."""

import subprocess
from pathlib import Path

import numpy as np

from yahtzee.core.game.rules import HANDHELD
from yahtzee.handheld.levels.onboard_learner import PARTS_OF_A_POINT
from yahtzee.play.players.learner.learner import Learner

STORED = np.dtype([("games", "<u4"), ("weights", "<i2", 181), ("spare", "<i2")])  # a yz_learner


def stored(numbers=0, games=0):
    """From weights in points."""
    return np.array((games, np.rint(PARTS_OF_A_POINT * numbers), 0), STORED)


def as_player(learner):
    return Learner("the C learner", HANDHELD, learner["weights"] / PARTS_OF_A_POINT, int(learner["games"]))


class CLearner:
    def __init__(self, headers, folder, options=("-O2",)):
        headers.save(folder)
        self.program = Path(folder) / "learner"
        source = Path(__file__).with_suffix(".c")
        subprocess.run(["gcc", *options, "-I", folder, source, "-o", self.program], check=True)

    def moves(self, learner, positions):
        return self._run("move", learner, positions, np.uint8)

    def study(self, learner, positions):
        """The learner after each."""
        return self._run("study", learner, positions, STORED)

    def play(self, learner, games, seed):
        """The learner after each game."""
        return self._run(
            "play", learner, np.random.default_rng(seed).integers(0, 6, (games, 13, 3, 5), np.uint8), STORED
        )

    def _run(self, job, learner, work, kind):
        sent = learner.tobytes() + work.tobytes()
        return np.frombuffer(
            subprocess.run([self.program, job], input=sent, stdout=subprocess.PIPE, check=True).stdout, kind
        )
