"""Chasing a Yahtzee, as a Markov chain whose state is the size of the largest group.

Keep the largest group and reroll the rest; if the fresh dice make a larger one, switch to it. Groups
never shrink, so the matrix is triangular and its eigenvalues stand on the diagonal. A larger group is
likelier to stay as it is, so no eigenvalue but 0 repeats.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
import sympy
from sympy import QQ, ZZ, ImmutableMatrix, Rational, Symbol
from sympy.polys.matrices import DomainMatrix

from yahtzee._support.blocks import Block, Picture, Table, frame
from yahtzee._support.errors import YahtzeeError, quoted, whole_number
from yahtzee._support.result import Done, Result
from yahtzee.core.game.dice import Dice, DiceLike, largest_group, spell
from yahtzee.core.odds.diagram import MOST_STATES, state_diagram
from yahtzee.core.odds.groups import cases_by_roll, reroll_cases
from yahtzee.core.odds.limits import MOST_ROLLS, MOST_SYMBOLIC_DICE, MOST_SYMBOLIC_ROLLS, check_dice
from yahtzee.core.odds.loaded import Loaded, face_weights, is_fair

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Chain(Result):
    """The chase for all dice alike. `keep` is held for the first roll; after it the choice is free."""

    dice: int
    sides: int | Symbol
    keep: Dice

    @cached_property
    def matrix(self) -> ImmutableMatrix:
        """[i, j]: the chance that one reroll takes i + 1 matching dice to j + 1."""
        cases = reroll_cases(self.dice, self.sides)
        return ImmutableMatrix([[_ratio(count, row.sum()) for count in row] for row in cases])

    def fractions(self, *, unreduced: bool = False) -> "pd.DataFrame":
        """The matrix as text. An unreduced row stands over all the outcomes of its reroll, as in 120/1296."""
        return self._labelled([[_written(*cell) for cell in row] for row in self._cells(unreduced)])

    def csv(self, *, unreduced: bool = False) -> str:
        return self.fractions(unreduced=unreduced).to_csv(lineterminator="\n")

    def latex(self, *, unreduced: bool = False) -> str:
        rows = [" & ".join(_typeset(*cell) for cell in row) for row in self._cells(unreduced)]
        opening = r"\left(\begin{array}{" + "c" * self.dice + "}"  # pmatrix stops at ten columns
        return "\n".join([opening, " \\\\\n".join(rows), r"\end{array}\right)"])

    def diagram(self) -> Picture:
        """The states, and an arrow with its chance for each step that one reroll can make."""
        self._need_number("A diagram")
        whole_number("For a diagram, the number of dice", self.dice, 1, MOST_STATES)
        return state_diagram(self._labels, [[*map(float, row)] for row in self.matrix.tolist()])

    def after(self, rolls: int) -> tuple[sympy.Expr, ...]:
        """The exact chance that the largest group has 1, 2, ... dice after so many rolls."""
        rolls = whole_number("Rolls", rolls, 1, MOST_SYMBOLIC_ROLLS if isinstance(self.sides, Symbol) else MOST_ROLLS)
        cases, outcomes = next(islice(self.cases_by_roll(), rolls - 1, None))
        return tuple(_ratio(count, outcomes) for count in cases)

    def curves(self, rolls: int = 25) -> "pd.DataFrame":
        """`after` for every roll up to `rolls`, as floats: a row for each roll, a column for each state."""
        self._need_number("A curve")
        first = islice(self.cases_by_roll(), whole_number("Rolls", rolls, 1, MOST_ROLLS))
        rows = [[roll, *(cases / outcomes)] for roll, (cases, outcomes) in enumerate(first, 1)]
        return frame(rows, "roll", columns=["roll", *self._labels])

    @cached_property
    def closed_form(self) -> sympy.Expr:
        """The chance of a Yahtzee within n >= 1 rolls, as a sum of powers of the eigenvalues."""
        self._need_number("The closed form")
        n = Symbol("n")  # with an assumption, it would be another symbol than a user's n
        least = -(-self.dice // self.sides)  # with few sides, some dice always match
        start = ImmutableMatrix([self.after(1)[least - 1 :]])
        vectors, values = self.matrix[least - 1 :, least - 1 :].diagonalize()
        terms = zip(start * vectors, values.diagonal(), vectors.inv()[:, -1], strict=True)
        return sympy.Add(*(left * right / value * value**n for left, value, right in terms))

    @property
    def mean(self) -> sympy.Expr:
        """The mean number of rolls until all dice match."""
        return self._mean_and_variance[0]

    @property
    def variance(self) -> sympy.Expr:
        return self._mean_and_variance[1]

    def quantile(self, chance: float) -> int:
        """The fewest rolls that give a Yahtzee with at least this chance."""
        self._need_number("A quantile")
        if not 0 < chance <= 1 - 1e-9:
            raise YahtzeeError(f"A quantile needs a chance above 0 and at most 1 - 1e-9, not {quoted(chance)}.")
        top, bottom = Rational(str(chance)).as_numer_denom()
        rolls = enumerate(self.cases_by_roll(), 1)
        return next(roll for roll, (cases, outcomes) in rolls if cases[-1] * int(bottom) >= outcomes * int(top))

    @property
    def table(self) -> "pd.DataFrame":
        return self._labelled(self.matrix.tolist())

    def facts(self) -> dict[str, Any]:
        return self._pick("dice", "sides", "keep", "mean", "variance") | self.matrix_after(None).facts()

    def blocks(self, full: bool = True) -> list[Block]:
        return [str(self), *self.matrix_after(None).blocks()]

    def matrix_after(self, result: Result | None, *, unreduced: bool = False) -> Result:
        """Another result, with the matrix added to what it shows."""
        fractions = self.fractions(unreduced=unreduced)
        lead = "One reroll takes the largest group from the row's size to the column's:"
        return Done(lead, Table.of(fractions, wraps=False), after=result, matrix=fractions.to_numpy().tolist())

    def __str__(self) -> str:
        start = f", starting from {spell(self.keep)}" if self.keep else ""
        mean = self.mean if isinstance(self.sides, Symbol) else f"{float(self.mean):.2f}"
        return f"{self.dice} dice of {self.sides} sides all match after {mean} rolls on average{start}."

    def _need_number(self, what: str) -> None:
        if isinstance(self.sides, Symbol):
            raise YahtzeeError(
                f"{what} needs a number of sides, not the symbol {self.sides}. "
                "A symbol gives the matrix, after, mean and variance."
            )

    def _labelled(self, rows: list[list]) -> "pd.DataFrame":
        labelled = [[label, *row] for label, row in zip(self._labels, rows, strict=True)]
        return frame(labelled, "from", columns=["from", *self._labels])

    def _cells(self, unreduced: bool) -> list[list[tuple[sympy.Expr, sympy.Expr]]]:
        """The matrix as numerators and denominators."""
        if not unreduced:
            return [[chance.as_numer_denom() for chance in row] for row in self.matrix.tolist()]
        outcomes = [self.sides**rerolled for rerolled in reversed(range(self.dice))]
        rows = zip(self.matrix.tolist(), outcomes, strict=True)
        return [[(chance * total, total) for chance in row] for row, total in rows]

    @property
    def _labels(self) -> list[str]:
        return [f"{size} alike" for size in range(1, self.dice + 1)]

    def cases_by_roll(self) -> Iterator[tuple[np.ndarray, int]]:
        return cases_by_roll(self.dice, self.sides, self.keep)

    @cached_property
    def _mean_and_variance(self) -> tuple[sympy.Expr, sympy.Expr]:
        """With N = (I - Q)^-1 over the unfinished states, the waits are N 1 and their squares (2N - I) N 1."""
        field = ZZ.frac_field(self.sides) if isinstance(self.sides, Symbol) else QQ  # cancels as it goes

        def exact(rows: list) -> DomainMatrix:
            return DomainMatrix.from_list([[field.convert(cell) for cell in row] for row in rows], field)

        unfinished = sympy.eye(self.dice) - self.matrix.as_mutable()
        unfinished[-1, -1] = 1  # nothing is rolled from the last state, so its wait is 0
        over_all_visits = exact(unfinished.tolist()).lu_solve
        waits = over_all_visits(exact([[1]] * (self.dice - 1) + [[0]]))
        squares = over_all_visits(waits + waits) - waits
        first_roll = exact([self.after(1)])
        rerolls = first_roll * waits
        variance = first_roll * squares - rerolls * rerolls
        return _as_formula(exact([[1]]) + rerolls), _as_formula(variance)


def matching_chain(dice: int = 5, sides: int | Symbol = 6, *, keep: DiceLike = "", loaded: Loaded = None) -> Chain:
    """The Markov chain of matching fair dice. If `keep` is a whole hand, its largest group is held.

    >>> matching_chain().after(3)[-1]
    347897/7558272
    >>> matching_chain(2, Symbol("s")).mean
    s
    """
    if isinstance(sides, Symbol) and loaded is None:
        whole_number("With a symbol for the sides, the number of dice", dice, 1, MOST_SYMBOLIC_DICE)
        kept = check_dice(dice, 9, keep)  # each digit is a die
    else:
        weights = face_weights(sides, loaded)
        if not is_fair(weights):
            raise YahtzeeError(
                "The matrix of matching dice needs fair dice: with loaded ones the face matters, and the largest "
                "group is not always the best keep. Ask for the chance of a goal instead."
            )
        sides = len(weights)
        kept = check_dice(dice, sides, keep)
    return Chain(int(dice), sides, largest_group(kept) if len(kept) == dice else kept)


def _ratio(cases: int | sympy.Poly, outcomes: int | sympy.Poly) -> sympy.Expr:
    if isinstance(cases, sympy.Poly):
        return sympy.factor(cases.as_expr()) / sympy.sympify(outcomes).as_expr()
    return Rational(cases, outcomes)


def _as_formula(one_cell: DomainMatrix) -> sympy.Expr:
    top, bottom = sympy.fraction(one_cell.to_Matrix()[0])
    return top / sympy.factor(bottom)


def _written(top: sympy.Expr, bottom: sympy.Expr) -> str:
    if top == 0 or bottom == 1:
        return str(top)
    return f"({top})/{bottom}" if top.is_Add else f"{top}/{bottom}"


def _typeset(top: sympy.Expr, bottom: sympy.Expr) -> str:
    if top == 0 or bottom == 1:
        return sympy.latex(top)
    return rf"\frac{{{sympy.latex(top)}}}{{{sympy.latex(bottom)}}}"
