"""Which box to fill. Each rule gives an open box, or PASS; the first that gives one decides."""

from yahtzee._compiled.decorators import step
from yahtzee._compiled.lanes import where
from yahtzee.handheld.v1.reasons import Reason
from yahtzee.handheld.v1.sight import (
    BOXES,
    CHANCE,
    CHEAP_ZEROS,
    COUNT,
    FOUR_KIND,
    FULL_HOUSE,
    LARGE_STRAIGHT,
    LOW_SET_FACE,
    ONES,
    PASS,
    POINTS,
    SET_FACE,
    SET_SIZE,
    SIXES,
    SMALL_STRAIGHT,
    THREE_KIND,
    TWOS,
    YAHTZEE,
    Sight,
    bonus_is_live,
    is_early,
    is_late,
    is_open,
    is_upper,
    richest_box,
    richest_face,
    scores,
)

_MORE_THAN_ANY_WASTE = 31
_UNRATED = -1.0
# How far to trust the bonus, by the points still needed from each other upper box.
_PACES = ((9, 0.9), (12, 0.75), (15, 0.55), (18, 0.35), (21, 0.15))


@step
def choose_box(sight: Sight) -> tuple[int, Reason]:
    box = _made_pattern(sight)
    if box != PASS:
        return box, Reason.MADE_PATTERN
    box = _four_alike(sight) if SET_SIZE[sight.roll] == 4 else _three_alike(sight)
    if box != PASS:
        return box, Reason.THREE_OR_FOUR_ALIKE
    if sight.turns <= 2:
        return richest_box(sight), Reason.LAST_TWO_BOXES
    box = _feed_the_bonus(sight)
    if box != PASS:
        return box, Reason.FEED_THE_BONUS
    richest = richest_box(sight)
    if POINTS[sight.roll, richest] == 0:
        return _or_else(_cross_out(sight), richest), Reason.NOTHING_SCORES
    return _or_else(_best_rated_box(sight), richest), Reason.BEST_RATING


@step
def _or_else(box: int, fallback: int) -> int:
    return fallback if box == PASS else box


@step
def _made_pattern(sight: Sight) -> int:
    for box in (YAHTZEE, LARGE_STRAIGHT, SMALL_STRAIGHT, FULL_HOUSE):
        if scores(sight, box):
            return box
    return PASS


@step
def _first_open(sight: Sight, first: int, second: int, third: int) -> int:
    for box in (first, second, third):
        if box != PASS and is_open(sight, box):
            return box
    return PASS


@step
def _four_alike(sight: Sight) -> int:
    face = SET_FACE[sight.roll]
    own_box = face - 1
    if face <= 3:
        last_choice = FOUR_KIND if is_early(sight) or is_late(sight) else PASS
        return _first_open(sight, own_box, THREE_KIND, last_choice)
    if face == 4:
        return _first_open(sight, own_box, THREE_KIND, FOUR_KIND) if is_early(sight) else PASS
    if sight.need == 0 or (is_late(sight) and sight.need > 4 * face + 10):
        return _first_open(sight, FOUR_KIND, own_box, THREE_KIND)
    return _first_open(sight, own_box, FOUR_KIND, THREE_KIND)


@step
def _three_alike(sight: Sight) -> int:
    face = SET_FACE[sight.roll]
    own_box = face - 1
    if SET_SIZE[sight.roll] != 3 or face >= 5:
        return PASS
    if face <= 2:
        wants_own_box = True
        wants_three_kind = is_late(sight)
    elif face == 3:
        wants_own_box = not is_late(sight)
        wants_three_kind = True
    else:
        wants_own_box = is_early(sight)
        wants_three_kind = False
    if wants_own_box and is_open(sight, own_box):
        return own_box
    if wants_three_kind and is_open(sight, THREE_KIND):
        return THREE_KIND
    return PASS


@step
def _feed_the_bonus(sight: Sight) -> int:
    main = richest_face(sight)
    if not (main and sight.need > 0 and sight.hope > 0):
        return PASS
    count = COUNT[sight.roll, main]
    cheap, scoring_faces = _cheapest_face(sight)
    if scoring_faces == 1:
        enough = 3 if main <= 2 else 2
        return main - 1 if count >= enough else PASS
    if count >= 2:
        spare_the_pair = count == 2 and 3 <= main <= 4 and not is_late(sight) and _waste(sight, cheap) <= 4
        return cheap - 1 if spare_the_pair else main - 1
    if not is_early(sight) and _waste(sight, cheap) <= 8 and _waste(sight, main) > _waste(sight, cheap) + 4:
        return cheap - 1
    return PASS


@step
def _waste(sight: Sight, face: int) -> int:
    return face * (5 - COUNT[sight.roll, face])


@step
def _cheapest_face(sight: Sight) -> tuple[int, int]:
    """Of the faces that score in their own box: the one that wastes least, and how many there are."""
    cheap = 0
    faces = 0
    least = _MORE_THAN_ANY_WASTE
    for face in range(1, 7):
        faces += scores(sight, face - 1)
        waste = where(scores(sight, face - 1), _waste(sight, face), least)
        cheap = where(waste < least, face, cheap)
        least = min(least, waste)
    return cheap, faces


@step
def _cross_out(sight: Sight) -> int:
    if sight.repairs & CHEAP_ZEROS:
        for box in (ONES, YAHTZEE, TWOS, FOUR_KIND, LARGE_STRAIGHT):
            if is_open(sight, box):
                return box
    for box in range(SIXES, ONES - 1, -1):
        if is_open(sight, box):
            return box
    return FOUR_KIND if is_open(sight, FOUR_KIND) and LOW_SET_FACE[sight.roll] <= 3 else PASS


@step
def _best_rated_box(sight: Sight) -> int:
    """The last resort. PASS if no rating is any good, or if the best belongs to a box that scores nothing."""
    best = PASS
    best_rating = _UNRATED
    for box in range(BOXES):
        is_rated = scores(sight, box) or (THREE_KIND <= box <= FOUR_KIND and is_open(sight, box))
        rating = _rating(sight, box) if is_rated else _UNRATED
        if rating > best_rating:
            best = box
            best_rating = rating
    return best if best != PASS and scores(sight, best) else PASS


@step
def _rating(sight: Sight, box: int) -> float:
    if THREE_KIND <= box <= FOUR_KIND:
        return _rate_of_a_kind(sight, box)
    if is_upper(box):
        return _rate_upper(sight, box + 1)
    return _rate_chance(sight)  # any other box that scores is a made pattern, and was taken before


@step
def _rate_upper(sight: Sight, face: int) -> float:
    count = COUNT[sight.roll, face]
    points = POINTS[sight.roll, face - 1]
    if sight.need == 0:
        return points * _factor_with_bonus_won(count, face)
    if not bonus_is_live(sight):
        return points * (1.2 if _four_high(count, face) else 0.4)
    worth = points + _bonus_share(sight, points)
    if count >= 3:
        worth *= 2 + _urgency(sight)
    elif count == 2:
        worth *= 1.5 + _urgency(sight) / 2
    elif sight.upper_turns > 1:
        worth = 0.4 * (worth - 2 * face)
    return worth * sight.weights.upper_bonus


@step
def _four_high(count: int, face: int) -> bool:
    return count >= 4 and face >= 5


@step
def _factor_with_bonus_won(count: int, face: int) -> float:
    if count == 5:
        return 1.8
    if _four_high(count, face):
        return 1.4
    if count >= 3 and face >= 4:
        return 1.1
    return 0.6


@step
def _urgency(sight: Sight) -> float:
    if sight.upper_turns <= 2:
        return 2.0
    if sight.upper_turns <= 4:
        return 1.5
    return 1.0


@step
def _bonus_share(sight: Sight, points: int) -> float:
    if points >= sight.need:
        return 35.0
    for pace, trust in _PACES:
        if sight.need - points <= pace * (sight.upper_turns - 1):
            return 35 * points / sight.need * sight.hope * trust
    return 0.0


@step
def _rate_of_a_kind(sight: Sight, box: int) -> float:
    face = LOW_SET_FACE[sight.roll]
    points = POINTS[sight.roll, box]
    if face <= 3 or (face == 4 and is_early(sight)):
        return (points if points else -10) * _low_set_share(sight, box, face)
    if not points:
        return _UNRATED
    if box == FOUR_KIND:
        return points * 2.5
    return points * (1.5 if face == 4 else 2.0)


@step
def _low_set_share(sight: Sight, box: int, face: int) -> float:
    if is_open(sight, face - 1):
        return 0.001
    return 0.1 if box == THREE_KIND else 0.05


@step
def _rate_chance(sight: Sight) -> float:
    points = POINTS[sight.roll, CHANCE]
    if scores(sight, THREE_KIND) or scores(sight, FOUR_KIND):
        return points * 0.02
    rating = points * (0.7 + 0.3 * (BOXES - sight.turns) / BOXES)
    if not (is_open(sight, SMALL_STRAIGHT) or is_open(sight, LARGE_STRAIGHT)):
        return rating
    for box in range(CHANCE):
        if is_open(sight, box) and POINTS[sight.roll, box] >= 8:
            return rating * 0.35
    return rating * 0.65
