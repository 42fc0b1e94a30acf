"""The kinds of box, and which dice make each one."""

from collections import Counter
from collections.abc import Callable
from functools import partial

Dice = tuple[int, ...]  # sorted

UPPER_BOXES = ("ones", "twos", "threes", "fours", "fives", "sixes")
JOKER_BOXES = ("full_house", "small_straight", "large_straight")  # five alike make these only as a joker


def _face(face: int, dice: Dice) -> Dice:
    return (face,) * dice.count(face)


def _groups(sizes: tuple[int, ...], dice: Dice) -> Dice:
    """Groups of these sizes, each of another face."""
    counts = Counter(dice)
    found: Dice = ()
    for size in sizes:
        faces = [face for face, count in counts.items() if count >= size]
        if not faces:
            return ()
        found += (max(faces),) * size
        del counts[max(faces)]
    return found


def _run(length: int, dice: Dice) -> Dice:
    runs = (tuple(range(low, low + length)) for low in reversed(dice))
    return next((run for run in runs if set(run) <= set(dice)), ())


# Each gives the dice that make the box, the highest if there is a choice; none if it is not made.
_KINDS: dict[str, Callable[[Dice], Dice]] = {
    **{box: partial(_face, face) for face, box in enumerate(UPPER_BOXES, start=1)},
    "one_pair": partial(_groups, (2,)),
    "two_pairs": partial(_groups, (2, 2)),
    "three_of_a_kind": partial(_groups, (3,)),
    "four_of_a_kind": partial(_groups, (4,)),
    "full_house": partial(_groups, (3, 2)),
    "small_straight": partial(_run, 4),
    "large_straight": partial(_run, 5),
    "yahtzee": partial(_groups, (5,)),
    "chance": lambda dice: dice,
}
LOWER_BOXES = tuple(box for box in _KINDS if box not in UPPER_BOXES)

_FIXED_STRAIGHTS = {"small_straight": (1, 2, 3, 4, 5), "large_straight": (2, 3, 4, 5, 6)}


def face_of(box: str) -> int:
    """An upper box's face, or 0 for a lower box."""
    return UPPER_BOXES.index(box) + 1 if box in UPPER_BOXES else 0


def matching_dice(box: str, dice: Dice, straights: str = "any") -> Dice:
    """The dice that make `box`; none if it is not made."""
    if straights == "fixed" and box in _FIXED_STRAIGHTS:
        return dice if dice == _FIXED_STRAIGHTS[box] else ()
    return _KINDS[box](dice)


def box_title(box: str) -> str:
    return box.replace("_", " ").capitalize().replace("yahtzee", "Yahtzee")
