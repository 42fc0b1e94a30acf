"""The site's page for builders of the handheld, whose text is the manual's docs/builders.md, and their C files."""

from collections.abc import Callable
from pathlib import Path

from bs4 import BeautifulSoup

import yahtzee as yz  # which loads a header's code only when it is wanted
from yahtzee._support.files import C_COMMENT, sealed, sealed_zip
from yahtzee.present.notebook.lab import builders_text
from yahtzee.present.site.links import BUILDERS, name_anchors
from yahtzee.present.site.page import Page
from yahtzee.present.site.prose import markdown_html

_SITE = "../reports/"  # where the manual finds it
_HEADERS: dict[str, Callable[[], str]] = {  # each has the name that a sketch includes it by
    "firmware/v1_tables.h": lambda: yz.v1_tables().text,
    "firmware/vtable.h": lambda: yz.v2_table().text,
    "firmware/16k/vtable.h": lambda: yz.v2_table("16K").text,
    "firmware/player/yz_player.h": lambda: yz.player_headers("v2").texts["yz_player.h"],
    "firmware/player/vtable.h": lambda: yz.player_headers("v2").texts["vtable.h"],
    "firmware/player/yz_v1.h": lambda: yz.player_headers("v1").texts["yz_v1.h"],
}
_ZIP = "firmware/vtable.zip"  # its vtable.h is too large to commit as it is
HEADER_FILES = [*_HEADERS, _ZIP]


def header_files() -> dict[str, bytes]:
    files = {name: sealed(make(), C_COMMENT) for name, make in _HEADERS.items()}
    return files | {_ZIP: sealed_zip({"vtable.h": files["firmware/vtable.h"]})}


def links_to_builders(notebook: Path) -> bool:
    """Only then does a site get the page."""
    return notebook.is_file() and f"]({BUILDERS}.html".encode() in notebook.read_bytes()


def builders_page() -> Page:
    soup = BeautifulSoup(markdown_html(builders_text()), "html.parser")
    name_anchors(soup, taken={"page", "summary"})
    for link in soup.select("a:not([href^='https:'])"):
        target = str(link["href"]).removeprefix(_SITE)
        link.attrs = {"data-to": target} if ".html" in target else {"data-to": target, "download": ""}
    return Page(
        BUILDERS, "Builders", soup.select("h1")[0].get_text(), f'<article><div class="builders">{soup}</div></article>'
    )
