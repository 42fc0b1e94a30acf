"""From the solver's values to a card: the pars first, and then the lines, which rely on them to stop."""

from functools import cache
from typing import NamedTuple

import numpy as np

from yahtzee._support.cache import cached
from yahtzee.core.game.dice import FIRST_BOX, FIRST_ROLL, ROLL_COUNT, ROLLS, ways
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import scoring_of
from yahtzee.core.game.state import open_boxes
from yahtzee.core.solver.evaluation import evaluate
from yahtzee.core.solver.policy import Policy
from yahtzee.play.players.strategy_card.decisions import Decisions, opening_decisions, optimal_games
from yahtzee.play.players.strategy_card.lines import (
    FIRST_LINE,
    KEEP_LINES,
    NO_FIT,
    NOTHING,
    OPENING_LINES,
    Line,
    first_that_fits,
)
from yahtzee.play.players.strategy_card.ordering import Costs, best_order
from yahtzee.play.players.strategy_card.pars import Pars, fit_pars, points_on_offer

_GAMES = 1500
_MOST_OPENINGS = 10
_MOST_KEEP_LINES = 9  # with the first line and the two rules for boxes, a dozen


class Strategy(NamedTuple):
    openings: tuple[Line, ...]  # for the first roll of a game
    keeps: tuple[Line, ...]  # for any other roll with a reroll left
    pars: Pars


def derive(rules: Rules) -> tuple[Strategy, float]:
    """A card's strategy, and the exact mean of a player who obeys it."""

    def build() -> tuple[np.ndarray, ...]:
        keeping, filling = optimal_games(rules, _GAMES)
        pars = fit_pars(rules, filling)
        order = _keep_order(rules, keeping, pars)
        openings = _opening_order(rules, pars)
        choices = (np.array(openings), np.array(order), pars.by_box, np.array([pars.upper_weight]))
        return *choices, evaluate(scoring_of(rules), obeying(rules, _strategy(*choices))).means

    *choices, means = cached("strategy-card", rules.key, build)
    return _strategy(*choices), float(means.sum())


def obeying(rules: Rules, strategy: Strategy) -> Policy:
    """What a card says, and nothing else. It asks only which boxes are open, so all its moves fit one small table."""

    @cache
    def moves() -> np.ndarray:
        """By [open boxes, rerolls left, roll]."""
        cards = np.arange(1 << len(rules.boxes))[:, None]
        empty_card = -1
        rolls = np.arange(ROLL_COUNT)
        fill = FIRST_BOX + strategy.pars.best_boxes(points_on_offer(rules, cards, rolls))
        second = first_that_fits(strategy.keeps, cards, rolls)
        first = second.copy()
        first[empty_card] = first_that_fits(strategy.openings, cards[empty_card], rolls)
        keep_or_stop = [np.where(kept < FIRST_ROLL, kept, fill) for kept in (second, first)]
        return np.stack([fill, *keep_or_stop], axis=1).astype(np.uint8)

    return lambda states, rerolls: moves()[open_boxes(states), : rerolls + 1]


def _strategy(openings: np.ndarray, order: np.ndarray, pars: np.ndarray, upper_weight: np.ndarray) -> Strategy:
    return Strategy(
        openings=tuple(OPENING_LINES[line] for line in openings),
        keeps=(FIRST_LINE, *(KEEP_LINES[line] for line in order)),
        pars=Pars(pars, upper_weight.item()),
    )


def _keep_order(rules: Rules, decisions: Decisions, pars: Pars) -> list[int]:
    unsettled = FIRST_LINE.keeps(decisions.open_boxes, decisions.rolls) == NO_FIT
    return best_order(_costs(rules, KEEP_LINES, decisions.take(unsettled), pars), _MOST_KEEP_LINES)


def _opening_order(rules: Rules, pars: Pars) -> list[int]:
    fits, savings = _costs(rules, OPENING_LINES, opening_decisions(rules), pars)
    how_often = np.array([*map(ways, ROLLS)])
    return best_order(Costs(fits, savings * how_often), _MOST_OPENINGS)


def _costs(rules: Rules, lines: list[Line], decisions: Decisions, pars: Pars) -> Costs:
    boxes, rolls, costs = decisions
    each = np.arange(len(rolls))
    stop = FIRST_BOX + pars.best_boxes(points_on_offer(rules, boxes, rolls))
    kept = np.array([line.keeps(boxes, rolls) for line in lines])
    fits = kept != NO_FIT
    moves = np.where(kept >= FIRST_ROLL, stop, kept)
    savings = np.where(fits, costs[:, NOTHING] - costs[each, moves], 0)
    return Costs(fits.astype(float), savings.astype(float))
