"""The last two turns of a two-player game, solved exactly with both sides playing to win.

With ties as half, and `lead` the mover's total less the other's,

    win(mover, other, lead) = one turn (core/solver/turn.py) in which an entry is worth
                              1 - win(other, mover after it, -(lead + gain))

and when both cards are full the lead decides. A table holds every position with one box to go;
the turn before it is solved when it is asked for.
"""

import zlib
from functools import cache
from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import kernel, step
from yahtzee._compiled.lanes import LANES
from yahtzee._support.cache import cached
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import FORBIDDEN, Scoring, merged, outcome, scoring_of, state_count
from yahtzee.core.game.state import open_boxes, turns_left
from yahtzee.core.solver.states import states_by_turns_left
from yahtzee.core.solver.turn import NEVER, Turn, new_turn, value_turn
from yahtzee.play.winning.matchups import Matchups

_MOST_IN_AN_UPPER_BOX = 30


class _LastTurns(NamedTuple):
    place: np.ndarray  # [merged state]: 0 for a full card, and from 1 for those with one box open
    wins: np.ndarray  # [mover's place, other's place, lead + reach]
    reach: int  # a larger lead is safe


class _Replies(NamedTuple):
    """What the rival faces after each allowed entry, and its chance of winning from there."""

    entries: np.ndarray
    others: np.ndarray
    leads: np.ndarray
    wins: np.ndarray


def in_endgame(matchups: Matchups) -> np.ndarray:
    """Whether each mover has at most two turns left, in a game of alternating turns."""
    own = turns_left(matchups.states)
    theirs = turns_left(matchups.rivals)
    return (own <= 2) & ((theirs == own) | (theirs == own - 1))


def endgame_worth(rules: Rules, matchups: Matchups) -> np.ndarray:
    """[matchup, entry]: the mover's chance of winning after each entry."""
    scoring = scoring_of(rules)
    count = len(scoring.points)
    entries, others, leads = np.empty((3, count), np.int64)
    replies = _Replies(entries, others, leads, np.empty(count))
    worth = np.full((len(matchups.states), count), NEVER)
    _price(scoring, _last_turns(rules), matchups, new_turn(scoring), replies, worth)
    return worth


@cache
def _last_turns(rules: Rules) -> _LastTurns:
    scoring = scoring_of(rules)
    full, last = states_by_turns_left(scoring)[:2]
    place = np.zeros(state_count(scoring), np.int16)
    place[last] = np.arange(1, len(last) + 1)
    most_in_a_box = max(scoring.joker_points.max(), _MOST_IN_AN_UPPER_BOX + scoring.bonus)
    reach = int(most_in_a_box) + scoring.extra_bonus + 1
    leads = np.arange(-reach, reach + 1)
    shape = (len(last) + 1, len(last) + 1, len(leads))

    def build() -> tuple[np.ndarray]:
        wins = np.zeros(shape)
        wins[0, 0] = (np.sign(leads) + 1) / 2
        table = _LastTurns(place, wins, reach)
        turn = new_turn(scoring)
        for other in [full[0], *last]:
            others = np.full(len(leads), other)
            for mover in last:
                _win_chances(scoring, table, mover, others, leads, turn, wins[place[mover], place[other]])
        return (np.frombuffer(zlib.compress(wins.data, 1), np.uint8),)  # most leads are safe or hopeless

    (packed,) = cached("endgame", rules.key, build)
    wins = np.frombuffer(bytearray(zlib.decompress(packed.data)))  # numba would compile anew for a read-only array
    return _LastTurns(place, wins.reshape(shape), reach)


@step
def _look_up(table: _LastTurns, mover: int, other: int, lead: int) -> float:
    lead = min(max(lead, -table.reach), table.reach)
    return table.wins[table.place[mover], table.place[other], lead + table.reach]


@kernel
def _win_chances(
    scoring: Scoring, table: _LastTurns, mover: int, others: np.ndarray, leads: np.ndarray, turn: Turn, wins: np.ndarray
) -> None:
    """win(mover, others[i], leads[i]), when the table holds what follows the mover's turn."""
    for start in range(0, len(leads), LANES):
        lanes = min(LANES, len(leads) - start)
        for entry in range(len(scoring.points)):
            gain, after = outcome(scoring, mover, entry)
            for lane in range(lanes):
                other = others[start + lane]
                lead = leads[start + lane] + gain
                turn.entries[entry, lane] = NEVER if gain == FORBIDDEN else 1 - _look_up(table, other, after, -lead)
        value_turn(scoring, turn, open_boxes(mover))
        for lane in range(lanes):
            wins[start + lane] = turn.keeps[0, lane]


@kernel
def _price(
    scoring: Scoring, table: _LastTurns, matchups: Matchups, turn: Turn, replies: _Replies, worth: np.ndarray
) -> None:
    for i, state in enumerate(matchups.states):
        count = _list_replies(scoring, state, matchups.leads[i], replies)
        rival = merged(scoring, matchups.rivals[i])
        has_two_boxes = open_boxes(rival) and not table.place[rival]
        if has_two_boxes:
            _win_chances(scoring, table, rival, replies.others[:count], replies.leads[:count], turn, replies.wins)
        else:
            for j in range(count):
                replies.wins[j] = _look_up(table, rival, replies.others[j], replies.leads[j])
        for j in range(count):
            worth[i, replies.entries[j]] = 1 - replies.wins[j]


@step
def _list_replies(scoring: Scoring, state: int, lead: int, replies: _Replies) -> int:
    count = 0
    for entry in range(len(scoring.points)):
        gain, after = outcome(scoring, state, entry)
        if gain != FORBIDDEN:
            replies.entries[count] = entry
            replies.others[count] = after
            replies.leads[count] = -(lead + gain)
            count += 1
    return count
