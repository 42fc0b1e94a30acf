"""Learning by playing. At the start of each turn, with x the card's features (features.py):

    walked   = the turn's value (core/solver/turn.py), if each card after it is worth what the weights guess
    weights += eagerness x (walked - weights . x) x pace x / (the sum of pace x^2)

The walk looks a turn further than the guess, so it is the better of the two, and on the last turn it is
exact. The turn is then played by the corrected weights. Nothing here knows the solved table.

Each turn changes the player, so these games cannot be played side by side in play/games/loop.py.
"""

from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import kernel, step
from yahtzee._compiled.lanes import in_lane
from yahtzee.core.game.dice import FIRST_BOX
from yahtzee.core.game.scoring import FORBIDDEN, Scoring, empty_state, merged, outcome, state_count
from yahtzee.core.solver.turn import Turn, advance_keeps, beats, best_box, best_keep, new_turn, value_turn
from yahtzee.core.solver.values import price_entries
from yahtzee.play.players.learner.features import Mind, guess

FIRST_EAGERNESS = 1.2
HALVING_GAMES = 250  # after so many it is half as eager, and after twice as many a third


class Pupil(NamedTuple):
    """A mind, whose weights are changed in place, and working memory."""

    mind: Mind
    paces: np.ndarray  # [feature]
    state: np.ndarray  # [1]: of the card in play, merged
    values: np.ndarray  # [merged state]: up to date only for those that the turn can lead to
    turn: Turn


def new_pupil(scoring: Scoring, mind: Mind, paces: np.ndarray) -> Pupil:
    state = np.array([merged(scoring, empty_state(scoring))], np.int64)
    values = np.zeros(state_count(scoring))
    return Pupil(mind, paces, state, values, new_turn(scoring, alone=True))


@kernel
def practise(scoring: Scoring, pupil: Pupil, played: int, landings: np.ndarray, throws: np.ndarray) -> None:
    """Play and learn, after `played` games. `throws` is by [game, turn, roll]."""
    empty = pupil.state[0]
    for game in range(len(throws)):
        for turn in range(scoring.boxes):
            study(scoring, pupil, played + game)
            entry = _play_turn(scoring, pupil, landings, throws[game, turn])
            _, pupil.state[0] = outcome(scoring, pupil.state[0], entry)
        pupil.state[0] = empty


@step
def study(scoring: Scoring, pupil: Pupil, played: int) -> None:
    value_turn(scoring, pupil.turn, _price(scoring, pupil))
    surprise = pupil.turn.keeps[0, 0] - guess(scoring, pupil.mind, pupil.state[0])
    weights, _, seen = pupil.mind
    size = 0.0
    for feature in range(len(seen)):
        size += pupil.paces[feature] * seen[feature] ** 2
    eagerness = FIRST_EAGERNESS * HALVING_GAMES / (HALVING_GAMES + played)
    for feature in range(len(seen)):
        weights[feature] += eagerness * surprise / size * pupil.paces[feature] * seen[feature]


@step
def _price(scoring: Scoring, pupil: Pupil) -> int:
    """Price the turn's entries by the weights. Returns the open boxes."""
    for entry in range(len(scoring.points)):
        if scoring.twin[entry] == entry:
            gain, after = outcome(scoring, pupil.state[0], entry)
            if gain != FORBIDDEN:
                pupil.values[after] = guess(scoring, pupil.mind, after)
    return price_entries(scoring, pupil.values, pupil.state, pupil.turn)


@step
def _play_turn(scoring: Scoring, pupil: Pupil, landings: np.ndarray, throws: np.ndarray) -> int:
    """Returns the entry that it ends in."""
    turn = pupil.turn
    boxes = _price(scoring, pupil)
    kept = 0
    for rerolls in range(scoring.rerolls, -1, -1):
        roll = landings[kept, throws[scoring.rerolls - rerolls]]
        for left in range(rerolls + 1):
            advance_keeps(scoring, turn, boxes, left, False)
        box, box_worth = best_box(scoring, turn, roll)
        keep, keep_worth = best_keep(scoring, turn, roll, rerolls)
        if not beats(in_lane(keep_worth, 0), in_lane(box_worth, 0)):
            break
        kept = int(in_lane(keep, 0))
    return scoring.entry[roll, int(in_lane(box, 0)) - FIRST_BOX]
