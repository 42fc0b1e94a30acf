"""How V1 moves its weights: after played games, and in Train AI. All steps are in stored bytes."""

from dataclasses import dataclass, field
from math import nan
from typing import NamedTuple

import numpy as np

from yahtzee.handheld.v1.settings import ENOUGH_ATTEMPTS, Experience
from yahtzee.handheld.v1.sight import FOUR_KIND, FULL_HOUSE, LARGE_STRAIGHT, SMALL_STRAIGHT, YAHTZEE
from yahtzee.handheld.v1.weights import WEIGHTS, Weights

_PATTERNS = (YAHTZEE, LARGE_STRAIGHT, SMALL_STRAIGHT, FULL_HOUSE)  # their weights come first, in this order
_YAHTZEE_WEIGHT = Weights._fields.index("yahtzee")
_LARGE_STRAIGHT_WEIGHT = Weights._fields.index("large_straight")
_UPPER_WEIGHT = Weights._fields.index("upper_bonus")
_TRAINED_UPPER_CAP = 100

# Train AI uses a simpler player, which is not modelled. These are its measured odds.
_VARIANTS = 4
_AGGRESSIVE, _BALANCED, _CONSERVATIVE, _EXPERIMENTAL = range(_VARIANTS)
_FIRST_WINS = (0.52, 0.45, 0.53, 0.48)  # each variant plays the next in turn
_TIE = 0.007
_MAKES_PATTERN = {True: (0.47, 0.80, 0.97, 0.79), False: (0.16, 0.52, 0.93, 0.65)}  # by whether the card won
_MAKES_BONUS = {True: 0.28, False: 0.09}
_WINNERS_UPPER_BELOW_50 = 0.31
_FIXED_VARIANTS = {_AGGRESSIVE: (30, 25, 18, 16, 25, 90, 40, 65), _CONSERVATIVE: (15, 18, 20, 18, 35, 70, 32, 40)}
_FIRST_NOISE = (6, 6, 4, 4, 6, 10, 6, 10)  # how far the experimental variant strays in each weight
_LATER_NOISE = (4, 4, 3, 3, 5, 8, 4, 8)


@dataclass
class Record:
    tries: int = 0
    successes: int = 0

    def add(self, success: bool) -> None:
        self.tries += 1
        if success:
            self.successes += 1

    def rate(self, enough: int = 1) -> float:
        """NaN, which fails every comparison, until there are enough tries."""
        return self.successes / self.tries if self.tries >= enough else nan

    def verdict(self, bad: float = 0.45, good: float = 0.55) -> int:
        """The direction in which this record moves a weight."""
        rate = self.rate()
        if rate > good:
            return 1
        if rate < bad:
            return -1
        return 0


class PlayedGame(NamedTuple):
    points: list[int]  # by box
    won: bool
    behind_at_turn_ten: bool


def _records(count: int) -> list[Record]:
    return [Record() for _ in range(count)]


@dataclass
class Memory:
    """One device's learned state."""

    weights: list[int] = field(default_factory=lambda: list(Weights()))
    games: Record = field(default_factory=Record)
    practice_games: int = 0
    patterns: list[Record] = field(default_factory=lambda: _records(len(_PATTERNS)))  # cards with each, and their wins
    lone_dice: Record = field(default_factory=Record)  # upper boxes filled with one die, and their wins
    comebacks: Record = field(default_factory=Record)
    full_houses: Record = field(default_factory=Record)
    four_of_a_kinds: Record = field(default_factory=Record)
    variants: list[Record] = field(default_factory=lambda: _records(_VARIANTS))

    def learned(self) -> tuple[Weights, Experience]:
        """The model does not count the firmware's attempts, so those two rates take their usual effect."""
        experience = Experience.from_rates(
            yahtzee=nan,
            straights=nan,
            full_house=self.full_houses.rate(ENOUGH_ATTEMPTS),
            four_of_a_kind=self.four_of_a_kinds.rate(ENOUGH_ATTEMPTS),
        )
        if self.practice_games:
            experience |= Experience.FEW_YAHTZEES | Experience.FEW_STRAIGHTS
        elif self.games.tries >= ENOUGH_ATTEMPTS:
            experience |= Experience.MANY_YAHTZEES | Experience.MANY_STRAIGHTS
        return Weights(*self.weights), experience

    def after_played_game(self, game: PlayedGame) -> None:
        self._count(game)
        played = self.games.tries
        if played >= 20 and played % 10 == 0:
            self._learn_from_patterns()
        if played >= 30 and played % 10 == 0:
            self._learn_from_win_rate()
        if played >= 30:
            self._learn_from_lone_dice()
            self._learn_from_comebacks()

    def train(self, games: int, random: np.random.Generator) -> None:
        """One batch of Train AI."""
        self.variants[_BALANCED] = Record()
        self.variants[_EXPERIMENTAL] = Record()
        rivals = self._variants(_FIRST_NOISE, random)
        for game in range(games):
            self._practice(game % _VARIANTS, random)
            if self.practice_games >= 20 and self.practice_games % 10 == 0:
                for weight, record in enumerate(self.patterns):
                    self._move(weight, 2 * record.verdict())
                self._lean_to_best(rivals, enough=10, above=0.55, parts=4)
                rivals = self._variants(_LATER_NOISE, random)
        if self._lean_to_best(rivals, enough=5, above=0.52, parts=2):
            self.weights[_UPPER_WEIGHT] = min(self.weights[_UPPER_WEIGHT], _TRAINED_UPPER_CAP)

    def _count(self, game: PlayedGame) -> None:
        self.games.add(game.won)
        for box, record in zip(_PATTERNS, self.patterns, strict=True):
            if game.points[box] > 0:
                record.add(game.won)
        for face in range(1, 7):
            if game.points[face - 1] == face:
                self.lone_dice.add(game.won)
        self.comebacks.add(game.won and game.behind_at_turn_ten)
        self.full_houses.add(game.points[FULL_HOUSE] > 0)
        self.four_of_a_kinds.add(game.points[FOUR_KIND] > 0)

    def _learn_from_patterns(self) -> None:
        for weight, record in enumerate(self.patterns):
            stride = max(1, min(4, 4 * record.tries // 50))
            self._move(weight, stride * record.verdict())

    def _learn_from_win_rate(self) -> None:
        for weight in range(len(_PATTERNS)):
            self._move(weight, self.games.verdict(bad=0.4, good=0.6))
        if self.games.rate() > 0.58:
            self._move(_UPPER_WEIGHT, 3)
        elif self.games.rate() < 0.42:
            self._move(_UPPER_WEIGHT, -1)

    def _learn_from_lone_dice(self) -> None:
        rate = self.lone_dice.rate(enough=10)
        if rate > 0.55:
            self._move(_UPPER_WEIGHT, 5)
        elif rate < 0.4:
            self._move(_UPPER_WEIGHT, -3)

    def _learn_from_comebacks(self) -> None:
        if self.comebacks.rate() < 0.25:
            self._move(_YAHTZEE_WEIGHT, 1)
            self._move(_LARGE_STRAIGHT_WEIGHT, 1)

    def _practice(self, first: int, random: np.random.Generator) -> None:
        self.practice_games += 1
        second = (first + 1) % _VARIANTS
        outcome = random.random()
        self._practice_card(first, outcome < _FIRST_WINS[first], random)
        self._practice_card(second, outcome > _FIRST_WINS[first] + _TIE, random)

    def _practice_card(self, variant: int, won: bool, random: np.random.Generator) -> None:
        self.variants[variant].add(won)
        upper_draw, *pattern_draws = random.random(1 + len(_PATTERNS)).tolist()
        for record, draw, chance in zip(self.patterns, pattern_draws, _MAKES_PATTERN[won], strict=True):
            if draw < chance:
                record.add(won)
        if upper_draw < _MAKES_BONUS[won]:
            self._move(_UPPER_WEIGHT, 8 if won else 3)
        elif won and upper_draw > 1 - _WINNERS_UPPER_BELOW_50:
            self._move(_UPPER_WEIGHT, -2)

    def _variants(self, noise: tuple[int, ...], random: np.random.Generator) -> dict[int, tuple[int, ...]]:
        shifts = random.integers(np.negative(noise), noise, endpoint=True).tolist()
        trial = [self._moved(weight, shift) for weight, shift in enumerate(shifts)]
        trial[_UPPER_WEIGHT] = min(trial[_UPPER_WEIGHT], _TRAINED_UPPER_CAP)
        return _FIXED_VARIANTS | {_BALANCED: tuple(self.weights), _EXPERIMENTAL: tuple(trial)}

    def _lean_to_best(self, rivals: dict[int, tuple[int, ...]], enough: int, above: float, parts: int) -> bool:
        """Go one of so many `parts` of the way to the best variant's weights, if any variant is good enough."""
        good = [variant for variant, record in enumerate(self.variants) if record.rate(enough) > above]
        if not good:
            return False
        best = rivals[max(good, key=lambda variant: self.variants[variant].rate())]
        self.weights = [((parts - 1) * own + other) // parts for own, other in zip(self.weights, best, strict=True)]
        return True

    def _move(self, weight: int, change: int) -> None:
        self.weights[weight] = self._moved(weight, change)

    def _moved(self, weight: int, change: int) -> int:
        return WEIGHTS[weight].clipped(self.weights[weight] + change)
