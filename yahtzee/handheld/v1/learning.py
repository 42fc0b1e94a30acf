"""Simulated handhelds that learn, and what it does for them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from yahtzee._support.blocks import Block, Table
from yahtzee._support.cache import cached
from yahtzee._support.errors import YahtzeeError, unknown, whole_number
from yahtzee._support.estimates import Estimate
from yahtzee._support.progress import progress
from yahtzee._support.result import Result
from yahtzee._support.text import counted
from yahtzee.core.game.rules import HANDHELD, Rules
from yahtzee.core.solver.values import optimal_mean
from yahtzee.handheld.v1.model import Handheld
from yahtzee.handheld.v1.settings import Repair, check_repairs
from yahtzee.handheld.v1.weight_steps import Memory, PlayedGame
from yahtzee.handheld.v1.weights import Weights
from yahtzee.play.games.loop import MOST_GAMES, play
from yahtzee.play.games.strength import play_for_losses
from yahtzee.play.games.throws import seeded

_METHODS = ("played", "train-ai")
_TURN_TEN = 9  # where the firmware notes who is behind
_UNREPAIRED = Repair(0)
_LEARNING_SEAT = 2  # its dice are not those that grade the devices


@dataclass(frozen=True, eq=False)
class Learning(Result):
    """A model of new devices on Hard, as they learn."""

    method: str
    rules: Rules
    devices: pd.DataFrame  # by games and device: the printed weights, and the `mean_score` that they give

    @property
    def table(self) -> pd.DataFrame:
        """Means over the devices. The standard error covers both their differences and the dice."""
        errors = [strength.standard_error for strength in self.strengths]
        return self.devices.groupby("games").mean().assign(standard_error=errors)

    @property
    def strengths(self) -> pd.Series:
        """The mean score at each checkpoint, as an estimate over the devices."""
        by_games = self.devices.groupby("games")["mean_score"]
        return pd.Series({games: Estimate.of(scores.to_numpy()) for games, scores in by_games}).rename_axis("games")

    def facts(self) -> dict[str, Any]:
        return self._pick("method", "rules") | {"checkpoints": self.table.reset_index().to_dict("records")}

    def blocks(self, full: bool = True) -> list[Block]:
        return [str(self), Table.of(self.table)]

    def __str__(self) -> str:
        games = self.strengths.index[-1]
        mean = self.strengths[games]
        return (
            f"After {counted(games, f'{self.method} game')} the model averages {mean}, "
            f"over {mean.games} devices ({self.rules.title})."
        )


def learning(
    method: str = "played",
    checkpoints: Sequence[int] = (0, 50, 200, 500),
    *,
    weights: Weights | None = None,
    repairs: str | Iterable[str] = (),
    devices: int = 40,
    games: int = 500,
    seed: int = 0,
) -> Learning:
    """Let devices learn from "played" games or in "train-ai", and grade each on `games` at each checkpoint.

    Played games are against the recordings' opponent. Train AI runs one batch between checkpoints.
    The devices start from `weights`, or else the factory's.
    """
    if method not in _METHODS:
        raise unknown("way of learning", method, _METHODS)
    stops = sorted({whole_number("A checkpoint", stop, 0, 10_000) for stop in checkpoints})
    if not stops:
        raise YahtzeeError("Give at least one checkpoint.")
    if not isinstance(weights, Weights | None):
        raise YahtzeeError("The weights to start from must be a Weights, such as tune().weights.")
    start = (weights or Weights()).checked()
    repaired = check_repairs(repairs)
    memories = [Memory(list(start)) for _ in range(whole_number("The number of devices", devices, 2, 1000))]
    games = whole_number("The number of games", games, 1, MOST_GAMES)
    seed = seeded(seed).seed

    def build() -> tuple[np.ndarray, np.ndarray]:
        random = np.random.default_rng(seed)
        weights, scores = [], []
        with progress("Learning", stops[-1] or 1) as advance:
            for done, stop in pairwise([0, *stops]):
                if method == "played":
                    for game in range(done, stop):
                        play_and_learn(memories, game, seed, repaired)
                        advance(1)
                elif stop > done:
                    for memory in memories:
                        memory.train(stop - done, random)
                        advance((stop - done) / devices)
                weights.append([list(memory.weights) for memory in memories])
                scores.append(_mean_scores(memories, repaired, games, seed))
        return np.array(weights), np.array(scores)

    found = cached("learning", (method, stops, start, repaired, devices, games, seed), build)
    tables = dict(zip(stops, map(_devices_table, *found), strict=True))
    return Learning(method, HANDHELD, pd.concat(tables, names=["games", "device"]))


def play_and_learn(memories: list[Memory], game: int, seed: int, repairs: Repair = _UNREPAIRED) -> np.ndarray:
    """Every device plays its next game. Returns their points, by [box or bonus, device]."""
    batch = range(game * len(memories), (game + 1) * len(memories))
    (side,) = play([_frozen(memories, repairs)], [seeded(seed, seat=_LEARNING_SEAT)], batch, record=True)
    won = side.total > side.turns[-1].opponent_total
    tenth = side.turns[_TURN_TEN]
    behind = tenth.total < tenth.opponent_total
    for memory, *result in zip(memories, side.sheet.T.tolist(), won.tolist(), behind.tolist(), strict=True):
        memory.after_played_game(PlayedGame(*result))
    return side.sheet


def _mean_scores(memories: list[Memory], repairs: Repair, games: int, seed: int) -> np.ndarray:
    devices = len(memories)
    lost = play_for_losses(_frozen(memories, repairs), devices * games, seeded(seed)).reshape(games, devices)
    return optimal_mean(HANDHELD) - lost.mean(axis=0)


def _devices_table(weights: np.ndarray, mean_scores: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame([Weights(*row).printed for row in weights.tolist()]).assign(mean_score=mean_scores)


def _frozen(memories: list[Memory], repairs: Repair) -> Handheld:
    return Handheld(HANDHELD, "hard", [memory.learned() for memory in memories], repairs)
