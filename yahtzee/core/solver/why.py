"""Why one move beats another, split exactly by box and bonus.

Follow each move's turn to its end, which gives a chance for each entry. From there on play is perfect, whichever move
was made, so line_means.py gives what every line of the card averages after each move:

    part(line) = mean(line | best move) - mean(line | other move),    and the parts add up to the cost.
"""

from dataclasses import dataclass, field
from html import escape
from math import nan
from typing import Any

import numpy as np

from yahtzee._support.blocks import Block, Picture, Table
from yahtzee._support.result import Result
from yahtzee._support.text import counted
from yahtzee.core.game.boxes import box_title, face_of
from yahtzee.core.game.position import Moment, moves_html
from yahtzee.core.game.scoring import extra_bonus, itemised, scoring_of
from yahtzee.core.game.state import upper_total
from yahtzee.core.solver.evaluation import BONUSES, UPPER_BONUS
from yahtzee.core.solver.line_means import line_means
from yahtzee.core.solver.option import Option, chased, turn_endings, turn_entries

Pair = tuple[float, float]  # after the best move, and after the other
_HARDLY = 0.1  # points
_VISIBLE = 0.05  # a smaller part would show as 0.0
_WORTH_SAYING = 0.2  # of the largest gain


@dataclass(frozen=True, eq=False, repr=False)
class Why(Result):
    """The best move beside another. The points are those of perfect play for points, whatever the aim."""

    position: Moment
    best: Option
    instead: Option  # the best move again, if there is no other
    means: dict[str, Pair]  # the points still to come in each box and bonus
    this_turn: Pair  # without the upper bonus
    bonus_chance: Pair
    _aim: str = field(repr=False)

    @property
    def cost(self) -> float:
        """Of the other move. It is below zero if the best move gives up points for its aim."""
        return self.instead.cost - self.best.cost

    @property
    def parts(self) -> dict[str, float]:
        return {line: best - other for line, (best, other) in self.means.items()}

    def facts(self) -> dict[str, Any]:
        moves = {"best": self.best.facts(), "instead": self.instead.facts()}
        return moves | self._pick("cost", "parts", "means", "this_turn", "bonus_chance")

    def blocks(self, full: bool = True) -> list[Block]:
        parts = self._largest_parts()
        table = Table({"box": [*map(box_title, parts)], f"points gained by {_doing(self.best)}": [*parts.values()]})
        caption = f"What {_doing(self.best)} gains or loses against {_doing(self.instead)}, in points a game"
        moves = {"Best": self.best[:2]} | ({"Instead": self.instead[:2]} if self.instead != self.best else {})
        chart = [Picture(table, _chart(caption, parts))] if full and parts else []
        return [str(self), Picture("", moves_html(self.position, moves)), *chart]

    def __repr__(self) -> str:
        best, other, rules = _doing(self.best), _doing(self.instead), self.position.rules.title
        if self.instead == self.best:
            return f"There is no choice: the only move is to {self.best} ({rules})."
        if self._aim:
            return f"{self._chances()} ({rules}). {self._price()}."
        if not self.cost:
            return f"It does not matter: {best} and {other} are equally good ({rules})."
        if self.cost <= _HARDLY:
            margin = f"only {self.cost:.2f}" if self.cost >= 0.005 else "less than 0.01"
            return f"It hardly matters: {best} beats {other} by {margin} points ({rules}). {self._now()}."
        verdict = f"{_opening(best)} beats {other} by {self.cost:.1f} points on average ({rules})"
        return f"{verdict}. {self._now()}. {self._in_the_end()}."

    def _chances(self) -> str:
        best, other = (f"{move.probability:.2%}" for move in (self.best, self.instead))
        against = f"{'as does' if best == other else f'against {other} for'} {_doing(self.instead)}"
        return f"{_opening(_doing(self.best))} gives you a chance of {best}, {against}, to {self._aim}"

    def _price(self) -> str:
        if abs(self.cost) <= _HARDLY:
            return "For your average score it hardly matters"
        if self.cost > 0:
            return f"It is also better for your average score, by {self.cost:.1f} points"
        return f"For that chance you give up {-self.cost:.1f} points of your average score"

    def _now(self) -> str:
        """What each move does for this turn, the other move first."""
        (best, other), instead = self.this_turn, self.instead
        if self.best.box and instead.box:
            return f"{self._turn(instead, other)}, and {box_title(self.best.box)} pays {best:.0f}"
        return _opening(f"{self._turn(instead, other)}; {self._turn(self.best, best)}")

    def _turn(self, move: Option, points: float) -> str:
        if move.box:
            position = self.position
            is_extra = len(set(position.dice)) == 1 and extra_bonus(scoring_of(position.rules), position.state)
            now = "now, counting the extra Yahtzee" if is_extra else "now"
            return f"{box_title(move.box)} pays {counted(round(points), 'point')} {now}"
        box = chased(self.position, move)
        chance = turn_endings(self.position, move).get(box)
        scores = f", and scores in {box} {_percent(chance)} of the time" if chance else ""
        return f"{_doing(move)} averages {points:.1f} points this turn{scores}"

    def _in_the_end(self) -> str:
        """The largest gains and the largest loss, if they are large enough to be part of the reason."""
        parts = list(self._largest_parts().items())
        least = _WORTH_SAYING * max(self.parts.values())
        gains = [self._part(line) for line, part in parts[:3] if part >= least] or ["a little in several boxes"]
        losses = [f", and gives up {self._part(line)}" for line, part in parts[-1:] if -part >= least]
        listed = " and ".join(filter(None, [", ".join(gains[:-1]), gains[-1]]))
        start = "But over" if round(self.this_turn[1], 1) > round(self.this_turn[0], 1) else "Over"
        return f"{start} the whole game, {_doing(self.best)} gains {listed}{''.join(losses)}"

    def _part(self, line: str) -> str:
        best, other = self.means[line]
        points = f"{abs(best - other):.1f}" + " points" * (line == next(iter(self._largest_parts())))
        if line == "upper_bonus":
            return f"{points} from the upper bonus (a chance of {' against '.join(map(_percent, self.bonus_chance))})"
        if line == "extra_yahtzees":
            return f"{points} from extra Yahtzees"
        left_open = {self.instead.box: best, self.best.box: other}.get(line)
        return f"{points} in {box_title(line)}" + (f" (left open, it averages {left_open:.1f})" if left_open else "")

    def _largest_parts(self) -> dict[str, float]:
        return {line: part for line, part in sorted(self.parts.items(), key=lambda p: -p[1]) if abs(part) >= _VISIBLE}


def compare(position: Moment, best: Option, other: Option, aim: str) -> Why:
    rules = position.rules
    chances = [turn_entries(position, move) for move in (best, other)]
    means = [line_means(rules, position.state, of_move).tolist() for of_move in chances]
    by_line = dict(zip(rules.boxes + BONUSES, zip(*means, strict=True), strict=True))
    this_turn = _turn_points(position, chances[0]), _turn_points(position, chances[1])
    bonus_chance = _bonus_chance(position, means[0][UPPER_BONUS]), _bonus_chance(position, means[1][UPPER_BONUS])
    return Why(position, best, other, by_line, this_turn, bonus_chance, aim)


def _turn_points(position: Moment, chances: np.ndarray) -> float:
    total = 0.0
    for entry in np.flatnonzero(chances).tolist():
        points, _, extra, _ = itemised(scoring_of(position.rules), position.state, entry)
        total += chances[entry] * (points + extra)
    return float(total)


def _bonus_chance(position: Moment, mean: float) -> float:
    """NaN if only the scores that the card leaves out could tell."""
    needed = position.rules.upper_bonus_threshold - upper_total(position.state)
    if not position.rules.upper_bonus or needed <= 0:
        return float(position.rules.upper_bonus > 0)
    if needed <= sum(5 * face_of(box) for box in position.unscored):
        return nan
    return min(1.0, mean / position.rules.upper_bonus)


def _doing(move: Option) -> str:
    if move.box:
        return f"scoring {box_title(move.box)}"
    if move.keep == "-":
        return "rerolling all five"
    return f"keeping the {move.keep}" if len(str(move.keep)) == 1 else f"keeping {move.keep}"


def _percent(chance: float) -> str:
    return f"{chance:.1%}".replace(".0%", "%")


def _opening(words: str) -> str:
    return words[0].upper() + words[1:]


def _chart(caption: str, parts: dict[str, float]) -> str:
    """Losses to the left and gains to the right. The text takes the page's colour, and the bars suit light and dark."""
    scale = 4 / max(map(abs, parts.values()))
    rows = "".join(
        f'<div style="display:flex;align-items:center;gap:.5em"><span style="width:8em">{box_title(line)}</span> '
        f'<span style="width:3em;text-align:right">{part:+.1f}</span>'
        f'<span style="height:.9em;width:{scale * abs(part):.2f}em;margin-left:{4 + scale * min(part, 0):.2f}em;'
        f'background:{"#1583C4" if part > 0 else "#D55E00"}"></span></div>'
        for line, part in parts.items()
    )
    return f"<figcaption>{escape(caption)}</figcaption>{rows}"
