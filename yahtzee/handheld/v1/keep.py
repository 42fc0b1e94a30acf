"""Which dice to keep: the endgame's rules, then a set of three, then the best of six candidates."""

from typing import NamedTuple

from yahtzee._compiled.decorators import step
from yahtzee._compiled.lanes import larger, where
from yahtzee.handheld.v1.reasons import Reason
from yahtzee.handheld.v1.sight import (
    ALL_DICE,
    ALL_RUN_DICE,
    BOXES,
    CHANCE,
    COUNT,
    DISTINCT_STRAIGHTS,
    DROP_DEAD_PAIRS,
    FACE_DICE,
    FEW_STRAIGHTS,
    FEW_YAHTZEES,
    FOUR_KIND,
    FULL_HOUSE,
    KEEP_RUNS,
    LARGE_STRAIGHT,
    LOW_SET_FACE,
    MANY_FOUR_KINDS,
    MANY_FULL_HOUSES,
    MANY_STRAIGHTS,
    MANY_YAHTZEES,
    NO_DICE,
    ONES,
    PAIRED_DICE,
    PASS,
    PLAIN_PAIRS,
    PLAY_ON,
    POINTS,
    RUN_DICE,
    RUN_LENGTH,
    RUN_TOP,
    SET_FACE,
    SET_SIZE,
    SMALL_STRAIGHT,
    THREE_KIND,
    YAHTZEE,
    Sight,
    best_outlook,
    bonus_is_live,
    if_open,
    is_first_roll,
    is_late,
    is_open,
    is_upper,
    pick,
    richest_box,
    richest_face,
    scores,
    the_set,
    top_three,
)

_NOT_OFFERED = -1.0
_SUM_BOXES = 1 << THREE_KIND | 1 << FOUR_KIND | 1 << CHANCE

# The firmware's own odds, by [run of 3 or 4][1 or 2 rerolls]. They ignore where the run lies.
_RUN_OF_THREE, _RUN_OF_FOUR = range(2)
_LARGE_ODDS = ((0.1111, 0.267), (0.3333, 0.5556))
_SMALL_ODDS = ((0.5556, 0.8025), (0.95, 0.95))
_FULL_HOUSE_ODDS = (1 / 6, 11 / 36)
_PATTERNS = (YAHTZEE, LARGE_STRAIGHT, FULL_HOUSE, SMALL_STRAIGHT, FOUR_KIND, THREE_KIND)
_PATTERN_BOXES = sum(1 << box for box in _PATTERNS)
_CHASE_ORDER = (*_PATTERNS, *range(ONES, THREE_KIND), CHANCE)


class _Candidate(NamedTuple):
    value: float
    held: int
    reason: Reason


@step
def choose_keep(sight: Sight) -> tuple[int, Reason]:
    if is_late(sight):
        held, reason = _endgame_keep(sight)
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


@step
def _endgame_keep(sight: Sight) -> tuple[int, Reason]:
    """In the last three turns. Each rule gives the dice to hold, or PASS."""
    richest = richest_box(sight)
    held = _close_the_bonus(sight)
    if held != PASS:
        return held, Reason.CLOSE_THE_BONUS
    if sight.turns == 1:
        return _keep_for(sight, richest), Reason.KEEP_FOR_THE_LAST_BOX
    if _sits_on_the_lead(sight, richest):
        return ALL_DICE, Reason.SIT_ON_THE_LEAD
    if _grabs_points(sight, richest):
        pays_fixed_points = FULL_HOUSE <= richest <= YAHTZEE
        held = ALL_DICE if pays_fixed_points else _keep_for(sight, richest)
        return held, Reason.GRAB_POINTS
    return _chase(sight), Reason.CHASE


@step
def _close_the_bonus(sight: Sight) -> int:
    face = richest_face(sight)
    if not face or not 0 < sight.need <= 15:
        return PASS
    if sight.need > 10 and sight.lead + POINTS[sight.roll, face - 1] < -44:
        return PASS
    return FACE_DICE[sight.roll, face]


@step
def _keep_for(sight: Sight, box: int) -> int:
    """The plain keep for one box."""
    if is_upper(box):
        return FACE_DICE[sight.roll, box + 1]
    if box == FULL_HOUSE:
        return PAIRED_DICE[sight.roll]
    if box == SMALL_STRAIGHT and RUN_LENGTH[sight.roll] == 5:
        return ALL_DICE - FACE_DICE[sight.roll, RUN_TOP[sight.roll]]
    if SMALL_STRAIGHT <= box <= LARGE_STRAIGHT:
        return RUN_DICE[sight.roll]
    return top_three(sight) if box == CHANCE else the_set(sight)


@step
def _sits_on_the_lead(sight: Sight, richest: int) -> bool:
    points = POINTS[sight.roll, richest]
    if sight.repairs & PLAY_ON or is_upper(richest) or points == 0:
        return False
    lead_after = sight.lead + points
    could_grow = richest <= FOUR_KIND and is_first_roll(sight) and lead_after <= 15
    return lead_after > 0 and not could_grow


@step
def _grabs_points(sight: Sight, richest: int) -> bool:
    if sight.turns == 3:
        return sight.lead < -15 and POINTS[sight.roll, richest] >= 15
    return sight.lead < -1 and POINTS[sight.roll, richest] > 0 and not sight.open_boxes & _PATTERN_BOXES


@step
def _chase(sight: Sight) -> int:
    best = PASS
    best_value = 0.0
    pattern_qualifies = False
    for place in range(BOXES):
        box = _CHASE_ORDER[place]
        if not is_open(sight, box):
            continue
        qualifies = not pattern_qualifies if box == CHANCE else _qualifies(sight, box)
        if not qualifies:
            continue
        if not is_upper(box):
            pattern_qualifies = True
        value = sight.outlook[box] * _chase_weight(sight, box)
        if best == PASS or value > best_value:
            best = box
            best_value = value
    return PASS if best == PASS else _chase_keep(sight, best)


@step
def _qualifies(sight: Sight, box: int) -> bool:
    """Whether the hand is a good enough start. When the AI is bold, one die fewer will do."""
    alike = SET_SIZE[sight.roll]
    run = RUN_LENGTH[sight.roll]
    first_roll = is_first_roll(sight)
    two_turns_left = sight.turns == 2
    if box == YAHTZEE:
        hopeful = first_roll and not _has_seen(sight, FEW_YAHTZEES)
        return _reaches(alike, 3, two_turns_left or hopeful or _has_seen(sight, MANY_YAHTZEES))
    if box == LARGE_STRAIGHT:
        return _reaches(run, 4, two_turns_left or (first_roll and not _has_seen(sight, FEW_STRAIGHTS)))
    if box == SMALL_STRAIGHT and _has_seen(sight, FEW_STRAIGHTS):
        return _reaches(run, 4, two_turns_left or first_roll)
    if box == SMALL_STRAIGHT:
        return _reaches(run, 3, two_turns_left or (first_roll and _has_seen(sight, MANY_STRAIGHTS)))
    if box == FULL_HOUSE:
        return _reaches(alike, 3, first_roll and _has_seen(sight, MANY_FULL_HOUSES))
    if box == FOUR_KIND:
        return _reaches(alike, 3, first_roll and _has_seen(sight, MANY_FOUR_KINDS))
    return is_upper(box) or alike >= 2


@step
def _reaches(dice: int, needed: int, bold: bool) -> bool:
    return dice >= (needed - 1 if bold else needed)


@step
def _has_seen(sight: Sight, experience: int) -> bool:
    return sight.experience & experience != 0


@step
def _chase_weight(sight: Sight, box: int) -> float:
    if box == YAHTZEE:
        return sight.weights.yahtzee
    if box == LARGE_STRAIGHT:
        return sight.weights.large_straight
    if box == SMALL_STRAIGHT:
        return sight.weights.small_straight
    if box == FULL_HOUSE:
        return sight.weights.full_house
    return sight.weights.upper_bonus if is_upper(box) else 1.0


@step
def _chase_keep(sight: Sight, box: int) -> int:
    roll = sight.roll
    if box == YAHTZEE:
        return FACE_DICE[roll, LOW_SET_FACE[roll]]
    if SMALL_STRAIGHT <= box <= LARGE_STRAIGHT and not sight.repairs & DISTINCT_STRAIGHTS:
        count = 4 if box == LARGE_STRAIGHT else 3
        return pick(sight, count, ALL_RUN_DICE[roll])
    if box == CHANCE and COUNT[roll, 4] + COUNT[roll, 5] + COUNT[roll, 6] == 5:
        return ALL_DICE
    return _keep_for(sight, box)
