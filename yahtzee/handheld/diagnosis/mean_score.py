"""The mean score of the games that a device has played, which it does not export.

Each box's total is known only within its rounding, and the bonuses are missing wholly or in part.
So we draw many complete totals that fit the export, weighted by how the device plays, and take the
middle 95 %. The interval is about those games, not about the AI's strength in the long run.
"""

import numpy as np

from yahtzee._support.estimates import Interval
from yahtzee.core.game.boxes import UPPER_BOXES
from yahtzee.core.game.rules import HANDHELD
from yahtzee.handheld.diagnosis.stock_player import stock_cards
from yahtzee.handheld.diagnosis.totals import box_totals, least, step_of
from yahtzee.handheld.exports.export import Export
from yahtzee.play.games.yardsticks import Cards

_DRAWS = 20_000
_MISFIT = 0.3  # points by which the model may miss a box's true mean, apart from learning


def mean_score(export: Export) -> Interval | None:
    """None where it cannot be known: with no games, past 1,000, or with a box lost."""
    games = export.games
    lines = box_totals(export).lines
    if not games or not all(box in lines for box in HANDHELD.boxes):
        return None
    random = np.random.default_rng(0)
    now, at_first = stock_cards(export)
    totals = {box: _box_total(lines[box], now.of(box), at_first.of(box), games, random) for box in HANDHELD.boxes}
    upper = np.sum([totals[box] for box in UPPER_BOXES], axis=0)
    bonus = least(lines["upper_bonus"]) if "upper_bonus" in lines else _upper_bonus(upper, now, games, random)
    extras = _extra_yahtzees(totals["yahtzee"] // step_of("yahtzee"), now, random)
    means = (np.sum(list(totals.values()), axis=0) + bonus + extras) / games
    return Interval(*np.quantile(means, [0.025, 0.975])).rounded_outwards()


def _box_total(
    possible: range, now: np.ndarray, at_first: np.ndarray, games: int, random: np.random.Generator
) -> np.ndarray:
    """The games were played with weights somewhere between the factory's and today's."""
    learned = now.mean() - at_first.mean()
    variance = now.var() / games + _MISFIT**2 + (learned / 2) ** 2
    totals = np.array(possible)
    surprise = (totals / games - (now.mean() - learned / 3)) ** 2 / variance
    likelihood = (1 + surprise / 8) ** -4.5  # Student's t, in case this device is unlike the model
    return random.choice(totals, _DRAWS, p=likelihood / likelihood.sum())


def _upper_bonus(upper: np.ndarray, cards: Cards, games: int, random: np.random.Generator) -> np.ndarray:
    """By regression on the upper total."""
    sums = cards.sum_of(UPPER_BOXES)
    earned = cards.of("upper_bonus") > 0
    line = np.polynomial.Polynomial.fit(sums, earned, 1)
    standard_deviation = np.sqrt(games * np.var(earned - line(sums)))
    bonuses = np.rint(games * line(upper / games) + standard_deviation * random.standard_normal(_DRAWS))
    most_bonuses = np.minimum(games, upper // HANDHELD.upper_bonus_threshold)
    return HANDHELD.upper_bonus * np.clip(bonuses, 0, most_bonuses)


def _extra_yahtzees(yahtzee_games: np.ndarray, cards: Cards, random: np.random.Generator) -> np.ndarray:
    """Each game with a Yahtzee draws its extra bonuses from the simulated games that had one."""
    points, counts = np.unique(cards.of("extra_yahtzees")[cards.of("yahtzee") > 0], return_counts=True)
    return random.multinomial(yahtzee_games, counts / counts.sum()) @ points
