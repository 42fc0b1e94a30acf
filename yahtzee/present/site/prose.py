"""From Markdown to HTML. As in JupyterLab, formulas are set aside first, so that Markdown cannot misread them.

They come back as they were written, in elements of the class `tex`. MathJax typesets those, and nothing else.
"""

import hashlib
import re
from html import escape

from markdown_it import MarkdownIt
from mdit_py_plugins.tasklists import tasklists_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

_LIGHT, _DARK = (HtmlFormatter(style=style).get_token_style_defs(".highlight") for style in ("default", "github-dark"))
CODE_STYLE = "\n".join([*_LIGHT, "@media screen and (prefers-color-scheme: dark) {", *_DARK, "}"])

_ANY = r"(?:(?!\n\s*\n).)"  # nothing runs on past the end of its paragraph
_BRACES = r"\{(?:\\.|[^{}\\\n]|\{[^{}\n]*\})*+\}"  # which may hold dollar signs of their own
_CODE_OR_FORMULA = re.compile(
    rf"""(?P<code> ^[ >]*(?P<fence>```+|~~~+)[^`\n]*\n.*?^[ >]*(?P=fence) | (?P<ticks>`++){_ANY}+?(?P=ticks) )
    | (?P<dollar> \\\\?\$ )
    | \$\${_ANY}+?\$\$
    | (?P<inline> \$(?:\\.|{_BRACES}|(?![$`]){_ANY})++\$ )
    | \\begin(?P<name>\{{[a-z]+\*?\}}){_ANY}*?\\end(?P=name)
    | \\(?:eq)?ref\{{[^}}\n]*\}}
    | (?P<doubled> \\\\\({_ANY}+?\\\\\) | \\\\\[{_ANY}+?\\\\\] )""",
    re.VERBOSE | re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_VERBATIM = r"<(code|pre|script|style)\b.*?</\1>|<[^>]*>"


def markdown_html(text: str, *, with_tags: bool = False) -> str:
    """Tags and prices such as "$5 or $6" stay text, unless the text is Markdown that its author wrote as such."""
    formulas: list[str] = []
    mark = "tex" + hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]  # a word that the text lacks

    def set_aside(found: re.Match[str]) -> str:
        is_price = found["inline"] and not with_tags and text[found.end() : found.end() + 1].isdigit()
        if found["code"] or found["dollar"] or is_price:
            return r"\$" if found["dollar"] else found[0]
        formulas.append(escape(found[0][1:-3] + found[0][-2:] if found["doubled"] else found[0]))
        return f"{mark}n{len(formulas) - 1}x"

    def put_back(found: re.Match[str]) -> str:
        as_written = re.sub(rf"{mark}n(\d+)x", lambda place: formulas[int(place[1])], found[0])
        return as_written if found[0].startswith("<") else f'<span class="tex">{as_written}</span>'

    markdown = MarkdownIt("commonmark", {"html": with_tags, "linkify": with_tags, "highlight": _code_block})
    markdown.enable(["table", "strikethrough", "linkify"]).use(tasklists_plugin)
    markdown.linkify.set({"fuzzy_link": False})  # type: ignore[union-attr]  # "dice.py" is no address
    html = markdown.render(_CODE_OR_FORMULA.sub(set_aside, text))
    return re.sub(rf"{_VERBATIM}|{mark}n\d+x", put_back, html, flags=re.DOTALL)


def python_html(source: str) -> str:
    return highlight(source, PythonLexer(), HtmlFormatter())


def _code_block(source: str, language: str, _attributes: str) -> str:
    """Given nothing back, markdown-it shows the block plain."""
    if language != "python":
        return ""
    return f'<pre class="highlight">{highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))}</pre>'
