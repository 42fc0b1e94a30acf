"""The player that watches the other card and plays for the win, not for points."""

import numpy as np

from yahtzee.core.game.rules import Rules
from yahtzee.play.players.player import Chooser, Player, Positions, key_of, matchups_of
from yahtzee.play.winning.rollout import plan_to_win, win_worth


class WinSeeker(Player):
    """It takes its opponent for a strong one: see play/winning/rollout.py and play/winning/endgame.py."""

    batch_size = 2048
    sees_opponent = needs_opponents_card = True

    def __init__(self, rules: Rules) -> None:
        super().__init__("win-seeker", rules)
        self.key = key_of(WinSeeker, rules)

    def for_turn(self, start: Positions) -> Chooser:
        chances = win_worth(self.rules, matchups_of(start, self.name))
        plans = plan_to_win(self.rules, start.state, chances, start.rerolls)
        return lambda positions: plans[np.arange(len(plans)), positions.rerolls, positions.roll]
