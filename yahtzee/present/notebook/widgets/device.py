"""A diagnosis of whatever export is uploaded or pasted."""

import ipywidgets as w

from yahtzee.handheld.diagnosis.history import History
from yahtzee.present.notebook.widgets.exports import ExportInput
from yahtzee.present.notebook.widgets.parts import html_panel, stack

_ABOUT = (
    "<p>See how well your handheld’s computer player plays. On the handheld choose Tools, then Export Stats. "
    "The text that it sends to your serial monitor is an <i>export</i>: paste it here, or upload it as a file. "
    "Upload several together to see how the player has changed.</p>"
)


def device() -> w.Widget:
    """Upload or paste an export from the handheld, and read how well its computer player plays."""
    panel = html_panel()

    def show(found: History) -> None:
        panel.value = "<p>Working on it. The first export takes the longest.</p>"
        panel.value = found._repr_html_()

    return stack("device", html_panel(_ABOUT), ExportInput(show, panel), panel)
