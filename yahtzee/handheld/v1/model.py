"""The handheld's V1 AI as a player: a model, written from a description of the firmware.

It leaves out terms that each change under 0.2 % of decisions; docs/internals/methods.md lists them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import kernel, step
from yahtzee._support.errors import YahtzeeError
from yahtzee.core.game.dice import FIRST_BOX, HOLDING
from yahtzee.core.game.rules import HANDHELD, Rules
from yahtzee.core.game.state import is_open, open_boxes, upper_total
from yahtzee.handheld.v1.box import choose_box
from yahtzee.handheld.v1.keep import choose_keep
from yahtzee.handheld.v1.reasons import HANDHELD_RULES, Reason
from yahtzee.handheld.v1.settings import Experience, Repair, check_fits_handheld, margin
from yahtzee.handheld.v1.sight import ALL_DICE, BOXES, LOWEST_DIE, Multipliers, Sight, is_upper, outlooks
from yahtzee.handheld.v1.stop import should_stop, weighs_its_box
from yahtzee.handheld.v1.weights import WEIGHTS, Weights
from yahtzee.play.players.player import Moves, Player, Positions, key_of

_THRESHOLD = HANDHELD.upper_bonus_threshold
_ANY_BOX = (0, Reason.DRAW)


class _Devices(NamedTuple):
    """Several handhelds, which take the games in turn."""

    weights: np.ndarray  # [device, weight], as multipliers
    experience: np.ndarray  # [device]
    outlooks: np.ndarray
    margin: float
    repairs: int


class Handheld(Player):
    reasons = tuple(HANDHELD_RULES)
    batch_size = 1 << 14
    sees_order = True
    sees_opponent = True

    def __init__(
        self, rules: Rules, level: str, learned: Sequence[tuple[Weights, Experience]], repairs: Repair
    ) -> None:
        check_fits_handheld(rules, "The handheld's model")
        if rules.joker == "forced":
            raise YahtzeeError(f"The handheld's model cannot play the {rules.title}: it knows no forced joker.")
        super().__init__(f"handheld-{level}", rules)
        numbers = [(*map(int, weights), int(seen)) for weights, seen in learned]
        self.key = key_of(Handheld, rules, level, numbers, int(repairs))
        weights, experience = zip(*learned, strict=True)
        self._devices = _Devices(
            weights=np.array(weights) / [weight.unit for weight in WEIGHTS],
            experience=np.array(experience, np.int64),
            outlooks=outlooks(Repair.RIGHT_OUTLOOK in repairs),
            margin=margin(level),
            repairs=int(repairs),
        )

    def moves(self, positions: Positions) -> Moves:
        moves = Moves(*np.empty((3, len(positions.roll)), np.uint8))
        _decide_all(self._devices, positions, moves)
        return moves


@kernel
def _decide_all(devices: _Devices, positions: Positions, moves: Moves) -> None:
    for i in range(len(positions.roll)):
        move, stop_reason, reason = _decide(_look(devices, positions, i))
        moves.move[i] = move
        moves.stop_reason[i] = stop_reason.value
        moves.reason[i] = reason.value


@step
def _decide(sight: Sight) -> tuple[int, Reason, Reason]:
    box, box_reason = choose_box(sight) if weighs_its_box(sight) else _ANY_BOX
    if not sight.rerolls:
        return FIRST_BOX + box, Reason.NO_REROLL_LEFT, box_reason
    stops, stop_reason = should_stop(sight, box)
    if not stops:
        held, keep_reason = choose_keep(sight)
        if held != ALL_DICE:
            return int(HOLDING[sight.roll, held]), stop_reason, keep_reason
        if stop_reason != Reason.EARLY_DRAW:  # it must roll something, so the lowest die goes
            return int(HOLDING[sight.roll, ALL_DICE - LOWEST_DIE]), stop_reason, keep_reason
    return FIRST_BOX + box, stop_reason, box_reason


@step
def _look(devices: _Devices, positions: Positions, i: int) -> Sight:
    state = positions.state[i]
    roll = positions.roll[i]
    need = _THRESHOLD - upper_total(state)
    turns = upper_turns = open_faces = 0
    for box in range(BOXES):
        bit = int(is_open(state, box))  # added, not tested: a branch here would be mispredicted half the time
        turns += bit
        if is_upper(box):
            upper_turns += bit
            open_faces += bit * (box + 1)
    device = positions.game[i] % len(devices.weights)
    return Sight(
        roll=roll,
        order=positions.order[i],
        rerolls=positions.rerolls,
        open_boxes=open_boxes(state),
        turns=turns,
        upper_turns=upper_turns,
        need=need,
        hope=_hope(need, open_faces),
        lead=positions.total[i] - positions.opponent_total[i],
        margin=devices.margin,
        weights=_multipliers(devices.weights[device]),
        experience=devices.experience[device],
        repairs=devices.repairs,
        outlook=devices.outlooks[roll, positions.rerolls],
    )


@step
def _hope(need: int, open_faces: int) -> float:
    """The AI's guess at its chance of the bonus. `open_faces` adds up the faces whose own box is open."""
    if 0 < need <= 5 * open_faces:
        return min(1.0, 0.3 + 1.05 * open_faces / need)
    return 0.0


@step
def _multipliers(row: np.ndarray) -> Multipliers:
    """Spelled out, because compiled code cannot unpack an array with a star."""
    return Multipliers(row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7])
