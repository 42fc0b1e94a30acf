"""The parts of a card where a person loses more points than bad luck explains, and what to try instead."""

from typing import NamedTuple

import numpy as np

from yahtzee._support.estimates import Interval
from yahtzee._support.text import counted
from yahtzee.core.game.boxes import UPPER_BOXES, box_title
from yahtzee.play.games.yardsticks import Cards, gap, reach_of_luck

_MOST_HABITS = 2
_LEAST_COST = 1.0  # points a game


class _Part(NamedTuple):
    title: str
    lines: tuple[str, ...]
    advice: str


_PARTS = (
    _Part(
        "The upper section",
        (*UPPER_BOXES, "upper_bonus"),
        "Score three or four matching dice in their upper box. Put a bad roll in Ones or Twos.",
    ),
    _Part(
        "The straights",
        ("small_straight", "large_straight"),
        "While Large straight is empty, keep four dice in a row, such as 2-3-4-5, and roll the fifth again.",
    ),
    _Part(
        "Yahtzee",
        ("yahtzee", "extra_yahtzees"),
        "With three or four matching dice, roll the others again. Put a zero in the Yahtzee box only late in the game.",
    ),
    _Part(
        "Three and four of a kind",
        ("three_of_a_kind", "four_of_a_kind"),
        "Save these boxes for high dice, such as fives and sixes.",
    ),
    _Part("The pairs", ("one_pair", "two_pairs"), "Save these boxes for high dice, such as fives and sixes."),
    _Part(
        "Full house",
        ("full_house",),
        "When Full house is one of your last empty boxes, keep two pairs and roll the fifth die again.",
    ),
    _Part("Chance", ("chance",), "Save Chance for a roll of high dice that fits no other box."),
)


def costliest_habits(own: Cards, optimum: Cards) -> list[str]:
    """The costliest first. A card shows where the points went, not the moves, so the advice is the usual cause."""
    games = own.points.shape[1]
    found = []
    for part in _PARTS:
        lines = [line for line in part.lines if line in own.lines and optimum.of(line).any()]
        if not lines:
            continue
        mean = own.sum_of(lines).mean()
        cost = optimum.sum_of(lines).mean() - mean
        if (
            cost >= _LEAST_COST
            and gap(Interval(mean, mean), reach_of_luck([optimum.sum_of(lines)], games, len(_PARTS))) == "below"
        ):
            sign = _clearest_sign(own, optimum, lines)
            lost = f"about {counted(round(cost), 'point')} a game"
            found.append((cost, f"{part.title}: {lost}. {sign} {part.advice}"))
    return [habit for _, habit in sorted(found, reverse=True)[:_MOST_HABITS]]


def _clearest_sign(own: Cards, optimum: Cards, lines: list[str]) -> str:
    line = max(lines, key=lambda line: optimum.of(line).mean() - own.of(line).mean())
    ours = own.of(line)
    theirs = optimum.of(line)
    if len(np.unique(theirs)) <= 2:  # all or nothing
        return (
            f"{box_title(line)} was scored in {np.mean(ours > 0):.0%} of these games, "
            f"and perfect play scores it in {np.mean(theirs > 0):.0%}."
        )
    return f"{box_title(line)} averaged {ours.mean():.1f} points, and perfect play averages {theirs.mean():.1f}."
