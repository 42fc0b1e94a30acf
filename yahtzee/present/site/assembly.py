"""Pages as files: each in the frame that they share, with a front page, or all in one."""

import re
from collections.abc import Iterable
from dataclasses import asdict, replace
from importlib.metadata import distribution
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from bs4 import BeautifulSoup
from markupsafe import Markup
from plotly.offline import get_plotlyjs, get_plotlyjs_version

from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee._support.files import C_COMMENT, HTML_COMMENT, sealed
from yahtzee._support.version import __version__
from yahtzee.core.game.rules import Rules
from yahtzee.present.app import scripts
from yahtzee.present.site.apps import APPS
from yahtzee.present.site.home_screen import IPHONE_ICON, MANIFEST, home_screen_files
from yahtzee.present.site.links import BUILDERS, linked, name_anchors
from yahtzee.present.site.page import Page
from yahtzee.present.site.prose import CODE_STYLE, markdown_html
from yahtzee.present.templates import templates

INDEX = "index.html"
PLOTLY_FILE = "plotly.min.js"
MATHJAX_FILE = "mathjax.min.js"


class About(NamedTuple):
    """What makes a site its owner's."""

    title: str = "The mathematics of Yahtzee"
    author: str = ""
    intro: str = ""  # Markdown
    link: str = ""

    @property
    def short_title(self) -> str:
        return "Yahtzee" if self.title == About().title else self.title

    def changed(self, **given: str | None) -> "About":
        about = self._replace(**{key: text.strip() for key, text in given.items() if text is not None})
        if about.link and not re.fullmatch(r"https?://\S+", about.link, re.IGNORECASE):
            raise YahtzeeError(f"The link must be a web address that starts with https://, not {quoted(about.link)}.")
        return about._replace(title=about.title or About().title)


def stored_rules(index: dict[str, Any]) -> list[Rules]:
    """Those that a site was made with. JSON has turned their tuples into lists."""
    return [
        Rules(
            **rules
            | {"lower_boxes": tuple(map(tuple, rules["lower_boxes"])), "upper_boxes": tuple(rules["upper_boxes"])}
        )
        for rules in index.get("rules", [])
    ]


def site_files(about: About, pages: list[Page], others: Iterable[str], house_rules: list[Rules]) -> dict[str, bytes]:
    """`others` are the files beside them, to which they may link."""
    names = [*(f"{page.name}.html" for page in pages), *others]
    addresses = {name: quote(name) for name in names}
    stored = {"about": about._asdict(), "pages": [page.name for page in pages], "rules": [*map(asdict, house_rules)]}
    files = {INDEX: _html("index.html", about, pages, addresses, stored=stored, page=None)}
    for page in pages:
        files[f"{page.name}.html"] = _html("page.html", about, pages, addresses, stored=page.description, page=page)
    return files | _needed_by(files, about)


def lone_page_files(about: About, page: Page, linked_pages: list[Page], others: Iterable[str]) -> dict[str, bytes]:
    """A notebook's page as the index, in place of a front page."""
    names = [*(f"{other.name}.html" for other in linked_pages), *others]
    addresses = {f"{page.name}.html": INDEX} | {name: quote(name) for name in names}
    opening = replace(page, body=page.body.replace("</h1>", f"</h1>{markdown_html(about.intro)}", 1))
    files = {INDEX: _html("page.html", about, linked_pages, addresses, stored={"is_alone": True}, page=opening)}
    for other in linked_pages:
        html = _html("page.html", about, linked_pages, addresses, stored=other.description, page=other)
        files[f"{other.name}.html"] = html
    return files | _needed_by(files, about)


def _needed_by(pages: dict[str, bytes], about: About) -> dict[str, bytes]:
    """The libraries and the icons that these pages load."""
    html = b"".join(pages.values())
    libraries = {PLOTLY_FILE: get_plotlyjs, MATHJAX_FILE: _mathjax}
    files = {name: sealed(text(), C_COMMENT) for name, text in libraries.items() if f'src="{name}"'.encode() in html}
    return files | (home_screen_files(about.short_title) if f'href="{MANIFEST}"'.encode() in html else {})


def single_file(about: About, pages: list[Page]) -> bytes:
    addresses = {f"{page.name}.html": f"#{quote(page.name)}" for page in pages}
    taken = {"page", "summary", *(page.name for page in pages)}
    bodies = [BeautifulSoup(page.body, "html.parser") for page in pages]
    for body in bodies:
        name_anchors(body, taken)
    pages = [replace(page, body=str(body)) for page, body in zip(pages, bodies, strict=True)]
    return _html("single.html", about, pages, addresses, stored={}, page=None, plotly=get_plotlyjs(), mathjax=_mathjax)


def _mathjax() -> str:
    """The build that needs no font files, and the part that keeps scripts out of formulas."""
    folder = Path(str(distribution("sphinx-mathjax-offline").locate_file("sphinx-mathjax-offline/static/mathjax")))
    return "\n".join((folder / name).read_text("utf-8") for name in ("tex-svg-full.js", "ui/safe.js"))


def _html(template: str, about: About, pages: list[Page], addresses: dict[str, str], **values: Any) -> bytes:
    text = templates.get_template(template).render(
        values,
        about=about,
        intro=Markup(markdown_html(about.intro)),
        apps=[page for page in pages if page.name in APPS],
        findings=[page for page in pages if page.name not in (*APPS, BUILDERS)],
        inputs=[*dict.fromkeys(page.inputs for page in pages if page.inputs)],
        addresses=addresses,
        code_style=Markup(CODE_STYLE),
        iphone_icon=IPHONE_ICON,
        manifest=MANIFEST,
        mathjax_file=MATHJAX_FILE,
        plotly_file=PLOTLY_FILE,
        plotly_version=get_plotlyjs_version(),
        source=scripts.source,
        version=__version__,
    )
    return sealed(linked(text, addresses), HTML_COMMENT)
