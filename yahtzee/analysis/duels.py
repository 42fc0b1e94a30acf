"""Two players against each other."""

from dataclasses import dataclass, field

import numpy as np

from yahtzee._support.errors import whole_number
from yahtzee.analysis.games import in_batches, play
from yahtzee.analysis.simulation import MOST_LOGGED, as_log
from yahtzee.analysis.tally import Estimate
from yahtzee.analysis.throws import seeded
from yahtzee.game.log import GameLog, Turns
from yahtzee.game.rules import Rules, RulesLike
from yahtzee.players.player import Player
from yahtzee.players.roster import PlayerLike, player


@dataclass(frozen=True)
class Duel:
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
    log: GameLog | None = field(repr=False, compare=False)

    def __str__(self) -> str:
        error = f" (each ± {self.standard_error:.2%})" if self.games > 1 else ""
        return (
            f"{self.first}, moving first, won {self.first_wins:.2%} and {self.second} {self.second_wins:.2%}{error}, "
            f"with {self.ties:.2%} tied, in {self.games:,} simulated games ({self.rules} rules, seed {self.seed})."
        )


def seat(first: PlayerLike, second: PlayerLike, rules: RulesLike | None) -> list[Player]:
    """Two players under one set of rules, which a ready-made player may bring."""
    rules = rules or next((who.rules for who in (first, second) if isinstance(who, Player)), None)
    return [player(first, rules=rules), player(second, rules=rules)]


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
    players, dice = seat(first, second, rules), [seeded(seed), seeded(seed, 0 if common_dice else 1)]
    if log:
        whole_number("The number of games in a log", games, 1, MOST_LOGGED // 2)

    def work(batch: range) -> tuple[np.ndarray, list[Turns]]:
        one, two = play(players, dice, batch, record=log)
        return np.bincount(np.sign(one.total - two.total) + 1, minlength=3), one.turns + two.turns

    outcomes, turns = zip(*in_batches(work, games, players, threads), strict=True)
    counts = np.sum(outcomes, axis=0)
    lost, tied, won = (counts / games).tolist()
    error = Estimate.of_counts(np.array([0, 0.5, 1]), counts).standard_error
    record = as_log(players, games, [part for parts in turns for part in parts]) if log else None
    return Duel(players[0].name, players[1].name, players[0].rules, games, seed, won, lost, tied, error, record)
