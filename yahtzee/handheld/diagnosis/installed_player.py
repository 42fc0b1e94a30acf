"""What the export of an installed player adds: each level beside its promise, and the learner beside the truth."""

from functools import lru_cache
from math import nan

import numpy as np
import pandas as pd

from yahtzee._support.estimates import Estimate, Interval
from yahtzee._support.text import counted
from yahtzee.core.game.boxes import box_title, face_of
from yahtzee.core.game.rules import HANDHELD
from yahtzee.handheld.exports.export import Export
from yahtzee.handheld.exports.installed import LEARNS, PLAYS_TO_WIN, Installed, LevelRecord
from yahtzee.play.players.learner.features import features_of
from yahtzee.play.players.learner.learner import Learner

MOST_TRAINED = 10_000  # games; the curve is flat by then, and more would be a long wait
_PER_POINT = 256
_FEWEST_GAMES = 5  # with fewer, an interval spans nearly every score
_COLUMNS = (
    *("level", "style", "games", "wins", "ties"),
    *("win_rate", "win_low", "win_high", "promised_win_rate"),
    *("mean_score", "mean_low", "mean_high", "promised_mean_score", "owner_mean_score"),
)
_STYLES = {LEARNS: "learns", PLAYS_TO_WIN: "plays to win", 0: "plays for points"}  # by tolerance


def level_table(installed: Installed | None) -> pd.DataFrame:
    rows = [_level_row(level) for level in installed.levels] if installed else []
    return pd.DataFrame(rows, columns=_COLUMNS).set_index("level")


def _level_row(level: LevelRecord) -> tuple[object, ...]:
    rate, own, human = level.win_rate, level.own.mean, level.human.mean
    return (
        *(level.name, _STYLES.get(level.tolerance, "makes mistakes"), level.games, level.wins, level.ties),
        *((rate.mean, *rate.interval) if rate else (nan, nan, nan)),
        level.promised_win_rate,
        *((own.mean, *likely_range(own)) if own else (nan, nan, nan)),
        level.promised_mean,
        human.mean if human else nan,
    )


def likely_range(mean: Estimate) -> Interval:
    """The 95 % interval of a mean score, which cannot be negative. It is NaN after very few games."""
    if mean.games < _FEWEST_GAMES:
        return Interval(nan, nan)
    low, high = mean.interval
    return Interval(0.0 if low < 0 else low, high)


def covers_every_game(export: Export) -> bool:
    """Whether the levels' results and the export's `tally` tell of the same games."""
    installed, (games, wins) = export.installed, export.tally
    return installed is not None and installed.own.games == games and wins in (None, installed.wins)


def stock_text(export: Export) -> str:
    """Whose games the stock sections tell of, on a device with our player."""
    if not export.installed:
        return ""
    if not export.stands_still:
        return "The device's own statistics pool all levels, and any games before the install."
    if not export.games:
        return "The device's own statistics are its old player's, and stand still."
    text = f"The device's own statistics stand still at {counted(export.games, 'game')} from before this install."
    if mixed := export.installed.mixed_games:
        text += f" Our earlier player played at least {mixed:,} of those, so they do not judge the old player."
    return text


def learner_in(installed: Installed | None) -> Learner | None:
    """None unless every weight, and the count of games, came through."""
    if not installed or installed.weights is None or installed.learner_games is None:
        return None
    numbers = np.array(installed.weights[: len(features_of(HANDHELD))]) / _PER_POINT
    games = installed.learner_games
    return Learner(f"handheld's learner after {counted(games, 'game')}", HANDHELD, numbers, games)


@lru_cache(8)
def mean_on_a_pc(games: int) -> float:
    """The exact mean of `train`'s learner after as many games, up to MOST_TRAINED."""
    from yahtzee.play.games.training import train  # a stock export should not wait for it

    return train(min(games, MOST_TRAINED)).mean_score


def lessons(learner: Learner) -> pd.DataFrame:
    """What it thinks that things are worth, beside the truth: differences in two cards' points to come."""
    from yahtzee.core.solver.solution import solve  # a stock export should not wait for it

    # Three of its face leaves an upper box neither ahead nor behind, and Chance cannot be crossed out.
    level = {box: 3 * face_of(box) for box in HANDHELD.boxes} | {"chance": 20}
    cards: dict[str, tuple[dict[str, int], dict[str, int]]] = {}
    for box, points in level.items():
        cards[f"{box_title(box)} open"] = ({}, {box: points})
    cards["Upper total 4 ahead"] = ({"fours": 16}, {"fours": 12})
    cards["Upper total 4 behind"] = ({"fours": 8}, {"fours": 12})
    columns = {
        name: [judge.points_to_come(card) - judge.points_to_come(other) for card, other in cards.values()]
        for name, judge in (("learner", learner), ("optimum", solve()))
    }
    return pd.DataFrame(columns, pd.Index(cards, name="lesson"))
