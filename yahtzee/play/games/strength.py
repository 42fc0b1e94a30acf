"""A player's true mean score, with the luck taken out.

The mean is the optimum less the expected points that its decisions give up in a game. Those losses
vary far less than scores do, so a few thousand games do the work of tens of thousands.
"""

from dataclasses import replace

import numpy as np

from yahtzee._support.errors import whole_number
from yahtzee._support.estimates import Estimate
from yahtzee._support.threads import thread_count
from yahtzee.core.game.rules import RulesLike
from yahtzee.core.solver.values import optimal_mean
from yahtzee.play.games.loop import MOST_GAMES, cached_run, in_batches, play
from yahtzee.play.games.regret import judge
from yahtzee.play.games.throws import Throws, seeded
from yahtzee.play.players.for_points import optimal
from yahtzee.play.players.player import Player, key_of
from yahtzee.play.players.roster import PlayerLike, player, seat

_MOST_KEPT = 50_000  # games, whose losses take 400 KB of the cache


def strength(
    who: PlayerLike,
    games: int = 10_000,
    *,
    over: PlayerLike | None = None,
    seed: int = 0,
    rules: RulesLike | None = None,
    threads: int | None = None,
) -> Estimate:
    """A player's mean score or, with `over`, its gain over another player on the same dice."""
    if over is None:
        players = [player(who, rules=rules)]
        found = Estimate.of(optimal_mean(players[0].rules) - losses(players[0], games, seed, threads))
    else:
        players = seat(who, over, rules)
        own, other = (losses(playing, games, seed, threads) for playing in players)
        found = Estimate.of(other - own)
    can_lose_nothing = all(playing.key == key_of(optimal, playing.rules) for playing in players)
    return replace(found, standard_error=0.0) if can_lose_nothing else found


def losses(playing: Player, games: int, seed: int, threads: int | None = None) -> np.ndarray:
    """The expected points given up in each game."""
    dice = seeded(seed)
    threads = thread_count(threads)

    def build() -> tuple[np.ndarray]:
        return (play_for_losses(playing, games, dice, threads),)

    is_small = whole_number("The number of games", games, 1, MOST_GAMES) <= _MOST_KEPT
    (lost,) = cached_run("losses", [playing], games, dice, build) if is_small else build()
    return lost


def play_for_losses(playing: Player, games: int, dice: Throws, threads: int | None = None) -> np.ndarray:
    def work(batch: range) -> np.ndarray:
        (side,) = play([playing], [dice], batch, record=True)
        lost = np.zeros(len(batch))
        for turns in side.turns:
            judged = judge(playing.rules, turns)
            lost += sum((judged.best - judged.chosen).T)
        return lost

    return np.concatenate(list(in_batches(work, games, [playing], threads, most=1 << 15)))
