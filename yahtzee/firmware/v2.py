"""vtable.h, the table that V2 plays from."""

import numpy as np

from yahtzee._support.errors import YahtzeeError
from yahtzee.firmware.cells import (
    CELL_COUNT,
    MASKS,
    OFFSETS,
    cell_index,
    exact_cells,
    reachable_states,
    strength,
)
from yahtzee.firmware.header import Header, render
from yahtzee.game.rules import HANDHELD, NAMED_RULES, Rules, RulesLike, load_rules
from yahtzee.solver.table import optimal_mean

FULL_BYTES = 4 * MASKS + 2 * CELL_COUNT


def v2_table(*, rules: RulesLike = HANDHELD) -> Header:
    """V2's `vtable.h`. The unmodified sketch plays the `handheld` rules."""
    rules = load_rules(rules)
    rounded = np.rint(exact_cells(rules))
    if rounded.max() > np.iinfo(np.uint16).max:
        raise YahtzeeError(f"A cell holds at most 655.35 points; the {rules} rules need {rounded.max() / 100}.")
    cells = np.zeros(CELL_COUNT, np.uint16)
    cells[cell_index(reachable_states())] = rounded
    score = strength(rules, rounded)
    text = render(
        "vtable_full.h.j2",
        **_banner(rules, FULL_BYTES, score),
        offsets=OFFSETS.tolist(),
        cells=cells.tolist(),
    )
    return Header("vtable.h", rules, FULL_BYTES, score, text)


def _banner(rules: Rules, size: int, score: float) -> dict[str, object]:
    named = rules.name if rules.name in NAMED_RULES else "<its rules file>"
    best = optimal_mean(rules)
    return {
        "command": "yahtzee tables --firmware v2" + f" --rules {named}" * (rules != HANDHELD),
        "rules": rules,
        "size": size,
        "strength": f"an exact mean of {score:.6f} points, {max(best - score, 0):.6f} short of the optimum.",
    }
