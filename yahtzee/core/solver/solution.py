"""A solved game, as users meet it."""

import io
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np

from yahtzee._support.blocks import frame
from yahtzee._support.cache import cached
from yahtzee._support.errors import YahtzeeError
from yahtzee._support.files import PathLike, check_writable, user_path, write_files
from yahtzee._support.result import Result
from yahtzee.core.game.card import CardLike, as_card
from yahtzee.core.game.dice import ROLL_CHANCE, ROLLS, spell
from yahtzee.core.game.position import Position
from yahtzee.core.game.rules import HANDHELD, Rules, RulesLike, load_rules
from yahtzee.core.game.rules_label import short_label
from yahtzee.core.game.scoring import empty_state, merged, scoring_of
from yahtzee.core.game.state import earns_extras, open_boxes, upper_total
from yahtzee.core.solver.advice import advise_for_points
from yahtzee.core.solver.fractions import exact_value
from yahtzee.core.solver.policy import policy_from_values
from yahtzee.core.solver.transitions import chain_states, transitions, turn_points
from yahtzee.core.solver.values import solve_values

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array
    from sympy import Rational

FORMAT_VERSION = 1  # of a saved table


@dataclass(frozen=True)
class Solution(Result):
    """A solved game. Its tables are worked out when they are first asked for."""

    rules: Rules
    expected_score: float
    states: int  # that were solved: those with the same future count once
    cpu_seconds: float  # of the solve alone, all threads added; 0 if it came from the cache
    _values: np.ndarray = field(repr=False, compare=False)
    _uses_cache: bool = field(repr=False, compare=False)

    @overload
    def points_to_come(self, card: CardLike = "", *, exact: Literal[False] = False) -> float: ...
    @overload
    def points_to_come(self, card: CardLike = "", *, exact: Literal[True]) -> "Rational": ...
    def points_to_come(self, card: CardLike = "", *, exact: bool = False) -> "float | Rational":
        """What optimal play expects to add to a card, from the start of a turn; with `exact`, as a fraction."""
        state = as_card(card, self.rules).state
        if exact:
            from sympy import Rational

            return Rational(exact_value(self.rules, state, use_cache=self._uses_cache))
        return float(self._values[merged(scoring_of(self.rules), state)])

    @property
    def fraction(self) -> "Rational":
        """The expected score, exactly."""
        return self.points_to_come(exact=True)

    @cached_property
    def table(self) -> "pd.DataFrame":
        """A row for each state that a game can reach. The opening state is the first, and full cards the last."""
        scoring = scoring_of(self.rules)
        states = chain_states(scoring)

        def build() -> tuple[np.ndarray]:
            return (turn_points(scoring, policy_from_values(scoring, self._values)),)

        (points,) = cached("turn-points", self.rules.key, build) if self._uses_cache else build()
        columns = {
            "open_boxes": open_boxes(states),
            "upper_total": upper_total(states),
            "earns_extras": earns_extras(states),
            "points_to_come": self._values[merged(scoring, states)],
            "turn_points": points,
        }
        table = frame(columns)
        table.attrs["rules"] = self.rules.name
        return table

    @cached_property
    def transitions(self) -> "csr_array":
        """[row of the table, row of the table]: the chance that an optimal turn leads from one to the other."""
        scoring = scoring_of(self.rules)
        return transitions(scoring, policy_from_values(scoring, self._values))

    def best_moves(self, card: CardLike = "", rerolls: int | None = None) -> "pd.DataFrame":
        """The best move for each of the 252 rolls, on this card and with so many rerolls left (all, if not given)."""
        card = as_card(card, self.rules)
        options = [advise_for_points(Position(roll, rerolls, card)).best for roll in ROLLS]
        columns = {
            "dice": [*map(spell, ROLLS)],
            "chance": ROLL_CHANCE,
            "move": [*map(str, options)],
            "keep": [option.keep for option in options],
            "box": [option.box for option in options],
            "expected_score": [option.expected_score for option in options],
        }
        return frame(columns, "dice")

    def save(self, path: PathLike) -> Path:
        """Write the table as .csv, or as .npz with an array for each column. An existing file is never replaced.

        The file names its rules. A CSV does so in every row, where a spreadsheet and pandas will keep them.
        """
        path = table_path(path)
        labels: dict[str, Any] = {"rules": short_label(self.rules), "format_version": FORMAT_VERSION}
        data = io.BytesIO()
        if path.suffix.lower() == ".csv":
            self.table.assign(**labels).to_csv(data, index=False, lineterminator="\n")
        else:
            np.savez_compressed(data, **{str(name): column.to_numpy() for name, column in self.table.items()}, **labels)
        write_files({path: data.getvalue()})
        return path

    def facts(self) -> dict[str, Any]:
        return self._pick("rules", "expected_score", "cpu_seconds")

    def __repr__(self) -> str:
        return f"Optimal play under the {self.rules.title} expects {self.expected_score:.4f} points."


def table_path(given: PathLike) -> Path:
    """A place where `Solution.save` can write."""
    path = user_path(given)
    if path.suffix.lower() not in (".csv", ".npz"):
        raise YahtzeeError(f"The table is saved as .csv or .npz, and {path.name} is neither.")
    check_writable(path)
    return path


def solve(rules: RulesLike = HANDHELD, *, cache: bool = True, threads: int | None = None) -> Solution:
    """Solve the game for the best mean score. With `cache=False` the disk is neither read nor written."""
    rules = load_rules(rules)
    scoring = scoring_of(rules)
    values, states, cpu_seconds = solve_values(rules, use_cache=cache, threads=threads)
    expected_score = float(values[merged(scoring, empty_state(scoring))])
    return Solution(rules, expected_score, states, cpu_seconds, values, cache)
