"""Live charts as plain HTML. Unlike a plotly widget, they load at once, fit any width and follow the theme."""

from collections.abc import Sequence

import pandas as pd

from yahtzee.present.templates import templates

_TICKS = 10  # along the foot of a curve, at most


def curve_html(chances: Sequence[float], title: str, unit: str) -> str:
    """The chance after each roll, from the first. The unit is "roll" or "reroll"."""
    return templates.get_template("curve.html").render(
        chances=chances, title=title, unit=unit, top=max(chances) or 1, tick=1 + (len(chances) - 1) // _TICKS
    )


def bars_html(table: pd.DataFrame, title: str) -> str:
    """A group of bars for each row."""
    return templates.get_template("bars.html").render(table=table, title=title, top=table.max(axis=None) or 1)
