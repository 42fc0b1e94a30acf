"""The weights lab."""

from html import escape

import ipywidgets as w

from yahtzee._support.errors import YahtzeeError
from yahtzee._support.estimates import Estimate
from yahtzee._support.text import counted
from yahtzee.core.game.rules import HANDHELD
from yahtzee.handheld.diagnosis.history import History, history
from yahtzee.handheld.exports.export import Export, ExportSource
from yahtzee.handheld.exports.learned import learned_from
from yahtzee.handheld.v1.model import Handheld
from yahtzee.handheld.v1.settings import Experience, Repair
from yahtzee.handheld.v1.weights import WEIGHTS, Weights
from yahtzee.people.judging.grading import Grade, grade
from yahtzee.play.games.simulation import simulate
from yahtzee.present.notebook.widgets.exports import ExportInput
from yahtzee.present.notebook.widgets.parts import alert_html, errors_shown_in, html_panel, row, stack
from yahtzee.present.templates import templates

_RULES_SHOWN = 8
_ABOUT = (
    "<p>The handheld’s computer player follows rules of thumb, which it adjusts with eight numbers called "
    "<i>weights</i>. Move a weight, and see what our model of that player then scores. To try your own handheld’s "
    "weights, upload or paste its export: the text from Tools, Export Stats.</p>"
)
_CHART_TITLE = "Points lost in an average game by the rules of thumb that cost a new handheld the most"
_KINDS = {"stop": "when to stop rolling", "keep": "which dice to keep", "box": "which box to fill"}


def weights(export: ExportSource | None = None, *, games: int = 4000, seed: int = 0) -> w.Widget:
    """Move the handheld's eight weights, or load an export's, and see what the model then scores."""
    lab = _Lab(games, seed)
    if export:
        found = history(export)
        lab.load(_newest(found), found)
    else:
        lab.load()
    reset = w.Button(description="Factory weights")
    reset.on_click(lambda _: lab.load())
    loading = row(reset, ExportInput(lab.take, lab.problem))
    return stack("weights", html_panel(_ABOUT), row(*lab.sliders), loading, lab.problem, lab.origin, lab.answer)


def _newest(found: History) -> Export:
    """The newest export that has weights, if any has."""
    exports = [diagnosis.export for diagnosis in found.diagnoses]
    return next((export for export in reversed(exports) if export.weights and not export.installed), exports[-1])


class _Lab:
    def __init__(self, games: int, seed: int) -> None:
        self.games = games
        self.seed = seed
        self.experience = Experience(0)
        self.loading = False
        self.origin = html_panel()  # the export in use, and its warnings
        self.problem = html_panel()
        self.panel = html_panel()
        self.chart = html_panel()
        self.answer = w.VBox([self.panel, self.chart])
        self.sliders = [self._slider(place) for place in range(len(WEIGHTS))]
        factory = self._grade(Weights())
        self.factory_losses = factory.cards["mistakes"]
        self.costliest = factory.by("rule")["loss_per_game"].nlargest(_RULES_SHOWN)

    def take(self, found: History) -> None:
        try:
            self.load(_newest(found), found)
        except YahtzeeError as error:  # a warning may give the cause, such as an export that is cut off
            self.problem.value = alert_html(f"{error} The sliders have not moved.") + _warnings_html(found)

    def load(self, export: Export | None = None, among: History | None = None) -> None:
        """With no export, the factory's weights."""
        learned, self.experience = learned_from(export)
        self.origin.value = _origin_html(export, among) if export and among else ""
        self.loading = True  # one update, not eight
        for slider, printed in zip(self.sliders, learned.printed.values(), strict=True):
            slider.value = printed
        self.loading = False
        self._update()

    def _slider(self, place: int) -> w.FloatSlider:
        weight = WEIGHTS[place]
        least, most, step = (byte / weight.printed_unit for byte in (weight.least, weight.most, 1))
        look = {
            "style": {"description_width": "11em"},
            "layout": {"width": "27em", "max_width": "100%"},
            "readout_format": {1: ".0f", 10: ".1f", 50: ".2f"}[weight.printed_unit],
        }
        slider = w.FloatSlider(
            min=least, max=most, step=step, description=weight.label, continuous_update=False, **look
        )
        slider.observe(lambda _: self._update(), "value")
        return slider

    def _grade(self, weights: Weights) -> Grade:
        model = Handheld(HANDHELD, "hard", [(weights, self.experience)], Repair(0))
        log = simulate(model, self.games, seed=self.seed, log=True).log
        assert log
        return grade(log, model=model)

    def _update(self) -> None:
        if self.loading:
            return
        self.problem.value = ""
        self.answer.add_class("yz-outdated")
        with errors_shown_in(self.problem, self.panel, self.chart):
            graded = self._grade(Weights.from_printed(slider.value for slider in self.sliders))
            self.panel.value = self._summary(graded)
            now = graded.by("rule")["loss_per_game"].reindex(self.costliest.index, fill_value=0)
            both = now.to_frame("these weights").assign(**{"factory weights": self.costliest})
            bars = templates.get_template("bars.html")
            self.chart.value = bars.render(table=both, title=_CHART_TITLE, top=both.max(axis=None) or 1)
        self.answer.remove_class("yz-outdated")

    def _summary(self, graded: Grade) -> str:
        gains = self.factory_losses - graded.cards["mistakes"]
        change = "the same as"
        if gains.mean() > 0:
            change = f"{Estimate.of(gains):.1f} points more than"
        elif gains.mean() < 0:
            change = f"{Estimate.of(-gains):.1f} points fewer than"
        losses = graded.by("kind")["loss_per_game"]
        kinds = ", ".join(f"{points:.1f} on {_KINDS[str(kind)]}" for kind, points in losses.items())
        return (
            f"<p><b>The model averages {graded.strength:.1f} points a game.</b> That is {change} with the factory "
            f"weights, which a new handheld has. It is {graded.loss:.1f} points short of perfect play, and loses "
            f"{kinds}.</p><p>These figures come from {counted(self.games, 'simulated game')} at the Hard level, "
            "under the handheld’s rules, with the same dice for every set of weights. The number after ± is the "
            "standard error: about how far the figure could be off by chance.</p>"
        )


def _warnings_html(found: History) -> str:
    return "".join(f'<p class="yz-warning">Warning: {escape(warning)}</p>' for warning in found.warnings)


def _origin_html(export: Export, among: History) -> str:
    games = "" if export.games is None else f", made after {counted(export.games, 'game')}"
    return (
        f"{_warnings_html(among)}<p>You loaded the weights of {escape(export.source)}{games}. "
        "A whole export also records how often the player’s tries for a Yahtzee or a straight have worked. "
        "If yours does, the model uses that too, even if you move a slider, until you press <i>Factory weights</i>.</p>"
    )
