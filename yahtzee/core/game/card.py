"""A scorecard."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from yahtzee._support.blocks import Picture
from yahtzee._support.errors import YahtzeeError, quoted, whole_number, wrong_type
from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.dice import ROLL_NUMBER, ROLLS, DiceLike, parse_roll, spell
from yahtzee.core.game.drawing import FILLED, card_html, side_by_side
from yahtzee.core.game.names import line_named
from yahtzee.core.game.rules import HANDHELD, Rules, RulesLike, box_name, load_rules
from yahtzee.core.game.scoring import FORBIDDEN, entry_points, playable_boxes, scoring_of
from yahtzee.core.game.state import earns_extras, is_open, make_state

_EXTRAS = "extra_yahtzees"

Filled = str | Mapping[str, int | None]


@dataclass(frozen=True, init=False, repr=False)
class Card:
    """The boxes filled so far. If the `open` ones are named, all others are filled, with or without a score.

    >>> Card("ones=3, yahtzee=50").write("sixes", "66666").total
    183
    """

    rules: Rules
    extra_yahtzees: int
    unscored: tuple[str, ...]  # filled boxes whose points were not given; they count as 0
    _points: tuple[int | None, ...]

    def __init__(
        self, filled: Filled = "", *, open: str | Iterable[str] | None = None, rules: RulesLike = HANDHELD
    ) -> None:
        rules = load_rules(rules)
        given = _read_boxes(filled, rules)
        extras = given.pop(_EXTRAS, 0) or 0
        if open is not None:
            given = dict.fromkeys(_all_but(open, given, rules)) | given
        for box, value in given.items():
            _check_box(rules, box, value)
        _check_order(rules, given)
        _check_unscored(rules, given)
        points = {box: value or 0 for box, value in given.items()}
        _check_extras(rules, points, extras)
        unscored = tuple(box for box in rules.boxes if given.get(box, 0) is None)
        vars(self).update(rules=rules, extra_yahtzees=extras, unscored=unscored)
        vars(self).update(_points=tuple(map(points.get, rules.boxes)))

    @property
    def filled(self) -> dict[str, int]:
        return {box: p for box, p in zip(self.rules.boxes, self._points, strict=True) if p is not None}

    @property
    def open_boxes(self) -> tuple[str, ...]:
        return tuple(box for box, p in zip(self.rules.boxes, self._points, strict=True) if p is None)

    @property
    def upper_total(self) -> int:
        return sum(points or 0 for points in self._points[: len(self.rules.upper_boxes)])

    @property
    def upper_bonus(self) -> int:
        return self.rules.upper_bonus if self.upper_total >= self.rules.upper_bonus_threshold else 0

    @property
    def total(self) -> int:
        """The score so far, with the bonuses already earned."""
        extras = self.extra_yahtzees * self.rules.extra_yahtzee_bonus
        return sum(self.filled.values()) + self.upper_bonus + extras

    def points(self, box: str, dice: DiceLike) -> int:
        """What the dice would score in a box now, jokers included and bonuses left out."""
        number = self.rules.boxes.index(box_name(box, self.rules))
        return checked_points(self.rules, self.state, number, ROLL_NUMBER[parse_roll(dice)])

    def write(self, box: str, dice: DiceLike) -> "Card":
        """The card after the dice go in a box."""
        roll = parse_roll(dice)
        extras = self.extra_yahtzees
        if len(set(roll)) == 1 and earns_extras(self.state) and self.rules.extra_yahtzee_bonus:
            extras += 1
        return Card({**self._as_given, box: self.points(box, roll), _EXTRAS: extras}, rules=self.rules)

    @property
    def state(self) -> int:
        open_boxes = sum(1 << number for number, points in enumerate(self._points) if points is None)
        upper = min(self.upper_total, self.rules.upper_bonus_threshold)
        has_yahtzee = bool(self.filled.get("yahtzee"))
        return make_state(open_boxes, upper, has_yahtzee and self.rules.rewards_extras)

    @property
    def _as_given(self) -> dict[str, int | None]:
        return {**self.filled, **dict.fromkeys(self.unscored)}

    def picture(self, dice: str = "", marked: str | None = None) -> Picture:
        """The scorecard, beside any drawing of dice, and with any box marked."""
        lines: dict[str, object] = {**self.filled, **dict.fromkeys(self.unscored, FILLED)}
        if self.rules.upper_bonus and set(self.unscored).isdisjoint(self.rules.upper_boxes):
            lines |= {"upper_sum": self.upper_total, "upper_bonus": self.upper_bonus}
        if self.extra_yahtzees:
            lines[_EXTRAS] = self.extra_yahtzees * self.rules.extra_yahtzee_bonus
        lines["points_given" if self.unscored else "total"] = self.total
        scores = ", ".join(f"{box_title(line)} {points}" for line, points in lines.items() if line not in self.unscored)
        text = f"{scores}. Open boxes: {', '.join(map(box_title, self.open_boxes)) or 'none'}."
        return Picture(text, side_by_side(dice, card_html(self.rules, lines, marked)))

    def _repr_html_(self) -> str:
        return self.picture()._repr_html_()

    def __str__(self) -> str:
        extras = {_EXTRAS: self.extra_yahtzees} if self.extra_yahtzees else {}
        return ",".join(
            box if points is None else f"{box}={points}" for box, points in (self._as_given | extras).items()
        )

    def __repr__(self) -> str:
        return f"Card({str(self)!r}, rules={self.rules.name!r})"


CardLike = Card | Filled


def as_card(card: CardLike, rules: RulesLike | None = None) -> Card:
    """A card from any of its forms. A `Card` brings its own rules."""
    if not isinstance(card, Card):
        return Card(card, rules=rules or HANDHELD)
    if rules is not None and load_rules(rules) != card.rules:
        raise YahtzeeError(f"This card is for the {card.rules.title}, not for {load_rules(rules)}.")
    return card


def check_scored(unscored: tuple[str, ...]) -> None:
    """For questions whose answer depends on the total."""
    if unscored:
        raise YahtzeeError(f"Here every point counts, so give the score in {box_title(unscored[0])} too.")


def checked_points(rules: Rules, state: int, box: int, roll: int) -> int:
    """What a roll scores in a box, or else an error that says why it may not go there."""
    scoring = scoring_of(rules)
    if not is_open(state, box):
        raise YahtzeeError(f"{box_title(rules.boxes[box])} is already filled.")
    if not playable_boxes(scoring, state) >> box & 1:
        raise YahtzeeError(f"The boxes are filled from the top down, and {box_title(rules.boxes[box])} is not next.")
    points = entry_points(scoring, state, scoring.entry[roll, box])
    if points == FORBIDDEN:
        raise YahtzeeError(f"The forced joker does not allow {spell(ROLLS[roll])} in {box_title(rules.boxes[box])}.")
    return int(points)


@cache
def possible_points(rules: Rules, box: str) -> list[int]:
    """Every number that can stand in a box."""
    scoring = scoring_of(rules)
    in_box = scoring.box == rules.boxes.index(box)
    return np.union1d(scoring.points[in_box], scoring.joker_points[in_box]).tolist()


def _check_box(rules: Rules, box: str, points: int | None) -> None:
    possible = possible_points(rules, box)
    if points is not None and points not in possible:
        listed = ", ".join(map(str, possible))
        raise YahtzeeError(f"{box_title(box)} cannot hold {points}. It can hold: {listed}.")


def _check_order(rules: Rules, given: dict[str, int | None]) -> None:
    skipped = [box for box in rules.boxes[: len(given)] if box not in given]
    if rules.order == "fixed" and skipped:
        raise YahtzeeError(f"The boxes are filled from the top down, but the card skips {box_title(skipped[0])}.")


def _check_unscored(rules: Rules, given: dict[str, int | None]) -> None:
    """A score may be left out only where it cannot change a move."""
    if given.get("yahtzee", 0) is None and rules.rewards_extras:
        either = " or ".join(f"yahtzee={points}" for points in possible_points(rules, "yahtzee"))
        raise YahtzeeError(f"Give the score in Yahtzee, as {either}: it decides what a further five alike earn.")
    unscored = [box for box in rules.upper_boxes if given.get(box, 0) is None]
    still_open = [box for box in rules.upper_boxes if box not in given]
    if not (unscored and still_open and rules.upper_bonus):
        return
    least = sum(given.get(box) or 0 for box in rules.upper_boxes)
    most = least + sum(possible_points(rules, box)[-1] for box in unscored + still_open)
    if least < rules.upper_bonus_threshold <= most:
        boxes = ", ".join(map(box_title, unscored))
        raise YahtzeeError(f"Give the score in {boxes}: the upper bonus is still in doubt.")


def _check_extras(rules: Rules, points: dict[str, int], extras: int) -> None:
    if not extras:
        return
    if not rules.extra_yahtzee_bonus:
        raise YahtzeeError(f"The {rules.title} have no bonus for extra Yahtzees.")
    if not points.get("yahtzee"):
        raise YahtzeeError("Extra Yahtzees earn a bonus only once the Yahtzee box holds a Yahtzee.")
    if extras >= len(points):
        raise YahtzeeError(
            f"Each extra Yahtzee fills a box, but the card has {extras} of them "
            f"and {len(points) - 1} boxes filled besides Yahtzee."
        )


def _read_boxes(filled: Filled, rules: Rules) -> dict[str, int | None]:
    """The points in each filled box, or None where they are not given; and any count of extra Yahtzees."""
    if not isinstance(filled, str) and not hasattr(filled, "items"):
        raise wrong_type("A card", 'text such as "ones=3,yahtzee=50", or a dict of the points in each box', filled)
    points: dict[str, int | None] = {}
    for text, value in _split(filled) if isinstance(filled, str) else filled.items():
        box = _EXTRAS if line_named(str(text)) == _EXTRAS else box_name(text, rules)
        if box in points:
            raise YahtzeeError(f"The card lists {box} twice.")
        is_left_out = value is None and box != _EXTRAS
        points[box] = None if is_left_out else whole_number(box_title(box), value, 0, 9999)
    return points


def _all_but(open_boxes: str | Iterable[str], given: Mapping[str, int | None], rules: Rules) -> list[str]:
    if not isinstance(open_boxes, Iterable):
        raise wrong_type("The open boxes", 'text such as "yahtzee,chance", or a list of boxes', open_boxes)
    names = re.split(r"[,;\n]", open_boxes) if isinstance(open_boxes, str) else map(str, open_boxes)
    named = [box_name(name.strip(), rules) for name in names if name.strip() not in ("", "-")]
    if both := [box for box in named if box in given]:
        raise YahtzeeError(f"{box_title(both[0])} is given as both filled and open. Leave it out of one of them.")
    return [box for box in rules.boxes if box not in named]


def _split(card: str) -> Iterator[tuple[str, int | None]]:
    for part in map(str.strip, re.split(r"[,;\n]", card)):
        if match := re.fullmatch(r"([^=:]+)[=:]\s*(-?[0-9]{1,9})", part):
            yield match[1].strip(), int(match[2])
        elif re.fullmatch(r"[^=:]*[^\W\d]", part):
            yield part, None
        elif part not in ("", "-"):
            raise YahtzeeError(f"Cannot read {quoted(part)} on the card. Write it like ones=3,yahtzee=50.")
