"""Two players against each other."""

from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

import numpy as np

from yahtzee._support.errors import whole_number
from yahtzee._support.estimates import Estimate, Interval, Share
from yahtzee._support.result import Result
from yahtzee._support.text import counted
from yahtzee._support.threads import thread_count
from yahtzee.core.game.rules import Rules, RulesLike
from yahtzee.play.games.control_variate import expected_shares
from yahtzee.play.games.log import GameLog, Turns
from yahtzee.play.games.loop import Side, cached_run, in_batches, play
from yahtzee.play.games.simulation import MOST_LOGGED, as_log
from yahtzee.play.games.throws import seeded
from yahtzee.play.players.for_points import optimal
from yahtzee.play.players.player import Player, key_of
from yahtzee.play.players.roster import PlayerLike, seat
from yahtzee.play.players.win_seeker import WinSeeker

_MOST_JUDGED = 50_000  # games; they give an error of about 0.01 points


@dataclass(frozen=True)
class Duel(Result):
    """The shares of the games. `standard_error` is that of either side's share, with ties as half."""

    first: str
    second: str
    rules: Rules
    games: int
    seed: int
    first_wins: float
    second_wins: float
    ties: float
    standard_error: float
    without_luck: Estimate | None  # win-seeker's share against optimal, by a control variate
    log: GameLog | None = field(repr=False, compare=False)

    @property
    def interval(self) -> Interval:
        """The 95 % interval of the first player's share, with ties as half."""
        return self._share.interval

    @property
    def first_share(self) -> Estimate:
        """With ties as half, and with the luck taken out where that can be done."""
        if not self.without_luck:
            return self._share
        return self.without_luck if self.first == "win-seeker" else _the_rest(self.without_luck)

    @property
    def second_share(self) -> Estimate:
        return _the_rest(self.first_share)

    @property
    def _share(self) -> Share:
        return Share(self.first_wins + self.ties / 2, self.standard_error, self.games)

    def facts(self) -> dict[str, Any]:
        facts = self._pick("rules", "games", "seed", "first_wins", "second_wins", "ties", "standard_error", "interval")
        return facts | ({"without_luck": self.without_luck.facts()} if self.without_luck else {})

    def __str__(self) -> str:
        text = (
            f"{self.first}, moving first, won {self.first_wins:.2%} and {self.second} {self.second_wins:.2%}, "
            f"with {self.ties:.2%} tied, in {counted(self.games, 'simulated game')} ({self.rules.title}, "
            f"seed {self.seed}). With ties as half, the first player's share is {self._share:.2%}."
        )
        if self.without_luck:
            text += f" With the luck taken out, win-seeker takes {self.without_luck:.3%}."
        return text


def _the_rest(share: Estimate) -> Estimate:
    return replace(share, mean=1 - share.mean)


def duel(
    first: PlayerLike,
    second: PlayerLike,
    games: int = 10_000,
    *,
    seed: int = 0,
    rules: RulesLike | None = None,
    common_dice: bool = False,
    log: bool = False,
    threads: int | None = None,
) -> Duel:
    """Play games in turns. Each seat has its own dice, or with `common_dice` both get the same throws."""
    players = seat(first, second, rules)
    dice = [seeded(seed), seeded(seed, 0 if common_dice else 1)]
    threads = thread_count(threads)
    if log:
        whole_number("The number of games in a log", games, 1, MOST_LOGGED // 2)

    names = [playing.name for playing in players]
    seeker = None if common_dice else _seeker_against_optimal(players)
    turns: list[Turns] = []

    def work(batch: range) -> tuple[np.ndarray, list[Turns], np.ndarray]:
        judged = seeker is not None and batch.start < _MOST_JUDGED
        sides = play(players, dice, batch, record=log or judged)
        shares = expected_shares(players[0].rules, sides[seeker or 0].turns) if judged else np.zeros(0)
        return tally_wins(*sides), sides[0].turns + sides[1].turns if log else [], shares

    def build() -> tuple[np.ndarray, np.ndarray]:
        outcomes, recorded, shares = zip(*in_batches(work, games, players, threads), strict=True)
        turns.extend(chain(*recorded))
        return np.sum(outcomes, axis=0), np.concatenate(shares)[:_MOST_JUDGED]

    counts, shares = build() if log else cached_run("duel", players, games, dice, build)
    lost, tied, won = (counts / games).tolist()
    without_luck = None if seeker is None else Estimate.of(shares)
    record = as_log(players, games, turns) if log else None
    error = Share.of_outcomes(counts).standard_error
    return Duel(names[0], names[1], players[0].rules, games, seed, won, lost, tied, error, without_luck, record)


def _seeker_against_optimal(players: list[Player]) -> int | None:
    """The seat of win-seeker, in the one pairing whose luck can be taken out."""
    keys = [playing.key for playing in players]
    seeker, rival = (key_of(maker, players[0].rules) for maker in (WinSeeker, optimal))
    return keys.index(seeker) if seeker in keys and rival in keys else None


def tally_wins(one: Side, two: Side) -> np.ndarray:
    """How many games the first side lost, tied and won."""
    return np.bincount(np.sign(one.total - two.total) + 1, minlength=3)
