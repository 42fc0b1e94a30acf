"""A moment of choice, and the moves that can be made in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from yahtzee._support.blocks import Picture
from yahtzee._support.errors import YahtzeeError, whole_number
from yahtzee._support.text import counted
from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.card import Card, CardLike, as_card, checked_points
from yahtzee.core.game.dice import FIRST_BOX, KEEPS, ROLL_NUMBER, Dice, DiceLike, parse_roll, spell
from yahtzee.core.game.drawing import FILLED, card_html, dice_html, side_by_side
from yahtzee.core.game.rules import Rules, RulesLike
from yahtzee.core.game.state import is_open


class Moment(Protocol):
    """All that choosing needs. A `Position` is one, and so is what a strategy is shown."""

    @property
    def rules(self) -> Rules: ...
    @property
    def dice(self) -> Dice: ...
    @property
    def roll(self) -> int: ...
    @property
    def rerolls(self) -> int: ...
    @property
    def state(self) -> int: ...
    @property
    def total(self) -> int: ...
    @property
    def unscored(self) -> tuple[str, ...]: ...


@dataclass(frozen=True, init=False)
class Position:
    """Five dice, the rerolls left (all of them, if not given), and the card."""

    dice: Dice
    rerolls: int
    card: Card
    # Worked out once, so that a query costs only the solving.
    rules: Rules = field(repr=False, compare=False)
    roll: int = field(repr=False, compare=False)
    state: int = field(repr=False, compare=False)
    total: int = field(repr=False, compare=False)

    def __init__(
        self, dice: DiceLike, rerolls: int | None = None, card: CardLike = "", *, rules: RulesLike | None = None
    ) -> None:
        roll = parse_roll(dice)
        card = as_card(card, rules)
        if not card.open_boxes:
            raise YahtzeeError(f"The card is full, so the game is over, with {card.total} points.")
        most = card.rules.rerolls
        rerolls = most if rerolls is None else whole_number("Rerolls", rerolls, 0, most)
        vars(self).update(dice=roll, rerolls=rerolls, card=card)
        vars(self).update(rules=card.rules, roll=ROLL_NUMBER[roll], state=card.state, total=card.total)

    @property
    def unscored(self) -> tuple[str, ...]:
        return self.card.unscored

    def _repr_html_(self) -> str:
        left = f"{counted(self.rerolls, 'reroll')} left"
        card = self.card.picture(dice_html(self.dice, left))
        return Picture(f"Dice {spell(self.dice)}, with {left}. {card}", card.html)._repr_html_()


def moves_html(moment: Moment, moves: Mapping[str, tuple[str | None, str | None]]) -> str:
    """The dice for each move, by its label, as a keep and a box; and the card, with the first move's box marked."""
    rules, dice = moment.rules, ""
    for label, (keep, box) in moves.items():
        pays = f" for {checked_points(rules, moment.state, rules.boxes.index(box), moment.roll)}" if box else ""
        dice += dice_html(moment.dice, f"{label}: {move_text(keep, box)}{pays}", keep)
    filled = {box: FILLED for number, box in enumerate(rules.boxes) if not is_open(moment.state, number)}
    _, marked = next(iter(moves.values()))
    if not filled:
        return side_by_side(dice)
    if isinstance(moment, Position):
        return moment.card.picture(dice, marked).html
    return side_by_side(dice, card_html(rules, filled, marked))  # a moment knows no scores


def move_parts(move: int, rules: Rules) -> tuple[str | None, str | None]:
    """A move's keep and its box, one of which is None."""
    if move < FIRST_BOX:
        return spell(KEEPS[move]), None
    return None, rules.boxes[move - FIRST_BOX]


def move_text(keep: str | None, box: str | None) -> str:
    if box:
        return f"score {box_title(box)}"
    return "keep none" if keep == "-" else f"keep {keep}"
