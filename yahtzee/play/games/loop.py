"""The one game loop: many games at once, for one player or two."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from math import ceil
from typing import Any, NamedTuple, TypeVar

import numpy as np

from yahtzee._compiled.decorators import kernel
from yahtzee._support.cache import Build, cached
from yahtzee._support.errors import whole_number
from yahtzee._support.progress import progress
from yahtzee._support.text import counted
from yahtzee._support.threads import in_parallel, thread_count
from yahtzee.core.game.dice import FIRST_BOX, NOT_ROLLED, landings
from yahtzee.core.game.position import Position
from yahtzee.core.game.scoring import Scoring, empty_state, itemised, scoring_of
from yahtzee.core.game.state import UNSEEN, open_boxes
from yahtzee.core.solver.evaluation import BONUSES, EXTRA_YAHTZEES, UPPER_BONUS
from yahtzee.play.games.log import Turns
from yahtzee.play.games.recorded import opponent_totals
from yahtzee.play.games.throws import Throws, land, orders
from yahtzee.play.players.for_points import optimal
from yahtzee.play.players.player import Player, PolicyPlayer, Positions

MOST_GAMES = 10**9
_FEWEST_IN_A_BATCH = 1000
_FEWEST_CACHED = 1000
Summary = TypeVar("Summary")


class Side(NamedTuple):
    """One player's cards in a batch of games."""

    state: np.ndarray
    total: np.ndarray
    sheet: np.ndarray  # [box or bonus, game]: points
    turns: list[Turns]  # filled only when the games are recorded


class Start(NamedTuple):
    """Where the games begin: each seat's state and total, and any dice that lie before the first seat."""

    states: list[int]
    totals: list[int]
    position: Position | None = None


def play(
    players: Sequence[Player], dice: Sequence[Throws], games: range, *, record: bool = False, start: Start | None = None
) -> list[Side]:
    """Play these games of a run.

    A player alone faces the totals of the recordings' opponent, replayed. One that needs a whole card
    to watch moves second against `optimal`, who begins with the same card. A replay would not fit a game
    under way, so from a `start` that goes for any player who may watch an opponent.
    """
    first = players[0]
    needs_rival = (first.sees_opponent or first.holds_gil) if start else first.needs_opponents_card
    scoring = scoring_of(first.rules)
    start = start or Start([empty_state(scoring)] * len(players), [0] * len(players))
    if len(players) == 1 and needs_rival:
        return [_play_second(first, dice[0], games, record, Start(start.states * 2, start.totals * 2))]
    sides = [_new_side(scoring, len(games), *card) for card in zip(start.states, start.totals, strict=True)]
    replay = _replay(dice[0], games) if len(players) == 1 else None
    numbers = np.arange(games.start, games.stop)
    unknown = np.zeros(len(games), np.int64)  # the roll and its order, before the dice fall
    for turn, seat in product(range(scoring.boxes), range(len(players))):
        side = sides[seat]
        if not open_boxes(side.state[0]):
            continue
        player = players[seat]
        throws = partial(dice[seat].of_roll, turn, games=games)
        under_way = start.position if turn == seat == 0 else None
        opponent = replay(turn) if replay else (sides[1 - seat].state, sides[1 - seat].total)
        positions = Positions(scoring.rerolls, numbers, side.state, unknown, unknown, side.total, *opponent)
        rolls, moves = _play_turn(player, positions, throws, under_way)
        before = [column.copy() for column in (side.state, side.total, *opponent)] if record else []
        _write_down(scoring, rolls, moves, side.state, side.total, side.sheet)
        if record:
            side.turns.append(_recorded(numbers * len(players) + seat, before, side, rolls, moves))
    return sides


def _new_side(scoring: Scoring, games: int, state: int, total: int) -> Side:
    sheet = np.zeros((scoring.boxes + len(BONUSES), games), np.int16)
    return Side(np.full(games, state), np.full(games, total), sheet, [])


def _play_second(player: Player, dice: Throws, games: range, record: bool, start: Start) -> Side:
    _, side = play([optimal(player.rules), player], [dice._replace(seat=1), dice], games, record=record, start=start)
    return side._replace(turns=[turns._replace(card=turns.card // 2) for turns in side.turns])


def _replay(dice: Throws, games: range) -> Callable[[int], tuple[np.ndarray, np.ndarray]]:
    """For each game, one of the games of the recordings' opponent: its states and totals after a turn."""
    totals = opponent_totals()
    chosen = dice.opponents(games) % totals.shape[1]
    states = np.full(len(games), UNSEEN)
    return lambda turn: (states, totals[min(turn, len(totals) - 1)][chosen])


def _play_turn(
    player: Player, start: Positions, throws: Callable[[int], np.ndarray], under_way: Position | None
) -> tuple[np.ndarray, np.ndarray]:
    """Every game's rolls and moves, by [step, game]. A move means nothing where its game was NOT_ROLLED."""
    choose = player.for_turn(start)
    rolls, moves = np.zeros((2, start.rerolls + 1, len(start.game)), np.int16)
    first_step = start.rerolls - under_way.rerolls if under_way else 0
    for step in range(first_step, len(rolls)):
        numbers = throws(step)
        # Before the first step, that of the last is still all zeros, which is to keep no dice.
        land(landings(), rolls[step - 1], moves[step - 1], numbers, rolls[step])
        if under_way and step == first_step:
            rolls[:step] = NOT_ROLLED
            rolls[step] = under_way.roll
        order = start.order if isinstance(player, PolicyPlayer) else orders(numbers)
        moves[step] = choose(start._replace(rerolls=start.rerolls - step, roll=rolls[step], order=order))
    return rolls, moves


def _recorded(cards: np.ndarray, before: list[np.ndarray], side: Side, rolls: np.ndarray, moves: np.ndarray) -> Turns:
    """The turn that has just been written down."""
    moves = np.where(rolls == NOT_ROLLED, NOT_ROLLED, moves)
    boxes = moves.max(axis=0) - FIRST_BOX
    points = side.sheet[boxes, np.arange(len(cards))].astype(np.int64)
    state, total, *opponent = before
    gain = side.total - total
    return Turns._make([cards, state, total, *opponent, points, gain, rolls.T.copy(), moves.T.copy()])


@kernel
def _write_down(
    scoring: Scoring, rolls: np.ndarray, moves: np.ndarray, state: np.ndarray, total: np.ndarray, sheet: np.ndarray
) -> None:
    for game in range(len(state)):
        last = 0
        while moves[last, game] < FIRST_BOX:
            last += 1
        box = moves[last, game] - FIRST_BOX
        points, bonus, extra, state[game] = itemised(scoring, state[game], scoring.entry[rolls[last, game], box])
        total[game] += points + bonus + extra
        sheet[box, game] = points
        sheet[UPPER_BONUS, game] += bonus
        sheet[EXTRA_YAHTZEES, game] += extra


def in_batches(
    work: Callable[[range], Summary], games: int, players: Sequence[Player], threads: int | None, most: int = MOST_GAMES
) -> Iterator[Summary]:
    """Share a run among threads. A game's dice depend on its number alone, so the sharing cannot matter."""
    games = whole_number("The number of games", games, 1, MOST_GAMES)
    threads = thread_count(threads)
    if any(player.holds_gil for player in players):
        threads = 1
    even_share = max(ceil(games / threads), _FEWEST_IN_A_BATCH)
    size = min(even_share, most, *(player.batch_size for player in players))
    with progress(f"Playing {counted(games, 'game')}", games) as advance:
        batches = (range(start, min(start + size, games)) for start in range(0, games, size))
        for summary in in_parallel(work, batches, threads):
            advance(size)
            yield summary


def cached_run(kind: str, players: Sequence[Player], games: int, key: object, build: Build) -> Sequence[Any]:
    """What a seeded run gives, from the disk cache if it is long and each of its players has a key."""
    games = whole_number("The number of games", games, 1, MOST_GAMES)
    if games < _FEWEST_CACHED or any(player.key is None for player in players):
        return build()
    found = cached(kind, ([player.key for player in players], games, key), build)
    return [array.copy() for array in found]  # a mapped array would hold its file open
