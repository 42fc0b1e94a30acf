"""What each box is worth under optimal play."""

from typing import TYPE_CHECKING

import numpy as np

from yahtzee._support.blocks import frame
from yahtzee._support.cache import cached
from yahtzee.core.game.rules import HANDHELD, Rules, RulesLike, load_rules
from yahtzee.core.game.scoring import scoring_of
from yahtzee.core.solver.evaluation import BONUSES, box_figures, evaluate
from yahtzee.core.solver.policy import optimal_policy

if TYPE_CHECKING:
    import pandas as pd


def box_means(rules: RulesLike = HANDHELD) -> "pd.DataFrame":
    """Each box's and bonus's exact `mean` under optimal play, its `rate` and its `probability`.

    The rate is the mean number of times a game that it scores, and the probability that of at least once.
    """
    rules = load_rules(rules)

    def build() -> tuple[np.ndarray]:
        return (box_figures(evaluate(scoring_of(rules), optimal_policy(rules))),)

    (figures,) = cached("boxes", rules.key, build)
    return box_table(rules, figures)


def box_table(rules: Rules, figures: np.ndarray) -> "pd.DataFrame":
    means, rates, chances = figures
    table = frame({"box": rules.boxes + BONUSES, "mean": means, "rate": rates, "probability": chances}, "box")
    table.attrs["rules"] = rules.name
    return table
