"""What dice score, and what writing them down does to a state. All scoring is here.

An *entry* is one distinct way to end a turn: a box, and any of the rolls that always score alike
there. A turn has about 200 entries, against 252 x 13 pairs of roll and box.

`Scoring.moves` is the one list of a roll's moves: every box from the top, and then its keeps, those with
the fewest and lowest dice first. A move's place in that list is its *slot*, and a tie goes to the lower slot.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import step
from yahtzee.core.game.bonus import merged_totals, unmerged_totals
from yahtzee.core.game.boxes import JOKER_BOXES, UPPER_BOXES, face_of, matching_dice
from yahtzee.core.game.dice import FIRST_BOX, FIVE_ALIKE, KEEPS_OF, ROLL_COUNT, ROLLS, Dice
from yahtzee.core.game.rules import JOKERS, Rules
from yahtzee.core.game.state import (
    States,
    after_filling,
    earns_extras,
    is_open,
    make_state,
    open_boxes,
    open_upper_boxes,
    upper_total,
    with_upper_total,
)

FORBIDDEN = -1

_NO_JOKER = JOKERS.index("none")
_FORCED_JOKER = JOKERS.index("forced")
_TOP_JOKER = JOKERS.index("top")


def dice_points(rules: Rules, box: str, dice: Dice, *, joker: bool = False) -> int:
    """What the dice score in a box, bonuses aside."""
    if joker and rules.joker == "top":
        return max(dice_points(rules, box, roll) for roll in ROLLS)
    made_anyway = joker and box in JOKER_BOXES
    if box == "full_house" and rules.five_alike_is_full_house and len(set(dice)) == 1:
        made_anyway = True
    matching = dice if made_anyway else matching_dice(box, dice, rules.straights)
    if not matching:
        return 0
    value = dict(rules.lower_boxes).get(box, "matching")
    if isinstance(value, int):
        return value
    return sum(dice if value == "sum" else matching)


class _Entry(NamedTuple):
    box: int
    five_alike: int
    points: int
    joker_points: int


class Scoring(NamedTuple):
    """Rules as compiled code reads them."""

    moves: np.ndarray  # [roll, slot], padded with END
    entry: np.ndarray  # [roll, box]
    first_entry: np.ndarray  # [box]: a box's entries are consecutive
    box: np.ndarray  # [entry]
    five_alike: np.ndarray  # [entry]: the face of a Yahtzee, or 0
    points: np.ndarray  # [entry]
    joker_points: np.ndarray  # [entry]
    twin: np.ndarray  # [entry]: the first entry that always leads to the same state, maybe itself
    merged_upper: np.ndarray  # see bonus.py
    own_box: np.ndarray  # [face - 1]
    boxes: int
    upper_boxes: int  # they come first
    rerolls: int
    in_order: bool
    rewards_extras: bool
    yahtzee_box: int
    bonus: int
    threshold: int
    extra_bonus: int
    joker: int


@cache
def scoring_of(rules: Rules) -> Scoring:
    boxes = range(len(rules.boxes))
    by_roll = [[_entry(rules, roll, box) for box in boxes] for roll in range(len(ROLLS))]
    entries = sorted({entry for row in by_roll for entry in row})
    number = {entry: place for place, entry in enumerate(entries)}
    futures = [_future(rules, entry) for entry in entries]
    box, five_alike, points, joker_points = np.array(entries, np.int64).T.copy()
    return Scoring(
        moves=np.hstack([np.tile(FIRST_BOX + np.array(boxes, np.uint16), (ROLL_COUNT, 1)), KEEPS_OF]),
        entry=np.array([[number[entry] for entry in row] for row in by_roll], np.uint16),
        first_entry=np.searchsorted(box, range(len(boxes) + 1)).astype(np.uint16),
        box=box,
        five_alike=five_alike,
        points=points,
        joker_points=joker_points,
        twin=np.array([futures.index(future) for future in futures], np.uint16),
        merged_upper=merged_totals(tuple(map(face_of, rules.boxes)), rules.upper_bonus_threshold),
        own_box=np.array([_number(rules, box) for box in UPPER_BOXES]),
        boxes=len(boxes),
        upper_boxes=len(rules.upper_boxes),
        rerolls=rules.rerolls,
        in_order=rules.order == "fixed",
        rewards_extras=rules.rewards_extras,
        yahtzee_box=_number(rules, "yahtzee"),
        bonus=rules.upper_bonus,
        threshold=rules.upper_bonus_threshold,
        extra_bonus=rules.extra_yahtzee_bonus,
        joker=JOKERS.index(rules.joker),
    )


def _number(rules: Rules, box: str) -> int:
    """A box that is not on the card gets the number after the last, which is never open."""
    return (*rules.boxes, box).index(box)


def _entry(rules: Rules, roll: int, box: int) -> _Entry:
    face = int(FIVE_ALIKE[roll])
    points = dice_points(rules, rules.boxes[box], ROLLS[roll])
    if face and rules.joker != "none":
        return _Entry(box, face, points, dice_points(rules, rules.boxes[box], ROLLS[roll], joker=True))
    return _Entry(box, face, points, points)


def _future(rules: Rules, entry: _Entry) -> object:
    """All that the state after an entry depends on."""
    box = rules.boxes[entry.box]
    upper_points = entry.points if box in UPPER_BOXES else 0
    is_yahtzee = box == "yahtzee" and entry.points > 0
    joker_face = entry.five_alike if rules.joker != "none" else 0  # a joker's points depend on the state
    return box, upper_points, is_yahtzee, joker_face


def unmerged(scoring: Scoring) -> Scoring:
    """The same rules, for a player who may tell apart any two upper totals."""
    return scoring._replace(merged_upper=unmerged_totals())


def empty_state(scoring: Scoring) -> int:
    return make_state((1 << scoring.boxes) - 1, 0, False)


def state_count(scoring: Scoring) -> int:
    """The length of an array indexed by state."""
    return make_state(1 << scoring.boxes, 0, False)


@step
def playable_boxes(scoring: Scoring, state: int) -> int:
    """A bit for each box that may be filled next."""
    boxes = open_boxes(state)
    return boxes & -boxes if scoring.in_order else boxes


@step
def entry_points(scoring: Scoring, state: int, entry: int) -> int:
    """The number written in a playable box, or FORBIDDEN where a forced joker must go elsewhere."""
    face = scoring.five_alike[entry]
    if scoring.joker == _NO_JOKER or face == 0 or is_open(state, scoring.yahtzee_box):
        return scoring.points[entry]
    if scoring.joker == _TOP_JOKER:
        return scoring.joker_points[entry] if earns_extras(state) else scoring.points[entry]
    box = scoring.box[entry]
    own_box = scoring.own_box[face - 1]
    own_box_open = is_open(state, own_box)
    if scoring.joker == _FORCED_JOKER and not scoring.in_order:
        lower_box_open = open_boxes(state) >> scoring.upper_boxes > 0
        if own_box_open and box != own_box:
            return FORBIDDEN
        if not own_box_open and box < scoring.upper_boxes and lower_box_open:
            return FORBIDDEN
    return scoring.points[entry] if own_box_open else scoring.joker_points[entry]


@step
def extra_bonus(scoring: Scoring, state: int) -> int:
    """What five alike earn on top of their box."""
    return scoring.extra_bonus if earns_extras(state) else 0


@step
def itemised(scoring: Scoring, state: int, entry: int) -> tuple[int, int, int, int]:
    """End a turn in an open box: its points, the upper bonus, the extra-Yahtzee bonus, and the state after."""
    box = scoring.box[entry]
    points = entry_points(scoring, state, entry)
    # Products and `&` stand in for branches, which the boxes of many games would defeat.
    needed = scoring.threshold - upper_total(state)
    towards_bonus = min(max(points, 0), needed) * (box < scoring.upper_boxes)
    bonus = scoring.bonus * ((needed > 0) & (towards_bonus == needed))
    extra = extra_bonus(scoring, state) if scoring.five_alike[entry] else 0
    starts_extras = (box == scoring.yahtzee_box) & (points > 0) & scoring.rewards_extras
    return points, bonus, extra, after_filling(state, box, towards_bonus, starts_extras)


@step
def write(scoring: Scoring, state: int, entry: int) -> tuple[int, int]:
    """The points gained, bonuses included, or FORBIDDEN; and the state after."""
    points, bonus, extra, after = itemised(scoring, state, entry)
    if points == FORBIDDEN:
        return FORBIDDEN, after
    return points + bonus + extra, after


@step
def merged(scoring: Scoring, state: States) -> States:
    """One state for all those with the same future."""
    return with_upper_total(state, scoring.merged_upper[open_upper_boxes(state), upper_total(state)])


@step
def outcome(scoring: Scoring, state: int, entry: int) -> tuple[int, int]:
    """The gain, which is FORBIDDEN in a box that is not playable too, and the merged state after it."""
    if not playable_boxes(scoring, state) >> scoring.box[entry] & 1:
        return FORBIDDEN, state
    gain, after = write(scoring, state, entry)
    return gain, merged(scoring, after)
