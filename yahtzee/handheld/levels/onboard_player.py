"""The player of yz_player.h, move for move: the same integers, rounded the same way.

It is the turn of core/solver/turn.py. An entry is worth its expected points, or for God Mode

    the sum over bands of width x beaten(lead + gain + the band's points), plus a trace of those points

where beaten(n), the chance that the rival adds less than n, climbs through each of the rival's own bands.
A weaker level picks among the moves within its *tolerance* of the best, by a hash of the position.
"""

from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import kernel, step
from yahtzee.core.game.dice import FIRST_BOX, FIVE_ALIKE
from yahtzee.core.game.rules import HANDHELD
from yahtzee.core.game.scoring import Scoring, scoring_of, state_count, write
from yahtzee.core.game.state import earns_extras, is_open, open_boxes, upper_total
from yahtzee.core.solver.moves import Prices, grouped, move_values, plan
from yahtzee.core.solver.turn import NEVER, slots_of
from yahtzee.handheld.levels.bands import BANDS, WIDTHS
from yahtzee.handheld.levels.player_tables import SIXTEENTHS, Tables
from yahtzee.handheld.tables.compact import COLUMN, COLUMNS, PLACE
from yahtzee.handheld.tables.v2_cells import PER_POINT, STATES
from yahtzee.play.players.player import Chooser, Player, Positions, matchups_of
from yahtzee.play.winning.matchups import Matchups

GOD = -1  # in place of a tolerance
A_HUNDREDTH = 8  # what a hundredth of a point is worth; a certain win is 2^25
CURVE_POINTS = 512
_SCORING = scoring_of(HANDHELD)
_LARGE_STRAIGHT = HANDHELD.boxes.index("large_straight")
_WORD = 0xFFFFFFFF


class Memory(NamedTuple):
    """The tables, decoded."""

    cell: np.ndarray  # [state]
    means: np.ndarray  # [cell]
    bands: np.ndarray  # [cell, band]

    @classmethod
    def of(cls, tables: Tables) -> "Memory":
        cell = np.zeros(state_count(_SCORING), np.int32)
        cell[STATES] = tables.values.row_of_place()[PLACE] * COLUMNS + COLUMN
        bands = tables.decoded_bands().reshape(-1, BANDS)
        return cls(cell, tables.means().ravel().astype(np.int32), bands.astype(np.int16))


class OnboardPlayer(Player):
    """`tolerance` is in hundredths of a point, or GOD. The number of a game is its salt."""

    batch_size = 4096

    def __init__(self, name: str, memory: Memory, tolerance: int) -> None:
        super().__init__(name, HANDHELD)
        self.tolerance = tolerance
        self.sees_opponent = self.needs_opponents_card = tolerance == GOD
        self._memory = memory

    def for_turn(self, start: Positions) -> Chooser:
        if self.tolerance == GOD:
            prices, groups = self._prices(matchups_of(start, self.name)), None
        else:
            states, groups = grouped(start.state)
            prices = self._prices(Matchups(states, rivals=states, leads=states))  # only God Mode reads those

        def choose(positions: Positions) -> np.ndarray:
            values = move_values(_SCORING, prices, positions.roll, positions.rerolls, groups)
            moves = np.empty(len(values), np.uint8)
            _choose_all(_SCORING, self.tolerance, positions, values, moves)
            return moves

        return choose

    def best_whole_turns(self, matchups: Matchups) -> np.ndarray:
        """The moves that it values most, by [matchup, rerolls left, roll]. God Mode makes no others."""
        return plan(_SCORING, self._prices(matchups), HANDHELD.rerolls)

    def _prices(self, matchups: Matchups) -> Prices:
        """Their floats hold whole numbers, exactly."""
        worth = np.empty((len(matchups.states), len(_SCORING.points)))
        _price(_SCORING, self._memory, self.sees_opponent, matchups, np.empty(CURVE_POINTS, np.int64), worth)
        return Prices(matchups.states, worth=worth, rounds_down=True)


@kernel
def _price(
    scoring: Scoring, memory: Memory, to_win: bool, matchups: Matchups, beaten: np.ndarray, worth: np.ndarray
) -> None:
    for i, state in enumerate(matchups.states):
        if to_win:
            _draw_curve(memory.bands[memory.cell[matchups.rivals[i]]], beaten)
        for entry in range(len(scoring.points)):
            worth[i, entry] = NEVER
            if is_open(state, scoring.box[entry]):
                gain, after = write(scoring, state, entry)
                cell = memory.cell[after]
                worth[i, entry] = A_HUNDREDTH * (PER_POINT * gain + memory.means[cell])
                if to_win:
                    worth[i, entry] += _win_chance(memory.bands[cell], matchups.leads[i] + gain, beaten)


@step
def _draw_curve(rival: np.ndarray, beaten: np.ndarray) -> None:
    """beaten[points + 1], over 2^15.

    Each band is a ramp that reaches most of the way to its nearer neighbour, and at least half a point.
    The ramps' rises are added up first, since each is short.
    """
    for place in range(CURVE_POINTS):
        beaten[place] = 0
    for band in range(BANDS):
        below = rival[band] - rival[band - 1] if band > 0 else rival[1] - rival[0]
        above = rival[band + 1] - rival[band] if band < BANDS - 1 else below
        reach = max(3 * min(below, above) >> 2, SIXTEENTHS // 2)
        slope = (1 << 19) // reach
        foot = rival[band] - reach + SIXTEENTHS
        before = 0
        for place in range(max(foot // SIXTEENTHS, 0), min((foot + 2 * reach) // SIXTEENTHS + 2, CURVE_POINTS)):
            climbed = min(max(SIXTEENTHS * place - foot, 0), 2 * reach)
            height = WIDTHS[band] * (climbed * slope >> 8)
            beaten[place] += height - before
            before = height
    height = 0
    for place in range(CURVE_POINTS):
        height += beaten[place]
        beaten[place] = height >> 7


@step
def _win_chance(own: np.ndarray, lead: int, beaten: np.ndarray) -> int:
    chance = 0
    for band in range(BANDS):
        at = min(max(SIXTEENTHS * (lead + 1) + own[band], 0), SIXTEENTHS * (CURVE_POINTS - 1) - 1)
        place = at >> 4
        part = at & 15
        chance += WIDTHS[band] * (beaten[place] * (SIXTEENTHS - part) + beaten[place + 1] * part >> 4)
    return chance


@kernel
def _choose_all(scoring: Scoring, tolerance: int, positions: Positions, values: np.ndarray, chosen: np.ndarray) -> None:
    for i, roll in enumerate(positions.roll):
        state = positions.state[i]
        is_settled = tolerance != GOD and _is_made(scoring, state, roll)
        moves = scoring.moves[roll, : slots_of(scoring, roll, 0 if is_settled else positions.rerolls)]
        best = 0
        for slot in range(len(moves)):
            if values[i, slot] > values[i, best]:
                best = slot
        chosen[i] = moves[best]
        if tolerance <= 0 or is_settled:
            continue
        seed = _mix(_mix(_mix(positions.game[i]) ^ _code_of(state)) ^ (roll << 2 | positions.rerolls))
        for slot, move in enumerate(moves):
            if values[i, slot] >= values[i, best] - A_HUNDREDTH * tolerance:
                is_zero = move >= FIRST_BOX and scoring.points[scoring.entry[roll, move - FIRST_BOX]] == 0
                if not is_zero and _mix(seed ^ move) > _mix(seed ^ chosen[i]):
                    chosen[i] = move


@step
def _is_made(scoring: Scoring, state: int, roll: int) -> bool:
    """Whether the dice are a Yahtzee or a large straight that can be scored."""
    if FIVE_ALIKE[roll]:
        return is_open(state, scoring.yahtzee_box) == 1 or earns_extras(state)
    return is_open(state, _LARGE_STRAIGHT) == 1 and scoring.points[scoring.entry[roll, _LARGE_STRAIGHT]] > 0


@step
def _code_of(state: int) -> int:
    return open_boxes(state) << 7 | upper_total(state) << 1 | earns_extras(state)


@step
def _mix(number: int) -> int:
    """Scramble 32 bits, one to one."""
    number = (number & _WORD) * 0x2C1B3C6D & _WORD
    number = (number ^ number >> 15) * 0x297A2D39 & _WORD
    return number ^ number >> 15
