"""Which box a card fills: the one whose points beat its par by most."""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import kernel
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import FORBIDDEN, Scoring, entry_points, scoring_of
from yahtzee.core.game.state import make_state
from yahtzee.play.players.strategy_card.decisions import Decisions

_UPPER_WEIGHTS = (1, 2)  # a person can double at a glance
_NOT_ALLOWED = -3000  # as points, it loses to any box that is allowed
_STEPS = (1, -1, 2, -2)


class Pars(NamedTuple):
    by_box: np.ndarray
    upper_weight: int  # upper points count so many times, which is all that the card knows of the bonus

    def best_boxes(self, points: np.ndarray) -> np.ndarray:
        """Given points[..., box]. A tie goes to the first box."""
        return (points * _weights(self.upper_weight) - self.by_box.astype(np.int16)).argmax(axis=-1)


def points_on_offer(rules: Rules, open_boxes: np.ndarray, rolls: np.ndarray) -> np.ndarray:
    """[..., box]: what the roll would score there."""
    return _points_by_entry(rules)[open_boxes[..., None], scoring_of(rules).entry[rolls]]


def fit_pars(rules: Rules, decisions: Decisions) -> Pars:
    """The pars and the weight that cost least in these choices of a box, as far as small steps can find."""
    points = points_on_offer(rules, decisions.open_boxes, decisions.rolls)
    fits = [_fit(points, decisions.box_costs, weight) for weight in _UPPER_WEIGHTS]
    return min(fits, key=lambda pars: _cost(pars, points, decisions.box_costs))


def _fit(points: np.ndarray, costs: np.ndarray, weight: int) -> Pars:
    """Start from what optimal play writes in each box on average, and move one par at a time while that helps."""
    boxes = range(points.shape[1])
    filled = costs.argmin(axis=1)
    means = np.array([points[filled == box, box].mean() for box in boxes])
    best = Pars(np.rint(means * _weights(weight)).astype(np.int64), weight)
    least = _cost(best, points, costs)
    improved = True
    while improved:
        improved = False
        for box, step in product(boxes, _STEPS):
            trial = Pars(best.by_box.copy(), weight)
            trial.by_box[box] += step
            cost = _cost(trial, points, costs)
            if cost < least:
                best, least = trial, cost
                improved = True
    return best


def _cost(pars: Pars, points: np.ndarray, costs: np.ndarray) -> int:
    return int(costs[np.arange(len(costs)), pars.best_boxes(points)].sum())


def _weights(upper_weight: int) -> np.ndarray:
    return np.array([upper_weight] * 6 + [1] * 7, np.int16)


@cache
def _points_by_entry(rules: Rules) -> np.ndarray:
    """By [open boxes, entry], since the open boxes settle what a joker may do."""
    scoring = scoring_of(rules)
    points = np.empty((1 << scoring.boxes, len(scoring.points)), np.int16)
    _score_entries(scoring, points)
    points[points == FORBIDDEN] = _NOT_ALLOWED
    return points


@kernel
def _score_entries(scoring: Scoring, points: np.ndarray) -> None:
    for boxes in range(len(points)):
        state = make_state(boxes, 0, False)
        for entry in range(len(scoring.points)):
            is_open = boxes >> scoring.box[entry] & 1
            points[boxes, entry] = entry_points(scoring, state, entry) if is_open else FORBIDDEN
