"""The player that watches the other card and plays for the win, not for points."""

from functools import partial

import numpy as np

from yahtzee.game.rules import Rules
from yahtzee.game.scoring import scoring_of
from yahtzee.players.player import Moves, Player, Positions, key_of
from yahtzee.players.turn_prices import TurnPrices
from yahtzee.solver.entries import plan
from yahtzee.winning.win_chance import win_then_points


class WinSeeker(Player):
    """It takes its opponent for a strong one: see winning/win_chance.py and winning/endgame.py."""

    batch_size = 2048
    sees_opponent = needs_opponents_card = True

    def __init__(self, rules: Rules) -> None:
        super().__init__("win-seeker", rules)
        self.key = key_of(WinSeeker, rules)
        self._prices = TurnPrices(self.name, partial(win_then_points, rules))

    def moves(self, positions: Positions) -> Moves:
        moves = plan(scoring_of(self.rules), self._prices.worth(positions), positions.rerolls)
        return Moves.unexplained(moves[np.arange(len(moves)), positions.roll])
