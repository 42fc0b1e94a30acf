"""The best eight weights that the handheld can hold, and how to make them hold there."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from yahtzee._support.blocks import Block, Table
from yahtzee._support.cache import cached
from yahtzee._support.errors import whole_number
from yahtzee._support.progress import progress
from yahtzee._support.result import Result
from yahtzee.core.game.rules import HANDHELD, Rules
from yahtzee.handheld.v1.learning import learning
from yahtzee.handheld.v1.model import Handheld
from yahtzee.handheld.v1.settings import Experience, Repair, check_repairs
from yahtzee.handheld.v1.weights import WEIGHTS, Weights
from yahtzee.play.games.strength import play_for_losses, strength
from yahtzee.play.games.throws import seeded

ROW_REPAIR = "right_outlook"  # the only repair that is also a known edit of the sketch
TUNE_FOR_ROW_REPAIR = f"`yahtzee tune --repairs {ROW_REPAIR}`"
HOLD_WEIGHTS = (
    "To stop the learning, delete the call of updateAILearning from the function drawGameOver in Yahtzee_v1.ino, and "
    "do not run Train AI. The device then also stops adding games to its computer player's statistics."
)

_POPULATION = 3  # for each weight
_GENERATIONS = 28
_FRESH_GAMES = 100_000
_STOCK_GAMES = 20_000
_LEARNED_FROM = 200  # games
_DEVICES = 40
_LEGEND = (
    "Weights are the eight numbers by which the handheld's V1 chooses its moves, and the model is our simulation of "
    "V1 on Hard. Its average is in points a game, on dice that the search did not use, and ± is its typical error. "
    '"Factory" is the value on a new handheld, "tuned" is the best that we found, and "in the sketch" is the line '
    "that sets it in the handheld's Arduino program."
)


@dataclass(frozen=True)
class Tuning(Result):
    """Tuned weights for the model on Hard, scored on dice that the search never saw."""

    rules: Rules
    weights: Weights
    mean_score: float
    standard_error: float
    games: int
    repairs: tuple[str, ...] = ()  # that the weights go with

    @property
    def table(self) -> pd.DataFrame:
        columns = {
            "weight": [weight.label for weight in WEIGHTS],
            "factory": [f"{printed:g}" for printed in Weights().printed.values()],
            "tuned": [f"{printed:g}" for printed in self.weights.printed.values()],
            "in the sketch": [
                f"aiLearning.{weight.field} = {byte};" for weight, byte in zip(WEIGHTS, self.weights, strict=True)
            ],
        }
        return pd.DataFrame(columns).set_index("weight")

    def __str__(self) -> str:
        repaired = f" and {', '.join(self.repairs)}" if self.repairs else ""
        return (
            f"With these weights{repaired} the model averages {self.mean_score:.2f} ± {self.standard_error:.2f} "
            f"in {self.games:,} fresh games ({self.rules.title})."
        )

    def facts(self) -> dict[str, Any]:
        figures = self._pick("rules", "mean_score", "standard_error", "games", "repairs")
        return figures | {"weights": self.weights.printed, "bytes": list(self.weights)}

    def blocks(self, full: bool = True) -> list[Block]:
        return [str(self), Table.of(self.table), _LEGEND, *_steps(self)]


def tune(*, repairs: str | Iterable[str] = (), games: int = 3000, seed: int = 0) -> Tuning:
    """Search the device's ranges by differential evolution, grading every trial on the same `games`."""
    repaired = check_repairs(repairs)
    names = tuple(str(repair.name).lower() for repair in repaired)
    games = whole_number("The number of games", games, 10, 1_000_000)
    seed = seeded(seed).seed

    def build() -> tuple[np.ndarray, float, float]:
        best = _search(repaired, games, seed)
        other_seed = seed ^ 1
        fresh = strength(_models([best], repaired), _FRESH_GAMES, seed=other_seed)
        return np.array(best), fresh.mean, fresh.standard_error

    weights, mean, error = cached("tuning", (names, games, seed), build)
    return Tuning(HANDHELD, Weights(*weights.tolist()), mean.item(), error.item(), _FRESH_GAMES, names)


def _search(repairs: Repair, games: int, seed: int) -> Weights:
    from scipy.optimize import differential_evolution

    least, most = np.array(Weights.limits())
    overshoot = (most - least) // 8  # good weights often lie at a limit, which a search rarely lands on

    def within_range(trial: np.ndarray) -> Weights:
        return Weights(*map(int, np.clip(trial, least, most)))

    with progress("Tuning", _GENERATIONS + 1) as advance:

        def generation(trials: np.ndarray) -> np.ndarray:
            lost = _mean_losses([*map(within_range, trials.T)], repairs, games, seed)
            advance(1)
            return lost

        found = differential_evolution(
            generation,
            np.column_stack([least - overshoot, most + overshoot]),
            integrality=[True] * len(WEIGHTS),
            popsize=_POPULATION,
            maxiter=_GENERATIONS,
            tol=0,
            polish=False,
            rng=seed,
            vectorized=True,
            updating="deferred",
        )
    return within_range(found.x)


def _models(trials: list[Weights], repairs: Repair) -> Handheld:
    return Handheld(HANDHELD, "hard", [(weights, Experience(0)) for weights in trials], repairs)


def _mean_losses(trials: list[Weights], repairs: Repair, games: int, seed: int) -> np.ndarray:
    """The trials play each game side by side. They mostly meet the same states, which are then solved once."""
    models = _models(trials, repairs)
    dice = seeded(seed)._replace(repeats=len(trials))
    return play_for_losses(models, games * len(trials), dice).reshape(games, len(trials)).mean(axis=0)


def _steps(tuned: Tuning) -> list[str]:
    """The steps that make these weights hold in the real sketch."""
    if only_modelled := [name for name in tuned.repairs if name != ROW_REPAIR]:
        return [
            "Do not put these weights on a handheld. They need repairs that exist only in the model: "
            f"{', '.join(only_modelled)}. For weights that suit a real handheld, run {TUNE_FOR_ROW_REPAIR}."
        ]
    bug = "V1 has a bug that makes it read the wrong row of its table of odds"
    how = "`yahtzee audit Yahtzee_v1.ino` shows how"
    if tuned.repairs:
        pairing = (
            f"{bug}, and {ROW_REPAIR} is our name for the fix. These weights need that fix, so make it too: {how}."
        )
    else:
        pairing = (
            f"{bug}. These weights are tuned with the bug in place, and fixing it adds nothing to them. "
            f"To gain more, fix it ({how}) and use the weights from {TUNE_FOR_ROW_REPAIR} instead."
        )
    install = (
        "To install the weights, put the eight lines above in place of those in the function resetAILearningData in "
        "Yahtzee_v1.ino, and upload it. The handheld goes on using its saved weights until you reset it, which erases "
        "its statistics. So export those first. Then choose Tools, AI Stats, and hold ENTER for 3 seconds."
    )
    return [pairing, install, _learning_text(tuned)]


def _learning_text(tuned: Tuning) -> str:
    learned = learning("played", [_LEARNED_FROM], weights=tuned.weights, repairs=tuned.repairs, devices=_DEVICES)
    after, stock = learned.strengths[_LEARNED_FROM], strength("handheld-hard", _STOCK_GAMES)
    return (
        f"V1 goes on learning as it plays, which changes the weights again. After {_LEARNED_FROM} games, the model's "
        f"average has gone from {tuned.mean_score:.1f} to {after:.1f} points a game ({_DEVICES} simulated devices). "
        f"For comparison, the model of a new V1 averages {stock:.1f} ({stock.games:,} games). {HOLD_WEIGHTS}"
    )
