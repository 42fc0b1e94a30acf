"""What the headers of an earlier copy tell of how it was installed."""

import re
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from yahtzee._support.errors import YahtzeeError
from yahtzee._support.files import MB, read_file
from yahtzee.core.game.rules import HANDHELD
from yahtzee.handheld.levels.onboard_learner import PARTS_OF_A_POINT
from yahtzee.handheld.levels.opponents import Opponent
from yahtzee.play.players.catalogue import PLAYERS
from yahtzee.play.players.learner.features import features_of
from yahtzee.play.players.learner.learner import Learner

_LARGEST_HEADER = 16 * MB
_COMMAND = re.compile(r"// yahtzee tables --player --win (\S+) --max-bytes (\d+) --seed (\d+)")
_NOTE = re.compile(r"// yahtzee install(?: --against (\S+))? --(no-)?dice-hint")
_EXPORTED_OPPONENT = re.compile(r'"Player Against,(?:a model of a person who averages (\d+) points|([\w.-]+))"')
_LEVEL = re.compile(r'\{"([\w ]+)", (\d+)u,')
_START = re.compile(r"yz_learner_start = \{(\d+)u, \{([-\d,\s]+)\}")


def note(opponent: Opponent, dice_hint: bool) -> str:
    """A first line for our header, with the options that the player's own header does not give.

    A person is kept as their average, since the file that it came from may be gone or changed by the next time.
    """
    against = f" --against {opponent.who}" if opponent.who in PLAYERS else ""
    if opponent.person_mean:
        against = f" --against {opponent.chances @ np.arange(len(opponent.chances)):.10g}"
    return f"// yahtzee install{against} --{'' if dice_hint else 'no-'}dice-hint\n"


class Headers(NamedTuple):
    """The text of a copy's headers."""

    folder: Path
    text: str

    @classmethod
    def read(cls, folder: Path, names: list[str]) -> "Headers":
        files = [folder / name for name in names if (folder / name).is_file()]
        return cls(folder, "".join(read_file(file, _LARGEST_HEADER).decode("latin-1") for file in files))

    def option(self, name: str) -> Any:
        """One of the arguments of `install`, other than the weights."""
        found = {}
        if command := _COMMAND.search(self.text):
            found = {"win": command[1], "max_bytes": int(command[2]), "seed": int(command[3])}
        noted = _NOTE.search(self.text)
        found["dice_hint"] = bool(noted and not noted[2])
        if noted and noted[1]:
            found["against"] = noted[1]
        elif exported := _EXPORTED_OPPONENT.search(self.text):  # release 1.0.0 wrote no note
            found["against"] = exported[1] or exported[2]
        if name not in found:
            raise YahtzeeError(
                f"The earlier copy in {self.folder} does not tell which --{name.replace('_', '-')} it was installed "
                "with, so nothing was written. Give that option again."
            )
        return found[name]

    @property
    def start(self) -> Learner | None:
        """The learner that came with --weights."""
        if not (found := _START.search(self.text)):
            return None
        games, weights = int(found[1]), np.array(re.findall(r"-?\d+", found[2]), int)
        numbers = weights[: len(features_of(HANDHELD))] / PARTS_OF_A_POINT
        return Learner("the earlier copy's learner", HANDHELD, numbers, games) if games or weights.any() else None

    def gives_new_learner(self, earlier: "Headers") -> bool:
        now, then = self.start, earlier.start
        return now is not None and not (then and then.games == now.games and (then.numbers == now.numbers).all())

    @property
    def players(self) -> dict[str, str]:
        """By level, the number by which the device knows whose results it holds."""
        return dict(_LEVEL.findall(self.text))
