"""Hard bounds on the points that each box has collected, from all that an export says about it."""

from math import ceil, gcd, isnan
from typing import NamedTuple

from yahtzee._support.estimates import Interval
from yahtzee.core.game.card import possible_points
from yahtzee.core.game.rules import HANDHELD
from yahtzee.handheld.exports.export import Export
from yahtzee.handheld.exports.layout import (
    AVERAGES_HOLD,
    BONUS,
    BONUSES_EARNED,
    BOX_ROWS,
    CATEGORIES,
    GAMES_WITH,
    PRACTICE_CARDS,
    RISK,
)

PATTERN_ROWS = dict(zip(("yahtzee", "large_straight", "small_straight", "full_house"), GAMES_WITH.rows, strict=True))


class Totals(NamedTuple):
    """The totals that are possible, for the boxes that the export bounds usefully."""

    lines: dict[str, range]  # by box, and "upper_bonus"
    conflicts: list[str]  # boxes whose figures contradict each other


def least(possible: range) -> int:
    """Like `min`, without walking the range."""
    return possible[0]


def most(possible: range) -> int:
    return possible[-1]


def step_of(box: str) -> int:
    """A box's total is a multiple of this."""
    return gcd(*possible_points(HANDHELD, box))


def box_totals(export: Export) -> Totals:
    games = export.games
    if not games:
        return Totals({}, [])
    bounds = {box: _steps(export, box, games) for box in HANDHELD.boxes}
    both = export.cells(RISK, "High Risk Successes")  # in V1, the played games' Yahtzees plus large straights
    if export.firmware == "v1" and not isnan(both):
        bounds["yahtzee"], bounds["large_straight"] = _adding_up_to(both, bounds["yahtzee"], bounds["large_straight"])
    lines = {}
    for box, steps in bounds.items():
        step = step_of(box)
        if steps and (most(steps) - least(steps)) * step < 2 * games:  # no wider than an average's rounding
            lines[box] = range(least(steps) * step, most(steps) * step + 1, step)
    bonuses = export.cells(BONUS, BONUSES_EARNED)
    if not isnan(bonuses):
        points = int(bonuses) * HANDHELD.upper_bonus
        lines["upper_bonus"] = range(points, points + 1)
    return Totals(lines, conflicts=[box for box, steps in bounds.items() if not steps])


def mean_ranges(export: Export) -> dict[str, Interval]:
    """The same bounds, in points a game."""
    games, lines = export.games or 0, box_totals(export).lines
    return {line: Interval(least(totals) / games, most(totals) / games) for line, totals in lines.items()}


def _steps(export: Export, box: str, games: int) -> range:
    """The totals that are possible, divided by the box's step."""
    points = possible_points(HANDHELD, box)
    step = step_of(box)
    steps = range(games * min(points) // step, games * max(points) // step + 1)
    average = export.cells(CATEGORIES, BOX_ROWS[box], "Avg Score")
    if games <= AVERAGES_HOLD and not isnan(average):  # it is rounded down to an even number
        lowest_total = average * games
        highest_total = (average + 2) * games - 1
        steps = _within(steps, ceil(lowest_total / step), highest_total // step)
    if box in PATTERN_ROWS and export.training_games is not None:
        made = export.cells(GAMES_WITH, PATTERN_ROWS[box])
        if not isnan(made):
            steps = _within(steps, made - PRACTICE_CARDS * export.training_games, made)
    return steps


def _adding_up_to(total: float, first: range, second: range) -> tuple[range, range]:
    """What is left of two counts once their sum is known. If either is impossible, both are."""
    if not (first and second):
        return range(0), range(0)
    return (
        _within(first, total - most(second), total - least(second)),
        _within(second, total - most(first), total - least(first)),
    )


def _within(steps: range, low: float, high: float) -> range:
    return range(max(steps.start, int(low)), min(steps.stop, int(high) + 1))
