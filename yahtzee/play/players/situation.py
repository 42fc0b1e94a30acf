"""What a user's own strategy sees."""

import numpy as np

from yahtzee.core.game.dice import FIVE_ALIKE, ROLLS, spell
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import FORBIDDEN, entry_points, playable_boxes, scoring_of
from yahtzee.core.game.state import earns_extras, make_state, open_boxes, upper_total
from yahtzee.play.players.player import NotByStateAlone, Scores


class OpenBoxes:
    """One set of open boxes, and what each roll scores in them."""

    def __init__(self, rules: Rules, mask: int) -> None:
        self.rules = rules
        self.names = tuple(box for number, box in enumerate(rules.boxes) if mask >> number & 1)
        self._state = make_state(mask, 0, False)
        self._scoring = scoring_of(rules)
        playable = playable_boxes(self._scoring, self._state)
        numbers = [number for number in range(len(rules.boxes)) if playable >> number & 1]
        self._playable = [rules.boxes[number] for number in numbers]
        self._entries = self._scoring.entry[:, numbers]
        self._plain = self._scoring.points[self._entries].astype(np.int16)

    def points(self, roll: int, earns_extras: bool = False) -> dict[str, int]:
        if not FIVE_ALIKE[roll]:
            return dict(zip(self._playable, self._plain[roll].tolist(), strict=True))
        state = make_state(open_boxes(self._state), 0, earns_extras)
        points = (int(entry_points(self._scoring, state, entry)) for entry in self._entries[roll])
        return {box: value for box, value in zip(self._playable, points, strict=True) if value != FORBIDDEN}


class Situation:
    """A moment of choice.

    `dice` is a sorted tuple, `rerolls` counts those left, and `open_boxes` holds names in card order.
    """

    __slots__ = ("_boxes", "_scores", "dice", "open_boxes", "rerolls", "roll")
    unscored = ()

    def __init__(self, boxes: OpenBoxes, roll: int, rerolls: int, scores: Scores | None) -> None:
        """The scores are withheld while a strategy's moves are being listed for an exact result."""
        self.roll = roll
        self.dice = ROLLS[roll]
        self.rerolls = rerolls
        self.open_boxes = boxes.names
        self._boxes = boxes
        self._scores = scores

    @property
    def rules(self) -> Rules:
        return self._boxes.rules

    @property
    def state(self) -> int:
        return self.scores.state

    @property
    def points(self) -> dict[str, int]:
        """What the dice score in each box that they may go in, bonuses aside."""
        if self.rules.joker == "top" and FIVE_ALIKE[self.roll]:
            return self._boxes.points(self.roll, self.earns_extra_yahtzees)
        return self._boxes.points(self.roll)

    @property
    def upper_needed(self) -> int:
        """The points still needed for the upper bonus."""
        return self.rules.upper_bonus_threshold - upper_total(self.state)

    @property
    def earns_extra_yahtzees(self) -> bool:
        return bool(earns_extras(self.state))

    @property
    def total(self) -> int:
        return self.scores.total

    @property
    def opponent_total(self) -> int:
        return self.scores.opponent_total

    def standing_pat(self) -> "Situation":
        return Situation(self._boxes, self.roll, 0, self._scores)

    @property
    def scores(self) -> Scores:
        if self._scores is None:
            raise NotByStateAlone("it looks at the scores")
        return self._scores

    def __str__(self) -> str:
        return f"dice {spell(self.dice)}, {self.rerolls} rerolls left, open boxes {', '.join(self.open_boxes)}"
