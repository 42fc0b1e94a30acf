"""What a device's weights are worth, and what would make it stronger."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
import pandas as pd

from yahtzee._support.estimates import Estimate
from yahtzee.device.advice import HOLD_WEIGHTS, ROW_REPAIR, TUNE_FOR_ROW_REPAIR
from yahtzee.device.exports.export import Export
from yahtzee.device.exports.layout import AVERAGES_HOLD
from yahtzee.device.learning import learning
from yahtzee.device.tuning import Tuning, tune
from yahtzee.game.rules import HANDHELD
from yahtzee.players.handheld.model import Handheld
from yahtzee.players.handheld.settings import Experience, Repair
from yahtzee.players.handheld.weights import Weights
from yahtzee.simulation.strength import losses
from yahtzee.solver.values import optimal_mean

_GAMES = 6000
_ERASED_AFTER = 10_001  # games
_FEW_GAMES = 50
_WORTH_DOING = 0.5  # points a game


@dataclass(frozen=True)
class Worth:
    """The model on Hard, with the luck taken out. Gains are measured on the same dice."""

    weights: Weights
    mean_score: Estimate
    over_factory: Estimate
    row_search_gain: Estimate  # from repairing it, with these weights

    @property
    def tuned(self) -> Tuning:
        """It runs a search, so no diagnosis prints it. The same goes for `tuned_for_repair`."""
        return tune()

    @property
    def tuned_for_repair(self) -> Tuning:
        return tune(repairs=ROW_REPAIR)

    @property
    def table(self) -> pd.DataFrame:
        columns = {"this device": self.weights.printed, "factory": Weights().printed}
        return pd.DataFrame(columns).map("{:g}".format).rename_axis("weight")

    def __str__(self) -> str:
        text = f"With its weights a model of the AI averages {self.mean_score:.1f} in {self.over_factory.games:,} games"
        if self.weights == Weights():
            return f"{text}; they are the factory's."
        return f"{text}, which is {self.over_factory:+.1f} on the factory's."


def worth_of(export: Export) -> Worth:
    learned = (export.weights or Weights(), export.experience)
    own_losses = _losses(*learned, Repair(0))
    return Worth(
        weights=export.weights or Weights(),
        mean_score=Estimate.of(optimal_mean(HANDHELD) - own_losses),
        over_factory=Estimate.of(_losses(Weights(), Experience(0), Repair(0)) - own_losses),
        row_search_gain=Estimate.of(own_losses - _losses(*learned, Repair.RIGHT_OUTLOOK)),
    )


@lru_cache(64)
def _losses(weights: Weights, experience: Experience, repairs: Repair) -> np.ndarray:
    return losses(Handheld(HANDHELD, "hard", [(weights, experience)], repairs), _GAMES, seed=0)


def next_steps(export: Export, worth: Worth | None, table_suspect: bool) -> list[str]:
    steps = []
    games = export.games or 0
    if games > 0.9 * _ERASED_AFTER:
        steps.append(
            f"Keep this export: the device erases everything at the first power-on after game {_ERASED_AFTER:,}."
        )
    if export.warnings:
        steps.append("Export again, since this copy is not clean. `yahtzee capture` saves it straight from the port.")
    if worth:
        steps += _improvements(export, worth)
    elif table_suspect:
        steps.append(
            "Check its table with `yahtzee audit vtable.h`, or make a new one with `yahtzee tables --firmware v2`."
        )
    elif export.firmware == "v2":
        steps.append(
            "V2 has nothing to learn, and ignores the level. For levels that differ, and a God Mode that plays "
            "to win, install the player of `yahtzee tables --firmware v2 --player`."
        )
    if export.games is not None and games < _FEW_GAMES:
        steps.append(f"Play {_FEW_GAMES} games or more and export again; with fewer, luck hides almost everything.")
    if games > 0.9 * AVERAGES_HOLD:
        steps.append(
            "For box averages that can be trusted, export and reset every 1,000 games; that resets its learning too."
        )
    return steps


def _improvements(export: Export, worth: Worth) -> list[str]:
    """The best first. Each gain is the model's, over this device as it is."""
    now = worth.mean_score.mean
    steps = [
        "Install the player of `yahtzee tables --firmware v1 --player`, or move to V2: "
        f"about {optimal_mean(HANDHELD) - now:+.0f} points a game over this device.",
        f"Or repair the row search: {worth.row_search_gain:+.1f} with this device's weights. "
        f"Run {TUNE_FOR_ROW_REPAIR} for those that go with it.",
        f"Learning erases about half of a tuned gain in 200 games. To hold the weights, {HOLD_WEIGHTS}.",
    ]
    if export.training_games == 0 and worth.over_factory.mean < 2:
        gain = _mean_after_train_ai() - now
        if gain > _WORTH_DOING:
            steps.append(f"Without a PC, run 200 games of Train AI: about {gain:+.0f} points. More adds little.")
    return steps


@cache
def _mean_after_train_ai() -> float:
    return learning("train-ai", [200], devices=20, games=_GAMES // 20).table["mean_score"].iloc[-1]
