"""What a device's weights are worth, and what would make it stronger."""

from dataclasses import asdict, dataclass, replace
from functools import cache, lru_cache
from typing import Any

import numpy as np
import pandas as pd

from yahtzee._support.blocks import Block, Table
from yahtzee._support.estimates import Estimate
from yahtzee._support.result import Result
from yahtzee.core.game.rules import HANDHELD
from yahtzee.core.solver.values import optimal_mean
from yahtzee.handheld.diagnosis.stock_player import model
from yahtzee.handheld.exports.export import Export
from yahtzee.handheld.exports.installed import FORMAT, Installed, LevelRecord
from yahtzee.handheld.exports.layout import AVERAGES_HOLD
from yahtzee.handheld.v1.learning import learning
from yahtzee.handheld.v1.settings import Experience, Repair
from yahtzee.handheld.v1.tuning import HOLD_WEIGHTS, TUNE_FOR_ROW_REPAIR
from yahtzee.handheld.v1.weights import Weights
from yahtzee.play.games.strength import losses

_GAMES = 6000
_ERASED_AFTER = 10_001  # games
_FEW_GAMES = 50
_PRACTICE_GAMES = 200
_WORTH_DOING = 0.5  # points a game
_PLAY_MORE = f"Play at least {_FEW_GAMES} games, and export again. In fewer, luck hides how well the device plays."
_WENT_BACK = (
    "If you went back to the original program from a player that yahtzee 1.0.0 installed, that player's games are "
    "still in these figures. To judge the original alone, reset AI Stats and play again."
)
_CHECK_THE_TABLE = (
    "V2 takes its moves from a table in the file vtable.h, which may be wrong. Check it with "
    "`yahtzee audit vtable.h`, or make a new one with `yahtzee tables --firmware v2 --out tables`."
)


@dataclass(frozen=True)
class Worth(Result):
    """The model on Hard, with the luck taken out. Gains are measured on the same dice."""

    weights: Weights
    mean_score: Estimate
    over_factory: Estimate
    row_search_gain: Estimate  # from repairing it, with these weights

    @property
    def table(self) -> pd.DataFrame:
        columns = {"this device": self.weights.printed, "factory": Weights().printed}
        return pd.DataFrame(columns).map("{:g}".format).rename_axis("weight")

    def facts(self) -> dict[str, Any]:
        return asdict(self) | {"weights": self.weights.printed}

    def blocks(self, full: bool = True) -> list[Block]:
        return [str(self), Table.of(self.table)]

    def __str__(self) -> str:
        text = (
            "V1, the handheld's first program, learns eight numbers, its weights. "
            f"With this device's, our model of V1 averages {self.mean_score:.1f} points"
        )
        method = f"(± is the typical error of {self.over_factory.games:,} simulated games)"
        if self.weights == Weights():
            return f"{text} {method}. They are still the weights of a new device."
        difference = replace(self.over_factory, mean=abs(self.over_factory.mean))
        side = "more" if self.over_factory.mean >= 0 else "less"
        return f"{text}. That is {difference:.1f} {side} than a new device {method}."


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
    return losses(model(weights, experience, repairs), _GAMES, seed=0)


def next_steps(export: Export, player: str | None, worth: Worth | None, table_suspect: bool) -> list[str]:
    steps = []
    games = export.games or 0
    if games > 0.9 * _ERASED_AFTER and not export.stands_still:
        steps.append(
            "Keep this export. The handheld's program erases all its statistics and learning the first time that it "
            f"is switched on after game {_ERASED_AFTER:,}."
        )
    is_later_format = export.installed and export.installed.format not in (None, FORMAT)
    if is_later_format:
        steps.append("Update yahtzee, and run this again.")
    elif export.warnings:
        steps.append("This copy has faults (see the warnings). Export again with `yahtzee capture --out export.txt`.")
    elif not (export.has_its_end or export.installed):
        steps.append("Copy the export down to its END line, or save it with `yahtzee capture --out export.txt`.")
    if export.installed:
        return steps + _for_installed(export.installed)
    if player is None:
        return steps + _for_another_player(export) if export.has_its_end else steps
    if worth:
        steps += _improvements(export, worth)
    elif table_suspect:
        steps += [_WENT_BACK, _CHECK_THE_TABLE]
    elif export.firmware == "v2":
        steps.append(
            "V2 does not learn, and it plays the same on every difficulty level. For levels that differ, the hardest "
            "of which watches your card and plays to win, install our computer player. "
            "`yahtzee install Yahtzee_v2 --out upgraded` puts it into a copy of the program."
        )
    if export.games is not None and games < _FEW_GAMES:
        steps.append(_PLAY_MORE)
    if games > 0.9 * AVERAGES_HOLD:
        steps.append(
            f"The device's box averages go wrong after {AVERAGES_HOLD:,} games. To keep them right, export its "
            f"statistics and reset them every {AVERAGES_HOLD:,} games. A reset also erases what it has learned."
        )
    return steps


def _for_another_player(export: Export) -> list[str]:
    steps = [
        _WENT_BACK,
        "If you put in a player from `yahtzee tables --player` by hand, its export cannot say so. "
        "A program made by `yahtzee install` exports the true results of each level.",
    ]
    if export.firmware == "v2":
        steps.append(f"If you did not change the player: {_CHECK_THE_TABLE}")
    return steps


def _for_installed(installed: Installed) -> list[str]:
    steps = []
    if names := [level.name for level in installed.levels if _misses_its_promise(level)]:
        steps.append(
            f"Against you, the wins of {' and '.join(names)} are not as promised. "
            "`yahtzee levels --against export.txt` finds levels that suit your own play."
        )
    if installed.weights and installed.learner_games:
        steps.append("To save a copy of what it has learned, run stats with `--weights-out learner.csv`.")
    if installed.has_every_level and installed.own.games < _FEW_GAMES:
        steps.append(_PLAY_MORE)
    return steps


def _misses_its_promise(level: LevelRecord) -> bool:
    """Only a level that makes mistakes was set to win a given share."""
    rate = level.win_rate
    if not rate or level.tolerance <= 0:
        return False
    return not rate.interval.low <= level.promised_win_rate <= rate.interval.high


def _improvements(export: Export, worth: Worth) -> list[str]:
    """The best first. Each gain is the model's, over this device as it is."""
    now = worth.mean_score.mean
    steps = [
        f"To gain up to {optimal_mean(HANDHELD) - now:.0f} points a game, install our computer player and choose its "
        "hardest level. Run `yahtzee install Yahtzee_v1 --out upgraded`. "
        "V2, the handheld's second program, gains about as much.",
        "Or fix a bug in how V1 looks up its odds. "
        f"That is worth {worth.row_search_gain:+.1f} points a game with this device's weights. "
        f"Run {TUNE_FOR_ROW_REPAIR} for the steps and the best weights.",
        "If you install the weights that `yahtzee tune` finds, V1's own learning will change them and undo part of "
        f"the gain; that command says how much. {HOLD_WEIGHTS}",
    ]
    if export.training_games == 0 and worth.over_factory.mean < 2:
        gain = _mean_after_train_ai() - now
        if gain > _WORTH_DOING:
            steps.append(
                f"If you cannot change the program, let the device practise for {_PRACTICE_GAMES} games with Tools, "
                f"Train AI. In our model that adds about {gain:.0f} points a game. "
                "Further practice adds little, as the report's page on learned weights shows."
            )
    return steps


@cache
def _mean_after_train_ai() -> float:
    return learning("train-ai", [_PRACTICE_GAMES], devices=20, games=_GAMES // 20).table["mean_score"].iloc[-1]
