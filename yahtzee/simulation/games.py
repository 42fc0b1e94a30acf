"""The one game loop: many games at once, for one player or two."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from math import ceil
from typing import Any, NamedTuple, TypeVar

import numpy as np

from yahtzee._compiled.decorators import kernel
from yahtzee._compiled.lanes import lowest_bit
from yahtzee._support.cache import Build, cached
from yahtzee._support.errors import whole_number
from yahtzee._support.progress import progress
from yahtzee._support.text import counted
from yahtzee._support.threads import in_parallel, thread_count
from yahtzee.game.dice import FIRST_BOX, landings
from yahtzee.game.position import Position
from yahtzee.game.scoring import Scoring, empty_state, itemised, scoring_of
from yahtzee.game.state import UNSEEN, open_boxes
from yahtzee.players.player import Plans, Player, PolicyPlayer, Positions
from yahtzee.players.solitaire import optimal
from yahtzee.records.log import NOT_ROLLED, Turns
from yahtzee.records.recorded import opponent_totals
from yahtzee.simulation.throws import Throws, land, roll_again
from yahtzee.solver.evaluation import BONUSES, EXTRA_YAHTZEES, UPPER_BONUS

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
    to watch moves second against `optimal`.
    """
    if len(players) == 1 and players[0].needs_opponents_card:
        return [_play_second(players[0], dice[0], games, record)]
    scoring = scoring_of(players[0].rules)
    start = start or Start([empty_state(scoring)] * len(players), [0] * len(players))
    sides = [_new_side(scoring, len(games), *card) for card in zip(start.states, start.totals, strict=True)]
    replay = _Replay(dice[0], games) if len(players) == 1 else None
    numbers = np.arange(games.start, games.stop)
    for turn, seat in product(range(scoring.boxes), range(len(players))):
        side = sides[seat]
        if not open_boxes(side.state[0]):
            continue
        player = players[seat]
        throws = partial(dice[seat].of_roll, turn, games=games)
        under_way = start.position if turn == seat == 0 else None
        opponent = replay.after(turn) if replay else (sides[1 - seat].state, sides[1 - seat].total)
        if isinstance(player, PolicyPlayer) and not under_way:
            rolls, moves = _play_by_plan(player.plans(side.state, scoring.rerolls), throws)
        else:
            nothing = np.zeros(len(games), np.int64)
            table = np.stack([numbers, side.state, nothing, nothing, side.total, *opponent])
            rolls, moves = _play_turn(player, table, throws, under_way)
        before = [column.copy() for column in (side.state, side.total, *opponent)] if record else []
        _write_down(scoring, rolls, moves, side.state, side.total, side.sheet)
        if record:
            side.turns.append(_recorded(numbers * len(players) + seat, before, side, rolls, moves))
    return sides


def _new_side(scoring: Scoring, games: int, state: int, total: int) -> Side:
    sheet = np.zeros((scoring.boxes + len(BONUSES), games), np.int16)
    return Side(np.full(games, state), np.full(games, total), sheet, [])


def _play_second(player: Player, dice: Throws, games: range, record: bool) -> Side:
    _, side = play([optimal(player.rules), player], [dice._replace(seat=1), dice], games, record=record)
    return side._replace(turns=[turns._replace(card=turns.card // 2) for turns in side.turns])


class _Replay:
    """For each game, one of the games of the recordings' opponent."""

    def __init__(self, dice: Throws, games: range) -> None:
        self._chosen = dice.opponents(games) % opponent_totals().shape[1]
        self._states = np.full(len(games), UNSEEN)

    def after(self, turn: int) -> tuple[np.ndarray, np.ndarray]:
        """Its states and totals."""
        totals = opponent_totals()
        return self._states, totals[min(turn, len(totals) - 1)][self._chosen]


def _play_by_plan(plans: Plans, throws: Callable[[int], np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Every game's rolls and moves, by [step, game].

    A game that has chosen its box rolls on unheeded, which costs less than sorting it out. Rolling and
    choosing are loops of their own, so short that the processor can wait for many games' memory at once.
    """
    steps = plans.moves.shape[1]
    rolls, moves = np.empty((2, steps, len(plans.place)), np.int16)
    keeps = np.zeros(len(plans.place), np.int16)
    for step in range(steps):
        land(landings(), keeps, throws(step), rolls[step])
        _look_up(plans, steps - 1 - step, rolls[step], moves[step])
        keeps = moves[step]
    return rolls, moves


@kernel
def _look_up(plans: Plans, rerolls: int, rolls: np.ndarray, moves: np.ndarray) -> None:
    for game in range(len(rolls)):
        moves[game] = plans.moves[plans.place[game], np.uint64(rerolls), np.uint8(rolls[game])]


def _recorded(cards: np.ndarray, before: list[np.ndarray], side: Side, rolls: np.ndarray, moves: np.ndarray) -> Turns:
    """The turn that has just been written down, without any steps after its box."""
    for step in range(1, len(moves)):
        is_over = moves[:step].max(axis=0) >= FIRST_BOX
        rolls[step, is_over] = moves[step, is_over] = NOT_ROLLED
    boxes = moves.max(axis=0) - FIRST_BOX
    points = side.sheet[boxes, np.arange(len(cards))].astype(np.int64)
    state, total, *opponent = before
    gain = side.total - total
    return Turns._make([cards, state, total, *opponent, points, gain, rolls.T.copy(), moves.T.copy()])


def _play_turn(
    player: Player, table: np.ndarray, throws: Callable[[int], np.ndarray], under_way: Position | None
) -> tuple[np.ndarray, np.ndarray]:
    """Every game's rolls and moves, by [step, game]. `table` holds the columns of the positions."""
    rules = player.rules
    rolling = table.shape[1]
    first_game = table[0, 0]
    rolls, moves = np.full((2, rules.rolls, rolling), NOT_ROLLED, np.int16)
    first_step = rules.rerolls - under_way.rerolls if under_way else 0
    for step in range(first_step, rules.rolls):
        if not rolling:
            break
        positions = Positions(rules.rerolls - step, *table[:, :rolling])
        roll_again(landings(), throws(step), first_game, positions)
        if under_way and step == first_step:
            positions.roll[:] = under_way.roll
        rolling = _note_moves(positions, player.moves(positions).move, first_game, table, rolls, moves)
    return rolls, moves


@kernel
def _note_moves(
    positions: Positions, move: np.ndarray, first_game: int, table: np.ndarray, rolls: np.ndarray, moves: np.ndarray
) -> int:
    """Record the moves. The games that roll on close ranks in the table, with their keep for a roll."""
    step = len(rolls) - 1 - positions.rerolls
    for i, game in enumerate(positions.game):
        rolls[step, game - first_game] = positions.roll[i]
        moves[step, game - first_game] = move[i]
        positions.roll[i] = move[i]
    rolling = 0
    for column in range(len(table) if positions.rerolls else 0):
        rolling = 0
        for i in range(len(move)):
            table[column, np.uint64(rolling)] = table[column, i]
            rolling += move[i] < FIRST_BOX  # a branch here could not be predicted
    return rolling


@kernel
def _write_down(
    scoring: Scoring, rolls: np.ndarray, moves: np.ndarray, state: np.ndarray, total: np.ndarray, sheet: np.ndarray
) -> None:
    for game in range(len(state)):
        with_box = 0  # a bit for each step, since a branch here could not be predicted either
        for step in range(len(moves)):
            with_box |= (moves[step, game] >= FIRST_BOX) << step
        last = np.uint64(lowest_bit(with_box))
        box = np.uint64(moves[last, game] - FIRST_BOX)
        entry = scoring.entry[np.uint8(rolls[last, game]), box]
        points, bonus, extra, state[game] = itemised(scoring, state[game], entry)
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
