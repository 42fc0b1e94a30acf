"""Stop or reroll. The first rule that applies decides."""

from yahtzee._compiled.decorators import step
from yahtzee.handheld.v1.reasons import Reason
from yahtzee.handheld.v1.sight import (
    FULL_HOUSE,
    LARGE_STRAIGHT,
    PLAY_ON,
    POINTS,
    RUN_LENGTH,
    SET_FACE,
    SET_SIZE,
    SMALL_STRAIGHT,
    YAHTZEE,
    Sight,
    best_outlook,
    is_first_roll,
    is_late,
    is_open,
    is_upper,
    scores,
)


@step
def weighs_its_box(sight: Sight) -> bool:
    """If not, it rolls on whichever box it would fill, so that need not be chosen."""
    return not sight.rerolls or is_late(sight) or _made_hand(sight) or not _draw(sight)


@step
def should_stop(sight: Sight, box: int) -> tuple[bool, Reason]:
    """`box` is the one that it would fill now."""
    points = POINTS[sight.roll, box]
    if is_first_roll(sight) and _straight_draw(sight):
        return False, Reason.EARLY_DRAW
    if _can_bank_the_lead(sight, box, points):
        return True, Reason.BANK_THE_LEAD
    if sight.turns == 1:
        return False, Reason.LAST_TURN
    if _made_hand(sight):
        return True, Reason.MADE_HAND
    if _draw(sight):
        return False, Reason.DRAW
    if sight.turns >= 3 and sight.lead < -20 and points < 30:
        return False, Reason.SCOREBOARD
    if sight.turns >= 3 and sight.lead > 20 and points >= 25:
        return True, Reason.SCOREBOARD
    return not _outlook_beats(sight, points), Reason.COMPARISON


@step
def _straight_draw(sight: Sight) -> bool:
    return RUN_LENGTH[sight.roll] == 4 and is_open(sight, LARGE_STRAIGHT)


@step
def _can_bank_the_lead(sight: Sight, box: int, points: int) -> bool:
    return sight.turns <= 2 and not is_upper(box) and points > 0 and sight.lead + points > 0


@step
def _made_hand(sight: Sight) -> bool:
    run_is_final = RUN_LENGTH[sight.roll] == 5 or not is_open(sight, LARGE_STRAIGHT)
    return (
        SET_SIZE[sight.roll] == 5
        or scores(sight, FULL_HOUSE)
        or scores(sight, LARGE_STRAIGHT)
        or (scores(sight, SMALL_STRAIGHT) and run_is_final)
        or (RUN_LENGTH[sight.roll] == 5 and not sight.repairs & PLAY_ON)
    )


@step
def _draw(sight: Sight) -> bool:
    good_set = SET_SIZE[sight.roll] >= 3 and (is_open(sight, YAHTZEE) or SET_FACE[sight.roll] >= 4)
    return is_first_roll(sight) or _straight_draw(sight) or good_set


@step
def _outlook_beats(sight: Sight, points: int) -> bool:
    margin = sight.margin
    if sight.turns == 2 and sight.lead <= 0:
        margin -= min(5, (1 - sight.lead) / 10)
    return best_outlook(sight) > points + margin
