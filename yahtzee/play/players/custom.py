"""A user's own strategy: a plain function from a `Situation` to a box or to the dice to keep."""

import importlib
import sys
import traceback
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from itertools import islice
from pathlib import Path

import numpy as np

from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee.core.game.dice import FIRST_BOX, KEEP_NUMBER, ROLL_COUNT, parse_dice, parts_of
from yahtzee.core.game.rules import Rules, box_name
from yahtzee.core.game.state import open_boxes
from yahtzee.core.solver.advice import Advice
from yahtzee.core.solver.option import Option
from yahtzee.core.solver.policy import Policy
from yahtzee.play.players.player import Choice, Moves, NotByStateAlone, Player, Positions, Scores
from yahtzee.play.players.situation import OpenBoxes, Situation

Strategy = Callable[[Situation], str | Iterable[int] | Advice | Option | Choice]
_LONGEST_ANSWER = 6  # enough to see that an endless one is wrong


class CustomPlayer(Player):
    batch_size = 500
    holds_gil = True

    def __init__(self, strategy: Strategy, rules: Rules, name: str | None = None) -> None:
        super().__init__(name or getattr(strategy, "__name__", "your strategy"), rules)
        self._strategy = strategy
        self._box_moves = {box: FIRST_BOX + number for number, box in enumerate(rules.boxes)}
        self._boxes = lru_cache(4096)(partial(OpenBoxes, rules))

    def moves(self, positions: Positions) -> Moves:
        cards = map(Scores, *(getattr(positions, column).tolist() for column in Scores._fields))
        moves = [
            self._ask(Situation(self._boxes(open_boxes(scores.state)), roll, positions.rerolls, scores))
            for roll, scores in zip(positions.roll.tolist(), cards, strict=True)
        ]
        return Moves.unexplained(np.array(moves, np.uint8))

    def policy(self) -> Policy:
        """Affordable for a strategy that sees only dice and open boxes. Any other raises NotByStateAlone."""

        @cache
        def plan(mask: int, rerolls: int) -> bytes:
            def ask(rolls: range) -> bytes:
                return bytes(self._ask(Situation(boxes, roll, rerolls, None)) for roll in rolls)

            boxes = self._boxes(mask)
            moves = ask(range(ROLL_COUNT))
            sample = range(mask % 16, ROLL_COUNT, 16)
            if ask(sample) != bytes(moves[roll] for roll in sample):
                raise NotByStateAlone("it does not always make the same move")
            return moves

        def policy(states: np.ndarray, rerolls: int) -> np.ndarray:
            masks = open_boxes(states).tolist()
            moves = bytearray().join(plan(mask, left) for mask in masks for left in range(rerolls + 1))
            return np.frombuffer(moves, np.uint8).reshape(len(states), rerolls + 1, ROLL_COUNT)

        return policy

    def _ask(self, situation: Situation) -> int:
        try:
            answer = _plain_answer(self._strategy(situation))
        except Exception as error:
            line = traceback.extract_tb(error.__traceback__)[-1]
            raise YahtzeeError(
                f"{self.name} raised {type(error).__name__}: {error} "
                f"({Path(line.filename).name}, line {line.lineno}), with {situation}."
            ) from error
        try:
            return self._move(situation, answer)
        except YahtzeeError as error:
            raise YahtzeeError(
                f"{self.name} made an illegal move, {quoted(answer)}, with {situation}. {error}"
            ) from None

    def _move(self, situation: Situation, answer: object) -> int:
        if isinstance(answer, str) and any(map(str.isalpha, answer)):
            return self._box_move(situation, answer)
        if not isinstance(answer, Iterable):
            raise YahtzeeError("Return the name of a box, or the dice to keep.")
        if not situation.rerolls:
            raise YahtzeeError("There is no reroll left, so return the name of a box.")
        keep = parse_dice(answer)
        if keep == situation.dice:  # standing pat: ask for the box
            return self._ask(situation.standing_pat())
        if keep not in parts_of(situation.roll):
            raise YahtzeeError("Those dice are not on the table.")
        return KEEP_NUMBER[keep]

    def _box_move(self, situation: Situation, answer: str) -> int:
        box = answer if answer in situation.open_boxes else box_name(answer, self.rules)
        if box not in situation.open_boxes:
            raise YahtzeeError("That box is already filled.")
        if self.rules.order == "fixed" and box != situation.open_boxes[0]:
            raise YahtzeeError("The boxes are filled from the top down.")
        if self.rules.joker == "forced" and box not in situation.points:
            raise YahtzeeError("The forced joker must go elsewhere.")
        return self._box_moves[box]


def _plain_answer(answer: object) -> object:
    """A box's name or the dice to keep, from any form of them. A generator runs here, and may fail."""
    if isinstance(answer, str | tuple | list) and not isinstance(answer, Option | Choice):
        return answer
    if isinstance(answer, Advice):
        answer = answer.best
    if isinstance(answer, Option | Choice):
        return answer.box or answer.keep
    if isinstance(answer, np.ndarray):
        return answer.tolist()
    return list(islice(answer, _LONGEST_ANSWER)) if isinstance(answer, Iterable) else answer


def import_strategy(name: str) -> Strategy:
    """The function named by "module:name". The module may lie in the current folder, or be a .py path."""
    module, _, function = name.rpartition(":")
    folder = str(Path.cwd())
    if module.endswith(".py"):
        folder = str(Path(module).resolve().parent)
        module = Path(module).stem
    sys.path.insert(0, folder)
    try:
        importlib.invalidate_caches()
        strategy = getattr(importlib.import_module(module), function)
    except Exception as error:
        raise YahtzeeError(f"Cannot load the strategy {name}: {type(error).__name__}: {error}") from error
    finally:
        sys.path.remove(folder)
    if not callable(strategy):
        raise YahtzeeError(f"{name} is not a function.")
    return strategy
