"""Whether one device can have made two exports, with no reset between them.

Unknown figures are NaN, and so contradict nothing.
"""

from itertools import pairwise
from math import nan
from typing import NamedTuple

from yahtzee.core.game.card import possible_points
from yahtzee.core.game.rules import HANDHELD
from yahtzee.handheld.diagnosis.figures import unwrapped_rolls
from yahtzee.handheld.diagnosis.totals import box_totals, least, most
from yahtzee.handheld.exports.export import Export
from yahtzee.handheld.exports.layout import (
    BLOWOUTS,
    BONUS,
    BONUSES_EARNED,
    CLOSE_GAMES,
    ENDGAME,
    GAMES_WITH,
    OPPONENT,
    PRACTICE_CARDS,
    RISK,
    UPPER_TOTAL_ROWS,
    Section,
)
from yahtzee.handheld.v1.weights import Weights


class _Counters(NamedTuple):
    """Rows that only rise, and by how much at most."""

    section: Section
    rows: tuple[str, ...]
    per_game: int
    per_practice_game: int


_COUNTERS = [
    _Counters(BONUS, (BONUSES_EARNED, "Bonus AND Won", "Won Without Bonus"), per_game=1, per_practice_game=0),
    _Counters(BONUS, UPPER_TOTAL_ROWS, per_game=1, per_practice_game=PRACTICE_CARDS),
    _Counters(GAMES_WITH, GAMES_WITH.rows, per_game=1, per_practice_game=PRACTICE_CARDS),
    _Counters(ENDGAME, (CLOSE_GAMES, BLOWOUTS), per_game=1, per_practice_game=1),
    _Counters(OPPONENT, ("Human Total Yahtzees",), per_game=1, per_practice_game=0),
    _Counters(RISK, ("High Risk Successes",), per_game=2, per_practice_game=0),
]
_TRAINED_ONLY = ("low_triple", "high_triple", "straight_hold")  # the weights that played games never move


def since(export: Export, before: Export | None, count: str) -> float:
    """How far a count, such as "wins", has risen since an earlier export, or else since the device was new."""
    now = getattr(export, count)
    then = getattr(before, count) if before else 0
    if now is None or then is None:
        return nan
    return now - then


def new_tally(export: Export, before: Export | None) -> tuple[float, float]:
    """The games and wins since an earlier export. Where the stock sections stand still, they are the levels' own."""
    if not export.stands_still:
        return since(export, before, "games"), since(export, before, "wins")
    now, then = export.installed, before.installed if before else None
    if not (now and now.has_every_level) or (then and not then.has_every_level):
        return nan, nan
    return now.own.games - (then.own.games if then else 0), now.wins - (then.wins if then else 0)


def why_not(old: Export, new: Export) -> str | None:
    """Why the new one cannot follow the old, or None if it can."""
    games = since(new, old, "games")
    wins = since(new, old, "wins")
    practice = since(new, old, "training_games")
    if {old.firmware, new.firmware} == {"v1", "v2"}:
        return f"Its firmware differs from that of {old.source}: it is a different device, or has a new program."
    if games < 0:
        or_order = "it is a different device" if why_not(new, old) else "the exports are not oldest first"
        return f"It has fewer games than {old.source}: the device was reset, or {or_order}."
    if what := _what_began_again(old, new):
        return f"Its {what} cannot have come from {old.source}: it was reset or installed anew, or is another device."
    if (
        not (practice < 0 or wins < 0 or wins > games)
        and _counters_follow(old, new, games, practice)
        and _totals_follow(old, new, games)
        and _weights_follow(old, new, games, practice)
    ):
        return None
    return (
        f"Its counts cannot have grown from those of {old.source}: it is a different device, or was reset in between."
    )


def oldest_first(exports: list[Export]) -> list[int]:
    """The exports' places, by age. Those of one firmware change places only if their counts settle the order."""
    order = list(range(len(exports)))
    for firmware in ("v1", "v2"):
        given = [place for place in order if exports[place].firmware == firmware and exports[place].games is not None]
        by_age = sorted(given, key=lambda place: _age(exports[place]))
        if by_age != given and _is_settled(exports, given, by_age):
            for slot, place in zip(sorted(given), by_age, strict=True):
                order[slot] = place
    return order


def _age(export: Export) -> tuple[int, ...]:
    learned = export.installed and export.installed.learner_games
    return export.games or 0, export.training_games or 0, learned or 0, export.tally.games or 0


def _is_settled(exports: list[Export], given: list[int], by_age: list[int]) -> bool:
    last = exports[given[-1]]
    if not (last.games or last.training_games or last.tally.games):
        return False  # it would fit before anything, and is what a reset leaves
    file_starts = {place - exports[place].place for place in given}
    for start in file_starts:  # a log is in the order of time already
        in_file = [place for place in by_age if place - exports[place].place == start]
        if in_file != sorted(in_file):
            return False
    return not any(why_not(exports[old], exports[new]) for old, new in pairwise(by_age))


def _what_began_again(old: Export, new: Export) -> str | None:
    """An installed player keeps its own counts, which can be lost while the stock ones go on."""
    then, now = old.installed, new.installed
    if not then or not now:
        return "player" if then and new.has_its_end else None
    if now.learner_games is not None and now.learner_games < (then.learner_games or 0):
        return "learner"
    if then.memory and now.memory and then.memory != now.memory:
        return "stored results"
    earlier = {level.name: level for level in then.levels}
    for level in now.levels:
        was = earlier.get(level.name, level)
        if level.games < was.games or level.wins < was.wins or level.own.points < was.own.points:
            return f"results at {level.name}"
    return None


def _counters_follow(old: Export, new: Export, games: float, practice: float) -> bool:
    for section, rows, per_game, per_practice_game in _COUNTERS:
        greatest_rise = per_game * games + per_practice_game * practice
        for row in rows:
            rise = new.cells(section, row) - old.cells(section, row)
            if rise < 0 or rise > greatest_rise:
                return False
    return not any(now < then for now, then in zip(unwrapped_rolls(new), unwrapped_rolls(old), strict=True))


def _totals_follow(old: Export, new: Export, games: float) -> bool:
    then = box_totals(old).lines
    now = box_totals(new).lines
    for box in HANDHELD.boxes:
        if box in then and box in now:
            fell = most(now[box]) < least(then[box])
            leapt = least(now[box]) - most(then[box]) > games * max(possible_points(HANDHELD, box))
            if fell or leapt:
                return False
    return True


def _weights_follow(old: Export, new: Export, games: float, practice: float) -> bool:
    if not (old.weights and new.weights) or practice != 0:
        return True
    unmoved = Weights._fields if games == 0 else _TRAINED_ONLY
    return all(getattr(old.weights, name) == getattr(new.weights, name) for name in unmoved)
