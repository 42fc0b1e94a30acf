"""Training a learner, and playing against it."""

from html import escape

import ipywidgets as w

from yahtzee._support.errors import whole_number
from yahtzee._support.files import PathLike
from yahtzee._support.text import counted
from yahtzee.core.game.rules import HANDHELD, Rules, RulesLike, load_rules
from yahtzee.core.solver.values import optimal_mean
from yahtzee.play.games import training
from yahtzee.play.games.throws import seeded
from yahtzee.play.players.learner.learner import Learner
from yahtzee.present.notebook.widgets.parts import errors_shown_in, html_panel, row, stack
from yahtzee.present.notebook.widgets.play import play

_OFFERED = (0, 10, 30, 100, 300, 1000, 3000, 10_000)  # games
_ABOUT = (
    "<p>The <i>learner</i> is a computer player that starts with no strategy, and learns from its own games. "
    "Choose how many games it may learn from, and press <i>Train</i>. You can then play against it.</p>"
)


def train(games: int = 100, *, seed: int = 0, rules: RulesLike | None = None, folder: PathLike = ".") -> w.Widget:
    """Choose a number of games, train a learner on them, see its exact average, and play against it."""
    games = whole_number("The number of games", games, 0, 10**7)
    trainer = _Trainer(games, seeded(seed).seed, load_rules(rules or HANDHELD), folder)
    return stack("train", html_panel(_ABOUT), row(trainer.games, trainer.button), trainer.answer, trainer.table)


class _Trainer:
    def __init__(self, games: int, seed: int, rules: Rules, folder: PathLike) -> None:
        self.seed = seed
        self.rules = rules
        self.folder = folder
        options = [(f"{number:,}", number) for number in sorted({*_OFFERED, games})]
        self.games = w.Dropdown(options=options, value=games, description="Games", layout={"width": "14em"})
        self.button = w.Button(description="Train")
        self.answer = html_panel()
        self.table = w.VBox()  # holds the game, once there is a learner to play
        self.games.observe(lambda _: self._forget(), "value")
        self.button.on_click(lambda _: self._train())

    def _forget(self) -> None:
        """The answer and the game were those of another number of games."""
        old, self.table.children = self.table.children, ()
        for game in old:
            game.close()
        self.answer.value = ""
        self.button.disabled = False

    def _train(self) -> None:
        if self.table.children:  # the second half of a double tap
            return
        games = self.games.value
        self.games.disabled = self.button.disabled = True
        try:
            with errors_shown_in(self.answer):
                self.answer.value = f"<p>Learning from {counted(games, 'game')}. The first time takes the longest.</p>"
                learner = self._learner(games)
                self.answer.value = "<p>Working out its exact average.</p>"
                summary = self._summary(learner)
                self.table.children = (play(learner, folder=self.folder),)
                self.answer.value = summary
        finally:
            self.games.disabled = False
            self.button.disabled = bool(self.table.children)

    def _learner(self, games: int) -> Learner:
        """A stored game is found by its opponent's name, so each learner needs a name of its own."""
        name = f"Learner {games}" + (f" seed {self.seed}" if self.seed else "")
        return Learner(name, self.rules, training.train(games, seed=self.seed, rules=self.rules).numbers, games)

    def _summary(self, learner: Learner) -> str:
        return (
            f"<p><b>After {counted(learner.games, 'game')} the learner averages {learner.mean_score:.2f} points a "
            f"game.</b> Perfect play averages {optimal_mean(self.rules):.2f}. Both figures are exact "
            f"({escape(self.rules.title)}, seed {self.seed}). It learns nothing more while it plays you.</p>"
        )
