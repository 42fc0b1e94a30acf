"""What the learner notices about a card. Its guess at the points to come is the sum of weight x feature.

The features say only what the rules say: which boxes are open, and what the bonuses still need. How much
any of it matters, and whether for better or worse, is for the weights to find.

The upper bonus is seen through the card's *standing*, a height on a staircase of nine steps. Suppose that
each die in each open upper box counted on the toss of a coin. With z the normal deviate of the chance that
those dice would bring the bonus,

    standing = 4 + 1.6 z, from 0 to 9; and 0 once the bonus is won or lost
"""

from functools import cache
from itertools import combinations, product
from math import comb, log
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import step
from yahtzee.core.game.boxes import box_title, face_of
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import Scoring
from yahtzee.core.game.state import UPPER_SECTION, UPPER_TOTALS, earns_extras, is_open, open_upper_boxes, upper_total

GROUPS = ("boxes", "turns", "extras", "bonus", "pairs")
STEPS = 9
PARTS_OF_A_STEP = 16  # a standing is rounded to these, so that the handheld can keep it in a byte
_UPPER_COUNTS = ("1 upper box", "2 upper boxes", "3 or more upper boxes")


class Feature(NamedTuple):
    name: str
    group: str
    pace: float  # its share of each correction, beside the others': what holds for many cards can learn faster


class Mind(NamedTuple):
    weights: np.ndarray  # [feature]
    standings: np.ndarray  # [open upper boxes, upper total]
    seen: np.ndarray  # [feature]: those of the card that it last looked at


def new_mind(rules: Rules, weights: np.ndarray) -> Mind:
    return Mind(weights.copy(), standings_of(rules), np.zeros(len(weights)))


@cache
def standings_of(rules: Rules) -> np.ndarray:
    chances = [np.eye(1, UPPER_TOTALS)[0]]  # [open upper boxes][sum of their dice]
    for face in (*map(face_of, rules.boxes), 0, 0, 0, 0, 0)[:6]:  # a card may be shorter
        chances += [sum(comb(5, dice) / 32 * np.roll(old, face * dice) for dice in range(6)) for old in chances]
    standings = np.zeros((UPPER_SECTION + 1, UPPER_TOTALS))
    for boxes, total in product(range(len(chances)), range(rules.upper_bonus_threshold if rules.upper_bonus else 0)):
        if chance := chances[boxes][rules.upper_bonus_threshold - total :].sum():
            standings[boxes, total] = 4 + 1.6 * NormalDist().inv_cdf(chance)
    return np.rint(PARTS_OF_A_STEP * standings.clip(0, STEPS)) / PARTS_OF_A_STEP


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
def earliness(turns: int) -> float:
    return log(max(turns, 1)) / 2


@step
def notice(scoring: Scoring, standings: np.ndarray, state: int, seen: np.ndarray) -> None:
    """Fill `seen` with a state's features. A full card has none."""
    boxes = scoring.boxes
    turns = 0
    for box in range(boxes):
        seen[box] = is_open(state, box)
        turns += is_open(state, box)
    early = earliness(turns)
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
    standing = float(standings[open_upper_boxes(state), upper_total(state)])
    at = _notice_bonus(scoring, standing, early, seen, at)
    for one in range(boxes):
        for other in range(one + 1, boxes):
            seen[at] = seen[one] * seen[other] * (2 / max(turns, 2))
            at += 1


@step
def _notice_bonus(scoring: Scoring, standing: float, early: float, seen: np.ndarray, at: int) -> int:
    """Returns the place after these features."""
    count = 0.0
    for box in range(scoring.upper_boxes):
        count += seen[box]
    for number in range(STEPS):
        climbed = min(max(standing - number, 0.0), 1.0) / 2
        seen[at + number] = climbed
        seen[at + STEPS + number] = climbed * early
        for kind in range(3):
            seen[at + (2 + kind) * STEPS + number] = climbed * (min(count, 3) == kind + 1)
    at += 5 * STEPS
    close = max(1 - abs(standing - 4) / 4, 0.0)
    for box in range(scoring.upper_boxes):
        seen[at + box] = seen[box] * close
    return at + scoring.upper_boxes


@step
def guess(scoring: Scoring, mind: Mind, state: int) -> float:
    """The points to come from a state. It leaves the state's features in `mind.seen`."""
    notice(scoring, mind.standings, state, mind.seen)
    points = 0.0
    for feature in range(len(mind.weights)):
        points += mind.weights[feature] * mind.seen[feature]
    return points
