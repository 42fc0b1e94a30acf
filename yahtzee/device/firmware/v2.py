"""vtable.h, the table that V2 plays from."""

import numpy as np

from yahtzee._support.errors import YahtzeeError
from yahtzee.device.firmware.cells import exact_cells, strength
from yahtzee.device.firmware.fitting import LEAST_BYTES, fit
from yahtzee.device.firmware.header import Header, render
from yahtzee.device.firmware.sizes import read_size
from yahtzee.game.rules import HANDHELD, NAMED_RULES, Rules, RulesLike, load_rules
from yahtzee.players.tables.compact import C_TYPES, FRACTION_BITS
from yahtzee.players.tables.layout import MASK, OFFSETS, PER_POINT, reachable
from yahtzee.solver.values import optimal_mean

FULL_BYTES = 4 * len(OFFSETS) + 2 * len(MASK)
_CODE_FOR_FULL = 64  # the index formula, where it is called
_MOST_IN_A_CELL = 65535


def v2_table(max_bytes: int | str | None = None, *, rules: RulesLike = HANDHELD) -> Header:
    """The most exact `vtable.h` that fits so much flash ("16K" will do), or else the plain full table.

    The unmodified sketch plays the `handheld` rules.
    """
    rules = load_rules(rules)
    budget = None if max_bytes is None else _bytes(max_bytes)
    rounded = _rounded_cells(rules)
    if budget is None or budget >= FULL_BYTES + _CODE_FOR_FULL:
        values = {"offsets": OFFSETS.tolist(), "cells": rounded.tolist()}
        return _header("vtable_full.h.j2", values, rules, budget, FULL_BYTES, rounded)
    table = fit(rules, budget)
    cells = table.decode()
    lossless = bool((cells == rounded)[reachable()].all())
    values = {"table": table, "types": C_TYPES, "fraction_bits": FRACTION_BITS, "lossless": lossless}
    return _header("vtable_compact.h.j2", values, rules, budget, table.bytes, cells)


def _rounded_cells(rules: Rules) -> np.ndarray:
    rounded = np.rint(exact_cells(rules)).astype(np.int64)
    if rounded.max() > _MOST_IN_A_CELL:
        raise YahtzeeError(
            f"A cell holds at most {_MOST_IN_A_CELL / PER_POINT} points, "
            f"and the {rules.title} need {rounded.max() / PER_POINT}."
        )
    return rounded


def _header(template: str, values: dict, rules: Rules, budget: int | None, size: int, cells: np.ndarray) -> Header:
    score = strength(rules, cells)
    loss = max(optimal_mean(rules) - score, 0)
    claim = f"an exact mean of {score:.6f} points, {loss:.6f} short of the optimum."
    text = render(template, command=_command(rules, budget), rules=rules, size=size, strength=claim, **values)
    return Header("vtable.h", rules, size, score, text)


def _command(rules: Rules, budget: int | None) -> str:
    """The command that makes the header again."""
    command = "yahtzee tables --firmware v2"
    if budget is not None:
        command += f" --max-bytes {budget}"
    if rules != HANDHELD:
        source = rules if rules.name in NAMED_RULES else "<its rules file>"
        command += f" --rules {source}"
    return command


def _bytes(size: int | str) -> int:
    budget = read_size(size)
    if budget < LEAST_BYTES:
        raise YahtzeeError(f"No table fits {budget} bytes. The least is {LEAST_BYTES}.")
    return budget
