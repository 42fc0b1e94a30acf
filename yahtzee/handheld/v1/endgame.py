"""Which dice to keep in the last three turns. Each rule gives the dice to hold, or PASS."""

from yahtzee._compiled.decorators import step
from yahtzee.handheld.v1.reasons import Reason
from yahtzee.handheld.v1.sight import (
    ALL_DICE,
    ALL_RUN_DICE,
    BOXES,
    CHANCE,
    COUNT,
    DISTINCT_STRAIGHTS,
    FACE_DICE,
    FEW_STRAIGHTS,
    FEW_YAHTZEES,
    FOUR_KIND,
    FULL_HOUSE,
    LARGE_STRAIGHT,
    LOW_SET_FACE,
    MANY_FOUR_KINDS,
    MANY_FULL_HOUSES,
    MANY_STRAIGHTS,
    MANY_YAHTZEES,
    ONES,
    PAIRED_DICE,
    PASS,
    PLAY_ON,
    POINTS,
    RUN_DICE,
    RUN_LENGTH,
    RUN_TOP,
    SET_SIZE,
    SMALL_STRAIGHT,
    THREE_KIND,
    YAHTZEE,
    Sight,
    is_first_roll,
    is_open,
    is_upper,
    pick,
    richest_box,
    richest_face,
    the_set,
    top_three,
)

_PATTERNS = (YAHTZEE, LARGE_STRAIGHT, FULL_HOUSE, SMALL_STRAIGHT, FOUR_KIND, THREE_KIND)
_PATTERN_BOXES = sum(1 << box for box in _PATTERNS)
_CHASE_ORDER = (*_PATTERNS, *range(ONES, THREE_KIND), CHANCE)


@step
def endgame_keep(sight: Sight) -> tuple[int, Reason]:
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
