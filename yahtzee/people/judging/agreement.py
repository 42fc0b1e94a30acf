"""Would a model have made the moves in a log, and by which of its rules?"""

from math import nan
from typing import NamedTuple

import numpy as np
import pandas as pd

from yahtzee.core.game.dice import FIRST_BOX, NOT_ROLLED
from yahtzee.play.games.log import Turns
from yahtzee.play.players.player import ORDERS, Moves, Player, Positions

_UNEXPLAINED = "not the model's move"


class Agreement(NamedTuple):
    name: str
    shares: dict[str, float]
    reasons: tuple[str, ...]
    stop_reason: np.ndarray  # [turn, step]
    reason: np.ndarray

    def reasons_at(self, at: tuple[np.ndarray, ...]) -> dict[str, pd.Categorical]:
        numbers = {"stop_rule": self.stop_reason, "rule": self.reason}
        return {name: pd.Categorical.from_codes(number[at], self.reasons) for name, number in numbers.items()}


def compare(turns: Turns, model: Player) -> Agreement:
    """Keeps are compared wherever the log rerolled, and boxes wherever it stopped."""
    stop_reason, reason = np.full((2, *turns.rolls.shape), len(model.reasons))
    same: dict[str, list[np.ndarray]] = {"stop": [], "keep": [], "box": []}
    for step in range(model.rules.rolls):
        rows = np.flatnonzero(turns.rolls[:, step] != NOT_ROLLED)
        positions = _positions_at(turns.take(rows), step)
        logged = turns.moves[rows, step]
        stopped = logged >= FIRST_BOX
        moves = model.moves(positions)

        stops_alike = (moves.move >= FIRST_BOX) == stopped
        stop_reason[rows[stops_alike], step] = moves.stop_reason[stops_alike]
        same["stop"].append(stops_alike if positions.rerolls else stops_alike[:0])

        _ask_again(model, positions._replace(rerolls=0), np.flatnonzero(stopped & ~stops_alike), moves)
        same["keep"].append((moves.move == logged)[~stopped])
        same["box"].append((moves.move == logged)[stopped])

        # A log does not say how the dice lay, so a rule gets the credit if any order gives the move.
        differs = np.flatnonzero(~stopped & (moves.move != logged))
        for order in range(ORDERS if model.sees_order else 0):
            _ask_again(model, positions._replace(order=np.broadcast_to(order, len(rows))), differs, moves)
            differs = differs[moves.move[differs] != logged[differs]]
        explained = moves.move == logged
        reason[rows[explained], step] = moves.reason[explained]
    flat = {kind: np.concatenate(parts) for kind, parts in same.items()}
    shares = {kind: float(agreed.mean()) if len(agreed) else nan for kind, agreed in flat.items()}
    return Agreement(model.name, shares, (*model.reasons, _UNEXPLAINED), stop_reason, reason)


def _positions_at(turns: Turns, step: int) -> Positions:
    """The order of the dice is unknown, so the positions take every order in turn."""
    return Positions(
        rerolls=turns.rolls.shape[1] - 1 - step,
        game=turns.card,
        state=turns.state,
        roll=turns.rolls[:, step].copy(),
        order=np.arange(len(turns.card)) * 37 % ORDERS,
        total=turns.total,
        opponent_state=turns.opponent_state,
        opponent_total=turns.opponent_total,
    )


def _ask_again(model: Player, positions: Positions, wanted: np.ndarray, moves: Moves) -> None:
    if len(wanted):
        answer = model.moves(positions.take(wanted))
        moves.move[wanted] = answer.move
        moves.reason[wanted] = answer.reason
