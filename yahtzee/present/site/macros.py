"""The TeX macros that removed cells define. A page keeps those that it uses, and nothing else of such a cell."""

import re
from html import escape

from bs4 import BeautifulSoup
from nbformat import NotebookNode

_NAME = r"\\(?:[a-zA-Z]+|.)"
_GROUP = r"\{\}"
for _ in range(12):  # braces within braces, since `re` cannot recurse
    _GROUP = rf"\{{(?:\\.|[^{{}}\\]|{_GROUP})*+\}}"
_OPTIONS = r"(?:\s*\[[^]]*\])*\s*"
DEFINITION = re.compile(
    rf"""\\(?:(?:re)?newcommand|DeclareMathOperator)\*? [\s{{]* ({_NAME}) [\s}}]* {_OPTIONS} (?:{_GROUP}|{_NAME})
    | \\(?:re)?newenvironment \s* (\{{\w+\}}) {_OPTIONS} {_GROUP} \s* {_GROUP}
    | \\def \s* ({_NAME}) [^{{$]* {_GROUP}
    | \\let \s* ({_NAME}) [\s=]* (?:{_NAME}|\S)""",
    re.VERBOSE | re.DOTALL,
)
_USE = re.compile(rf"(?<=\\begin)\{{\w+\}}|{_NAME}")
_COMMENT = re.compile(r"(?<!\\)%[^$\n]*")


def definitions_html(cell: NotebookNode) -> str:
    """Those in its text or its outputs, as formulas out of sight."""
    shown = [output.get("data", {}) for output in cell.get("outputs", [])]
    texts = [data.get(kind, "") for data in shown for kind in ("text/markdown", "text/latex", "text/html")]
    text = _COMMENT.sub("", cell.source if cell.cell_type == "markdown" else "\n".join(texts))
    return "".join(
        f'<span hidden class="tex" data-defines="{escape(found[found.lastindex or 0])}">${escape(found[0])}$</span>'
        for found in DEFINITION.finditer(text)
    )


def drop_unused_definitions(page: BeautifulSoup) -> None:
    """One that only removed cells use may itself be an answer."""
    unused = list(page.select("[data-defines]"))
    formulas = list(page.select(".tex:not([data-defines])"))
    while formulas:  # and then the definitions that those need, and so on
        names = {name for formula in formulas for name in _USE.findall(formula.text)}
        formulas = [definition for definition in unused if definition["data-defines"] in names]
        unused = [definition for definition in unused if definition["data-defines"] not in names]
    for definition in unused:
        definition.decompose()
