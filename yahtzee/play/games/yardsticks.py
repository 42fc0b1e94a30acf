"""Simulated cards of a known player, as a yardstick: which of someone's gaps to it are real, and which are luck?"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from yahtzee._support.estimates import Interval
from yahtzee.core.game.rules import HANDHELD, Rules
from yahtzee.core.solver.evaluation import BONUSES
from yahtzee.play.games.loop import cached_run, in_batches, play
from yahtzee.play.games.throws import seeded
from yahtzee.play.players.player import Player
from yahtzee.play.players.roster import player

GAMES = 20_000
FALSE_ALARM = 0.05  # the chance that luck alone marks some line of a card
GAP_WORDS = {"luck": "luck", "below": "really below", "above": "really above"}


class Cards(NamedTuple):
    lines: tuple[str, ...]  # the boxes and the bonuses
    points: np.ndarray  # [line, game]

    def of(self, line: str) -> np.ndarray:
        return self.points[self.lines.index(line)]

    def sum_of(self, lines: Iterable[str]) -> np.ndarray:
        return np.sum([self.of(line) for line in lines], axis=0)


def cards_of(playing: Player) -> Cards:
    def sheet(games: range) -> np.ndarray:
        (side,) = play([playing], [seeded(0)], games)
        return side.sheet

    def build() -> tuple[np.ndarray]:
        return (np.hstack(list(in_batches(sheet, GAMES, [playing], None))),)

    return Cards(playing.rules.boxes + BONUSES, *cached_run("cards", [playing], GAMES, None, build))


@lru_cache(2)
def optimal_cards(rules: Rules = HANDHELD) -> Cards:
    return cards_of(player("optimal", rules=rules))


def luck_band(points: np.ndarray, games: int, chance: float) -> Interval:
    """Where the mean of so many games falls, but for this chance.

    It is the full convolution, since a box such as Small straight is far from normal over a few games.
    """
    unit = int(np.gcd.reduce(points)) or 1
    one_game = np.bincount(points // unit) / len(points)
    size = 1 << (games * len(one_game)).bit_length()
    all_games = np.fft.irfft(np.fft.rfft(one_game, size) ** games, size)
    at_most = np.cumsum(all_games)
    low_total = unit * int(np.argmax(at_most > chance / 2))
    high_total = unit * int(np.argmax(at_most >= 1 - chance / 2))
    return Interval(low_total / games, high_total / games)


def reach_of_luck(yardsticks: Sequence[np.ndarray], games: int, lines: int) -> Interval:
    """The means that luck explains for one of so many lines, given its points under each yardstick."""
    bands = np.array([luck_band(points, games, FALSE_ALARM / lines) for points in yardsticks])
    slack = yardsticks[0].std() / GAMES**0.5  # the yardstick is simulated too, which matters after many games
    return Interval(max(bands.min() - slack, 0), bands.max() + slack)


def gap(mean: Interval, by_luck: Interval) -> str:
    """One of GAP_WORDS, for a mean that may be known only as a range."""
    if mean.high < by_luck.low:
        return "below"
    return "above" if mean.low > by_luck.high else "luck"
