"""The player that takes a table of points to come at its word."""

import hashlib

import numpy as np

from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import Scoring, merged, scoring_of, state_count, unmerged
from yahtzee.core.solver.policy import policy_from_values
from yahtzee.core.solver.states import states_by_turns_left
from yahtzee.play.players.player import Player, PolicyPlayer, key_of


def states_in_play(rules: Rules) -> np.ndarray:
    """Those that a table must value: all that a game can reach, unmerged, but for the full cards."""
    _full_cards, *in_play = states_by_turns_left(unmerged(scoring_of(rules)))
    return np.concatenate(in_play)


class TablePlayer(PolicyPlayer):
    """`values` is by state. Merged states are quicker, but are right only if the table values them alike."""

    def __init__(self, name: str, rules: Rules, values: np.ndarray) -> None:
        states = states_in_play(rules)
        values = values[states]
        self.scoring = scoring_of(rules)
        table = _by_merged_state(self.scoring, states, values)
        if (table[merged(self.scoring, states)] != values).any():
            self.scoring = unmerged(self.scoring)
            table = _by_merged_state(self.scoring, states, values)
        super().__init__(name, rules, self.scoring, policy_from_values(self.scoring, table))
        self.key = key_of(TablePlayer, rules, hashlib.sha256(values.data).digest())


def _by_merged_state(scoring: Scoring, states: np.ndarray, values: np.ndarray) -> np.ndarray:
    table = np.zeros(state_count(scoring))
    table[merged(scoring, states)] = values
    return table


def scoring_for(playing: Player) -> Scoring:
    """What its policy must be evaluated with: a table may tell apart states that have the same future."""
    return playing.scoring if isinstance(playing, TablePlayer) else scoring_of(playing.rules)
