"""The weights lab."""

from html import escape

import ipywidgets as w

from yahtzee._support.estimates import Estimate
from yahtzee._support.text import counted
from yahtzee.device.exports.export import Export, ExportSource, read_exports
from yahtzee.device.exports.learned import learned_from
from yahtzee.game.rules import HANDHELD
from yahtzee.players.handheld.model import Handheld
from yahtzee.players.handheld.settings import Experience, Repair
from yahtzee.players.handheld.weights import WEIGHTS, Weights
from yahtzee.present.widgets.charts import bars_html
from yahtzee.present.widgets.parts import errors_shown_in, export_input, html_panel, row, stack
from yahtzee.records.grading import Grade, grade
from yahtzee.simulation.solitaire import simulate

_RULES_SHOWN = 8


def weights(export: ExportSource | None = None, *, games: int = 4000, seed: int = 0) -> w.Widget:
    """Move the handheld's eight weights, or load an export's, and see what the model then scores."""
    lab = _Lab(games, seed)
    lab.load(read_exports(export) if export else [])
    reset = w.Button(description="Factory weights")
    reset.on_click(lambda _: lab.load([]))
    loading = row(reset, export_input(lab.load, lab.problem))
    return stack("weights", row(*lab.sliders), loading, lab.problem, lab.panel, lab.chart)


class _Lab:
    def __init__(self, games: int, seed: int) -> None:
        self.games = games
        self.seed = seed
        self.experience = Experience(0)
        self.loading = False
        self.source = ""  # of the success rates in force
        self.problem = html_panel()
        self.panel = html_panel()
        self.chart = html_panel()
        self.sliders = [self._slider(place) for place in range(len(WEIGHTS))]
        factory = self._grade(Weights())
        self.factory_losses = factory.cards["mistakes"]
        self.costliest = factory.by("rule")["loss_per_game"].nlargest(_RULES_SHOWN)

    def load(self, exports: list[Export]) -> None:
        learned, self.experience = learned_from(exports[-1] if exports else None)
        self.source = exports[-1].source if exports else ""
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
        with errors_shown_in(self.problem, self.panel, self.chart):
            graded = self._grade(Weights.from_printed(slider.value for slider in self.sliders))
            gain = Estimate.of(self.factory_losses - graded.cards["mistakes"])
            kinds = ", ".join(f"{kind} {points:.1f}" for kind, points in graded.by("kind")["loss_per_game"].items())
            change = f"{gain:+.1f} on" if gain.mean else "the same as with"
            self.panel.value = (
                f"<p><b>The model averages {graded.strength:.1f}</b>, which is {change} the factory weights. It loses "
                f"{graded.loss:.1f} points a game to optimal play ({kinds}). Hard, handheld rules, "
                f"{counted(self.games, 'game')} on the same dice; ± is one standard error.</p>{self._rates_note()}"
            )
            now = graded.by("rule")["loss_per_game"].reindex(self.costliest.index, fill_value=0)
            both = now.to_frame("these weights").assign(factory=self.costliest)
            self.chart.value = bars_html(both, "Points lost in a game by the AI's costliest rules")

    def _rates_note(self) -> str:
        if not self.source:
            return ""
        return (
            f"<p>The success rates of {escape(self.source)} are in force too: besides its weights, the AI remembers "
            "how often its chases have paid. <i>Factory weights</i> clears them.</p>"
        )
