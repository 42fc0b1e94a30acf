"""How V1 moves its weights: after played games, and in Train AI. All steps are in stored bytes."""

from dataclasses import dataclass, field
from math import nan
from typing import NamedTuple

import numpy as np

from yahtzee.players.handheld.settings import ENOUGH_ATTEMPTS, Experience
from yahtzee.players.handheld.sight import FOUR_KIND, FULL_HOUSE, LARGE_STRAIGHT, SMALL_STRAIGHT, YAHTZEE
from yahtzee.players.handheld.weights import WEIGHTS, Weights

_PATTERNS = (YAHTZEE, LARGE_STRAIGHT, SMALL_STRAIGHT, FULL_HOUSE)  # their weights come first, in this order
_UPPER = 7
_TRAINED_UPPER_CAP = 100

# Train AI uses a simpler player, which is not modelled. These are its measured odds.
_AGGRESSIVE, _BALANCED, _CONSERVATIVE, _EXPERIMENTAL = range(4)
_FIRST_WINS, _TIE = (0.52, 0.45, 0.53, 0.48), 0.007  # each variant plays the next in turn
_MAKES_PATTERN = {True: (0.47, 0.80, 0.97, 0.79), False: (0.16, 0.52, 0.93, 0.65)}  # by whether the card won
_MAKES_BONUS, _UPPER_BELOW_50 = {True: 0.28, False: 0.09}, {True: 0.31, False: 0.47}
_FIXED_VARIANTS = {_AGGRESSIVE: (30, 25, 18, 16, 25, 90, 40, 65), _CONSERVATIVE: (15, 18, 20, 18, 35, 70, 32, 40)}
_FIRST_NOISE, _LATER_NOISE = (6, 6, 4, 4, 6, 10, 6, 10), (4, 4, 3, 3, 5, 8, 4, 8)


@dataclass
class Record:
    tries: int = 0
    successes: int = 0

    def add(self, success: bool, times: int = 1) -> None:
        self.tries += times
        self.successes += times * success

    def rate(self, enough: int = 1) -> float:
        """NaN, which fails every comparison, until there are enough tries."""
        return self.successes / self.tries if self.tries >= enough else nan

    def verdict(self) -> int:
        return (self.rate() > 0.55) - (self.rate() < 0.45)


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
    patterns: list[Record] = field(default_factory=lambda: _records(4))  # cards that made each, and their wins
    lone_dice: Record = field(default_factory=Record)  # upper boxes filled with one die, and their wins
    comebacks: Record = field(default_factory=Record)
    full_houses: Record = field(default_factory=Record)
    four_of_a_kinds: Record = field(default_factory=Record)
    variants: list[Record] = field(default_factory=lambda: _records(4))

    def learned(self) -> tuple[Weights, Experience]:
        """The model does not count the firmware's attempts, so those two rates take their usual effect."""
        made = (record.rate(ENOUGH_ATTEMPTS) for record in (self.full_houses, self.four_of_a_kinds))
        experience = Experience.from_rates(nan, nan, *made)
        if self.practice_games:
            experience |= Experience.FEW_YAHTZEES | Experience.FEW_STRAIGHTS
        elif self.games.tries >= ENOUGH_ATTEMPTS:
            experience |= Experience.MANY_YAHTZEES | Experience.MANY_STRAIGHTS
        return Weights(*self.weights), experience

    def after_played_game(self, game: PlayedGame) -> None:
        self._count(game)
        played, win_rate, lone_rate = self.games.tries, self.games.rate(), self.lone_dice.rate(10)
        if played >= 20 and played % 10 == 0:
            for weight, record in enumerate(self.patterns):
                self._move(weight, record.verdict() * max(1, min(4, 4 * record.tries // 50)))
        if played >= 30 and played % 10 == 0:
            for weight in range(len(_PATTERNS)):
                self._move(weight, (win_rate > 0.6) - (win_rate < 0.4))
            self._move(_UPPER, 3 * (win_rate > 0.58) - (win_rate < 0.42))
        if played >= 30:
            self._move(_UPPER, 5 * (lone_rate > 0.55) - 3 * (lone_rate < 0.4))
            for weight in range(2):  # Yahtzee and Large straight
                self._move(weight, self.comebacks.rate() < 0.25)

    def train(self, games: int, random: np.random.Generator) -> None:
        """One batch of Train AI."""
        self.variants[_BALANCED], self.variants[_EXPERIMENTAL] = Record(), Record()
        rivals = self._variants(_FIRST_NOISE, random)
        for game in range(games):
            self._practice(game % 4, random)
            if self.practice_games >= 20 and self.practice_games % 10 == 0:
                for weight, record in enumerate(self.patterns):
                    self._move(weight, 2 * record.verdict())
                self._lean_to_best(rivals, enough=10, above=0.55, parts=4)
                rivals = self._variants(_LATER_NOISE, random)
        if self._lean_to_best(rivals, enough=5, above=0.52, parts=2):
            self.weights[_UPPER] = min(self.weights[_UPPER], _TRAINED_UPPER_CAP)

    def _count(self, game: PlayedGame) -> None:
        self.games.add(game.won)
        for box, record in zip(_PATTERNS, self.patterns, strict=True):
            record.add(game.won, game.points[box] > 0)
        self.lone_dice.add(game.won, sum(game.points[face - 1] == face for face in range(1, 7)))
        self.comebacks.add(game.won and game.behind_at_turn_ten)
        self.full_houses.add(game.points[FULL_HOUSE] > 0)
        self.four_of_a_kinds.add(game.points[FOUR_KIND] > 0)

    def _practice(self, first: int, random: np.random.Generator) -> None:
        self.practice_games += 1
        outcome = random.random()
        sides = {first: outcome < _FIRST_WINS[first], (first + 1) % 4: outcome > _FIRST_WINS[first] + _TIE}
        for variant, won in sides.items():
            self.variants[variant].add(won)
            upper, *draws = random.random(5).tolist()
            for record, draw, chance in zip(self.patterns, draws, _MAKES_PATTERN[won], strict=True):
                record.add(won, draw < chance)
            if upper < _MAKES_BONUS[won]:
                self._move(_UPPER, 8 if won else 3)
            elif won and upper > 1 - _UPPER_BELOW_50[won]:
                self._move(_UPPER, -2)

    def _variants(self, noise: tuple[int, ...], random: np.random.Generator) -> dict[int, tuple[int, ...]]:
        shifts = random.integers(np.negative(noise), noise, endpoint=True).tolist()
        trial = [_clipped(weight, self.weights[weight] + shift) for weight, shift in enumerate(shifts)]
        trial[_UPPER] = min(trial[_UPPER], _TRAINED_UPPER_CAP)
        return _FIXED_VARIANTS | {_BALANCED: tuple(self.weights), _EXPERIMENTAL: tuple(trial)}

    def _lean_to_best(self, rivals: dict[int, tuple[int, ...]], enough: int, above: float, parts: int) -> bool:
        good = [variant for variant, record in enumerate(self.variants) if record.rate(enough) > above]
        if good:
            best = rivals[max(good, key=lambda variant: self.variants[variant].rate())]
            self.weights = [((parts - 1) * own + other) // parts for own, other in zip(self.weights, best, strict=True)]
        return bool(good)

    def _move(self, weight: int, change: int) -> None:
        self.weights[weight] = _clipped(weight, self.weights[weight] + change)


def _clipped(weight: int, byte: int) -> int:
    return min(max(byte, WEIGHTS[weight].least), WEIGHTS[weight].most)
