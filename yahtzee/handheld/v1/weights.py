"""The eight weights that V1 learns: the bytes that it stores, and the numbers that it prints."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from yahtzee._support.errors import YahtzeeError, whole_number


class Weight(NamedTuple):
    label: str  # in the export
    field: str  # in the sketch
    least: int
    most: int
    printed_unit: int  # the export prints the byte divided by this
    unit: int  # the AI multiplies by the byte divided by this

    def byte(self, printed: float) -> int:
        byte = printed * self.printed_unit
        is_whole = math.isfinite(byte) and abs(byte - round(byte)) < 1e-4
        if not (is_whole and self.least <= round(byte) <= self.most):
            least, most, step = (number / self.printed_unit for number in (self.least, self.most, 1))
            raise YahtzeeError(f"{self.label} runs from {least:g} to {most:g} in steps of {step:g}, not {printed:g}.")
        return round(byte)

    def checked(self, byte: int) -> int:
        return whole_number(f"The byte for {self.label}", byte, self.least, self.most)

    def clipped(self, byte: int) -> int:
        return min(max(byte, self.least), self.most)


WEIGHTS = (
    Weight("Yahtzee Priority", "weightYahtzee", 10, 50, 10, 10),
    Weight("Large Straight Priority", "weightLargeStraight", 10, 50, 10, 10),
    Weight("Small Straight Priority", "weightSmallStraight", 8, 50, 10, 10),
    Weight("Full House Priority", "weightFullHouse", 8, 50, 10, 10),
    Weight("3-of-Kind Low Value", "weight3OfKindLow", 10, 60, 1, 10),
    Weight("3-of-Kind High Value", "weight3OfKindHigh", 40, 120, 10, 10),
    Weight("Straight Hold Priority", "weightStraightHold", 10, 60, 1, 35),
    Weight("Upper Bonus Priority", "weightUpperBonus", 20, 200, 50, 50),
)


class Weights(NamedTuple):
    """The stored bytes, in export order. `Weights()` is the factory setting."""

    yahtzee: int = 20
    large_straight: int = 20
    small_straight: int = 16
    full_house: int = 14
    low_triple: int = 30
    high_triple: int = 80
    straight_hold: int = 35
    upper_bonus: int = 50

    @classmethod
    def from_printed(cls, printed: Iterable[float]) -> "Weights":
        """From the eight numbers as the export prints them."""
        printed = list(printed)
        if len(printed) != len(WEIGHTS):
            raise YahtzeeError(f"The handheld has {len(WEIGHTS)} weights, not {len(printed)}.")
        return cls(*(weight.byte(number) for weight, number in zip(WEIGHTS, printed, strict=True)))

    @classmethod
    def limits(cls) -> tuple["Weights", "Weights"]:
        """The lowest and the highest that the device allows."""
        lowest = cls(*(weight.least for weight in WEIGHTS))
        highest = cls(*(weight.most for weight in WEIGHTS))
        return lowest, highest

    def checked(self) -> "Weights":
        return Weights(*(weight.checked(byte) for weight, byte in zip(WEIGHTS, self, strict=True)))

    @property
    def printed(self) -> dict[str, float]:
        """The export's labels and numbers."""
        return {weight.label: byte / weight.printed_unit for weight, byte in zip(WEIGHTS, self, strict=True)}
