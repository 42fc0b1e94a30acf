"""A game as maths/rules.js reads it: what every roll scores, the value table, and the bonus's chances.

Each table has a row for each set of open upper boxes with its upper total, and a column for the rest of a state.
Neighbouring values differ little, so it is differenced along both, which deflates to about a byte a state.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterable
from typing import Any

import numpy as np

from yahtzee._compiled.decorators import kernel
from yahtzee._support.cache import cached
from yahtzee._support.threads import thread_count
from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.card import possible_points
from yahtzee.core.game.dice import FIVE_ALIKE
from yahtzee.core.game.rules import KNIFFEL_NOTE, NAMED_RULES, Rules
from yahtzee.core.game.scoring import Scoring, entry_points, merged, scoring_of, state_count, unmerged
from yahtzee.core.game.state import UPPER_SECTION, earns_extras, make_state, open_boxes, open_upper_boxes, upper_total
from yahtzee.core.solver.states import states_by_turns_left
from yahtzee.core.solver.values import fill, value_table
from yahtzee.play.games.distributions import distribution
from yahtzee.play.games.log_rules import rules_label

_PER_POINT = 1024  # with fewer, a near tie too often falls the other way, and a turn ends elsewhere than in Python
_CERTAIN = 2048  # so the bonus's share of a score is off by 0.01 at most
_NUDGE = 1e-7  # points: too few to change a move, and far more than rounding
_PERFECT_GAMES = 5000  # far quicker than the exact distribution, and a share is good to a percentage point or so


def games_by_id(first: Iterable[Rules]) -> dict[str, Rules]:
    """These rules, and then the named games. The first is the default."""
    return {game_id(rules): NAMED_RULES.get(game_id(rules), rules) for rules in (*first, *NAMED_RULES.values())}


def game_id(rules: Rules) -> str:
    """For an address, a file's name and a stored game. That of house rules ends in their digest."""
    label = rules_label(rules).lower().replace("(house rules ", "")
    return "-".join(re.findall(r"[a-z0-9]+", label))[-60:]


def game_title(rules: Rules) -> str:
    return rules.name.replace("-", " ").capitalize() if rules.name == game_id(rules) else rules.name


def game_data(rules: Rules) -> dict[str, Any]:
    scoring = scoring_of(rules)
    (tables,) = cached("browser", rules.key, lambda: (np.frombuffer(json.dumps(_tables(rules)).encode(), np.uint8),))
    boxes = [{"name": box, "title": box_title(box), "possible": possible_points(rules, box)} for box in rules.boxes]
    return {
        "id": game_id(rules),
        "title": game_title(rules),
        "about": _in_words(rules),
        "label": rules_label(rules),
        "boxes": boxes,
        "upperBoxes": scoring.upper_boxes,
        "yahtzeeBox": scoring.yahtzee_box,
        "rolls": rules.rolls,
        "inOrder": scoring.in_order,
        "bonus": rules.upper_bonus,
        "threshold": rules.upper_bonus_threshold,
        "extraBonus": rules.extra_yahtzee_bonus,
        "rewardsExtras": rules.rewards_extras,
        "points": scoring.points[scoring.entry].tolist(),
        **json.loads(tables.tobytes()),
    }


def perfect_scores(rules: Rules) -> list[int]:
    """[score]: how many simulated games of perfect play ended there."""
    chances = distribution("optimal", rules=rules, exact=False, games=_PERFECT_GAMES).chances
    return np.rint(np.trim_zeros(chances, "b") * _PERFECT_GAMES).astype(int).tolist()


def _in_words(rules: Rules) -> str:
    extras = rules.extra_yahtzee_bonus if rules.rewards_extras else 0
    facts = [
        f"{len(rules.boxes)} boxes" + (", filled from the top down" if rules.order == "fixed" else ""),
        f"{rules.upper_bonus} for an upper sum of {rules.upper_bonus_threshold}" if rules.upper_bonus else "",
        f"{extras or 'nothing'} for an extra Yahtzee",
        "no joker" if rules.joker == "none" else f"a {rules.joker} joker",
        f"rolls a turn: {rules.rolls}" if rules.rolls != 3 else "",
    ]
    note = f" Note that {KNIFFEL_NOTE}" if rules.name == "kniffel" else ""
    return f"{'; '.join(filter(None, facts))}.{note}"


def _tables(rules: Rules) -> dict[str, Any]:
    scoring = scoring_of(rules)
    five_alike, situation = _five_alike(scoring)
    values = value_table(rules)
    row, column, grids = _grids(scoring, values * _PER_POINT, _bonus_chances(scoring, values) * _CERTAIN)
    differences = np.diff(np.diff(grids, axis=1, prepend=0), axis=2, prepend=0)
    arrays = {"situation": situation, "row": row, "column": column, "values": differences[0], "chances": differences[1]}
    return {
        "fiveAlike": five_alike.tolist(),
        "perPoint": _PER_POINT,
        "certain": _CERTAIN,
        "width": grids.shape[2],
        "packed": {name: _packed(array) for name, array in arrays.items()},
    }


def _five_alike(scoring: Scoring) -> tuple[np.ndarray, np.ndarray]:
    """Only these score by the state: points[situation, face - 1, box], and situation[open boxes, earns extras]."""
    states = make_state(np.arange(1 << scoring.boxes)[:, None], 0, np.arange(2)).ravel()
    entries = scoring.entry[FIVE_ALIKE > 0].ravel()
    points = np.empty((len(states), len(entries)), np.int16)
    _score_all(scoring, states, entries, points)
    _, first, situation = np.unique(points.view(f"V{points[0].nbytes}"), return_index=True, return_inverse=True)
    return points[first].reshape(len(first), 6, scoring.boxes), situation


@kernel
def _score_all(scoring: Scoring, states: np.ndarray, entries: np.ndarray, points: np.ndarray) -> None:
    for i, state in enumerate(states):
        for j, entry in enumerate(entries):
            points[i, j] = entry_points(scoring, state, entry)


def _bonus_chances(scoring: Scoring, values: np.ndarray) -> np.ndarray:
    """[merged state]: the chance that the upper bonus is still to come. Nudge it, and a value rises by that share."""
    apart = unmerged(scoring)  # merging makes a lost bonus look like a won one
    levels = states_by_turns_left(apart)
    nudged = np.zeros(state_count(scoring))
    nudged[levels[0]] = _NUDGE * (upper_total(levels[0]) == scoring.threshold)
    fill(apart, levels[1:], nudged, thread_count(None))
    states = np.concatenate(levels)
    short = states[upper_total(states) < scoring.threshold]
    chances = np.zeros(len(values))
    chances[merged(scoring, short)] = (nudged[short] - values[merged(scoring, short)]) / _NUDGE
    return chances


def _grids(scoring: Scoring, *tables: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """row[open upper boxes, upper total], column[the other open boxes, earns extras], and grids[table, row, column]."""
    states = np.concatenate(states_by_turns_left(scoring))
    uppers = (open_upper_boxes(states), upper_total(states))
    lowers = (earns_extras(states).astype(int), open_boxes(states) >> UPPER_SECTION.bit_length())
    row = _numbered(uppers, scoring.merged_upper.shape)
    column = _numbered(lowers, (2, lowers[1].max() + 1))
    grids = np.zeros((len(tables), row.max() + 1, column.max() + 1), np.int64)
    grids[:, row[uppers], column[lowers]] = np.rint([table[states] for table in tables])
    by_any_total = np.take_along_axis(row, scoring.merged_upper[:, : scoring.threshold + 1], axis=1)
    return by_any_total, column.T, grids


def _numbered(places: tuple[np.ndarray, np.ndarray], shape: tuple[int, ...]) -> np.ndarray:
    """A table that numbers these places of its own, in order."""
    is_used = np.zeros(shape, bool)
    is_used[places] = True
    return is_used.cumsum().reshape(shape) - 1


def _packed(array: np.ndarray) -> str:
    """The sign goes to the lowest bit, and all the low bytes come first, so that the high ones are runs of zeros."""
    numbers = array.ravel().astype("<i4")
    folded = numbers << 1 ^ numbers >> 31
    return base64.b64encode(zlib.compress(folded.view(np.uint8).reshape(-1, 4).T.tobytes())).decode()
