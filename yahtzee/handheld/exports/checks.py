"""Which of an export's numbers can be believed.

A serial line drops characters. The export says most things twice, so a figure is either outvoted by
its copies, or left out when it contradicts its percentage, its total or its range.
"""

import re
from collections import Counter
from math import isnan, nan

from yahtzee._support.errors import YahtzeeError
from yahtzee.core.game.card import possible_points
from yahtzee.core.game.rules import HANDHELD
from yahtzee.handheld.exports.cell_numbers import Cells
from yahtzee.handheld.exports.layout import (
    ATTEMPTS,
    AVERAGES_HOLD,
    BASIC,
    BONUS,
    BONUS_RECORD_ROWS,
    BOX_ROWS,
    CATEGORIES,
    CLOSE_GAMES,
    COUNTER,
    ENDGAME,
    GAMES_WITH,
    HOLDS,
    OPPONENT,
    PRACTICE_CARDS,
    ROLLS_USED,
    STRATEGY,
    TURNS_A_GAME,
    VARIANTS,
    Section,
)
from yahtzee.handheld.v1.weights import WEIGHTS

_ROUNDING = 0.051  # of a percentage printed to one decimal


def count_games(cells: Cells) -> float:
    wins_and_losses = cells(BASIC, "Total Wins") + cells(BASIC, "Total Losses")
    copies = [cells(BASIC, "Total Games"), wins_and_losses, *cells.column(CATEGORIES)]
    if any(copy >= COUNTER for copy in copies):
        cells.leave_out(BASIC, [], "a count of games is more than the device can hold")
    return _vote(cells, "games", [copy for copy in copies if copy < COUNTER])


def count_wins(cells: Cells, games: float, firmware: str | None) -> float:
    copies = [
        cells(BASIC, "Total Wins"),
        cells(BASIC, "Aggressive Wins") + cells(BASIC, "Conservative Wins"),
        games - cells(BASIC, "Total Losses"),
        cells(BONUS, "Bonus AND Won") + cells(BONUS, "Won Without Bonus"),
    ]
    if firmware == "v1":
        copies += cells.column(CATEGORIES, "Times Won")
    wins = _vote(cells, "wins", copies)
    if wins > games or wins < 0:
        cells.leave_out(BASIC, ["Total Wins"], f"{wins:.0f} wins do not fit {games:.0f} games")
        return nan
    if _rate_is_off(wins, games, cells(BASIC, "Win Rate %")):
        cells.leave_out(BASIC, ["Win Rate %"], "Win Rate % does not fit the wins and games")
    return wins


def count_training(cells: Cells, games: float, firmware: str | None) -> float:
    """Train AI games. Each is played by exactly one of variants 1 and 3, and adds two cards of turns."""
    if firmware == "v2":
        return 0
    stated = [
        cells(BASIC, "Self-Play Training Games"),
        cells(VARIANTS, "Variant 1") + cells(VARIANTS, "Variant 3"),
    ]
    copies = list(stated)
    for section in (ROLLS_USED, HOLDS):  # their counts wrap, so each can only second a stated one
        turns = sum(cells.column(section))
        for training in stated:
            if (turns - turns_played(games, training)) % COUNTER == 0:
                copies.append(training)
                break
    return _vote(cells, "Train AI games", copies)


def turns_played(games: float, training: float) -> float:
    return TURNS_A_GAME * (games + PRACTICE_CARDS * training)


def check_rest(cells: Cells, games: float, wins: float, training: float) -> None:
    _check_averages(cells, games)
    _check_weights(cells)
    _check_bonus(cells, games, wins)
    for section in (ROLLS_USED, HOLDS):
        _check_turns(cells, section, turns_played(games, training))
    for row in ATTEMPTS.rows:
        _check_rate(cells, ATTEMPTS, row, cells(ATTEMPTS, row, "Successes"), cells(ATTEMPTS, row), "Success Rate %")
    for row in VARIANTS.rows:
        _check_rate(cells, VARIANTS, row, cells(VARIANTS, row, "Wins"), cells(VARIANTS, row), "Win Rate %")
    close_wins = cells(ENDGAME, CLOSE_GAMES, "Wins")
    close_losses = cells(ENDGAME, CLOSE_GAMES, "Losses")
    _check_rate(cells, ENDGAME, CLOSE_GAMES, close_wins, close_wins + close_losses, "Win Rate %")
    for row in GAMES_WITH.rows:
        _check_games_with(cells, row, games + PRACTICE_CARDS * training)
    if cells(OPPONENT, "Human Total Yahtzees") > games:
        cells.leave_out(OPPONENT, ["Human Total Yahtzees"], "Human Total Yahtzees exceeds the games")


def _vote(cells: Cells, what: str, copies: list[float]) -> float:
    """The count that most copies give, or NaN if there is none."""
    votes = Counter(copy for copy in copies if not isnan(copy))
    if not votes:
        return nan
    winner, *others = (count for count, _ in votes.most_common(3))
    if not others:
        return winner
    tied = any(votes[other] == votes[winner] for other in others)
    verdict = "it is left out" if tied else f"{winner:.0f} is used, as most of them say"
    found = " and ".join(f"{count:.0f}" for count in [winner, *others])
    cause = "A character may have been lost in copying"
    cells.warnings.append(f"The export's counts of {what} disagree ({found}). {cause}; {verdict}.")
    return nan if tied else winner


def _rate_is_off(part: float, whole: float, printed: float) -> bool:
    percentage = 100 * part / whole if whole else 0
    return abs(percentage - printed) > _ROUNDING


def _check_rate(cells: Cells, section: Section, row: str, part: float, whole: float, column: str) -> None:
    if _rate_is_off(part, whole, cells(section, row, column)):
        cells.leave_out(section, [row], f"the counts of {row} do not fit its percentage")


def _check_averages(cells: Cells, games: float) -> None:
    for box, row in BOX_ROWS.items():
        average = cells(CATEGORIES, row, "Avg Score")
        points = possible_points(HANDHELD, box)
        odd = average % 2 == 1
        too_low = 0 < games <= AVERAGES_HOLD and average + 2 <= min(points)
        too_high = average > max(points) or average * games >= COUNTER
        if odd or too_low or too_high:
            cells.leave_out(CATEGORIES, [row], f"the device cannot print {average} for {row}", "Avg Score")


def _check_weights(cells: Cells) -> None:
    for weight in WEIGHTS:
        printed = cells(STRATEGY, weight.label)
        if isnan(printed):
            continue
        try:
            weight.byte(printed)
        except YahtzeeError as error:
            cells.leave_out(STRATEGY, [weight.label], str(error))
    _check_decimals(cells)


def _check_decimals(cells: Cells) -> None:
    """The last weight has two decimals, unless a spreadsheet has dropped or added zeros everywhere."""
    *others, last = WEIGHTS
    texts = {weight: cells.text(STRATEGY, weight.label) for weight in WEIGHTS}
    zeros_kept = any(texts[weight].endswith(".0") for weight in others)
    zeros_added = any("." in texts[weight] for weight in others if weight.printed_unit == 1)
    one_decimal = re.fullmatch(r"\d\.\d", texts[last])
    if zeros_kept and not zeros_added and one_decimal and cells(STRATEGY, last.label) > 0:
        cells.leave_out(STRATEGY, [last.label], f"{last.label} has one decimal instead of two")


def _check_bonus(cells: Cells, games: float, wins: float) -> None:
    earned, won, rate, won_without, rate_without = (cells(BONUS, row) for row in BONUS_RECORD_ROWS)
    too_many = earned > games or won > earned
    with_is_off = _rate_is_off(won, earned, rate) and _rate_is_off(wins - won_without, earned, rate)
    without_is_off = _rate_is_off(won_without, games - earned, rate_without)
    wins_are_off = abs(won + won_without - wins) > 0  # not !=, which NaN would pass
    if too_many or with_is_off or without_is_off or wins_are_off:
        cells.leave_out(BONUS, BONUS_RECORD_ROWS, "the count of bonuses does not fit its wins and percentages")


def _check_turns(cells: Cells, section: Section, turns: float) -> None:
    counts = cells.column(section)
    shares = cells.column(section, "Percentage")
    if (sum(counts) - turns) % COUNTER > 0:
        cells.leave_out(section, section.rows, f"it counts {sum(counts):.0f} turns where the games give {turns:.0f}")
        return
    for row, count, share in zip(section.rows, counts, shares, strict=True):
        if _rate_is_off(count, sum(counts) % COUNTER, share):
            cells.leave_out(section, [row], f"the percentage of {row} does not fit its count", "Percentage")


def _check_games_with(cells: Cells, row: str, cards: float) -> None:
    count = cells(GAMES_WITH, row)
    rate = cells(GAMES_WITH, row, "Win Rate %")
    if isnan(count) or isnan(rate):
        return
    wins = round(count * rate / 100)
    if count > cards or _rate_is_off(wins, count, rate):
        cells.leave_out(GAMES_WITH, [row], f"the count of {row} does not fit the games or its percentage")
