"""The one way that a widget takes exports: uploaded or pasted. Each upload or paste replaces the one before."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w
from anywidget import AnyWidget
from traitlets import Int

from yahtzee._support.errors import YahtzeeError
from yahtzee._support.files import MB
from yahtzee.handheld.diagnosis.history import History, history
from yahtzee.handheld.exports.export import SIZE_LIMIT, read_named
from yahtzee.present.notebook.widgets.parts import errors_shown_in, source


class ExportInput(AnyWidget):
    """Gives `show` the exports, oldest first. An error appears in the first panel, and empties the others."""

    _esm = source("exports.js")
    size_limit = Int(SIZE_LIMIT).tag(sync=True)  # bytes, for all the files of one upload

    def __init__(self, show: Callable[[History], None], *panels: w.HTML) -> None:
        super().__init__()
        self._show = show
        self._panels = panels
        self.on_msg(self._take)

    def _take(self, _widget: AnyWidget, message: dict[str, Any], contents: list[bytes]) -> None:
        names = message["names"]
        what = names[0] if len(names) == 1 else f"these {len(names)} files together"
        with errors_shown_in(*self._panels):
            if message["size"] > SIZE_LIMIT:
                raise YahtzeeError(f"The size of {what} is over the limit of {SIZE_LIMIT // MB} MB.")
            if len(contents) != len(names):
                raise YahtzeeError(f"The browser could not read {what}. Try the upload again.")
            files = zip(names, contents, strict=True)
            self._show(history([export for name, data in files for export in read_named(bytes(data), name)]))
