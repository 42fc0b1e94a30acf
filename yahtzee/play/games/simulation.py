"""Many games of one player."""

import time
from dataclasses import dataclass, field
from functools import reduce
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from yahtzee._support.blocks import Block, Table
from yahtzee._support.errors import YahtzeeError, whole_number
from yahtzee._support.estimates import Estimate, Interval, add_counts
from yahtzee._support.result import Result
from yahtzee._support.text import counted
from yahtzee.core.game.card import Card, CardLike, as_card, check_scored, possible_points
from yahtzee.core.game.rules import Rules, RulesLike
from yahtzee.core.solver.box_means import box_table
from yahtzee.core.solver.evaluation import EXTRA_YAHTZEES
from yahtzee.play.games.log import GameLog, Turns
from yahtzee.play.games.loop import Side, Start, in_batches, play
from yahtzee.play.games.throws import seeded
from yahtzee.play.players.player import Player
from yahtzee.play.players.roster import PlayerLike, player

if TYPE_CHECKING:
    import pandas as pd

MOST_LOGGED = 100_000  # cards; such a log is about 60 MB
BOX_LEGEND = (
    '"Mean" is the average points in that line of the card. "Rate" is how many times a game it scores, on average, '
    'and "probability" is the chance that it scores at all.'
)


@dataclass(frozen=True, eq=False)
class Simulation(Result):
    """What a player scored. The table gives each box and bonus."""

    player: str
    rules: Rules
    games: int
    seed: int
    mean_score: float
    standard_error: float
    cpu_seconds: float  # of the games alone, all threads added
    log: GameLog | None = field(repr=False)
    tally: "Tally" = field(repr=False)
    card: Card = field(repr=False)  # that the games began from

    @property
    def table(self) -> "pd.DataFrame":
        return simulated_boxes(self.card, self.tally.lines, self.games)

    @property
    def interval(self) -> Interval:
        """The mean score's 95 % interval."""
        return self._mean.interval

    @property
    def _mean(self) -> Estimate:
        return Estimate(self.mean_score, self.standard_error, self.games)

    def facts(self) -> dict[str, Any]:
        return self._pick("player", "rules", "games", "seed", "mean_score", "standard_error", "cpu_seconds", "interval")

    def blocks(self, full: bool = True) -> list[Block]:
        return [str(self), Table.of(self.table), BOX_LEGEND]

    def __str__(self) -> str:
        games = counted(self.games, "simulated game")
        setting = f"{self.rules.title}, seed {self.seed}"
        return f"{from_card(self.card)}{self.player} averaged {self._mean} in {games} ({setting})."


def player_and_card(who: PlayerLike, card: CardLike, rules: RulesLike | None) -> tuple[Player, Card]:
    """Under one set of rules, which either of them may bring."""
    playing = player(who, rules=rules or getattr(card, "rules", None))
    card = as_card(card, playing.rules)
    check_scored(card.unscored)
    return playing, card


def from_card(card: Card) -> str:
    """The first words of a finding, if the games did not begin with an empty card."""
    return f"From a card with {counted(card.total, 'point')} so far, " if card.filled else ""


def card_lines(card: Card) -> np.ndarray:
    """The points that it has in each box and bonus."""
    boxes = [card.filled.get(box, 0) for box in card.rules.boxes]
    return np.array([*boxes, card.upper_bonus, card.extra_yahtzees * card.rules.extra_yahtzee_bonus])


def simulated_boxes(card: Card, lines: np.ndarray, games: int) -> "pd.DataFrame":
    """From a tally's lines. What the card has settled has no error."""
    means, rates, chances, squares = lines / games
    doubts = []
    for mean, square, most, is_settled in zip(means, squares, _most_points(card.rules), _settled(card), strict=True):
        line = Estimate.of_variance(mean, square - mean**2, games)
        doubts.append((0, mean, mean) if is_settled else (line.up_to(most).standard_error, *line.interval_up_to(most)))
    errors, low, high = np.array(doubts).T
    return box_table(card.rules, np.array([means, rates, chances])).assign(standard_error=errors, low=low, high=high)


def _most_points(rules: Rules) -> list[int]:
    """For each box and bonus."""
    further_yahtzees = len(rules.boxes) - 1 if rules.rewards_extras else 0
    boxes = [max(possible_points(rules, box)) for box in rules.boxes]
    return [*boxes, rules.upper_bonus, further_yahtzees * rules.extra_yahtzee_bonus]


def _settled(card: Card) -> list[bool]:
    """For each box and bonus, whether the rest of the game leaves it as it is."""
    upper_bonus = card.upper_bonus > 0 or all(box in card.filled for box in card.rules.upper_boxes)
    extra_yahtzees = card.filled.get("yahtzee") == 0 or not card.open_boxes
    return [*(box in card.filled for box in card.rules.boxes), upper_bonus, extra_yahtzees]


class Tally(NamedTuple):
    scores: np.ndarray  # [score]: games
    lines: np.ndarray  # [sum, times scored, games scored in, or sum of squares; box or bonus]
    turns: list[Turns]

    @classmethod
    def of(cls, side: Side, card: Card) -> "Tally":
        sheet = side.sheet
        sheet += card_lines(card).astype(sheet.dtype)[:, None]
        scored_in = np.count_nonzero(sheet, axis=1)
        times = scored_in.copy()
        times[EXTRA_YAHTZEES] = sheet[EXTRA_YAHTZEES].sum() // (card.rules.extra_yahtzee_bonus or 1)
        squares = np.einsum("ij,ij->i", sheet, sheet, dtype=np.int64)
        lines = np.array([sheet.sum(axis=1, dtype=np.int64), times, scored_in, squares])
        return cls(np.bincount(side.total), lines, side.turns)

    def plus(self, other: "Tally") -> "Tally":
        return Tally(add_counts(self.scores, other.scores), self.lines + other.lines, self.turns + other.turns)


def simulate(
    who: PlayerLike,
    games: int = 10_000,
    *,
    card: CardLike = "",
    seed: int = 0,
    rules: RulesLike | None = None,
    log: bool = False,
    threads: int | None = None,
) -> Simulation:
    """Play games alone, from an empty card or from `card` on.

    One seed gives every player the same dice, and any number of threads one result.
    """
    playing, card = player_and_card(who, card, rules)
    dice = seeded(seed)
    if log and card.filled:
        raise YahtzeeError("A log holds every turn from the first, so games that begin from a card cannot be logged.")
    if log:
        whole_number("The number of games in a log", games, 1, MOST_LOGGED)

    def work(batch: range) -> Tally:
        begun = Start([card.state], [card.total]) if card.filled else None
        (side,) = play([playing], [dice], batch, record=log, start=begun)
        return Tally.of(side, card)

    if not playing.holds_gil:
        work(range(1))  # compile before the clock starts
    start = time.process_time()
    tally = reduce(Tally.plus, in_batches(work, games, [playing], threads))
    cpu_seconds = time.process_time() - start
    score = Estimate.of_counts(np.arange(len(tally.scores)), tally.scores)
    record = as_log([playing], games, tally.turns) if log else None
    return Simulation(
        playing.name,
        playing.rules,
        games,
        seed,
        score.mean,
        score.standard_error if card.open_boxes else 0.0,
        cpu_seconds,
        record,
        tally._replace(turns=[]),
        card,
    )


def as_log(players: list[Player], games: int, parts: list[Turns]) -> GameLog:
    """Recorded turns, put in the order in which they were played."""
    turns = Turns.joined(parts)
    names = [playing.name for playing in players]
    if len(set(names)) < len(names):
        names = [f"{name} ({seat})" for seat, name in enumerate(names, 1)]
    cards = [(str(game), name) for game in range(1, games + 1) for name in names]
    game, seat = np.divmod(turns.card, len(players))
    order = np.lexsort((seat, GameLog(players[0].rules, cards, turns).turn_numbers, game))
    return GameLog(players[0].rules, cards, turns.take(order))
