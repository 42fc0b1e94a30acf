"""From an executed notebook to HTML that needs no network: formulas become MathML."""

import json
import re
from dataclasses import dataclass
from html import unescape
from typing import Any

import jinja2
import nbformat
import pypandoc
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from yahtzee._support.version import __version__
from yahtzee.present.execute import LIVE

_FOLD = "<details><summary>code</summary>{}</details>"
_PLOTLY = "application/vnd.plotly.v1+json"
# Without raw HTML, so that markup in a user's text stays text.
_MARKDOWN = "markdown_strict-raw_html+tex_math_dollars+backtick_code_blocks+pipe_tables+intraword_underscores"

templates = jinja2.Environment(
    loader=jinja2.PackageLoader("yahtzee.present"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals |= {
    "version": __version__,
    "code_style": Markup(HtmlFormatter().get_style_defs(".highlight")),
}


@dataclass(frozen=True)
class Summary:
    """What the index shows of a page. It is stored in the page, so that `--only` can keep the others."""

    name: str
    label: str
    question: str
    answer: str  # HTML: the first computed paragraph
    picture: str  # HTML: the first figure


@dataclass(frozen=True)
class Page:
    summary: Summary
    body: Markup
    rules: str
    inputs: str

    @property
    def body_for_one_file(self) -> str:
        return re.sub(r'href="(\d\d-[\w-]+)\.html"', r'href="#\1"', self.body)


def make_page(name: str, notebook: nbformat.NotebookNode, inputs: str) -> Page:
    parts: list[tuple[str, str]] = []
    for cell in notebook.cells:
        if LIVE in cell.metadata.get("tags", []):
            continue
        if cell.cell_type == "markdown":
            parts.append(("text", _markdown(cell.source)))
        elif cell.cell_type == "code":
            parts += filter(None, map(_output, cell.outputs))
            earlier = parts.pop()[1] if parts and parts[-1][0] == "code" else ""  # cells with no output share a fold
            parts.append(("code", earlier + highlight(cell.source, PythonLexer(), HtmlFormatter())))
    first = dict(reversed(parts))
    label = name.partition("-")[2].replace("-", " ").capitalize()
    heading = re.search(r"<h1.*?>(.*?)</h1>", first.get("text", ""), re.DOTALL)
    question = Markup(heading[1]).striptags() if heading else label
    answer = first.get("prose", "").partition("</p>")[0].removeprefix("<p>")
    summary = Summary(name, label, question, answer, first.get("figure", ""))
    body = Markup("\n".join(_FOLD.format(html) if kind == "code" else html for kind, html in parts))
    return Page(
        summary,
        body,
        notebook.metadata.get("rules", "handheld"),
        inputs if notebook.metadata.get("reads_exports") else "none",
    )


def stored_summary(html: str) -> Summary | None:
    try:
        return Summary(**json.loads(html.partition('id="summary">')[2].partition("</script>")[0]))
    except (ValueError, TypeError):
        return None


def _output(output: nbformat.NotebookNode) -> tuple[str, str] | None:
    data = output.get("data", {})
    if _PLOTLY in data:
        return "figure", _figure(data[_PLOTLY])
    if "text/markdown" in data:
        return "prose", _markdown(data["text/markdown"])
    if "text/html" in data:
        return "html", _typeset(data["text/html"])
    if "text/latex" in data:
        return "formula", _markdown(f"$${data['text/latex'].strip('$')}$$")
    text = output.get("text") or data.get("text/plain")
    return ("plain", Markup("<pre>{}</pre>").format(text)) if text else None


def _markdown(text: str) -> str:
    options = ["--mathml", "--wrap=none"]
    html = pypandoc.convert_text(text, "html", _MARKDOWN, options, verify_format=False)
    return _typeset(re.sub(r'href="(\d\d-[\w-]+)\.ipynb"', r'href="\1.html"', html))


def _typeset(html: str) -> str:
    html = html.replace(" ± ", "&nbsp;±&nbsp;")
    return html.replace("<table", '<div class="wide"><table').replace("</table>", "</table></div>")


def _figure(figure: dict[str, Any]) -> str:
    """The title becomes a caption, which can wrap on a phone."""
    layout = dict(figure["layout"])
    caption = unescape(layout.pop("title", {}).get("text", ""))
    layout["margin"] = {"t": 15}
    spec = {"data": figure["data"], "layout": layout}
    return templates.get_template("figure.html").render(caption=caption, figure=spec, height=layout.get("height", 400))
