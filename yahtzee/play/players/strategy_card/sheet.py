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
from yahtzee.core.game.scoring import scoring_of
from yahtzee.core.solver.values import optimal_mean
from yahtzee.play.players.player import Player, PolicyPlayer
from yahtzee.play.players.strategy_card import wording
from yahtzee.play.players.strategy_card.derivation import derive, obeying
from yahtzee.play.players.strategy_card.lines import BOXES, NO_FIT, Line

if TYPE_CHECKING:
    import pandas as pd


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

    opening_lead: ClassVar[str] = wording.OPENING_LEAD
    keep_lead: ClassVar[str] = wording.KEEP_LEAD
    box_lead: ClassVar[str] = wording.BOX_LEAD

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
    box_rules = wording.box_rules(strategy.pars)
    sentences = [*map(str, strategy.openings + strategy.keeps), *box_rules, wording.BOX_LEAD]
    return StrategyCard(
        rules=rules,
        mean=mean,
        optimum=optimal_mean(rules),
        openings=_with_examples(strategy.openings),
        keep_rules=tuple(map(str, strategy.keeps)),
        box_rules=box_rules,
        pars=dict(zip(rules.boxes, strategy.pars.by_box.tolist(), strict=True)),
        example=wording.worked_example(rules, strategy.pars),
        terms=wording.terms(rules, sentences),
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
