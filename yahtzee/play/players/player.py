"""The one interface of all players: a batch of positions in, a move and its reason for each out."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import kernel
from yahtzee._support.errors import YahtzeeError
from yahtzee._support.sources import fingerprint_of
from yahtzee.core.game.card import CardLike, as_card, check_scored
from yahtzee.core.game.dice import FIRST_BOX, NOT_ROLLED, ROLL_COUNT
from yahtzee.core.game.position import Moment, move_parts, move_text
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import Scoring, merged, state_count
from yahtzee.core.game.state import UNSEEN
from yahtzee.core.solver.policy import Policy
from yahtzee.play.winning.matchups import Matchups

ORDERS = 120  # in which five dice can lie
_PLAIN_REASONS = ("stop or reroll", "keep", "box")
_KEEP, _BOX = 1, 2  # their places
_REMEMBERED_PLANS = 1 << 14


class Positions(NamedTuple):
    """One position from each of several games, all with the same rerolls left."""

    rerolls: int
    game: np.ndarray  # the number of each game within its run
    state: np.ndarray
    roll: np.ndarray
    order: np.ndarray  # how the dice lie on the table, from 0 to ORDERS - 1
    total: np.ndarray
    opponent_state: np.ndarray
    opponent_total: np.ndarray

    def take(self, chosen: np.ndarray) -> "Positions":
        return Positions(self.rerolls, *(column[chosen] for column in self[1:]))


class Scores(NamedTuple):
    """What one position holds besides its roll."""

    state: int
    order: int
    total: int
    opponent_state: int
    opponent_total: int


class Moves(NamedTuple):
    """The reasons are places in `Player.reasons`."""

    move: np.ndarray
    stop_reason: np.ndarray  # why it stops or rolls on
    reason: np.ndarray  # why this keep or this box

    @classmethod
    def unexplained(cls, move: np.ndarray) -> "Moves":
        """With the plain reasons that every player has."""
        keep_or_box = _KEEP + (move >= FIRST_BOX).astype(np.uint8)
        return cls(move, np.zeros(len(move), np.uint8), keep_or_box)


# For one turn of some games: from their positions, of which some are NOT_ROLLED, to a move for each that is rolled.
Chooser = Callable[[Positions], np.ndarray]


class Choice(NamedTuple):
    """One move, either dice to keep ("-" for none) or a box, and the rule behind it."""

    keep: str | None
    box: str | None
    reason: str

    def __str__(self) -> str:
        return move_text(self.keep, self.box)


class NotByStateAlone(BaseException):
    """A player's moves cannot be listed. A strategy's own `except Exception` must not hide that."""


def key_of(maker: Callable[..., "Player"], rules: Rules, *settings: object) -> tuple[object, ...]:
    """A player's identity: the function or class that makes it, the code behind that, its rules and its settings."""
    return (maker.__name__, fingerprint_of(maker), rules.key, *settings)


class Player:
    """A way of playing. Get one from `player`.

    Users have `name`, `rules` and `choose`. The rest is for the game loop: a kind of player gives `moves`
    or else `for_turn`, and `policy` if it can, and sets whichever of these facts differ.
    """

    reasons: tuple[str, ...] = _PLAIN_REASONS
    batch_size = 1 << 19  # games worth playing at a time
    holds_gil = False  # if so, threads would not help
    sees_order = False  # of the dice on the table
    sees_opponent = False
    needs_opponents_card = False
    key: object = None  # from `key_of`; None for a user's function, whose results are never cached

    def __init__(self, name: str, rules: Rules) -> None:
        self.name = name
        self.rules = rules

    def choose(self, position: Moment, opponent_card: CardLike | None = None) -> Choice:
        """Its move in a position, or in a strategy's turn.

        A turn brings its opponent. Otherwise, with no card given, the opponent is taken to have the same one.
        """
        if position.rules is not self.rules and position.rules != self.rules:
            raise YahtzeeError(f"This card is for the {position.rules.title}, not for {self.rules}.")
        alone = Scores(position.state, 0, position.total, position.state, position.total)
        scores = getattr(position, "scores", alone)
        if scores.opponent_state == UNSEEN:
            scores = scores._replace(opponent_state=scores.state)
        unscored = position.unscored
        if opponent_card is not None:
            rival = as_card(opponent_card, self.rules)
            scores = scores._replace(opponent_state=rival.state, opponent_total=rival.total)
            unscored += rival.unscored
        if self.sees_opponent:
            check_scored(unscored)
        move, reason = self.one_move(position.roll, position.rerolls, scores)
        return Choice(*move_parts(move, self.rules), self.reasons[reason])

    def one_move(self, roll: int, rerolls: int, scores: Scores) -> tuple[int, int]:
        """The move and its reason."""
        game = 0
        columns = np.array([game, scores.state, roll, *scores[1:]])[:, None]
        (move,), _, (reason,) = self.moves(Positions(rerolls, *columns)._replace(roll=np.array([roll], np.int16)))
        return move, reason

    def moves(self, positions: Positions) -> Moves:
        return Moves.unexplained(self.for_turn(positions)(positions))

    def for_turn(self, start: Positions) -> Chooser:
        """How it chooses in the rest of this turn. Work that holds for all of the turn is done here, once."""

        def choose(positions: Positions) -> np.ndarray:
            rolled = np.flatnonzero(positions.roll != NOT_ROLLED)
            moves = np.zeros(len(positions.roll), np.uint8)
            moves[rolled] = self.moves(positions.take(rolled)).move
            return moves

        return choose

    def policy(self) -> Policy:
        """All its moves by merged state, if they depend on nothing else."""
        raise NotByStateAlone("it watches its opponent")

    def __repr__(self) -> str:
        return f"<player {self.name}, {self.rules.title}>"


class PolicyPlayer(Player):
    """A player whose moves depend on the state and the dice alone. Games in one state share the work."""

    def __init__(self, name: str, rules: Rules, scoring: Scoring, policy: Policy, key: object = None) -> None:
        super().__init__(name, rules)
        self.key = key
        self._scoring = scoring
        self._plan = policy
        self._one_plan = lru_cache(_REMEMBERED_PLANS)(lambda state: policy(np.array([state]), rules.rerolls).tobytes())

    def one_move(self, roll: int, rerolls: int, scores: Scores) -> tuple[int, int]:
        move = self._one_plan(scores.state)[rerolls * ROLL_COUNT + roll]
        return move, _BOX if move >= FIRST_BOX else _KEEP

    def for_turn(self, start: Positions) -> Chooser:
        # Sorting a large batch would cost more than solving it, so its states are numbered in a table.
        is_met = np.zeros(state_count(self._scoring), bool)
        is_met[start.state] = True
        met = np.flatnonzero(is_met)
        plan_of = np.empty(len(is_met), np.uint32)
        distinct, plan_of[met] = np.unique(merged(self._scoring, met), return_inverse=True)
        plans = self._plan(distinct, start.rerolls)
        places = plan_of[start.state]

        def choose(positions: Positions) -> np.ndarray:
            moves = np.empty(len(places), np.uint8)
            _look_up(plans, places, positions.rerolls, positions.roll, moves)
            return moves

        return choose

    def policy(self) -> Policy:
        return self._plan


@kernel
def _look_up(plans: np.ndarray, places: np.ndarray, rerolls: int, rolls: np.ndarray, moves: np.ndarray) -> None:
    for game in range(len(moves)):
        moves[game] = plans[places[game], rerolls, rolls[game]]


def matchups_of(positions: Positions, name: str) -> Matchups:
    """The two cards, for the player of this name who watches the other."""
    if (positions.opponent_state == UNSEEN).any():
        raise YahtzeeError(f"{name} needs its opponent's card, so the log must hold both players' turns.")
    return Matchups(positions.state, positions.opponent_state, positions.total - positions.opponent_total)
