"""From an executed notebook to its page: nbconvert removes what the tags say, and fills templates/cells.html."""

import json
import re
from functools import partial
from html import unescape
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from jinja2 import PackageLoader, PrefixLoader
from nbconvert.exporters import TemplateExporter
from nbconvert.preprocessors import TagRemovePreprocessor
from nbformat import NotebookNode
from nbformat.v4 import new_raw_cell

from yahtzee._support.errors import warn
from yahtzee.present.notebook.as_text import SAID
from yahtzee.present.notebook.plot import CLEAR, CONTROL_HEIGHT, TITLE_LINE_HEIGHT
from yahtzee.present.site.apps import odds_explorer
from yahtzee.present.site.execute import LIVE
from yahtzee.present.site.links import data_address, name_anchors, name_tables, page_name, quote_attachments, tidied
from yahtzee.present.site.macros import DEFINITION, definitions_html, drop_unused_definitions
from yahtzee.present.site.page import Page, removals
from yahtzee.present.site.plotly_data import PLOTLY
from yahtzee.present.site.prose import markdown_html, python_html
from yahtzee.present.templates import templates

_REMOVE = TagRemovePreprocessor(
    remove_cell_tags={"remove-cell", "remove_cell"},
    remove_input_tags={"remove-input", "remove_input"},
    remove_all_outputs_tags={"remove-output", "remove_output"},
)


class _Exporter(TemplateExporter):
    def _validate_preprocessor(self, *_: Any) -> None:
        """JupyterLab opens a notebook that bends the format, so such a notebook is published too."""


def make_page(path: Path, notebook: NotebookNode, inputs: str) -> Page:
    soup = BeautifulSoup(_cells_html(path, notebook), "html.parser")
    drop_unused_definitions(soup)
    name_anchors(soup, taken={"Downloads", "page", "summary"})
    name_tables(soup, path)
    heading = soup.select_one("[data-part=text] h1")
    paragraph = _for_summary(soup, "[data-part=prose] p") or _for_summary(soup, "[data-part=text] p")
    answer = paragraph.decode_contents() if paragraph else ""
    if 'class="tex"' in answer:  # its formulas may use the page's macros
        macros = [f"<span hidden>{tex}</span>" for tex in soup.select("span.tex") if DEFINITION.search(tex.text)]
        answer = "".join([*macros, answer])
    if heading and any("parameters" in cell.metadata.get("tags", []) for cell in notebook.cells):
        heading.insert_after(*(part for part in soup.select("[data-summary]:not(details *)") if not part.h1))
    for part in soup.select("[data-part], [data-summary]"):
        part.unwrap()
    for fold in reversed(soup.select("details.code + details.code")):  # cells with no output share a fold
        fold.find_previous_siblings("details")[0].extend(fold.extract().select(".highlight"))

    label = re.sub(r"[-_]+", " ", re.sub(r"^\d+[-_ ]+", "", path.stem))
    label = label[:1].upper() + label[1:]
    body = templates.get_template("notebook.html").render(
        missing_heading="" if heading else label,
        cells=str(soup),
        source=path.name,
        address=data_address("application/x-ipynb+json", _to_download(path)),
        is_whole=all(map(_is_published, notebook.cells)),
    )
    return Page(
        name=page_name(path),
        label=label,
        question=" ".join(heading.get_text().split()) if heading else label,
        body=body,
        answer=answer,
        rules=notebook.metadata.get("rules", ""),
        inputs=inputs if notebook.metadata.get("reads_exports") else "",
        removed=removals(notebook),
    )


def _cells_html(path: Path, notebook: NotebookNode) -> str:
    cells = []
    for number, cell in enumerate(notebook.cells, 1):  # before any is removed
        cell.metadata["where"] = f"{path.name}, cell {number}"
        if any(tag.startswith("remove") or tag == LIVE for tag in cell.metadata.get("tags", [])):
            cells.append(new_raw_cell(definitions_html(cell), metadata={"format": "text/html"}))
        cells.append(cell)
    filters = {
        "markdown": markdown_html,
        "python": python_html,
        "plotly": _figure_html,
        "quote_attachments": quote_attachments,
        "tidied": partial(tidied, notebook=path),
        "json": partial(json.dumps, indent=2, ensure_ascii=False),
        "as_printed": _as_printed,
        "warn": lambda message: warn(message) or "",  # type: ignore[func-returns-value]
    }
    exporter = _Exporter(
        template_file="yahtzee/cells.html",
        template_paths=[],
        extra_loaders=[PrefixLoader({"yahtzee": PackageLoader("yahtzee.present")})],
        default_preprocessors=[],
        preprocessors=[_REMOVE],
        filters=filters,
    )
    exporter.environment.autoescape = exporter.environment.trim_blocks = exporter.environment.lstrip_blocks = True
    widgets = notebook.metadata.get("widgets", {}).get("application/vnd.jupyter.widget-state+json", {}).get("state", {})
    resources = {"source": path.name, "plotly": PLOTLY, "said": SAID, "widgets": widgets, "odds": odds_explorer}
    return exporter.from_notebook_node(NotebookNode(notebook, cells=cells), resources)[0]


def _figure_html(figure: dict[str, Any]) -> str:
    """A plotly figure, which templates/page.js draws."""
    layout = dict(figure.get("layout", {}))
    is_ours = layout.get("template", {}).get("layout", {}).get("paper_bgcolor") == CLEAR
    caption = ""
    control = None
    if is_ours:
        lines = layout.pop("title", {}).get("text", "").split("<br>")
        caption = unescape("".join(lines))  # a caption wraps to the screen
        layout["height"] = layout.get("height", 450) - TITLE_LINE_HEIGHT * (len(lines) - 1)
        control = _take_control(layout)
        layout["margin"] = {"t": 15}
    spec = {"data": figure["data"], "layout": layout, "frames": figure.get("frames", []), "control": control}
    return templates.get_template("figure.html").render(
        caption=caption, control=control, is_ours=is_ours, figure=spec, height=layout.get("height", 450)
    )


def _take_control(layout: dict[str, Any]) -> dict[str, Any] | None:
    """The browser's own menus and sliders replace those of `plot.slider`, which a finger works badly."""
    for key, kind, steps in [("updatemenus", "menu", "buttons"), ("sliders", "slider", "steps")]:
        if len(layout.get(key, [])) == 1 and "name" in layout[key][0]:
            (control,) = layout.pop(key)
            layout["height"] -= CONTROL_HEIGHT
            return {
                "kind": kind,
                "name": unescape(control["name"]),
                "start": control["active"],
                "labels": [unescape(step["label"]) for step in control[steps]],
                "styles": [step["args"][0] for step in control[steps]],
            }
    return None


def _as_printed(text: str) -> str:
    """Without colour codes, and without what a carriage return or a backspace wrote over."""
    text = re.sub(r"\x1b\[[0-9;]*[A-Za-z]|^.*\r(?=.)", "", text, flags=re.MULTILINE)
    kept: list[str] = []
    for character in text:
        if character != "\b":
            kept.append(character)
        elif kept and kept[-1] != "\n":
            kept.pop()
    return "".join(kept)


def _for_summary(soup: BeautifulSoup, selector: str) -> Tag | None:
    """The first that is not folded away, among the cells tagged `summary` if there are any."""
    among = "[data-summary] " if soup.select_one("[data-summary] [data-part]") else ""
    found = soup.select(f"{among}{selector}:not(details *)")
    return next((part for part in found if not DEFINITION.search(part.string or "")), None)  # that shows nothing


def _is_published(cell: dict[str, Any]) -> bool:
    return (_REMOVE.remove_cell_tags | _REMOVE.remove_input_tags).isdisjoint(cell["metadata"].get("tags", []))


def _to_download(path: Path) -> bytes:
    """Without outputs, or what a tag removes. From the file, since running a notebook adds timings to it."""
    notebook: dict[str, Any] = json.loads(path.read_bytes())
    notebook["metadata"].pop("widgets", None)
    notebook["cells"] = [*filter(_is_published, notebook.get("cells", []))]
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, ensure_ascii=False).encode()
