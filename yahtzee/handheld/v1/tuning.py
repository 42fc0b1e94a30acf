"""The best eight weights that the handheld can hold."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from yahtzee._support.blocks import frame
from yahtzee._support.cache import cached
from yahtzee._support.errors import whole_number
from yahtzee._support.progress import progress
from yahtzee._support.result import Result
from yahtzee.core.game.rules import HANDHELD, Rules
from yahtzee.handheld.v1.model import Handheld
from yahtzee.handheld.v1.settings import Experience, Repair, check_repairs
from yahtzee.handheld.v1.weights import WEIGHTS, Weights
from yahtzee.play.games.strength import play_for_losses, strength
from yahtzee.play.games.throws import seeded

if TYPE_CHECKING:
    import pandas as pd

_POPULATION = 3  # for each weight
_GENERATIONS = 28
_FRESH_GAMES = 100_000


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
    def table(self) -> "pd.DataFrame":
        columns = {
            "weight": [weight.label for weight in WEIGHTS],
            "factory": [f"{printed:g}" for printed in Weights().printed.values()],
            "tuned": [f"{printed:g}" for printed in self.weights.printed.values()],
            "in the sketch": [
                f"aiLearning.{weight.field} = {byte};" for weight, byte in zip(WEIGHTS, self.weights, strict=True)
            ],
        }
        return frame(columns, "weight")

    def __str__(self) -> str:
        repaired = f" and {', '.join(self.repairs)}" if self.repairs else ""
        return (
            f"With these weights{repaired} the model averages {self.mean_score:.2f} ± {self.standard_error:.2f} "
            f"in {self.games:,} fresh games ({self.rules.title})."
        )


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
