"""The one interface of all players: a batch of positions in, a move and its reason for each out."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import kernel
from yahtzee._support.errors import YahtzeeError
from yahtzee._support.sources import fingerprint_of
from yahtzee.game.card import CardLike, as_card, check_scored
from yahtzee.game.dice import FIRST_BOX, ROLL_COUNT
from yahtzee.game.position import Moment, move_parts, move_text
from yahtzee.game.rules import Rules
from yahtzee.game.scoring import Scoring, merged, state_count
from yahtzee.game.state import UNSEEN
from yahtzee.solver.policy import Policy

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


class Plans(NamedTuple):
    """Every move that several games may need in a turn."""

    moves: np.ndarray  # [plan, rerolls left, roll]
    place: np.ndarray  # [game]: its plan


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

    Users have `name`, `rules` and `choose`. The rest is for the game loop: a kind of player gives `moves`,
    and `policy` if it can, and sets whichever of these facts differ.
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
        (move,), _, (reason,) = self.moves(Positions(rerolls, *columns))
        return move, reason

    def moves(self, positions: Positions) -> Moves:
        raise NotImplementedError

    def policy(self) -> Policy:
        """All its moves by merged state, if they depend on nothing else."""
        raise NotByStateAlone("it watches its opponent")

    def __repr__(self) -> str:
        return f"<player {self.name}, {self.rules.title}>"


class PolicyPlayer(Player):
    """A player whose moves depend on the state and the dice alone. Games in one state share the work."""

    def __init__(self, name: str, rules: Rules, scoring: Scoring, policy: Policy) -> None:
        super().__init__(name, rules)
        self._scoring = scoring
        self._plan = policy
        self._one_plan = lru_cache(_REMEMBERED_PLANS)(lambda state: policy(np.array([state]), rules.rerolls).tobytes())

    def one_move(self, roll: int, rerolls: int, scores: Scores) -> tuple[int, int]:
        move = self._one_plan(scores.state)[rerolls * ROLL_COUNT + roll]
        return move, _BOX if move >= FIRST_BOX else _KEEP

    def moves(self, positions: Positions) -> Moves:
        plans = self.plans(positions.state, positions.rerolls)
        return Moves.unexplained(plans.moves[plans.place, positions.rerolls, positions.roll])

    def plans(self, states: np.ndarray, rerolls: int) -> Plans:
        """The rest of the turn, for games in these states."""
        # Sorting a large batch would cost more than solving it, so states are numbered in a table.
        number = np.zeros(state_count(self._scoring), np.uint32)
        distinct = np.empty_like(states)
        count = _find_states(self._scoring, states, number, distinct)
        in_order = np.sort(distinct[:count])
        number[in_order] = np.arange(count)
        place = np.empty(len(states), np.uint32)
        _find_places(self._scoring, states, number, place)
        return Plans(self._plan(in_order, rerolls), place)

    def policy(self) -> Policy:
        return self._plan


@kernel
def _find_states(scoring: Scoring, states: np.ndarray, seen: np.ndarray, distinct: np.ndarray) -> int:
    count = 0
    for state in states:
        twin = merged(scoring, state)
        distinct[count] = twin
        count += 1 - seen[twin]  # a branch here could not be predicted
        seen[twin] = 1
    return count


@kernel
def _find_places(scoring: Scoring, states: np.ndarray, number: np.ndarray, place: np.ndarray) -> None:
    for game, state in enumerate(states):
        place[game] = number[merged(scoring, state)]
