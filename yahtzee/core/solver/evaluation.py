"""Policy evaluation: where each turn can end under a fixed policy, and how likely that is.

A forward pass. With p(state) the chance of passing through a state,

    p(state after) = the sum of p(state) x chance(entry | state), over the entries that lead there

and chance(entry | state) comes from pushing the first roll's odds through the policy's moves.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from yahtzee._compiled.decorators import kernel, step
from yahtzee._support.progress import progress
from yahtzee._support.threads import in_parallel, slices
from yahtzee.core.game.dice import FIRST_BOX, FIRST_ROLL, KEEP_COUNT, ONE_MORE, ROLL_CHANCE, ROLL_COUNT
from yahtzee.core.game.scoring import Scoring, empty_state, itemised, merged, state_count
from yahtzee.core.game.state import states_with
from yahtzee.core.solver.policy import Policy
from yahtzee.core.solver.states import masks_by_turns_left

BONUSES = ("upper_bonus", "extra_yahtzees")  # the lines of a card that follow its boxes
UPPER_BONUS, EXTRA_YAHTZEES = -2, -1
_BATCH = 512


class Endings(NamedTuple):
    """Some states with equally many open boxes, and the ways their turn ends, as sparse rows."""

    states: np.ndarray
    starts: np.ndarray  # state i ends in entries[starts[i]:starts[i + 1]]
    entries: np.ndarray
    chances: np.ndarray


class Evaluation(NamedTuple):
    """What a game holds on average."""

    means: np.ndarray  # [box or bonus]: expected points
    rates: np.ndarray  # [box or bonus]: expected number of times that it scores
    visits: np.ndarray  # [merged state]: the chance of passing through it
    with_extras: np.ndarray  # [merged state]: the part of that in which an extra Yahtzee has been paid


def new_evaluation(scoring: Scoring, starts: Iterable[int] | np.ndarray) -> Evaluation:
    lines = scoring.boxes + len(BONUSES)
    visits = np.zeros(state_count(scoring))
    visits[np.fromiter(starts, np.int64)] = 1
    return Evaluation(np.zeros(lines), np.zeros(lines), visits, np.zeros(len(visits)))


def box_figures(evaluation: Evaluation) -> np.ndarray:
    """[mean, rate or chance of scoring at all; box or bonus]. Only extra Yahtzees can score twice."""
    chances = evaluation.rates.copy()
    full_cards = states_with(np.array([0]))
    chances[EXTRA_YAHTZEES] = evaluation.with_extras[full_cards].sum()
    return np.array([evaluation.means, evaluation.rates, chances])


def follow(
    scoring: Scoring, policy: Policy, evaluation: Evaluation, threads: int | None = None
) -> Iterator[list[Endings]]:
    """Play on from the states that the evaluation visits, filling it in. Yields each turn of the game."""
    levels = masks_by_turns_left(scoring)[1:]
    with progress("Following every game", sum(map(len, levels))) as advance:
        for masks in reversed(levels):
            states = states_with(masks)
            states = states[evaluation.visits[states] > 0]
            batches = []
            for endings in endings_of(scoring, policy, states, threads):
                _pass_on(scoring, endings, evaluation)
                batches.append(endings)
                advance(len(masks) * len(endings.states) / len(states))
            yield batches


def endings_of(scoring: Scoring, policy: Policy, states: np.ndarray, threads: int | None = None) -> Iterator[Endings]:
    """A whole turn from each of these states, in batches."""

    def work(part: slice) -> Endings:
        return end_turns(scoring, states[part], policy(states[part], scoring.rerolls))

    return in_parallel(work, slices(len(states), _BATCH), threads)


def evaluate(scoring: Scoring, policy: Policy, threads: int | None = None) -> Evaluation:
    """The whole game, from an empty card."""
    evaluation = new_evaluation(scoring, [merged(scoring, empty_state(scoring))])
    for _ in follow(scoring, policy, evaluation, threads):
        pass
    return evaluation


def end_turn_from(scoring: Scoring, policy: Policy, state: int, rolled: np.ndarray, rerolls: int) -> np.ndarray:
    """The chance of each entry in a turn under way, given the chance of each roll and the rerolls left."""
    states = np.array([state])
    endings = end_turns(scoring, states, policy(states, rerolls), rolled)
    return np.bincount(endings.entries, endings.chances, len(scoring.points))


def end_turns(scoring: Scoring, states: np.ndarray, moves: np.ndarray, first: np.ndarray = ROLL_CHANCE) -> Endings:
    """`moves` is by [state, rerolls left, roll], and `first` is the chance of each roll to begin with."""
    room = len(states) * len(scoring.points)
    endings = Endings(states, np.zeros(len(states) + 1, np.int64), np.empty(room, np.uint16), np.empty(room))
    _end_turns(scoring, moves, first, np.zeros(KEEP_COUNT + len(scoring.points)), np.empty(ROLL_COUNT), endings)
    used = endings.starts[-1]
    return endings._replace(entries=endings.entries[:used].copy(), chances=endings.chances[:used].copy())


@kernel
def _end_turns(
    scoring: Scoring, moves: np.ndarray, first: np.ndarray, chance: np.ndarray, rolled: np.ndarray, endings: Endings
) -> None:
    """`chance` is by keep and then by entry; `rolled` is by roll."""
    used = 0
    for i in range(len(moves)):
        for roll in range(ROLL_COUNT):
            rolled[roll] = first[roll]
        for rerolls in range(moves.shape[1] - 1, -1, -1):
            for roll in range(ROLL_COUNT):
                move = moves[i, rerolls, roll]
                place = move if move < FIRST_BOX else KEEP_COUNT + scoring.entry[roll, move - FIRST_BOX]
                chance[place] += rolled[roll]
            if rerolls:
                _reroll(chance, rolled)
        for entry in range(len(scoring.points)):
            endings.entries[used] = entry
            endings.chances[used] = chance[KEEP_COUNT + entry]
            used += chance[KEEP_COUNT + entry] > 0  # a branch here could not be predicted
            chance[KEEP_COUNT + entry] = 0
        endings.starts[i + 1] = used


@step
def _reroll(chance: np.ndarray, rolled: np.ndarray) -> None:
    """Move the chance of each keep on to the rolls, one die at a time."""
    for keep in range(FIRST_ROLL):
        share = chance[keep] * (1 / 6)
        chance[keep] = 0
        if share:
            for face in range(6):
                chance[ONE_MORE[keep, face]] += share
    for roll in range(ROLL_COUNT):
        rolled[roll] = chance[FIRST_ROLL + roll]
        chance[FIRST_ROLL + roll] = 0


@kernel
def _pass_on(scoring: Scoring, endings: Endings, evaluation: Evaluation) -> None:
    """Count what these turns score, and hand their states' visits on to the states after them."""
    for i, state in enumerate(endings.states):
        already_paid = evaluation.with_extras[state]
        for j in range(endings.starts[i], endings.starts[i + 1]):
            entry = endings.entries[j]
            chance = evaluation.visits[state] * endings.chances[j]
            points, bonus, extra, after = itemised(scoring, state, entry)
            after = merged(scoring, after)
            evaluation.visits[after] += chance
            if extra:
                evaluation.with_extras[after] += chance
            elif already_paid:
                evaluation.with_extras[after] += already_paid * endings.chances[j]
            _count(evaluation, scoring.box[entry], points, chance)
            _count(evaluation, int(UPPER_BONUS), bonus, chance)
            _count(evaluation, int(EXTRA_YAHTZEES), extra, chance)


@step
def _count(evaluation: Evaluation, line: int, points: int, chance: float) -> None:
    if points:
        evaluation.means[line] += chance * points
        evaluation.rates[line] += chance
