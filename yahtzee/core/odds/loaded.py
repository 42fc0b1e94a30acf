"""A die as the weights of its faces: a face comes up with its weight over the sum of them all."""

import re
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from math import gcd, isfinite, lcm
from typing import Any

from yahtzee._support.errors import YahtzeeError, quoted, warn, whole_number
from yahtzee.core.odds.limits import MOST_SIDES, MOST_WEIGHT

Weights = tuple[int, ...]  # from face 1 up, with no common divisor
Loaded = str | Iterable[object] | None

_USUAL_SIDES = 6
_NUMBER = re.compile(r"\d{1,30}(/0*[1-9]\d{0,30})?|\d{0,30}\.\d{1,30}")
_EXAMPLE = "Give a weight for each face from 1 up, like 1,1,1,1,1,2."


def face_weights(sides: int, loaded: Loaded = None) -> Weights:
    """The weights of a fair die, or of a loaded one. A loaded die has a side for each weight.

    >>> face_weights(6, "0.25, 1/4, 0, 0.5")
    (1, 1, 0, 2)
    """
    sides = whole_number("The number of sides", sides, 2, MOST_SIDES)
    if loaded is None:
        return (1,) * sides
    words = _by_face(loaded, sides) if hasattr(loaded, "items") else _split(loaded)
    if not 2 <= len(words) <= MOST_SIDES:
        raise YahtzeeError(f"A loaded die has 2 to {MOST_SIDES} weights, not {len(words):,}. {_EXAMPLE}")
    if sides not in (_USUAL_SIDES, len(words)):
        raise YahtzeeError(f"A die of {sides} sides needs {sides} weights, not {len(words)}.")
    return _in_lowest_terms([_read_weight(word) for word in words])


def is_fair(weights: Weights) -> bool:
    return set(weights) == {1}


def _by_face(loaded: Any, sides: int) -> list[object]:
    """From a mapping or a pandas Series. A Series that was given no index counts from 0, and is read as a list."""
    if not isinstance(loaded, Mapping) and list(loaded.keys()) == list(range(len(loaded))):
        return list(loaded)
    weights = {}
    for label, weight in loaded.items():
        found = re.fullmatch(r"\s*([1-9][0-9]{0,5})(\.0)?\s*", str(label))
        if not found or int(found[1]) > MOST_SIDES:
            raise YahtzeeError(f"Each weight's label must be its face, from 1 to {MOST_SIDES}, not {quoted(label)}.")
        if int(found[1]) in weights:
            raise YahtzeeError(f"There are two weights for the face {found[1]}.")
        weights[int(found[1])] = weight
    highest = max(weights, default=0)
    has_no_gap = highest == len(weights)
    faces = range(1, 1 + (highest if has_no_gap and sides == _USUAL_SIDES else max(highest, sides)))
    if missing := [str(face) for face in faces if face not in weights]:
        warn(f"These faces were given no weight, so they never come up: {', '.join(missing)}.")
    return [weights.get(face, 0) for face in faces]


def _split(loaded: str | Iterable[object]) -> list[object]:
    if isinstance(loaded, str):
        text = loaded.strip().strip("()[]").strip(" ,")
        # One kind of separator, so that decimal commas, as in "0,1; 0,9", are not read as four weights.
        return list(re.split(r"\s*,\s*" if "," in text else r"[\s:;]+", text))
    if isinstance(loaded, Set) or not isinstance(loaded, Iterable):
        raise YahtzeeError(f"Cannot read {quoted(loaded)} as a list of weights. {_EXAMPLE}")
    return list(loaded)


def _read_weight(weight: object) -> Fraction:
    if isinstance(weight, float) and isfinite(weight) and weight >= 0:
        meant = Fraction(weight).limit_denominator(MOST_WEIGHT)  # Python's 1 / 7 stands for a seventh
        return meant if float(meant) == weight else Fraction(str(weight))
    if not _NUMBER.fullmatch(str(weight)):
        raise YahtzeeError(
            f"Cannot read {quoted(weight)} as a weight. Write a number of 0 or more, like 2, 1/6 or 0.15."
        )
    return Fraction(str(weight))


def _in_lowest_terms(weights: list[Fraction]) -> Weights:
    if not any(weights):
        raise YahtzeeError("The weights are all 0, so no face could come up.")
    unit = Fraction(gcd(*(weight.numerator for weight in weights)), lcm(*(weight.denominator for weight in weights)))
    if sum(weights) / unit > MOST_WEIGHT:
        raise YahtzeeError(
            f"As the smallest whole numbers, the weights may add up to at most {MOST_WEIGHT:,}. "
            "Round them, or write fractions such as 1/6."
        )
    return tuple(int(weight / unit) for weight in weights)
