"""vtable.h, the table that V2 plays from."""

import numpy as np

from yahtzee._support.errors import YahtzeeError
from yahtzee._support.files import PathLike
from yahtzee._support.text import counted
from yahtzee.core.game.rules import HANDHELD, NAMED_RULES, Rules, RulesLike, load_rules
from yahtzee.core.game.state import turns_left
from yahtzee.core.solver.values import optimal_mean
from yahtzee.handheld.tables.compact import C_TYPES, FRACTION_BITS
from yahtzee.handheld.tables.fitting import LEAST_BYTES, fit, read_size
from yahtzee.handheld.tables.header import Header, render
from yahtzee.handheld.tables.v2_cells import MASK, OFFSETS, PER_POINT, STATES, exact_cells, reachable, strength
from yahtzee.handheld.v1.settings import check_fits_handheld
from yahtzee.play.games.training import learner_from
from yahtzee.play.players.learner.learner import Learner

FULL_BYTES = 4 * len(OFFSETS) + 2 * len(MASK)
_CODE_FOR_FULL = 64  # the index formula, where it is called
_MOST_IN_A_CELL = 65535


def v2_table(
    max_bytes: int | str | None = None, *, rules: RulesLike = HANDHELD, weights: Learner | PathLike | None = None
) -> Header:
    """The most exact `vtable.h` that fits so much flash ("16K" will do), or else the plain full table.

    With `weights`, a learner or its file, the table holds that learner's guesses. The unmodified sketch plays
    the `handheld` rules.
    """
    rules = load_rules(rules)
    budget = None if max_bytes is None else read_size(max_bytes, "table", LEAST_BYTES)
    is_full = budget is None or budget >= FULL_BYTES + _CODE_FOR_FULL
    command = _command(rules, budget)
    if weights is None:
        rounded = _rounded(exact_cells(rules), rules)
    elif is_full:
        learner = learner_from(weights, rules)
        rounded = _rounded(_learned_cells(learner), rules)
        command += f" --weights <a learner of {counted(learner.games, 'game')}>"
    else:
        raise YahtzeeError(f"A learner's table is always the full one, of {FULL_BYTES:,} bytes. Set no limit on it.")
    if budget is None or is_full:
        values = {"offsets": OFFSETS.tolist(), "cells": rounded.tolist()}
        return _header("vtable_full.h.j2", values, rules, command, FULL_BYTES, rounded)
    table = fit(rules, budget)
    cells = table.decode()
    lossless = bool((cells == rounded)[reachable()].all())
    values = {"table": table, "types": C_TYPES, "fraction_bits": FRACTION_BITS, "lossless": lossless}
    return _header("vtable_compact.h.j2", values, rules, command, table.bytes, cells)


def _learned_cells(learner: Learner) -> np.ndarray:
    """A guess can be negative, and a cell cannot. Raising all the cards with so many open boxes changes no move."""
    check_fits_handheld(learner.rules, "The firmware's table")
    cells = PER_POINT * learner.guesses(STATES)
    turns = turns_left(STATES)
    lowest = np.zeros(turns.max() + 1)
    np.minimum.at(lowest, turns, cells)
    return cells - lowest[turns]


def _rounded(cells: np.ndarray, rules: Rules) -> np.ndarray:
    rounded = np.rint(cells).astype(np.int64)
    if rounded.max() > _MOST_IN_A_CELL:
        raise YahtzeeError(
            f"A cell holds at most {_MOST_IN_A_CELL / PER_POINT} points, "
            f"and the {rules.title} need {rounded.max() / PER_POINT}."
        )
    return rounded


def _header(template: str, values: dict, rules: Rules, command: str, size: int, cells: np.ndarray) -> Header:
    score = strength(rules, cells)
    loss = max(optimal_mean(rules) - score, 0)
    claim = f"an exact mean of {score:.6f} points, {loss:.6f} short of the optimum."
    text = render(template, command=command, rules=rules, size=size, strength=claim, **values)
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
