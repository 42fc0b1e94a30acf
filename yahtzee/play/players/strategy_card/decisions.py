"""Decisions that optimal play meets, and what the solver says that each move in them would cost.

Costs are whole numbers, so that their sums are exact and every machine derives the same card.
"""

from typing import NamedTuple

import numpy as np

from yahtzee.core.game.dice import END, FIRST_BOX, ROLL_COUNT, THROWS, landings
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import empty_state, outcome, scoring_of
from yahtzee.core.game.state import open_boxes
from yahtzee.core.solver.moves import Prices, move_values
from yahtzee.core.solver.turn import NEVER
from yahtzee.core.solver.values import value_table
from yahtzee.play.players.strategy_card.lines import NOTHING

_UNITS_A_POINT = 1000
_MOST_COST = 10_000  # points; it stands for a move that is not allowed


class Decisions(NamedTuple):
    open_boxes: np.ndarray  # [decision]: a bit for each
    rolls: np.ndarray  # [decision]
    costs: np.ndarray  # [decision, move]: what it gives up beside the best move

    @property
    def box_costs(self) -> np.ndarray:
        return self.costs[:, FIRST_BOX:]

    def take(self, chosen: np.ndarray) -> "Decisions":
        return Decisions(*(column[chosen] for column in self))


def opening_decisions(rules: Rules) -> Decisions:
    """Each first roll of a game."""
    scoring = scoring_of(rules)
    states = np.full(ROLL_COUNT, empty_state(scoring))
    return _decisions(rules, states, np.arange(ROLL_COUNT), scoring.rerolls)


def optimal_games(rules: Rules, games: int) -> tuple[Decisions, Decisions]:
    """The decisions of some seeded games: those with a reroll left, and those of which box to fill."""
    scoring = scoring_of(rules)
    random = np.random.default_rng(0)
    states = np.full(games, empty_state(scoring))
    keeping = []
    filling = []
    for _ in range(scoring.boxes):
        rolls = landings()[NOTHING, random.integers(THROWS, size=games)]
        rolling = np.ones(games, bool)
        for rerolls in range(scoring.rerolls, 0, -1):
            met = _decisions(rules, states, rolls, rerolls)
            keeping.append(met.take(rolling))
            moves = met.costs.argmin(axis=1)
            rolling &= moves < FIRST_BOX
            throws = random.integers(THROWS, size=games)
            rolls[rolling] = landings()[moves[rolling], throws[rolling]]
        filling.append(_decisions(rules, states, rolls, 0))
        entries = scoring.entry[rolls, filling[-1].box_costs.argmin(axis=1)]
        turns = zip(states.tolist(), entries.tolist(), strict=True)
        states = np.array([outcome(scoring, state, entry)[1] for state, entry in turns], np.int64)
    return _joined(keeping), _joined(filling)


def _joined(parts: list[Decisions]) -> Decisions:
    return Decisions(*map(np.concatenate, zip(*parts, strict=True)))


def _decisions(rules: Rules, states: np.ndarray, rolls: np.ndarray, rerolls: int) -> Decisions:
    scoring = scoring_of(rules)
    by_slot = move_values(scoring, Prices(states, value_table(rules)), rolls, rerolls)
    worth = np.full((len(states), END + 1), NEVER)
    np.put_along_axis(worth, scoring.moves[rolls], by_slot, axis=1)
    worth = worth[:, : FIRST_BOX + scoring.boxes]
    costs = np.minimum(worth.max(axis=1, keepdims=True) - worth, _MOST_COST)
    return Decisions(open_boxes(states), rolls.copy(), np.rint(costs * _UNITS_A_POINT).astype(np.int32))
