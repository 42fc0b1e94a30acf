"""One move of a position: where its turn ends, and how it is picked from among the others."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from yahtzee._support.errors import YahtzeeError
from yahtzee.core.game.boxes import UPPER_BOXES, box_title, face_of
from yahtzee.core.game.card import checked_points
from yahtzee.core.game.dice import KEEP_NUMBER, ROLL_COUNT, THROWS, DiceLike, landings, parse_dice, spell
from yahtzee.core.game.names import find_box
from yahtzee.core.game.position import Moment, move_text
from yahtzee.core.game.scoring import entry_points, scoring_of
from yahtzee.core.solver.evaluation import end_turn_from
from yahtzee.core.solver.policy import optimal_policy

_NEARLY = 0.9
_NEAR_THE_BEST = 4  # moves; one that ranks below them tempts only by what it pays now


class Option(NamedTuple):
    """One move: either dice to keep ("-" for none) or a box to fill."""

    keep: str | None
    box: str | None
    expected_score: float  # the final total, with the rest of the game played for points
    cost: float  # expected points given up against the move that is best for points
    probability: float | None = None  # of the target or of the win, if that is the aim

    def __str__(self) -> str:
        return move_text(self.keep, self.box)

    def facts(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value is not None}


def turn_entries(position: Moment, option: Option) -> np.ndarray:
    """The chance of each entry after a move, if the turn is played on for points."""
    rules = position.rules
    scoring = scoring_of(rules)
    if option.box:
        return np.eye(1, len(scoring.points), int(scoring.entry[position.roll, rules.boxes.index(option.box)]))[0]
    rolled = np.bincount(landings()[KEEP_NUMBER[parse_dice(option.keep or "")]], minlength=ROLL_COUNT) / THROWS
    return end_turn_from(scoring, optimal_policy(rules), position.state, rolled, position.rerolls - 1)


def turn_endings(position: Moment, option: Option) -> dict[str, float]:
    """The same chances by box, likeliest first. A zero in a box is an ending of its own."""
    endings: dict[str, float] = defaultdict(float)
    for title, points, chance in _writings(position, option):
        endings[title if points else f"0 in {title}"] += chance
    return dict(sorted(endings.items(), key=lambda ending: -ending[1]))


def chased(position: Moment, option: Option) -> str:
    """The title of the box that a keep is after: that of its one face, or else the one that brings most points."""
    brings: dict[str, float] = defaultdict(float)
    for title, points, chance in _writings(position, option):
        brings[title] += points * chance
    faces = set(parse_dice(option.keep or ""))
    if len(faces) == 1 and brings.get(own := box_title(UPPER_BOXES[min(faces) - 1])):
        return own
    return max(brings, key=lambda title: brings[title])


def _writings(position: Moment, option: Option) -> Iterator[tuple[str, int, float]]:
    """Each way that the turn can end: the box's title, the points written there, and the chance."""
    scoring = scoring_of(position.rules)
    chances = turn_entries(position, option)
    for entry in np.flatnonzero(chances).tolist():
        title = box_title(position.rules.boxes[scoring.box[entry]])
        yield title, int(entry_points(scoring, position.state, entry)), float(chances[entry])


def find_option(position: Moment, options: Sequence[Option], move: Option | DiceLike) -> Option:
    """The option that a user means by a box, by the dice to keep, or by its own words, such as "keep 34"."""
    if isinstance(move, str | Option):
        move = str(move).strip().lower().removeprefix("score ").removeprefix("keep ").replace("none", "-")
    if isinstance(move, str) and any(map(str.isalpha, move)):
        box = find_box(move, position.rules.boxes)
        checked_points(position.rules, position.state, position.rules.boxes.index(box), position.roll)
        return next(option for option in options if option.box == box)
    keep = spell(parse_dice(move))
    for option in options:
        if option.keep == keep:
            return option
    if not position.rerolls:
        raise YahtzeeError("With no rerolls left there are no dice to keep. Name a box.")
    if keep == spell(position.dice):
        raise YahtzeeError("To keep all five dice is to score them. Name the box.")
    raise YahtzeeError(f"You cannot keep {keep} from {spell(position.dice)}.")


def tempting(position: Moment, options: Sequence[Option]) -> Option:
    """The move that a player might make in place of the first, which is the first itself only if it is alone.

    For a target or a win, that is the best move for points. Next comes the box that pays most, if that is nearly what
    the first move's turn brings or it keeps three alike; then a good keep that chases another hand; then the next best.
    """
    best, *others = options
    if best.cost:
        return min(others, key=lambda option: option.cost)
    others = [option for option in others if option.cost] or others  # a tie needs no reason

    def pays(option: Option) -> float:
        return sum(points * chance for _, points, chance in _writings(position, option))

    def is_last_resort(option: Option) -> bool:
        """Nobody takes Chance, or one or two dice in an upper box, while there is a reroll left."""
        return option.box == "chance" or pays(option) < 3 * face_of(option.box or "")

    boxes = [option for option in others if option.box and not (position.rerolls and is_last_resort(option))]
    richest = max(boxes, key=pays, default=None)
    keeps_three_alike = len(best.keep or "") > 2 and len({*(best.keep or "")}) == 1  # no other keep then tempts
    if richest and pays(richest) > (0 if keeps_three_alike else _NEARLY * pays(best)):
        return richest
    keeps = [option for option in others[:_NEAR_THE_BEST] if option.keep and best.keep]
    chases = [option for option in keeps if chased(position, option) != chased(position, best)]
    return [*chases, *others, best][0]
