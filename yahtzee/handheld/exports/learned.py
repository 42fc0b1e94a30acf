"""The handheld's model with what a device has learned, from an export or from its eight weights."""

import os
import re
from collections.abc import Iterable
from typing import Any

from yahtzee._support.errors import YahtzeeError, warn
from yahtzee.core.game.rules import Rules
from yahtzee.handheld.exports.export import Export, read_exports
from yahtzee.handheld.v1.model import Handheld
from yahtzee.handheld.v1.settings import Experience, check_repairs
from yahtzee.handheld.v1.weights import Weights

_NUMBER = r"-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)"


def model(rules: Rules, level: str, weights: Any, repairs: str | Iterable[str]) -> Handheld:
    return Handheld(rules, level, [learned_from(weights)], check_repairs(repairs))


def learned_from(weights: Any) -> tuple[Weights, Experience]:
    if isinstance(weights, str | bytes | os.PathLike):
        weights = read_weights(weights)
    if weights is None:
        return Weights(), Experience(0)
    if isinstance(weights, Weights):
        return weights.checked(), Experience(0)
    if not isinstance(weights, Export):
        return Weights.from_printed(weights), Experience(0)
    if weights.installed:
        raise YahtzeeError(
            f"{weights.source} comes from a device with our player installed, which does not use V1's eight weights. "
            "If one of its levels learns, `yahtzee stats EXPORT --weights-out learner.csv` saves that as a player."
        )
    if weights.weights is None:
        raise YahtzeeError(f"{weights.source} has no whole set of weights; only V1 exports them.")
    return weights.weights, weights.experience


def read_weights(source: str | bytes | os.PathLike[str]) -> list[float] | Export:
    """The numbers in a text that holds nothing else, or else the last export in a file or a pasted text."""
    if isinstance(source, str) and re.fullmatch(rf"\s*{_NUMBER}(?:[\s,;]+{_NUMBER})+[\s,;]*", source):
        return [*map(float, re.findall(_NUMBER, source))]
    export = read_exports(source)[-1]
    for warning in export.warnings:
        warn(warning)
    return export
