"""Who will win from here, and how often anyone could."""

from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from yahtzee._support.cache import cached
from yahtzee._support.errors import YahtzeeError
from yahtzee._support.estimates import Interval, Share, add_counts
from yahtzee._support.result import Result
from yahtzee._support.text import counted
from yahtzee.core.game.card import Card, CardLike, as_card, check_scored
from yahtzee.core.game.dice import ROLL_COUNT
from yahtzee.core.game.position import Position
from yahtzee.core.game.rules import Rules, RulesLike
from yahtzee.core.game.scoring import merged
from yahtzee.core.game.state import turns_left
from yahtzee.core.solver.distribution import points_to_come
from yahtzee.core.solver.evaluation import end_turn_from, new_evaluation
from yahtzee.core.solver.moves import entry_gains
from yahtzee.play.games.distributions import distribution, outcomes
from yahtzee.play.games.duels import tally_wins
from yahtzee.play.games.loop import Start, in_batches, play
from yahtzee.play.games.throws import seeded
from yahtzee.play.players.player import NotByStateAlone, Player
from yahtzee.play.players.roster import PlayerLike, seat
from yahtzee.play.players.tables.table_player import scoring_for
from yahtzee.play.winning.targets import USUAL_LIMIT, best_chances, best_reply

Pair = tuple[PlayerLike, PlayerLike]
_FEW_TURNS = 7  # with no more left, a distribution is too quick to be worth a file


class _Branch(NamedTuple):
    """One way in which a turn under way can end."""

    chance: float
    gain: int
    state: int


@dataclass(frozen=True)
class WinChance(Result):
    """For the player who is to move. `probability` counts a tie as half."""

    rules: Rules
    probability: float
    tie: float
    games: int | None  # None when it is exact
    standard_error: float

    @property
    def interval(self) -> Interval:
        """The 95 % interval, which is a single point if the chance is exact."""
        if not self.games:
            return Interval(self.probability, self.probability)
        return Share(self.probability, self.standard_error, self.games).interval

    def facts(self) -> dict[str, Any]:
        return self._pick("rules", "probability", "tie", "games", "standard_error", "interval")

    def __str__(self) -> str:
        chance = f"{self.probability:.2%} exactly"
        if self.games:
            share = Share(self.probability, self.standard_error, self.games)
            chance = f"{share:.2%} in {counted(self.games, 'simulated game')}"
        return f"The player to move wins {chance}, with ties as half ({self.rules.title})."


@dataclass(frozen=True)
class WinBound(Result):
    """The most that anyone can win against a player who ignores them, with ties as half."""

    opponent: str
    rules: Rules
    probability: float
    told_the_score: bool

    def facts(self) -> dict[str, Any]:
        return self._pick("opponent", "rules", "probability", "told_the_score")

    def __str__(self) -> str:
        who = "even if told its final score in advance" if self.told_the_score else "without seeing its card"
        return f"Nobody wins more than {self.probability:.3%} against {self.opponent}, {who} ({self.rules.title})."


def win_chance(
    own: Position | CardLike,
    opponent: CardLike,
    *,
    players: Pair = ("optimal", "optimal"),
    rules: RulesLike | None = None,
    games: int = 10_000,
    seed: int = 0,
) -> WinChance:
    """The chance of the player to move, from a card or from a position with dice on the table.

    It is exact if the two `players` ignore each other, and is otherwise simulated.
    """
    position = own if isinstance(own, Position) else None
    own = own.card if isinstance(own, Position) else own
    of_the_cards = getattr(opponent, "rules", None) or getattr(own, "rules", None)
    seated = seat(*players, rules or of_the_cards)
    card = as_card(own, seated[0].rules)
    rival = as_card(opponent, card.rules)
    check_scored(card.unscored + rival.unscored)
    start = Start([card.state, rival.state], [card.total, rival.total], position)
    return win_chances(seated, [(0, start)], games, seed)[0]


def win_bound(opponent: PlayerLike, *, told_the_score: bool = True, rules: RulesLike | None = None) -> WinBound:
    """The best chance against a player who ignores you: knowing its final score in advance, or nothing of it."""
    scores = distribution(opponent, rules=rules, games=1)
    if not scores.exact:
        raise YahtzeeError(f"A bound needs an opponent who ignores the other card, which {scores.player} may not.")
    if told_the_score:
        # Past the table's limit its last chance stands in, which keeps this an upper bound.
        needs = np.minimum(np.arange(len(scores.chances) + 1), USUAL_LIMIT)
        best = best_chances(scores.rules, Card(rules=scores.rules).state, needs)
        chance = float(scores.chances @ (best[:-1] + best[1:]) / 2)
    else:
        chance = best_reply(scores.rules, scores.chances)
    return WinBound(scores.player, scores.rules, chance, told_the_score)


def win_chances(players: list[Player], starts: list[tuple[int, Start]], games: int, seed: int) -> list[WinChance]:
    """The first player's chance from each start, given with the player who moves next."""
    try:
        own, other = _to_come(players, [start for _, start in starts])
    except NotByStateAlone:
        return [_simulated(players, mover, start, games, seed) for mover, start in starts]
    found = map(outcomes, own, other, [start.totals[0] - start.totals[1] for _, start in starts])
    return [WinChance(players[0].rules, min(win + tie / 2, 1.0), tie, None, 0.0) for win, tie, _ in found]


def _to_come(players: list[Player], starts: list[Start]) -> list[list[np.ndarray]]:
    """By [side][start], the distribution of the points still to come."""
    sides = [[_branches(playing, side, start) for start in starts] for side, playing in enumerate(players)]
    own, other = ({branch.state for branches in side for branch in branches} for side in sides)
    if players[0].key is not None and players[0].key == players[1].key:
        found = [_from_states(players[0], sorted(own | other))] * 2
    else:
        found = [_from_states(players[0], sorted(own)), _from_states(players[1], sorted(other))]
    return [[_mixed(branches, to_come) for branches in side] for side, to_come in zip(sides, found, strict=True)]


def _branches(playing: Player, side: int, start: Start) -> list[_Branch]:
    scoring = scoring_for(playing)
    policy = playing.policy()
    state = int(merged(scoring, start.states[side]))
    if side or not start.position:
        return [_Branch(1.0, 0, state)]
    rolled = np.eye(ROLL_COUNT)[start.position.roll]
    chances = end_turn_from(scoring, policy, state, rolled, start.position.rerolls)
    _, gains, afters = entry_gains(scoring, state)
    return [_Branch(chances[entry], gains[entry], int(afters[entry])) for entry in np.flatnonzero(chances)]


def _from_states(playing: Player, states: list[int]) -> dict[int, np.ndarray]:
    def build() -> tuple[np.ndarray, ...]:
        scoring = scoring_for(playing)
        threads = 1 if playing.holds_gil else None
        found = points_to_come(scoring, playing.policy(), new_evaluation(scoring, states), threads)
        return tuple(found[state] for state in states)

    is_kept = playing.key is not None and turns_left(np.array(states)).max() > _FEW_TURNS
    chances = cached("to-come", (playing.key, states), build) if is_kept else build()
    return dict(zip(states, chances, strict=True))


def _mixed(branches: list[_Branch], to_come: dict[int, np.ndarray]) -> np.ndarray:
    return reduce(add_counts, (np.pad(chance * to_come[state], (gain, 0)) for chance, gain, state in branches))


def _simulated(players: list[Player], mover: int, start: Start, games: int, seed: int) -> WinChance:
    order = slice(None, None, -1 if mover else 1)
    start = Start(start.states[order], start.totals[order], start.position)
    dice = [seeded(seed, side) for side in range(2)]

    def work(batch: range) -> np.ndarray:
        return tally_wins(*play(players[order], dice, batch, start=start)[order])

    counts = np.sum(list(in_batches(work, games, players, None)), axis=0)
    share = Share.of_outcomes(counts)
    return WinChance(players[0].rules, share.mean, counts[1] / games, games, share.standard_error)
