"""V1's lookup tables, with the sketch's names, types and shapes, from the exact odds."""

from functools import cache

import numpy as np

from yahtzee.core.game.dice import FACES, ROLLS
from yahtzee.core.game.rules import HANDHELD
from yahtzee.core.odds.chain import matching_chain
from yahtzee.core.odds.goals import goal_odds
from yahtzee.core.odds.search import one_box_means
from yahtzee.handheld.tables.header import Header, render

UNUSED = ("PROB_SMALL_STRAIGHT", "PROB_LARGE_STRAIGHT")  # the sketch never reads them
WHOLE = ("EV_STATES", "EV_TABLE")  # uint8_t; the rest are float
_ONE_REROLL = 1
_ROWS_THAT_COUNT = {"PROB_OF_KIND": 0, "PROB_LARGE_2D": 3, "PROB_SMALL_2D": 2}  # no move depends on later rows
_SHIPPED_NEAR_MISS = 0.267  # it is read, but the real sketch gains nothing by its repair

_MEANINGS = {
    "EV_STATES": "[hand][die]: the sorted hands, in rising order.",
    "EV_TABLE": "[hand][box][rerolls left]: twice the mean points in a box that every reroll is played for.",
    "PROB_OF_KIND": "[k - 1][n]: the chance of k or more alike after rerolling n dice; the rest are kept and alike.",
    "PROB_LARGE_2D": "[5 - run][rerolls left]: the best chance from a made straight, 2345, 234, 23, one die, nothing.",
    "PROB_SMALL_2D": "[4 - run][rerolls left]: the best chance from a made straight, 234, 23, one die, nothing.",
    "PROB_SMALL_STRAIGHT": "Column 1 of PROB_SMALL_2D, and a spare cell. The sketch never reads it.",
    "PROB_LARGE_STRAIGHT": "Column 1 of PROB_LARGE_2D. The sketch never reads it.",
}


@cache
def exact_tables() -> dict[str, np.ndarray]:
    """By name, before rounding."""
    large = _straight("large_straight", ["2345", "234", "23"])
    small = _straight("small_straight", ["234", "23"])
    return {
        "EV_STATES": np.array(ROLLS, float),
        "EV_TABLE": 2 * one_box_means(),
        "PROB_OF_KIND": _of_a_kind(),
        "PROB_LARGE_2D": large,
        "PROB_SMALL_2D": small,
        "PROB_SMALL_STRAIGHT": np.pad(small[:, _ONE_REROLL], (0, 1)),
        "PROB_LARGE_STRAIGHT": large[:, _ONE_REROLL],
    }


def _of_a_kind() -> np.ndarray:
    """The sketch's table has a row for six alike, which stays 0."""
    table = np.zeros((6, 6))
    for rerolled in range(6):
        exactly = matching_chain(keep=[1] * (5 - rerolled)).after(1)  # [alike - 1]
        for row in range(5):
            table[row, rerolled] = sum(exactly[row:])
    return table


def _straight(goal: str, runs: list[str]) -> np.ndarray:
    """[what is kept, rerolls left]: from a made straight, each of these runs, the best single die, and nothing."""

    def chances(*keeps: str) -> list[float]:
        return [
            float(max(goal_odds(goal, rerolls, keep=keep).probability for keep in keeps))
            for rerolls in range(HANDHELD.rerolls + 1)
        ]

    single_dice = map(str, FACES)
    return np.array([chances("12345"), *map(chances, runs), chances(*single_dice), chances("-")])


def harmless(table: str, cells: np.ndarray) -> np.ndarray:
    """For each of a table's cells, whether it is known to cost V1 nothing if it is wrong."""
    known = np.zeros(cells.shape, bool)
    known[_ROWS_THAT_COUNT.get(table, len(cells)) :] = True
    if table == "PROB_LARGE_2D":
        known[2, 2] = cells[2, 2] == _SHIPPED_NEAR_MISS
    return known


def v1_tables() -> Header:
    """V1's tables, ready to paste. Right odds alone do not make it stronger; the header says what does."""
    tables = {
        name: np.rint(cells).astype(np.uint8) if name in WHOLE else cells.astype(np.float32)
        for name, cells in exact_tables().items()
    }
    size = sum(cells.nbytes for cells in tables.values())
    text = render(
        "v1_tables.h.j2",
        command="yahtzee tables --firmware v1",
        rules=HANDHELD,
        size=size,
        strength="no more than with the shipped tables. Right odds alone do not make V1 stronger.",
        tables=tables,
        meanings=_MEANINGS,
    )
    return Header("v1_tables.h", HANDHELD, size, None, text)
