"""The player that watches the other card and plays for the win, not for points."""

import numpy as np

from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import scoring_of
from yahtzee.core.solver.moves import Prices, plan
from yahtzee.play.players.player import Chooser, Player, Positions, key_of, matchups_of
from yahtzee.play.winning.rollout import win_then_points


class WinSeeker(Player):
    """It takes its opponent for a strong one: see play/winning/rollout.py and play/winning/endgame.py."""

    batch_size = 2048
    sees_opponent = needs_opponents_card = True

    def __init__(self, rules: Rules) -> None:
        super().__init__("win-seeker", rules)
        self.key = key_of(WinSeeker, rules)

    def for_turn(self, start: Positions) -> Chooser:
        prices = Prices(start.state, worth=win_then_points(self.rules, matchups_of(start, self.name)))
        plans = plan(scoring_of(self.rules), prices, start.rerolls)
        return lambda positions: plans[np.arange(len(plans)), positions.rerolls, positions.roll]
