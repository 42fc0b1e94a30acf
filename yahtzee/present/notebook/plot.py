"""Plotly figures from pandas tables, in one colour-blind-safe theme.

A table's index runs along one axis and gives it its name; each column is a series. A cell may be
an estimate, whose standard error becomes its error bar.
"""

import re
from collections.abc import Mapping
from html import escape
from math import floor, isfinite, log10, nan
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from yahtzee._support.errors import YahtzeeError, quoted, unknown, wrong_type
from yahtzee._support.estimates import Estimate
from yahtzee.present.notebook.authoring import as_people_write

__all__ = ["bars", "heatmap", "histogram", "lines", "slider"]

Table: TypeAlias = pd.DataFrame | pd.Series
Errors: TypeAlias = Table | tuple[Table, Table] | None  # half-widths, or the reach below and above

CLEAR = "rgba(0,0,0,0)"  # with greys for the rest, a figure suits a light page and a dark one
CONTROL_HEIGHT = 90
TITLE_LINE_HEIGHT = 20
_TITLE_LINE = re.compile(r".{1,36}(?:\s+|$)|.{36}")  # fits a phone; only a longer word is broken
_GREY = "#7a7a7a"
# Okabe and Ito's palette, with brown and grey for its black and yellow, which would vanish on one or the other.
_COLOURS = ["#1583C4", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9", "#9C7A3C", "#888888"]
_AXIS = {"gridcolor": "rgba(128,128,128,0.22)", "zerolinecolor": _GREY, "automargin": True, "title": {"standoff": 8}}
_THEME = go.layout.Template(
    layout={
        "colorway": _COLOURS,
        "font": {"family": "system-ui, sans-serif", "size": 13, "color": _GREY},
        "hoverlabel": {"bgcolor": "white", "font": {"color": "#222222"}},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "xaxis": _AXIS,
        "yaxis": _AXIS,
        "title": {"x": 0, "y": 1, "yanchor": "top", "pad": {"l": 5, "t": 20}, "font": {"size": 15}},
        "legend": {"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom"},
        "margin": {"l": 10, "r": 15, "b": 10},
        "minreducedheight": 20,  # or a chart with few bars would grow into its title
    }
)


def lines(table: Table, title: str, unit: str, *, errors: Errors = None, percent: bool = False) -> go.Figure:
    """A line for each column. `errors` has the same shape, and gives it error bars."""
    table, errors = _means_and_errors(table, errors)
    figure = _figure(title, 380, table.shape[1])
    for place, name in enumerate(table):
        series = table[name].dropna().astype(float)
        reach = _error_bars(errors, place, series.index)
        figure.add_scatter(
            x=_labels(series.index),
            y=series.to_numpy(),
            name=_text(as_people_write(name)),
            mode="lines+markers" if len(series) <= 40 else "lines",
            marker={"symbol": place % 5},
            error_y=reach,
            hovertext=_readings(series, reach, unit, percent, named=table.shape[1] > 1) if reach else None,
            hovertemplate="%{hovertext}<extra></extra>" if reach else None,
        )
    figure.update_xaxes(title=_text(table.index.name))
    figure.update_yaxes(_scale(unit, percent))
    return figure.update_layout(hovermode="x unified")


def bars(table: Table, title: str, unit: str, *, errors: Errors = None, percent: bool = False) -> go.Figure:
    """A group of bars for each row, lying down so that long names fit a phone."""
    table, errors = _means_and_errors(table, errors)
    figure = _figure(title, 150 + len(table) * (12 + 12 * table.shape[1]), table.shape[1])
    for place, name in enumerate(table):
        series = table[name].astype(float)
        reach = _error_bars(errors, place, table.index)
        figure.add_bar(
            x=series.to_numpy(),
            y=_labels(table.index),
            name=_text(as_people_write(name)),
            orientation="h",
            error_x=reach,
            hovertext=_readings(series, reach, unit, percent, named=table.shape[1] > 1),
            hovertemplate="%{y}<br>%{hovertext}<extra></extra>",
        )
    figure.update_yaxes(type="category", autorange="reversed", showgrid=False, dtick=1, ticksuffix=" ")
    return figure.update_xaxes(_scale(unit, percent))


def histogram(shares: Table, title: str, width: int) -> go.Figure:
    """Shares of games by score, added up in bins of this width. Each is drawn at its middle."""
    shares = _frame(shares)
    middles = (shares.index // width + 0.5) * width
    return lines(shares.groupby(middles).sum().rename_axis(shares.index.name), title, "share of games", percent=True)


def heatmap(table: Table, title: str, unit: str, *, percent: bool = False) -> go.Figure:
    """A cell for each number. `unit` names the columns. A small table shows its numbers too."""
    table, _ = _means_and_errors(table, None)
    small = table.shape[1] <= 8
    digits = ".1%" if percent else ".3~g"
    figure = _figure(title, min(140 + 40 * len(table), 560))
    figure.add_heatmap(
        z=table.to_numpy(float),
        x=_labels(table.columns),
        y=_labels(table.index),
        colorscale="Blues",
        showscale=not small,
        xgap=1 if small else 0,
        ygap=1 if small else 0,
        texttemplate=f"%{{z:{digits}}}" if small else None,
        hovertemplate=f"%{{y}}, %{{x}}: %{{z:{digits}}}<extra></extra>",
    )
    figure.update_yaxes(title=_text(table.index.name), autorange="reversed", showgrid=False, zeroline=False)
    return figure.update_xaxes(title=_text(unit), showgrid=False, zeroline=False)


def slider(figures: Mapping[Any, go.Figure], label: str, *, start: Any = None, menu: bool = False) -> go.Figure:
    """One figure that switches among several, with plotly's own slider or menu: it needs no Python."""
    if not isinstance(figures, Mapping) or not all(isinstance(one, go.Figure) for one in figures.values()):
        raise YahtzeeError("A slider needs a dict with a figure for each of its steps.")
    keys = list(figures)
    if start is not None and start not in keys:
        raise unknown("step", start, map(str, keys))
    active = 0 if start is None else keys.index(start)
    combined = go.Figure(layout=figures[keys[active]].layout)
    owners = [key for key, figure in figures.items() for _ in figure.data]
    for key, figure in figures.items():
        for place, trace in enumerate(figure.data):
            colour = {} if trace.type == "heatmap" else {"marker_color": _COLOURS[place % len(_COLOURS)]}
            combined.add_trace(trace)
            combined.data[-1].update(visible=key == keys[active], **colour)
    steps = [
        {
            "label": _text(as_people_write(key)),
            "method": "restyle",
            "args": [{"visible": [owner == key for owner in owners]}],
        }
        for key in keys
    ]
    combined.update_layout(height=combined.layout.height + CONTROL_HEIGHT)
    control = {"name": _text(label), "active": active}
    if menu:
        below = {"x": 0, "xanchor": "left", "y": 0, "yanchor": "top", "direction": "up", "pad": {"t": 55}}
        return combined.update_layout(updatemenus=[{**control, "buttons": steps, **below}])
    shown = {"currentvalue": {"prefix": f"{_text(label)}: "}, "pad": {"t": 55}}
    return combined.update_layout(sliders=[{**control, "steps": steps, **shown}])


def _frame(table: Any) -> pd.DataFrame:
    """An array, a sympy matrix, a list or a dict will do too."""
    if isinstance(table, Mapping):
        table = table if any(map(np.ndim, table.values())) else pd.Series(table)
    elif not isinstance(table, Table):
        if np.ndim(table) not in (1, 2):
            raise wrong_type("What is plotted", "a table of numbers, such as a result's .table", table)
        table = np.asarray(table)
    return pd.DataFrame(table)


def _means_and_errors(table: Table, errors: Errors) -> tuple[pd.DataFrame, Errors]:
    table = _frame(table)
    if text := [cell for cell in table.to_numpy().flat if isinstance(cell, str)]:
        raise YahtzeeError(f"Only numbers can be plotted, and this table holds the text {quoted(text[0])}.")
    if not any(isinstance(cell, Estimate) for cell in table.to_numpy().flat):
        return table, errors
    means = table.map(lambda cell: cell.mean if isinstance(cell, Estimate) else cell)
    return means, table.map(lambda cell: getattr(cell, "standard_error", nan)) if errors is None else errors


def _figure(title: str, height: int, series: int = 1) -> go.Figure:
    """Plotly would cut a long title off, so it is broken into lines, and each gets its room."""
    text = "<br>".join(map(_text, _TITLE_LINE.findall(str(title or ""))))
    room = TITLE_LINE_HEIGHT * text.count("<br>")
    top = 40 + room + 20 * min(series, 4)  # on a phone, the legend takes a line for each series
    return go.Figure(layout={"template": _THEME, "title": text, "height": height + room, "margin": {"t": top}})


def _text(text: object) -> str:
    """Plotly reads tags in labels, and users' text must stay text."""
    return "" if text is None else escape(str(text), quote=False)


def _labels(index: pd.Index) -> list[Any]:
    return [
        _text(as_people_write(label).replace("_", " ")) if isinstance(label, str) else label for label in index.tolist()
    ]


def _scale(unit: str, percent: bool) -> dict[str, Any]:
    formats = {"tickformat": ".3~%", "hoverformat": ".3%"} if percent else {"hoverformat": ".5~g"}
    return {"title": _text(unit), **formats}


def _error_bars(errors: Errors, place: int, index: pd.Index) -> dict[str, Any] | None:
    if errors is None:
        return None
    sides = errors if isinstance(errors, tuple) else (errors, errors)
    below, above = (pd.DataFrame(side).iloc[:, place].loc[index].to_numpy(float) for side in sides)
    return {"arrayminus": below, "array": above, "thickness": 1.5, "width": 3, "color": _GREY}


def _readings(series: pd.Series, reach: dict[str, Any] | None, unit: str, percent: bool, *, named: bool) -> list[str]:
    """What a tap on each point shows, such as "21.7 points", and under it "error bar: 20.4 to 22.8"."""
    name = f"{_text(as_people_write(series.name))}: " if named else ""
    scale, sign = (100, "%") if percent else (1, "")
    readings = []
    for place, value in enumerate(series * scale):
        below, above = (reach[side][place] * scale if reach else nan for side in ("arrayminus", "array"))
        has_bar = below + above > 0
        decimals = _decimals(max(below, above), 2) if has_bar else _decimals(value, 4)
        middle, low, high = (f"{number:z,.{decimals}f}" for number in (value, value - below, value + above))
        if not has_bar and decimals:
            middle = middle.rstrip("0").rstrip(".")
        bar = f"<br>error bar: {low}{sign} to {high}{sign}" if has_bar else ""
        readings.append(f"{name}{middle}{sign} {_text(unit)}{bar}")
    return readings


def _decimals(number: float, digits: int) -> int:
    """How many decimals show this many of a number's leading digits."""
    return max(0, digits - 1 - floor(log10(abs(number)))) if number and isfinite(number) else 0
