"""Sums over games, from which means, their errors and their 95 % intervals follow.

Games that all came out alike show nothing of the variance. If a value's range is known, the error is then
the one that a further game at its far end would give; if not, the error is unknown.
"""

import re
from dataclasses import dataclass, replace
from math import ceil, isnan, log10, nan, sqrt
from statistics import NormalDist
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from yahtzee._support.errors import YahtzeeError
from yahtzee._support.result import Result

_ROUNDING = 1e-9  # an error this small is that of the arithmetic
_FEW_GAMES = 30  # with fewer, two standard errors fall well short of a 95 % interval
_FEW_OF_A_KIND = 10  # and so they do for a share with fewer wins than this, or fewer losses


class Interval(NamedTuple):
    low: float
    high: float

    def __format__(self, style: str) -> str:
        return f"{self.low:{style}} to {self.high:{style}}"

    def rounded_outwards(self) -> "Interval":
        """To one decimal, so that the range shown still holds the truth."""
        return Interval(float(np.floor(self.low * 10) / 10), float(np.ceil(self.high * 10) / 10))


@dataclass(frozen=True)
class Estimate(Result):
    """A simulated mean."""

    mean: float
    standard_error: float  # NaN for a single game, or games that were all alike
    games: int

    @classmethod
    def of(cls, values: np.ndarray) -> Self:
        return cls.of_variance(float(np.mean(values)), float(np.var(values)), len(values))

    @classmethod
    def of_counts(cls, values: np.ndarray, counts: np.ndarray) -> Self:
        """From how many games had each value. Counts add up exactly, however a run was split."""
        games = int(counts.sum())
        mean = float(values @ counts) / games
        return cls.of_variance(mean, float((values - mean) ** 2 @ counts) / games, games)

    @classmethod
    def of_variance(cls, mean: float, variance: float, games: int) -> Self:
        """From the mean squared distance of the games from their mean."""
        return cls(mean, sqrt(variance / (games - 1)) if variance > _ROUNDING**2 else nan, games)

    def up_to(self, most: float) -> Self:
        """With what follows from knowing that every value lies between 0 and `most`."""
        if self.games == 1 or not isnan(self.standard_error):
            return self
        return replace(self, standard_error=max(self.mean, most - self.mean) / (self.games + 1))

    @property
    def interval(self) -> Interval:
        """Student's 95 % interval; NaN where the error is unknown."""
        from scipy.special import stdtrit  # it is slow to import

        reach = float(stdtrit(self.games - 1, 0.975)) * self.standard_error if self.standard_error else 0.0
        return Interval(self.mean - reach, self.mean + reach)

    def interval_up_to(self, most: float) -> Interval:
        """For values from 0 to `most`, with room for games at either end that are too rare to have been seen."""
        unseen = share_interval(0, self.games).high
        low = np.fmin(self.interval.low, self.mean * (1 - unseen))
        high = np.fmax(self.interval.high, self.mean + unseen * (most - self.mean))
        return Interval(max(float(low), 0.0), min(float(high), float(most)))

    def facts(self) -> dict[str, Any]:
        return self._pick("mean", "standard_error", "games", "interval")

    def __format__(self, style: str) -> str:
        """Mean ± error, with more decimals than asked for if the error would otherwise read as none."""
        style = style or ".2f"
        if (fixed := re.fullmatch(r"(.*\.)(\d+)([f%])", style)) and self.standard_error > _ROUNDING:
            shown = self.standard_error * (100 if fixed[3] == "%" else 1)
            style = f"{fixed[1]}{max(int(fixed[2]), ceil(-log10(2 * shown)))}{fixed[3]}"
        return f"{self.mean:{style}}{self._doubt(style)}"

    def _doubt(self, style: str) -> str:
        """What follows the mean in print."""
        if self.games == 1:
            return ""
        if isnan(self.standard_error):
            return " (all alike, so the error is unknown)"
        error = f" ± {self.standard_error:{style.lstrip('+')}}"
        return f"{error} (95% interval {self.interval:{style}})" if self.games < _FEW_GAMES else error

    def __str__(self) -> str:
        return format(self)


class Share(Estimate):
    """A simulated share of the wins, with ties as half."""

    @classmethod
    def of_outcomes(cls, lost_tied_won: np.ndarray) -> Self:
        return cls.of_counts(np.array([0, 0.5, 1]), lost_tied_won).up_to(1)

    @property
    def interval(self) -> Interval:
        """Wilson's. Ties make it a little wider than it need be."""
        return share_interval(self.mean * self.games, self.games)

    def _doubt(self, style: str) -> str:
        would_mislead = self.games < _FEW_GAMES or min(self.mean, 1 - self.mean) * self.games < _FEW_OF_A_KIND
        return f" (95% interval {self.interval:{style}})" if would_mislead else super()._doubt(style)


def estimate(values: ArrayLike) -> Estimate:
    """The mean of a number from each game, with its standard error."""
    numbers = np.asarray(values, float).ravel()
    if not len(numbers):
        raise YahtzeeError("An estimate needs at least one number.")
    return Estimate.of(numbers)


def add_counts(counts: np.ndarray, more: np.ndarray) -> np.ndarray:
    length = max(len(counts), len(more))
    return np.pad(counts, (0, length - len(counts))) + np.pad(more, (0, length - len(more)))


def share_interval(count: float, games: int) -> Interval:
    """Wilson's 95 % interval for a rate."""
    z = NormalDist().inv_cdf(0.975)
    middle = count + z**2 / 2
    reach = z * sqrt(count * (games - count) / games + z**2 / 4)
    return Interval(max(0.0, (middle - reach) / (games + z**2)), min(1.0, (middle + reach) / (games + z**2)))
