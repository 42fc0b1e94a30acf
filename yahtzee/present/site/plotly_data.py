"""An IPython extension for a report's kernels: a plotly figure is shown as its data alone.

Plotly's own way imports nbformat, which takes each notebook about two seconds.
"""

import json
from typing import Any

from IPython.display import display

PLOTLY = "application/vnd.plotly.v1+json"


def load_ipython_extension(shell: Any) -> None:
    shell.display_formatter.ipython_display_formatter.for_type("plotly.graph_objs._figure.Figure", _show)


def _show(figure: Any) -> None:
    display({PLOTLY: json.loads(figure.to_json())}, raw=True)
