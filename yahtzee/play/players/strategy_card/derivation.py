"""From the solver's values to a card: the pars first, and then the lines, which rely on them to stop."""

import numpy as np

from yahtzee._support.cache import cached
from yahtzee.core.game.dice import FIRST_BOX, FIRST_ROLL, ROLLS, ways
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import scoring_of
from yahtzee.core.solver.evaluation import evaluate
from yahtzee.play.players.strategy_card.decisions import Decisions, opening_decisions, optimal_games
from yahtzee.play.players.strategy_card.lines import FIRST_LINE, KEEP_LINES, NO_FIT, NOTHING, OPENING_LINES, Line
from yahtzee.play.players.strategy_card.ordering import Costs, best_order
from yahtzee.play.players.strategy_card.pars import Pars, fit_pars, points_on_offer
from yahtzee.play.players.strategy_card.reader import Reader, Strategy

_GAMES = 1500
_MOST_OPENINGS = 10
_MOST_KEEP_LINES = 9  # with the first line and the two rules for boxes, a dozen


def derive(rules: Rules) -> tuple[Strategy, float]:
    """A card's strategy, and the exact mean of a player who obeys it."""

    def build() -> tuple[np.ndarray, ...]:
        keeping, filling = optimal_games(rules, _GAMES)
        pars = fit_pars(rules, filling)
        order = _keep_order(rules, keeping, pars)
        openings = _opening_order(rules, pars)
        choices = (np.array(openings), np.array(order), pars.by_box, np.array([pars.upper_weight]))
        reader = Reader(rules, _strategy(*choices))
        return *choices, evaluate(scoring_of(rules), reader.policy()).means

    *choices, means = cached("strategy-card", rules.key, build)
    return _strategy(*choices), float(means.sum())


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
    open_boxes, rolls, costs = decisions
    each = np.arange(len(rolls))
    stop = FIRST_BOX + pars.best_boxes(points_on_offer(rules, open_boxes, rolls))
    kept = np.array([line.keeps(open_boxes, rolls) for line in lines])
    fits = kept != NO_FIT
    moves = np.where(kept >= FIRST_ROLL, stop, kept)
    savings = np.where(fits, costs[:, NOTHING] - costs[each, moves], 0)
    return Costs(fits.astype(float), savings.astype(float))
