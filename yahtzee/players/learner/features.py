"""What the learner notices about a card. Its guess at the points to come is the sum of weight x feature.

The features say only what the rules say: which boxes are open, and what the bonuses still need. How much
any of it matters, and whether for better or worse, is for the weights to find.

The upper bonus is seen through the *standing*: how far the card is ahead of needing three of each open
face, in units of the root of the faces' summed squares, since high faces make a lead less certain.
"""

from functools import cache
from itertools import combinations, product
from math import log, sqrt
from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import step
from yahtzee.game.boxes import box_title
from yahtzee.game.rules import Rules
from yahtzee.game.scoring import Scoring
from yahtzee.game.state import earns_extras, is_open, upper_total

GROUPS = ("boxes", "turns", "extras", "bonus", "pairs")
STEPS = 9  # of the staircase that the standing climbs
_UPPER_COUNTS = ("1 upper box", "2 upper boxes", "3 or more upper boxes")


class Feature(NamedTuple):
    name: str
    group: str
    pace: float  # its share of each correction, beside the others': what holds for many cards can learn faster


@cache
def features_of(rules: Rules) -> list[Feature]:
    """In the order in which `notice` fills them in. The names are those of a weights file."""
    boxes = [*map(box_title, rules.boxes)]
    counts = ["1 box is open", *(f"{count} boxes are open" for count in range(2, len(boxes) + 1))]
    steps = [f"Upper bonus step {number}" for number in range(1, STEPS + 1)]
    kinds: list[tuple[str, float, list[str]]] = [
        ("boxes", 1, [f"{box} is open" for box in boxes]),
        ("turns", 0.4, counts),
        ("turns", 1, [f"{box} is open early" for box in boxes]),
        ("extras", 2, ["Extra Yahtzees pay for six more turns"]),
        ("extras", 0.2, [f"{box} is open and extra Yahtzees pay" for box in boxes if box != "Yahtzee"]),
        ("bonus", 4, steps),
        ("bonus", 3, [f"{name} early" for name in steps]),
        ("bonus", 2, [f"{name} with {count} open" for count, name in product(_UPPER_COUNTS, steps)]),
        ("bonus", 0.5, [f"{box} is open and the upper bonus is close" for box in boxes[: len(rules.upper_boxes)]]),
        ("pairs", 0.5, [f"{one} and {other} are both open" for one, other in combinations(boxes, 2)]),
    ]
    return [Feature(name, group, pace) for group, pace, names in kinds for name in names]


@step
def notice(scoring: Scoring, state: int, seen: np.ndarray) -> None:
    """Fill `seen` with a merged state's features. A full card has none."""
    boxes = scoring.boxes
    turns = 0
    for box in range(boxes):
        seen[box] = is_open(state, box)
        turns += is_open(state, box)
    early = log(max(turns, 1)) / 2
    for box in range(boxes):
        seen[boxes + box] = turns == box + 1
        seen[2 * boxes + box] = seen[box] * early
    at = 3 * boxes
    seen[at] = earns_extras(state) * turns / 6
    at += 1
    for box in range(boxes):
        if box != scoring.yahtzee_box:
            seen[at] = seen[box] * earns_extras(state)
            at += 1
    at = _notice_bonus(scoring, state, early, seen, at)
    for one in range(boxes):
        for other in range(one + 1, boxes):
            seen[at] = seen[one] * seen[other] * (2 / max(turns, 2))
            at += 1


@step
def _notice_bonus(scoring: Scoring, state: int, early: float, seen: np.ndarray, at: int) -> int:
    """These are all 0 once the bonus is won or lost. Returns the place after them."""
    count = faces = squares = 0
    for face in range(1, 7):
        if is_open(state, scoring.own_box[face - 1]):
            count += 1
            faces += face
            squares += face * face
    needed = scoring.threshold - upper_total(state)
    in_doubt = needed > 0 and scoring.bonus > 0
    standing = (3 * faces - needed) / sqrt(max(squares, 1))
    for number in range(STEPS):
        climbed = in_doubt * min(max(4 + 1.5 * standing - number, 0.0), 1.0) / 2
        seen[at + number] = climbed
        seen[at + STEPS + number] = climbed * early
        for kind in range(3):
            seen[at + (2 + kind) * STEPS + number] = climbed * (min(count, 3) == kind + 1)
    at += 5 * STEPS
    close = in_doubt * max(1 - abs(standing) / 2.5, 0.0)
    for box in range(scoring.upper_boxes):
        seen[at + box] = seen[box] * close
    return at + scoring.upper_boxes


@step
def guess(scoring: Scoring, weights: np.ndarray, state: int, seen: np.ndarray) -> float:
    """The points to come from a merged state, by these weights. It leaves the state's features in `seen`."""
    notice(scoring, state, seen)
    points = 0.0
    for feature in range(len(weights)):
        points += weights[feature] * seen[feature]
    return points
