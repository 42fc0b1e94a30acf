"""Playing for a score: the best chance of reaching a target, or of beating a card that cannot be seen."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np

from yahtzee._support.cache import cached
from yahtzee._support.errors import whole_number
from yahtzee._support.result import Result
from yahtzee.core.game.card import CardLike, as_card, check_scored
from yahtzee.core.game.rules import Rules, RulesLike
from yahtzee.core.game.scoring import merged, scoring_of
from yahtzee.core.game.state import open_boxes, turns_left
from yahtzee.core.solver.moves import entry_gains
from yahtzee.core.solver.states import states_by_turns_left
from yahtzee.core.solver.turn import NEVER
from yahtzee.play.winning.tails import ROW, Tails, chance_at, lay_out, opening_tail, point_bounds, solve_tails

USUAL_LIMIT = 600  # points; larger needs are rare, so their table is solved only if asked for
MOST_TARGET = 1_000_000
ALL_BOXES = -1  # every bit
_FEW_BOXES = 7  # with no more open, solving just the rest of the game takes a second or two
_NEGLIGIBLE = 3e-4  # both players would have to score this rarely for the error to show


@dataclass(frozen=True)
class Target(Result):
    """The best chance of a score or more, when every move is made for it."""

    rules: Rules
    score: int
    probability: float

    def facts(self) -> dict[str, Any]:
        return self._pick("rules", "score", "probability")

    def __str__(self) -> str:
        return f"The best chance of {self.score} or more is {100 * self.probability:.5g}% ({self.rules.title})."


def target(score: int, card: CardLike = "", *, rules: RulesLike | None = None) -> Target:
    """The best chance of a final score or more, from the start of a turn."""
    card = as_card(card, rules)
    check_scored(card.unscored)
    score = whole_number("The target", score, -MOST_TARGET, MOST_TARGET)
    (chance,) = best_chances(card.rules, card.state, np.array([score - card.total]))
    return Target(card.rules, score, float(chance))


def best_chances(rules: Rules, state: int, needs: np.ndarray) -> np.ndarray:
    state = merged(scoring_of(rules), state)
    least, most = _bounds(rules)[:, state]
    chances = (needs <= least).astype(float)
    in_doubt = (least < needs) & (needs <= most)
    if not in_doubt.any():
        return chances
    needs = needs[in_doubt]
    if turns_left(state) == len(rules.boxes):
        chances[in_doubt] = _opening_chances(rules, _limit_for(needs.max()))[needs - least - 1]
    else:
        tails = _tails_for(rules, state, needs.max())
        chances[in_doubt] = [chance_at(tails, state, need) for need in needs.tolist()]
    return chances


def entry_chances(rules: Rules, state: int, need: int) -> np.ndarray:
    """What each entry is worth to a player who needs so many more points."""
    scoring = scoring_of(rules)
    allowed, gains, afters = entry_gains(scoring, state)
    least, most = _bounds(rules)[:, merged(scoring, state)]
    chances = np.where(allowed, float(need <= least), NEVER)
    if least < need <= most:
        tails = _tails_for(rules, state, need)
        pairs = zip(afters[allowed].tolist(), (need - gains[allowed]).tolist(), strict=True)
        chances[allowed] = [chance_at(tails, *pair) for pair in pairs]
    return chances


def best_reply(rules: Rules, rival: np.ndarray) -> float:
    """The best chance, ties as half, against a final score of which only the distribution is known."""
    scoring = scoring_of(rules)
    beaten = np.cumsum(rival) - rival / 2  # [own score]
    enough = int(np.searchsorted(beaten, 1 - _NEGLIGIBLE)) + 1  # counts as a sure win

    def build() -> tuple[float]:
        # The need is what is lacking from `enough`, so only the totals that a state can have are solved.
        levels = states_by_turns_left(scoring)
        states = np.concatenate(levels)
        least, most = point_bounds(scoring, levels, so_far=True)[:, states]
        tails, _ = lay_out(scoring, states, np.maximum(enough - most, 1), enough - least, ROW)
        (chance,) = opening_tail(scoring, levels, tails, np.append(beaten, 1)[enough::-1], "Solving the best reply")
        return (chance,)

    (chance,) = cached("reply", (rules.key, rival.round(12).tolist()), build)
    return float(chance)


@cache
def _bounds(rules: Rules) -> np.ndarray:
    return point_bounds(scoring_of(rules), states_by_turns_left(scoring_of(rules)))


def _limit_for(need: int) -> int:
    return USUAL_LIMIT if need <= USUAL_LIMIT else MOST_TARGET


@cache
def _opening_chances(rules: Rules, limit: int) -> np.ndarray:
    (chances,) = cached("opening", (rules.key, limit), lambda: (solve_opening(rules, limit),))
    return chances


def solve_opening(rules: Rules, limit: int) -> np.ndarray:
    """The empty card's chance of each target that is in doubt. The points made on the way lower a state's needs."""
    scoring = scoring_of(rules)
    levels = states_by_turns_left(scoring)
    states = np.concatenate(levels)
    least, most = _bounds(rules)[:, states]
    surely_made, _ = point_bounds(scoring, levels, so_far=True)[:, states]
    tails, _ = lay_out(scoring, states, least + 1, np.minimum(most, limit - surely_made), ROW)
    return opening_tail(scoring, levels, tails, np.zeros(1), "Solving every target")


def _tails_for(rules: Rules, state: int, need: int) -> Tails:
    """Late in a game only the rest of it is solved, and otherwise the whole game."""
    if turns_left(state) <= _FEW_BOXES:
        return _rest_of_game(rules, _limit_for(need), int(open_boxes(state)))
    return _whole_game(rules, _limit_for(need))


def solve_targets(rules: Rules, limit: int, boxes: int = ALL_BOXES) -> Tails:
    """For the states with no other boxes open than these. Only the whole game is worth a file."""
    scoring = scoring_of(rules)
    levels = [level[open_boxes(level) & ~boxes == 0] for level in states_by_turns_left(scoring)]
    states = np.concatenate(levels)
    least, most = _bounds(rules)[:, states]
    tails, cells = lay_out(scoring, states, least + 1, np.minimum(most, limit), ROW)

    def build() -> tuple[np.ndarray]:
        chances = np.empty(cells, np.float32)
        solve_tails(scoring, levels, tails._replace(chances=chances), np.zeros(1), "Solving every target")
        return (chances,)

    (chances,) = cached("targets", (rules.key, limit), build) if boxes == ALL_BOXES else build()
    return tails._replace(chances=chances)


_whole_game = cache(solve_targets)
_rest_of_game = lru_cache(4)(solve_targets)
