"""What the widgets share."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Any
from uuid import uuid4

import ipywidgets as w
from anywidget import AnyWidget
from traitlets import Unicode

from yahtzee._support.errors import YahtzeeError
from yahtzee.present.app import scripts


def source(name: str) -> str:
    return (Path(__file__).parent / name).read_text("utf-8")


class KernelWatcher(AnyWidget):
    """A notice that Python is busy or has stopped. Only the browser can give it."""

    _esm = scripts.source("kernel.js")
    comm_id = Unicode().tag(sync=True)  # Jupyter's channel to this widget, which ends with the kernel

    def __init__(self, **traits: Any) -> None:
        comm_id = uuid4().hex
        super().__init__(model_id=comm_id, comm_id=comm_id, **traits)


def message_of(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):  # one that lands in an import leaves that library half loaded
        return "It was stopped. Try again, and if that fails, restart the kernel."
    return str(error) if isinstance(error, YahtzeeError) else repr(error)


@contextmanager
def errors_shown_in(panel: w.HTML, *outdated: w.HTML) -> Iterator[None]:
    """An exception in a callback would otherwise vanish into the log. Old answers go, since they no longer hold."""
    try:
        yield
    except (Exception, KeyboardInterrupt) as error:  # the second is JupyterLab's stop button
        panel.value = alert_html(message_of(error))
        for other in outdated:
            other.value = ""


def alert_html(message: str) -> str:
    return f'<p role="alert">{escape(message)}</p>'


def row(*children: w.Widget) -> w.Box:
    return w.HBox(children, layout={"flex_flow": "row wrap", "align_items": "center"})


def html_panel(html: str = "") -> w.HTML:
    """For text and tables."""
    return w.HTML(html).add_class("yz-panel")


def stack(name: str, *children: w.Widget) -> w.Box:
    """A whole widget, with the style sheet that its parts use."""
    style = w.HTML(f"<style>{source('style.css')}</style>", layout={"display": "none"})
    return w.VBox([style, KernelWatcher(), *children]).add_class("yz-widget").add_class(f"yz-{name}")


def on_change(controls: Iterable[w.Widget], panels: list[w.HTML], update: Callable[[], None]) -> None:
    """Run `update` now, and whenever one of the controls changes. Errors appear in the first panel."""

    def guarded(_: object = None) -> None:
        with errors_shown_in(*panels):
            update()

    for control in controls:
        control.observe(guarded, "value")
    guarded()
