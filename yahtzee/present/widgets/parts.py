"""What the widgets share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape

import ipywidgets as w

from yahtzee._support.errors import YahtzeeError
from yahtzee.device.export import Export, read_named


@contextmanager
def errors_shown_in(panel: w.HTML) -> Iterator[None]:
    """An exception in a callback would otherwise vanish into the log."""
    try:
        yield
    except YahtzeeError as error:
        panel.value = f'<p role="alert" style="color: #b34700">{escape(str(error))}</p>'


def row(*children: w.Widget) -> w.Box:
    return w.HBox(children, layout={"flex_flow": "row wrap", "align_items": "center"})


def export_input(on_exports: Callable[[list[Export]], None], panel: w.HTML) -> w.Box:
    """An upload button and a box to paste into. Errors appear in `panel`."""
    upload = w.FileUpload(description="Upload", multiple=True)
    paste = w.Textarea(
        placeholder="... or paste the export here", rows=2, layout={"width": "24em", "max_width": "100%"}
    )

    def read(texts: dict[str, bytes] | dict[str, str]) -> None:
        with errors_shown_in(panel):
            if any(text.strip() for text in texts.values()):
                on_exports([export for name, text in texts.items() for export in read_named(text, name)])

    upload.observe(lambda _: read({file["name"]: bytes(file["content"]) for file in upload.value}), "value")
    paste.observe(lambda _: read({"the pasted text": paste.value}), "value")
    return row(upload, paste)


def html_panel() -> w.HTML:
    """Text and tables, styled like a notebook's own output."""
    return w.HTML().add_class("jp-RenderedHTMLCommon")
