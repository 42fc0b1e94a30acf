"""The solver again, written to be read. Tests hold the fast one to it.

It is the recurrence of values.py and turn.py, one state at a time, with the reroll as a matrix.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse
from sympy import QQ, Rational

from yahtzee._support.blocks import frame
from yahtzee._support.errors import YahtzeeError
from yahtzee.core.game.card import CardLike, as_card
from yahtzee.core.game.dice import FACES, KEEP_NUMBER, KEEPS, ROLL_NUMBER, ROLLS, THROWS, keeps_of, spell, ways
from yahtzee.core.game.rules import HANDHELD, RulesLike
from yahtzee.core.game.scoring import FORBIDDEN, Scoring, playable_boxes, scoring_of, write
from yahtzee.core.game.state import open_boxes

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["endgame", "reroll_matrix", "reroll_table", "turn_value"]

MOST_OPEN = 6
MOST_OPEN_EXACT = 3
NOTHING = KEEP_NUMBER[()]
CHOICES = [[KEEP_NUMBER[keep] for keep in [roll, *keeps_of(roll)]] for roll in ROLLS]

Reroll = Callable[[np.ndarray], np.ndarray]  # from the value of each roll to that of each keep


@cache
def reroll_matrix() -> sparse.csr_array:
    """[keep, roll]: in how many of 7,776 equally likely cases that keep becomes that roll."""
    cases = sparse.dok_array((len(KEEPS), len(ROLLS)), dtype=np.int64)
    for number, keep in enumerate(KEEPS):
        for thrown in combinations_with_replacement(FACES, 5 - len(keep)):
            cases[number, ROLL_NUMBER[tuple(sorted(keep + thrown))]] = ways(thrown) * 6 ** len(keep)
    return cases.tocsr()


def reroll_table() -> "pd.DataFrame":
    """The same cases, with each row labelled by its keep ("-" for none) and each column by its roll."""
    cases = frame(reroll_matrix().toarray(), columns=[*map(spell, ROLLS)])
    return cases.set_axis([*map(spell, KEEPS)]).rename_axis(index="keep", columns="roll")


def turn_value(roll_values: np.ndarray, reroll: Reroll, rerolls: int = HANDHELD.rerolls) -> float:
    """What a turn is worth, given what each roll is worth as its last."""
    for _ in range(rerolls):
        keep_values = reroll(roll_values)
        roll_values = np.array([keep_values[choices].max() for choices in CHOICES])
    return reroll(roll_values)[NOTHING]


def game_value(scoring: Scoring, start: int, reroll: Reroll) -> float:
    """The points still to come from a state, with every choice made for the best."""

    @cache
    def to_come(state: int) -> float:
        if not open_boxes(state):
            return 0
        boxes = [box for box in range(scoring.boxes) if playable_boxes(scoring, state) >> box & 1]
        best = [max(worth(state, entry) for entry in entries) for entries in scoring.entry[:, boxes].tolist()]
        return turn_value(np.array(best, dtype=object), reroll, scoring.rerolls)

    @cache
    def worth(state: int, entry: int) -> float:
        gain, after = map(int, write(scoring, state, entry))
        return FORBIDDEN if gain == FORBIDDEN else gain + to_come(after)

    return to_come(start)


def _reroll_in_floats(roll_values: np.ndarray) -> np.ndarray:
    return reroll_matrix() @ roll_values.astype(float) / THROWS


def _reroll_in_fractions(roll_values: np.ndarray) -> np.ndarray:
    cases = reroll_matrix()  # the same product by hand, since scipy cannot hold fractions
    terms = cases.data.astype(object) * roll_values[cases.indices]
    return np.add.reduceat(terms, cases.indptr[:-1]) * QQ(1, THROWS)


def endgame(card: CardLike, *, rules: RulesLike | None = None, exact: bool = True) -> Rational | float:
    """The points still to come on a card: a fraction for up to 3 open boxes, or a float for up to 6."""
    card = as_card(card, rules)
    most = MOST_OPEN_EXACT if exact else MOST_OPEN
    if len(card.open_boxes) > most:
        raise YahtzeeError(
            f"The readable solver takes at most {most} open boxes {'in fractions' if exact else 'in floats'}, "
            f"and this card has {len(card.open_boxes)}. solve().points_to_come(card, exact=True) takes any."
        )
    value = game_value(scoring_of(card.rules), card.state, _reroll_in_fractions if exact else _reroll_in_floats)
    return QQ.to_sympy(QQ.convert(value)) if exact else float(value)
