"""An IPython extension for a report's kernels: a matplotlib picture brings its numbers, for the page to offer as CSV.

They take the form of a plotly figure, which templates/saving.js already reads. Every kernel loads this file, so it
imports nothing heavy.
"""

import json
from collections.abc import Iterator
from typing import Any

DRAWN = "yahtzee_drawn"  # the key in an output's metadata
_MOST_NUMBERS = 200_000  # a photograph's pixels would swell the page


def load_ipython_extension(shell: Any) -> None:
    shell.display_formatter.mimebundle_formatter.for_type_by_name("matplotlib.figure", "Figure", with_numbers)


def with_numbers(figure: Any) -> tuple[dict[str, Any], dict[str, str]]:
    """A panel in 3D is left out, since it knows its points only as they fall on the screen."""
    import numpy as np

    panels = [axes for axes in figure.axes if axes.get_label() != "<colorbar>" and axes.name != "3d"]
    traces: list[dict[str, Any]] = []
    layout = {}
    for number, axes in enumerate(panels, 1):
        layout[f"xaxis{number}"] = {"title": {"text": axes.get_xlabel()}}
        layout[f"yaxis{number}"] = {"title": {"text": axes.get_ylabel()}}
        for artist, trace in _series(axes):
            label = artist.get_label() or "_"  # matplotlib's own labels start so
            name = f"series {len(traces) + 1}" if label.startswith("_") else label
            if len(panels) > 1 and axes.get_title():
                name = f"{axes.get_title()}: {name}"
            traces.append({"name": name, "xaxis": f"x{number}", "yaxis": f"y{number}", **trace})
    if not 0 < sum(np.size(trace.get(key, [])) for trace in traces for key in "xyz") <= _MOST_NUMBERS:
        return {}, {}
    title = figure.get_suptitle() or panels[0].get_title()
    text = json.dumps(
        {"title": title, "data": traces, "layout": layout}, default=lambda array: np.ma.asarray(array).tolist()
    )
    return {}, {DRAWN: json.dumps(json.loads(text, parse_constant=lambda _: None))}  # a browser's JSON has no NaN


def _series(axes: Any) -> Iterator[tuple[Any, dict[str, Any]]]:
    """Lines, scattered points, bars and grids of values. A guide such as `axhline` is no data."""
    import numpy as np
    from matplotlib.collections import PathCollection, QuadMesh
    from matplotlib.container import BarContainer

    def points(x: Any, y: Any) -> dict[str, Any]:
        return {"x": _as_labelled(axes.xaxis, x), "y": _as_labelled(axes.yaxis, y)}

    for line in axes.lines:
        if line.get_transform() == axes.transData:
            yield line, points(*line.get_xydata().T)
    for bars in axes.containers:
        if isinstance(bars, BarContainer) and bars.orientation == "horizontal":
            yield bars, {**points(bars.datavalues, [bar.get_center()[1] for bar in bars]), "orientation": "h"}
        elif isinstance(bars, BarContainer):
            yield bars, points([bar.get_center()[0] for bar in bars], bars.datavalues)
    for marks in [*axes.collections, *axes.images]:
        if isinstance(marks, PathCollection):
            yield marks, points(*np.ma.filled(np.ma.asarray(marks.get_offsets(), float), np.nan).T)
        elif (isinstance(marks, QuadMesh) or marks in axes.images) and np.ndim(marks.get_array()) == 2:
            yield marks, {"z": marks.get_array()}


def _as_labelled(axis: Any, places: Any) -> Any:
    """Names and dates, where the axis shows those in place of numbers."""
    from matplotlib import category, dates, ticker

    formatter = axis.get_major_formatter()
    if isinstance(formatter, dates.AutoDateFormatter | dates.ConciseDateFormatter | dates.DateFormatter):
        return [f"{dates.num2date(place):%Y-%m-%d %H:%M:%S}" if place == place else None for place in places]
    is_named = isinstance(axis.get_major_locator(), category.StrCategoryLocator | ticker.FixedLocator)
    ticks = dict(zip(axis.get_ticklocs(), formatter.format_ticks(axis.get_ticklocs()), strict=True)) if is_named else {}
    if all(name.strip("−-+$%.,0123456789 ") == "" for name in ticks.values()):
        return [float(place) for place in places]
    # A group of bars stands about its tick. A point between two ticks has no name.
    nearest = [min(ticks, key=lambda tick: abs(tick - place)) for place in places]
    reach = 0.5 if axis.axes.containers else 0
    return [
        ticks[tick] if abs(tick - place) <= reach else float(place) for tick, place in zip(nearest, places, strict=True)
    ]
