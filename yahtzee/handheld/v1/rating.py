"""The last resort in choosing a box: rate each one that scores."""

from yahtzee._compiled.decorators import step
from yahtzee.handheld.v1.sight import (
    BOXES,
    CHANCE,
    COUNT,
    FOUR_KIND,
    LARGE_STRAIGHT,
    LOW_SET_FACE,
    PASS,
    POINTS,
    SMALL_STRAIGHT,
    THREE_KIND,
    Sight,
    bonus_is_live,
    is_early,
    is_open,
    is_upper,
    scores,
)

_UNRATED = -1.0
# How far to trust the bonus, by the points still needed from each other upper box.
_PACES = ((9, 0.9), (12, 0.75), (15, 0.55), (18, 0.35), (21, 0.15))


@step
def best_rated_box(sight: Sight) -> int:
    """PASS if no rating is any good, or if the best belongs to a box that scores nothing."""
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
