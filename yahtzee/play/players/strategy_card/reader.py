"""The player who does what a card says, and nothing else."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from yahtzee.core.game.dice import FIRST_BOX, FIRST_ROLL, ROLL_COUNT
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.state import open_boxes
from yahtzee.core.solver.policy import Policy
from yahtzee.play.players.player import Moves, Player, Positions
from yahtzee.play.players.strategy_card.lines import Line, first_that_fits
from yahtzee.play.players.strategy_card.pars import Pars, points_on_offer


class Strategy(NamedTuple):
    openings: tuple[Line, ...]  # for the first roll of a game
    keeps: tuple[Line, ...]  # for any other roll with a reroll left
    pars: Pars


class Reader(Player):
    """A card asks only which boxes are open, so all of its moves fit in one small table."""

    def __init__(self, rules: Rules, strategy: Strategy) -> None:
        super().__init__("strategy-card", rules)
        self._strategy = strategy

    def moves(self, positions: Positions) -> Moves:
        return Moves.unexplained(self._moves[open_boxes(positions.state), positions.rerolls, positions.roll])

    def policy(self) -> Policy:
        return lambda states, rerolls: self._moves[open_boxes(states), : rerolls + 1]

    @cached_property
    def _moves(self) -> np.ndarray:
        """By [open boxes, rerolls left, roll]."""
        openings, keeps, pars = self._strategy
        cards = np.arange(1 << len(self.rules.boxes))[:, None]
        empty_card = -1
        rolls = np.arange(ROLL_COUNT)
        fill = FIRST_BOX + pars.best_boxes(points_on_offer(self.rules, cards, rolls))
        second = first_that_fits(keeps, cards, rolls)
        first = second.copy()
        first[empty_card] = first_that_fits(openings, cards[empty_card], rolls)
        keep_or_stop = [np.where(kept < FIRST_ROLL, kept, fill) for kept in (second, first)]
        return np.stack([fill, *keep_or_stop], axis=1).astype(np.uint8)
