"""Every keep and box of a position, ranked."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from yahtzee._support.blocks import Block, Picture, Table, frame
from yahtzee._support.errors import YahtzeeError
from yahtzee._support.result import Result
from yahtzee._support.text import counted
from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.dice import DiceLike, spell
from yahtzee.core.game.position import Moment, moves_html
from yahtzee.core.game.scoring import scoring_of
from yahtzee.core.solver.moves import Prices, move_values
from yahtzee.core.solver.option import Option, find_option, tempting, turn_endings
from yahtzee.core.solver.ranking import move_names, rank
from yahtzee.core.solver.why import Why, compare

if TYPE_CHECKING:
    import pandas as pd

_BEST_MOVES = 5
_MOST_NAMED = 3  # boxes
_LEGEND = (
    '"Expected score" is your average final score if you make that move and then play perfectly for points. '
    '"Cost" is how many points the move gives up.'
)
_AIM_LEGEND = ' The moves are ranked by "probability", your chance of success from 0 to 1.'


@dataclass(frozen=True, eq=False)
class Advice(Result):
    """The options of a position, best first."""

    position: Moment
    _aim: str = field(repr=False)
    _names: np.ndarray = field(repr=False)  # [keep or box, slot]
    _slots: np.ndarray = field(repr=False)
    _numbers: np.ndarray = field(repr=False)  # the other fields of the options, a row for each

    @property
    def options(self) -> tuple[Option, ...]:
        keeps, boxes = self._names.take(self._slots, axis=1).tolist()
        return tuple(map(Option, keeps, boxes, *self._numbers.tolist()))

    @property
    def best(self) -> Option:
        return Option(*self._names[:, self._slots[0]].tolist(), *self._numbers[:, 0].tolist())

    def endings(self, option: Option) -> dict[str, float]:
        """Where the turn tends to end after an option, played on for points: chances by box, likeliest first."""
        return turn_endings(self.position, option)

    def endings_text(self, option: Option) -> str:
        """The likeliest of them, in words."""
        return ", ".join(f"{box} {chance:.0%}" for box, chance in islice(self.endings(option).items(), 3))

    def why(self, instead: Option | DiceLike | None = None) -> Why:
        """Why the best move beats another: a box, the dice to keep, or by default the move that tempts."""
        position, options = self.position, self.options
        if instead is None:
            return compare(position, self.best, tempting(position, options), self._aim)
        other = find_option(position, options, instead)
        if other == self.best and len(options) > 1:
            raise YahtzeeError(f"The best move is to {other}. Name another move to compare it with, or name none.")
        return compare(position, self.best, other, self._aim)

    def for_aim(self, aim: str, worth: np.ndarray) -> "Advice":
        """The same moves, ranked by the chance of an aim, given that chance after each entry."""
        position = self.position
        prices = Prices(np.array([position.state]), worth=worth[None])
        (by_slot,) = move_values(scoring_of(position.rules), prices, np.array([position.roll]), position.rerolls)
        chances = by_slot[self._slots].clip(0, 1)
        order = np.argsort(-chances.round(12), kind="stable")  # points decide between equal chances
        numbers = np.vstack([self._numbers, chances])
        return replace(self, _aim=aim, _slots=self._slots[order], _numbers=numbers[:, order])

    @property
    def _columns(self) -> dict[str, Any]:
        numbers = dict(zip(["expected score", "cost", "probability"], self._numbers, strict=False))
        return {"move": [*map(str, self.options)], **numbers}

    @cached_property
    def table(self) -> "pd.DataFrame":
        return frame(self._columns, "move")

    def facts(self) -> dict[str, Any]:
        return {"rules": self.position.rules.name, "options": [option.facts() for option in self.options]}

    def blocks(self, full: bool = True) -> list[Block]:
        shown = {name: cells[: None if full else _BEST_MOVES] for name, cells in self._columns.items()}
        others = len(self._slots) - len(shown["move"])
        more = f"There {'is' if others == 1 else 'are'} {counted(others, 'other move')}: add --all to see every one."
        picture = Picture("", moves_html(self.position, {"Best": self.best[:2]}))
        return [str(self), picture, Table(shown), _LEGEND + _AIM_LEGEND * bool(self._aim), *([more] if others else [])]

    def __str__(self) -> str:
        position = self.position
        best = self.best
        if self._aim:
            outlook = f"That gives you a chance of {best.probability:.2%} to {self._aim}"
        else:
            outlook = f"With perfect play from there, your final score averages {best.expected_score:.2f} points"
        if len(position.unscored) > _MOST_NAMED:
            outlook += f", not counting the {len(position.unscored)} boxes whose scores you left out"
        elif position.unscored:
            outlook += f", not counting your points in {', '.join(map(box_title, position.unscored))}"
        return (
            f"With {spell(position.dice)} and {counted(position.rerolls, 'reroll')} left, "
            f"{best}. {outlook} ({position.rules.title})."
        )


def advise_for_points(position: Moment, *, just_once: bool = False) -> Advice:
    """With `just_once` it takes milliseconds, but does not wait for machine code."""
    return Advice(position, "", move_names(position.rules, position.roll), *rank(position, compiled=not just_once))
