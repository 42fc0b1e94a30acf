"""What an export's numbers really say: each is exact, a hard range, or set aside with the reason."""

from collections.abc import Iterator
from math import isnan, nan
from typing import NamedTuple

from yahtzee._support.text import counted
from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.rules import HANDHELD
from yahtzee.handheld.diagnosis.totals import PATTERN_ROWS, box_totals, least, mean_ranges, most, step_of
from yahtzee.handheld.exports.checks import turns_played
from yahtzee.handheld.exports.export import Export
from yahtzee.handheld.exports.layout import (
    ATTEMPTS,
    AVERAGES_HOLD,
    BASIC,
    BLOWOUTS,
    BONUS,
    BONUSES_EARNED,
    CATEGORIES,
    CLOSE_GAMES,
    COUNTER,
    ENDGAME,
    GAMES_WITH,
    HOLDS,
    OPPONENT,
    PRACTICE_CARDS,
    RISK,
    ROLLS_USED,
    TURNS_A_GAME,
    UPPER_TOTAL_ROWS,
    VARIANTS,
    Section,
)

_PRACTICE_MEAN = 197  # roughly; it only decides how often a sum has wrapped
_MOST_UNWRAPPED = 1500  # games of one variant; with more, neighbouring wraps are too close to tell apart
_VARIANT_NAMES = ("aggressive", "balanced", "conservative", "experimental")
_FIXED_VARIANTS = (1, 3)  # the others are made anew for each batch
_TRAIN_AI = "The export counts Train AI's games in with these, so only a range is known."
_WRAPPED = f"The device's counter starts again from 0 after {COUNTER - 1:,}"

# What carries no information, or not what its label says.
_MISLEADING: list[tuple[Section, str, str]] = [
    (BASIC, "Aggressive and Conservative Wins", "V1 calls every win conservative, and V2 calls every win aggressive."),
    (
        CATEGORIES,
        "Times Scored, Times Won, Win Rate %",
        "Every box is filled in every game, so these say nothing about the box.",
    ),
    (
        ATTEMPTS,
        "Attempts, Successes, Success Rate %",
        "Attempts count dice held and successes count boxes filled, so one is no share of the other.",
    ),
    (
        GAMES_WITH,
        "Win Rate % of Games With ...",
        "It mixes games against a person with both sides of every Train AI game.",
    ),
    (
        OPPONENT,
        "Human Average Score",
        "It is rounded to a step of 3 points after every game, so it soon stops changing.",
    ),
    (
        OPPONENT,
        "Human Bonus Rate %, Human Risk Level",
        "Both are rounded down after every game, so they sink towards 0.",
    ),
    (
        ENDGAME,
        "Comeback Attempts, Successful Comebacks",
        "The first counts turns, not games, and the second is always 0.",
    ),
    (
        HOLDS,
        "Hold patterns",
        "They count the dice marked as held when a turn ends, so stopping early looks like holding all five.",
    ),
    (
        RISK,
        "High Risk figures",
        "The attempts are always 0, and V1's successes are just its Yahtzees plus its large straights.",
    ),
]


class Figure(NamedTuple):
    figure: str
    low: float = nan
    high: float = nan
    note: str = ""
    is_box_mean: bool = False  # these have a table of their own

    @property
    def is_known(self) -> bool:
        return not isnan(self.low + self.high)

    @property
    def status(self) -> str:
        if not self.is_known:
            return "set aside"
        return "exact" if self.low == self.high else "range"


def figures(export: Export) -> list[Figure]:
    """All are about played games, unless they name Train AI."""
    found = [*_record(export), *_boxes(export), *_counts(export), *_rolls(export), *_variants(export)]
    aside = [Figure(name, note=why) for section, name, why in _MISLEADING if section in export.sections]
    known = [figure for figure in found if figure.is_known]
    return [*known, *_lost_averages(export), *aside]


def _exact(name: str, value: float | None, note: str = "") -> Figure:
    return Figure(name) if value is None else Figure(name, value, value, note)


def _record(export: Export) -> Iterator[Figure]:
    yield _exact("Games", export.games)
    yield _exact("Wins", export.wins)
    if export.games is not None and export.wins is not None:
        yield _exact(
            "Losses or ties",
            export.games - export.wins,
            "The export calls this Total Losses, but it includes the ties.",
        )
    yield _exact("Train AI games", export.training_games)


def _boxes(export: Export) -> Iterator[Figure]:
    for box, (low, high) in mean_ranges(export).items():
        if box in HANDHELD.boxes:
            note = "Avg Score is rounded down to an even number." if low < high else ""
            yield Figure(f"Mean in {box_title(box)}", low, high, note, is_box_mean=True)
    lines = box_totals(export).lines
    for box in PATTERN_ROWS:
        if totals := lines.get(box):
            note = "Worked out from the box's average." if len(totals) > 1 else ""
            points = step_of(box)
            yield Figure(f"Games with {box_title(box)}", least(totals) // points, most(totals) // points, note)


def _lost_averages(export: Export) -> Iterator[Figure]:
    if (export.games or 0) > AVERAGES_HOLD:
        why = "After 1,000 games the device rebuilds its sums from rounded averages. Later they outgrow its counters."
        yield Figure("Avg Score", note=why)


def _counts(export: Export) -> Iterator[Figure]:
    cells = export.cells
    yield _exact("Games with the upper bonus", cells(BONUS, BONUSES_EARNED))
    yield _exact("Wins with the upper bonus", cells(BONUS, "Bonus AND Won"))
    yield _exact("Wins without the upper bonus", cells(BONUS, "Won Without Bonus"))
    yield _exact("Opponent's games with Yahtzee", cells(OPPONENT, "Human Total Yahtzees"))
    yield _exact("Close losses or ties", cells(ENDGAME, CLOSE_GAMES, "Losses"), "The scores were within 20 points.")
    wins = [
        _exact("Close wins", cells(ENDGAME, CLOSE_GAMES), "The scores were within 20 points."),
        _exact("Wins by more than 50", cells(ENDGAME, BLOWOUTS)),
    ]
    for figure in wins:
        yield _without_practice(export, figure, per_practice_game=1, limit=export.wins)
    near_misses, overkills, abandoned = (cells(BONUS, row) for row in UPPER_TOTAL_ROWS)
    upper_totals = [
        _exact("Upper totals of 60 to 62", near_misses),
        _exact("Upper totals of 75 or more", overkills),
        _exact("Upper totals below 50", abandoned, "The export calls this Bonus Pursuit Abandoned."),
    ]
    for figure in upper_totals:
        yield _without_practice(export, figure, per_practice_game=PRACTICE_CARDS, limit=export.games)


def _without_practice(export: Export, figure: Figure, per_practice_game: int, limit: int | None) -> Figure:
    """The played games' part of a count that Train AI adds to. It cannot be more than `limit`."""
    if export.training_games is None or limit is None or not figure.is_known:
        return Figure(figure.figure)
    low = max(figure.low - per_practice_game * export.training_games, 0)
    high = min(figure.high, limit)
    if low > high:  # a damaged count
        return Figure(figure.figure)
    note = figure.note
    if low < high:
        note = f"{note} {_TRAIN_AI}".strip()
    return Figure(figure.figure, low, high, note)


def unwrapped_rolls(export: Export) -> list[float]:
    """Turns by presses of Roll, Train AI included. Only the last count is large enough to wrap."""
    unknown = [nan] * len(ROLLS_USED.rows)
    if export.games is None or export.training_games is None:
        return unknown
    turns = turns_played(export.games, export.training_games)
    if turns >= 10 * COUNTER:  # by now the others may have wrapped too
        return unknown
    one_press, two_presses, _ = export.cells.column(ROLLS_USED)
    return [one_press, two_presses, turns - one_press - two_presses]


def _rolls(export: Export) -> Iterator[Figure]:
    printed = export.cells.column(ROLLS_USED)
    played_turns = TURNS_A_GAME * (export.games or 0)
    for presses, (count, shown) in enumerate(zip(unwrapped_rolls(export), printed, strict=True), 1):
        name = f"Turns with {counted(presses, 'press', 'es')} of Roll"
        if export.training_games or count != shown:
            note = f"{_WRAPPED}, so it printed {shown:,.0f}." if count != shown else ""
            yield _exact(f"{name}, Train AI included", count, note)
        yield _without_practice(export, _exact(name, count), PRACTICE_CARDS * TURNS_A_GAME, played_turns)


def _variants(export: Export) -> Iterator[Figure]:
    for number, row in enumerate(VARIANTS.rows, 1):
        name = f"Train AI variant {number}"
        games = export.cells(VARIANTS, row, "Games Played")
        average = export.cells(VARIANTS, row, "Avg Score")
        if games > 0:
            span = (
                "This counts every batch of practice games."
                if number in _FIXED_VARIANTS
                else "This counts the last batch only."
            )
            yield _exact(f"{name}: games", games, span)
            yield _exact(f"{name}: wins", export.cells(VARIANTS, row, "Wins"))
        if 0 < games <= _MOST_UNWRAPPED and not isnan(average):
            yield _variant_mean(f"{name}: mean score", games, average)


def variant_records(export: Export) -> dict[str, tuple[int, int]]:
    """The wins and the games of each variant of Train AI that has played."""
    records = {}
    for name, row in zip(_VARIANT_NAMES, VARIANTS.rows, strict=True):
        wins = export.cells(VARIANTS, row, "Wins")
        games = export.cells(VARIANTS, row, "Games Played")
        if 0 <= wins <= games and games > 0:
            records[name] = (int(wins), int(games))
    return records


def _variant_mean(name: str, games: float, average: float) -> Figure:
    wraps = max(round((_PRACTICE_MEAN - average) * games / COUNTER), 0)
    mean = average + wraps * COUNTER / games
    if abs(mean - _PRACTICE_MEAN) >= 10 + 300 / games**0.5:  # a digit was lost
        return Figure(name)
    note = "In points a game. Train AI uses a simpler player than the one that you face."
    if wraps:
        note += f" {_WRAPPED}; we have corrected for that."
    return Figure(name, mean, mean + 1, note)
