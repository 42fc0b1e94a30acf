"""Why a move is good: where the turn tends to end after it."""

from collections import defaultdict

import numpy as np

from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.dice import KEEP_NUMBER, ROLL_COUNT, THROWS, landings, parse_dice
from yahtzee.core.game.position import Moment
from yahtzee.core.game.scoring import entry_points, scoring_of
from yahtzee.core.solver.evaluation import end_turn_from
from yahtzee.core.solver.policy import optimal_policy


def where_it_ends(position: Moment, keep: str | None, box: str | None) -> dict[str, float]:
    rules = position.rules
    scoring = scoring_of(rules)
    if box:
        by_entry = {scoring.entry[position.roll, rules.boxes.index(box)]: 1.0}
    else:
        rolled = np.bincount(landings()[KEEP_NUMBER[parse_dice(keep or "")]], minlength=ROLL_COUNT) / THROWS
        chances = end_turn_from(scoring, optimal_policy(rules), position.state, rolled, position.rerolls - 1)
        by_entry = {entry: chances[entry] for entry in np.flatnonzero(chances)}
    endings: dict[str, float] = defaultdict(float)
    for entry, chance in by_entry.items():
        title = box_title(rules.boxes[scoring.box[entry]])
        if not entry_points(scoring, position.state, entry):
            title = f"0 in {title}"
        endings[title] += float(chance)
    return dict(sorted(endings.items(), key=lambda ending: -ending[1]))
