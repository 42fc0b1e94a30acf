"""The site's page for builders of the handheld. Its text is the manual's docs/builders.md."""

from pathlib import Path

from bs4 import BeautifulSoup

from yahtzee.present.site.links import BUILDERS, name_anchors
from yahtzee.present.site.page import Page
from yahtzee.present.site.prose import markdown_html

_BUNDLED = Path(__file__).with_name("builders.md")  # only in a wheel
_CHECKOUT = Path(__file__).parents[3] / "docs/builders.md"
_SITE = "../reports/"  # where the manual finds it


def links_to_builders(notebook: Path) -> bool:
    """Only then does a site get the page."""
    return notebook.is_file() and f"]({BUILDERS}.html".encode() in notebook.read_bytes()


def builders_page() -> Page:
    source = _BUNDLED if _BUNDLED.is_file() else _CHECKOUT
    soup = BeautifulSoup(markdown_html(source.read_text("utf-8")), "html.parser")
    name_anchors(soup, taken={"page", "summary"})
    for link in soup.select("a:not([href^='https:'])"):
        target = str(link["href"])
        if target.startswith(_SITE):
            link.attrs = {"data-to": target.removeprefix(_SITE)}
            if ".html" not in target:
                link["download"] = ""
        else:
            link.unwrap()  # the site does not hold the manual's other pages, so these links give their paths as text
    return Page(BUILDERS, "Builders", soup.select("h1")[0].get_text(), f"<article>{soup}</article>")
