"""Reading constant arrays out of C or C++ source."""

import ast
import re
from math import prod
from statistics import mode
from typing import NamedTuple

import numpy as np

from yahtzee._support.errors import YahtzeeError, quoted

_NOT_CODE = re.compile(r"""//(?:\\\n|[^\n])*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""", re.DOTALL)
_DISABLED = re.compile(r"^[ \t]*#[ \t]*if[ \t]+0\b.*?(?:^[ \t]*#[ \t]*(?:endif|else)\b|\Z)", re.DOTALL | re.MULTILINE)
_DECIMAL = re.compile(r"(?P<number>(?P<mantissa>[-+]?(?:\d+\.?\d*|\.\d+))(?:e(?P<exponent>[-+]?\d{1,2}))?)[ful]*")
_OTHER_BASE = re.compile(r"(?P<number>[-+]?0(?:x[\da-f]{1,16}|b[01]{1,64}|[0-7]{1,21}))[ul]*")
_LONGEST_NUMBER = 400  # characters
_QUOTIENT_DECIMALS = 9  # 20.0 / 36 is as exact as a float can be

Nested = list["Nested | str"]


class Array(NamedTuple):
    cells: np.ndarray
    rounding: np.ndarray  # how far rounding can have moved each cell, judged by its digits


class Source:
    def __init__(self, text: str) -> None:
        self.code = _DISABLED.sub(" ", _NOT_CODE.sub(" ", text))  # without comments, strings or `#if 0`

    def array(self, name: str, shape: tuple[int, ...] | None = None) -> Array | None:
        """The array defined under this name, flat unless its `shape` is given."""
        found = re.search(rf"\b{name}\s*(?P<sizes>(?:\[[^\]]{{0,80}}\]\s*)+)[\w\s()]{{0,200}}=?\s*(?=\{{)", self.code)
        if not found:
            return None
        body, semicolon, _ = self.code[found.end() :].partition(";")
        body = body.strip().lower()
        if not semicolon or not body.endswith("}") or body.count("{") != body.count("}"):
            raise YahtzeeError(f"The array {name} is cut off, or its braces do not match.")
        if shape:
            _check_sizes(found["sizes"], shape, name)
            return _as_array(_flat(_nested(body, name), shape, name), shape, name)
        literals = re.findall(r"[^\s,{}]+", body)
        return _as_array(literals, (len(literals),), name)


def _check_sizes(declared: str, shape: tuple[int, ...], name: str) -> None:
    """A size that is left out, or is a name, is taken on trust."""
    sizes = [size.strip() for size in re.findall(r"\[([^\]]*)\]", declared)]
    differs = any(size.isdecimal() and int(size) != wanted for size, wanted in zip(sizes, shape, strict=False))
    if differs or len(sizes) != len(shape):
        raise YahtzeeError(f"{name} is declared [{']['.join(sizes)}], but the firmware's is {list(shape)}.")


def _nested(body: str, name: str) -> Nested:
    """With each number quoted and brackets for braces, it is a Python list."""
    quoted_cells = re.sub(r"[^\s{},][^{},]*", lambda number: repr(number[0].strip()), body)
    try:
        (nested,) = ast.literal_eval(f"[{quoted_cells}]".replace("{", "[").replace("}", "]"))
    except (SyntaxError, ValueError, TypeError):
        raise YahtzeeError(f"The braces or commas of {name} do not match.") from None
    return nested


def _flat(items: Nested, shape: tuple[int, ...], name: str) -> list[str]:
    """As in C, inner braces may be left out, and cells that are not given are zero."""
    cells: list[str] = []
    for item in items:
        if isinstance(item, str):
            cells.append(item)
        elif inner_shape := shape[1:]:
            cells += _flat(item, inner_shape, name)
        else:
            raise YahtzeeError(f"{name} has more levels of braces than dimensions.")
    if len(cells) > prod(shape):
        raise YahtzeeError(f"{name} has {len(cells)} cells where {prod(shape)} fit.")
    return cells + ["0"] * (prod(shape) - len(cells))


def _as_array(literals: list[str], shape: tuple[int, ...], name: str) -> Array:
    known = {literal: _number(literal, name) for literal in set(literals)}
    cells, decimals = np.array([known[literal] for literal in literals], float).reshape(-1, 2).T
    # 0.25 among numbers of four decimals is taken for 0.2500.
    of_fractions = decimals[cells % 1 > 0].tolist()
    usual = mode(of_fractions) if of_fractions else 0
    rounding = 0.5 * 10.0 ** -np.maximum(decimals, usual)
    return Array(cells.reshape(shape), rounding.reshape(shape))


def _number(literal: str, name: str) -> tuple[float, int]:
    """Its value and its decimals."""
    text = re.sub(r"[\s()']", "", literal)
    if whole := _OTHER_BASE.fullmatch(text):
        has_prefix = "x" in text or "b" in text
        return int(whole["number"], base=0 if has_prefix else 8), 0
    match [_DECIMAL.fullmatch(part[:_LONGEST_NUMBER]) for part in text.split("/")]:
        case [re.Match() as plain]:
            _, _, fraction = plain["mantissa"].partition(".")
            return float(plain["number"]), len(fraction) - int(plain["exponent"] or 0)
        case [re.Match() as top, re.Match() as bottom] if float(bottom["number"]):
            quotient = float(top["number"]) / float(bottom["number"])
            if "." not in text:  # C divides whole numbers as whole numbers
                quotient = int(quotient)
            return quotient, _QUOTIENT_DECIMALS
    raise YahtzeeError(f"Cannot read {quoted(literal)} in {name} as a number.")
