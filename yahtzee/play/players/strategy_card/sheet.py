"""A strategy card, as users meet it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np

from yahtzee._support.blocks import Block, Items, Section, as_text, frame
from yahtzee._support.errors import YahtzeeError
from yahtzee._support.result import Result
from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.dice import KEEPS, ROLL_CHANCE, ROLL_COUNT, ROLLS, spell
from yahtzee.core.game.rules import Rules, RulesLike, load_rules
from yahtzee.core.game.scoring import dice_points, scoring_of
from yahtzee.core.solver.values import optimal_mean
from yahtzee.play.players.player import Player, PolicyPlayer
from yahtzee.play.players.strategy_card.derivation import derive, obeying
from yahtzee.play.players.strategy_card.lines import BOXES, NO_FIT, Line
from yahtzee.play.players.strategy_card.pars import Pars

if TYPE_CHECKING:
    import pandas as pd

_TERMS = {
    "open": "A box is open until you have written in it.",
    "keep": (
        "Hold those dice and reroll the rest. If they can be picked in two ways, take the higher faces. "
        "To keep all five is to stop."
    ),
    "stop": "Roll no more in this turn.",
    "alike": "Showing the same face. Keep every die of that face.",
    "own box": "Ones for 1s, Twos for 2s, and so on.",
    "in a row": "One die each of faces that follow on, as in 3-4-5-6.",
    "two pairs": "Two dice of one face and two of another.",
    "full house": "Three dice of one face and two of another.",
}
_JOKER = (
    "Five alike score in full as Full house, Small straight or Large straight "
    "once both Yahtzee and their own box are filled."
)
_FORCED_JOKER = (
    "Once Yahtzee is filled, five alike must go in their own box if it is open. "
    "If it is not, they may go in Ones to Sixes only when no other box is open."
)
_EXAMPLE_ROLL = (2, 4, 4, 4, 5)
_EXAMPLE_BOXES = ("fours", "three_of_a_kind", "yahtzee")


class Opening(NamedTuple):
    """A line for the first roll of a game, with a roll that it settles and what it keeps of that."""

    words: str
    roll: str
    keep: str

    def __str__(self) -> str:
        return f"{self.words} ({self.roll}: keep {self.keep})"


@dataclass(frozen=True, repr=False)
class StrategyCard(Result):
    """One sheet of advice. The keep rules are numbered from 1, and the box rules follow on."""

    rules: Rules
    mean: float  # exact, of a player who obeys it
    optimum: float
    openings: tuple[Opening, ...]
    keep_rules: tuple[str, ...]
    box_rules: tuple[str, ...]
    pars: dict[str, int]  # by box, in the order that settles ties
    example: str  # of rating boxes
    terms: dict[str, str]
    player: Player = field(compare=False)

    opening_lead: ClassVar[str] = (
        "On the first roll of the game, obey the first line that fits. If none fits, reroll all five."
    )
    keep_lead: ClassVar[str] = (
        "On any other roll with a reroll left, look at all five dice and obey the first rule that fits. "
        "If none fits, reroll all five."
    )
    box_lead: ClassVar[str] = "When you stop, or after the third roll, choose a box."

    @property
    def summary(self) -> str:
        return (
            f"A player who obeys this card averages {self.mean:.2f} points under the {self.rules.title}. "
            f"Optimal play averages {self.optimum:.2f}."
        )

    @property
    def table(self) -> "pd.DataFrame":
        return frame({"box": [*self.pars], "par": [*self.pars.values()]}, "box")

    def facts(self) -> dict[str, Any]:
        return self._pick("rules", "mean", "optimum", "openings", "keep_rules", "box_rules", "pars")

    def blocks(self, full: bool = True) -> list[Block]:
        return [
            self.summary,
            self.opening_lead,
            Items([*map(str, self.openings)]),
            self.keep_lead,
            Items(self.keep_rules, numbered=True),
            self.box_lead,
            Items(self.box_rules, numbered=True, first=len(self.keep_rules) + 1),
            Section("Pars", [Items([f"{box_title(box)}: {par}" for box, par in self.pars.items()])]),
            Section("Example", [self.example]),
            Section("Terms", [Items([f"{term.capitalize()}: {meaning}" for term, meaning in self.terms.items()])]),
        ]

    def __str__(self) -> str:
        """The whole sheet, which is what a reader wants to print."""
        return as_text(self.blocks())

    def __repr__(self) -> str:
        return self.summary


def strategy_card(rules: RulesLike = "free-joker") -> StrategyCard:
    """A dozen rules that a person can follow at the table, derived from the solver, and their exact mean."""
    rules = load_rules(rules)
    if reason := _beyond_words(rules):
        raise YahtzeeError(f"There is no strategy card for the {rules.title}: {reason}.")
    strategy, mean = derive(rules)
    box_rules = _box_rules(strategy.pars)
    sentences = [*map(str, strategy.openings + strategy.keeps), *box_rules, StrategyCard.box_lead]
    return StrategyCard(
        rules=rules,
        mean=mean,
        optimum=optimal_mean(rules),
        openings=_with_examples(strategy.openings),
        keep_rules=tuple(map(str, strategy.keeps)),
        box_rules=box_rules,
        pars=dict(zip(rules.boxes, strategy.pars.by_box.tolist(), strict=True)),
        example=_worked_example(rules, strategy.pars),
        terms=_terms(rules, sentences),
        player=PolicyPlayer("strategy-card", rules, scoring_of(rules), obeying(rules, strategy)),
    )


def _beyond_words(rules: Rules) -> str | None:
    if rules.boxes != BOXES:
        return "its words are for the usual 13 boxes, in their usual order"
    if rules.straights != "any":
        return "its words take any run for a straight"
    if rules.rolls != 3:
        return "its words are for three rolls a turn"
    if rules.order != "any":
        return "it chooses among the open boxes, and here their order is fixed"
    if rules.joker == "top":
        return "it has no words for a joker that scores a box's top value"
    return None


def _with_examples(lines: tuple[Line, ...]) -> tuple[Opening, ...]:
    """Each line's example is the highest of the likeliest rolls that no earlier line fits."""
    empty_card = np.array((1 << len(BOXES)) - 1)
    unsettled = np.ones(ROLL_COUNT, bool)
    openings = []
    for line in lines:
        keeps = line.keeps(empty_card, np.arange(ROLL_COUNT))
        fits = keeps != NO_FIT
        roll = max(np.flatnonzero(fits & unsettled), key=lambda roll: (ROLL_CHANCE[roll], roll))
        openings.append(Opening(str(line), spell(ROLLS[roll]), spell(KEEPS[keeps[roll]])))
        unsettled &= ~fits
    return tuple(openings)


def _box_rules(pars: Pars) -> tuple[str, str]:
    doubling = " In Ones to Sixes, double the points first." if pars.upper_weight == 2 else ""
    return (
        f"Rate each open box: the points that you would write in it, minus its par.{doubling} Ignore bonuses.",
        "Fill the box that rates highest, even with a zero. On a tie, take the first in the table of pars.",
    )


def _worked_example(rules: Rules, pars: Pars) -> str:
    ratings = []
    for box in _EXAMPLE_BOXES:
        points = dice_points(rules, box, _EXAMPLE_ROLL)
        weight = pars.upper_weight if box in rules.upper_boxes else 1
        par = pars.by_box[rules.boxes.index(box)]
        counted = f"{weight} × {points}" if weight > 1 else points
        ratings.append(f"{counted} − {par} = {weight * points - par} in {box_title(box)}".replace("-", "−"))
    *others, last = ratings
    return f"The roll {'-'.join(map(str, _EXAMPLE_ROLL))} rates {', '.join(others)}, and {last}."


def _terms(rules: Rules, sentences: list[str]) -> dict[str, str]:
    """The meaning of each term that these sentences use, and of the game's joker."""
    text = " ".join(sentences).lower()
    used = {term: meaning for term, meaning in _TERMS.items() if term in text}
    if rules.joker != "none":
        used["joker"] = _JOKER
    if rules.joker == "forced":
        used["forced joker"] = _FORCED_JOKER
    return used
