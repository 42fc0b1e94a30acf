"""The learner in a device: how strong it is, how a learner on a PC compares, and what it believes."""

from functools import lru_cache

import numpy as np
import pandas as pd

from yahtzee._support.text import counted
from yahtzee.core.game.boxes import box_title, face_of
from yahtzee.core.game.rules import HANDHELD
from yahtzee.core.solver.values import optimal_mean
from yahtzee.handheld.exports.installed import Installed
from yahtzee.play.players.learner.features import features_of
from yahtzee.play.players.learner.learner import Learner

MOST_TRAINED = 10_000  # games; the curve is flat by then, and more would be a long wait
_PER_POINT = 256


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


def learner_text(installed: Installed, learner: Learner | None) -> str:
    if not learner:
        return "Its learner cannot be graded, because some of its rows are missing or damaged." * installed.learns
    given = f" ({installed.start_games:,} of them before it was installed)" if installed.start_games else ""
    as_many = "as many" if learner.games <= MOST_TRAINED else f"{MOST_TRAINED:,}"
    return (
        f"Its learner has learned from {counted(learner.games, 'game')}{given}, and now plays well enough to average "
        f"exactly {learner.mean_score:.1f} points. One trained on a PC averages {mean_on_a_pc(learner.games):.1f} "
        f"after {as_many} games, and perfect play {optimal_mean(HANDHELD):.1f}."
    )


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
