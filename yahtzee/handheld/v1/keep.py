"""Which dice to keep: the endgame's rules, then a set of three, then the best of six candidates."""

from typing import NamedTuple

from yahtzee._compiled.decorators import step
from yahtzee._compiled.lanes import larger, where
from yahtzee.handheld.v1.endgame import endgame_keep
from yahtzee.handheld.v1.reasons import Reason
from yahtzee.handheld.v1.sight import (
    BOXES,
    CHANCE,
    COUNT,
    DROP_DEAD_PAIRS,
    FACE_DICE,
    FOUR_KIND,
    FULL_HOUSE,
    KEEP_RUNS,
    LARGE_STRAIGHT,
    LOW_SET_FACE,
    NO_DICE,
    PAIRED_DICE,
    PASS,
    PLAIN_PAIRS,
    POINTS,
    RUN_DICE,
    RUN_LENGTH,
    SET_FACE,
    SET_SIZE,
    SMALL_STRAIGHT,
    THREE_KIND,
    Sight,
    best_outlook,
    bonus_is_live,
    if_open,
    is_late,
    is_open,
    is_upper,
    scores,
    the_set,
)

_NOT_OFFERED = -1.0
_SUM_BOXES = 1 << THREE_KIND | 1 << FOUR_KIND | 1 << CHANCE

# The firmware's own odds, by [run of 3 or 4][1 or 2 rerolls]. They ignore where the run lies.
_RUN_OF_THREE, _RUN_OF_FOUR = range(2)
_LARGE_ODDS = ((0.1111, 0.267), (0.3333, 0.5556))
_SMALL_ODDS = ((0.5556, 0.8025), (0.95, 0.95))
_FULL_HOUSE_ODDS = (1 / 6, 11 / 36)


class _Candidate(NamedTuple):
    value: float
    held: int
    reason: Reason


@step
def choose_keep(sight: Sight) -> tuple[int, Reason]:
    if is_late(sight):
        held, reason = endgame_keep(sight)
        if held != PASS:
            return held, reason
    if SET_SIZE[sight.roll] >= 3:
        return the_set(sight), Reason.KEEP_THE_SET
    if sight.repairs & KEEP_RUNS and RUN_LENGTH[sight.roll] == 4 and is_open(sight, LARGE_STRAIGHT):
        return RUN_DICE[sight.roll], Reason.KEEP_THE_RUN
    best = _best_candidate(sight)
    return best.held, best.reason


@step
def _best_candidate(sight: Sight) -> _Candidate:
    roll = sight.roll
    high_dice = FACE_DICE[roll, 5] | FACE_DICE[roll, 6]
    best = _Candidate(best_outlook(sight), NO_DICE, Reason.KEEP_NOTHING)
    best = _better(best, _pair(sight), the_set(sight), Reason.KEEP_THE_PAIR)
    best = _better(best, _run(sight), RUN_DICE[roll], Reason.KEEP_THE_RUN)
    best = _better(best, _both_pairs(sight), PAIRED_DICE[roll], Reason.KEEP_BOTH_PAIRS)
    best = _better(best, _fives_and_sixes(sight, high_dice), high_dice, Reason.KEEP_FIVES_AND_SIXES)
    if bonus_is_live(sight) and sight.hope > 0:
        for face in range(6, 0, -1):
            best = _better(best, _one_face(sight, face), FACE_DICE[roll, face], Reason.KEEP_ONE_FACE)
    return best


@step
def _better(best: _Candidate, value: float, held: int, reason: Reason) -> _Candidate:
    return where(value > best.value, _Candidate(value, held, reason), best)


@step
def _pair(sight: Sight) -> float:
    face = SET_FACE[sight.roll]
    dropped = sight.repairs & DROP_DEAD_PAIRS > 0 and face <= 4 and not is_open(sight, face - 1)
    if SET_SIZE[sight.roll] != 2 or dropped:
        return _NOT_OFFERED
    return _worth(sight, the_set(sight)) * (1.15 if face >= 5 else 1.1)


@step
def _run(sight: Sight) -> float:
    large_open = is_open(sight, LARGE_STRAIGHT)
    small_open = is_open(sight, SMALL_STRAIGHT)
    if RUN_LENGTH[sight.roll] < 3 or not (large_open or small_open):
        return _NOT_OFFERED
    run = _RUN_OF_THREE if RUN_LENGTH[sight.roll] == 3 else _RUN_OF_FOUR
    large = small = 0.0
    if large_open:
        large = 40 * _LARGE_ODDS[run][sight.rerolls - 1] * sight.weights.large_straight
    if small_open:
        small = 30 * _SMALL_ODDS[run][sight.rerolls - 1] * sight.weights.small_straight
    value = (large + small) * sight.weights.straight_hold
    if run == _RUN_OF_FOUR and large_open:
        in_hand = 27 if small_open else 0
        return max(value, large + in_hand)
    return value


@step
def _both_pairs(sight: Sight) -> float:
    low = LOW_SET_FACE[sight.roll]
    high = SET_FACE[sight.roll]
    if SET_SIZE[sight.roll] != 2 or low == high or not is_open(sight, FULL_HOUSE):
        return _NOT_OFFERED
    odds = _FULL_HOUSE_ODDS[sight.rerolls - 1]
    if_made = 25 * odds * sight.weights.full_house
    if_missed = 0.7 * (1 - odds) * 2 * (low + high)
    return if_made + if_missed


@step
def _fives_and_sixes(sight: Sight, held: int) -> float:
    if COUNT[sight.roll, 5] + COUNT[sight.roll, 6] < 2:
        return _NOT_OFFERED
    if is_late(sight) and not sight.open_boxes & _SUM_BOXES:
        return _NOT_OFFERED
    return _worth(sight, held)


@step
def _one_face(sight: Sight, face: int) -> float:
    count = COUNT[sight.roll, face]
    points = POINTS[sight.roll, face - 1]
    bonus_share = 35 * sight.hope * min(1, points / sight.need)
    value = (points + bonus_share) * sight.weights.upper_bonus * (1.05 - 0.01 * count)
    return where(scores(sight, face - 1), value, _NOT_OFFERED)


@step
def _worth(sight: Sight, held: int) -> float:
    """The best weighted outlook. It is the outlook of the whole hand, whatever is held."""
    pair = 0
    for face in range(1, 7):
        pair = where(held & PAIRED_DICE[sight.roll] & FACE_DICE[sight.roll, face] > 0, face, pair)
    best = 0.0
    for box in range(BOXES):
        best = larger(best, if_open(sight, box, sight.outlook[box] * _worth_weight(sight, box, held, pair)))
    return best


@step
def _worth_weight(sight: Sight, box: int, held: int, pair: int) -> float:
    if is_upper(box) and sight.need > 0:
        return where(held & FACE_DICE[sight.roll, box + 1] > 0, sight.weights.upper_bonus, 1.0)
    if box == FULL_HOUSE and pair:
        return sight.weights.full_house
    if THREE_KIND <= box <= FOUR_KIND and pair and not sight.repairs & PLAIN_PAIRS:
        return sight.weights.low_triple if pair <= 3 else sight.weights.high_triple
    return 1.0
