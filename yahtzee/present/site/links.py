"""Links, pictures and tables in a page's HTML, made to work away from the notebook's folder.

A link within the site names its target in `data-to`, and has an address only while that target exists.
"""

import base64
import mimetypes
import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode

from yahtzee._support.errors import warn
from yahtzee._support.files import MB, read_file
from yahtzee._support.sheets import csv_text, plain_cell
from yahtzee.present.site.apps import APPS
from yahtzee.present.site.page import is_ours

BUILDERS = "builders"  # the name of their page
_TAKEN = ("index", *APPS, BUILDERS, "single-file")
_LARGEST_EMBEDDED = 20 * MB
_LONG_CELL = 24  # characters
_SITE_LINK = re.compile(r'<a (?:href="[^"]*" )?data-to="([^"?#]*)([?#][^"]*)?"')
_NUMBER = re.compile(r"[-+]?[\d,]*\.?\d+(e[-+]?\d+)?%?( ± [\d.]+%?)?")
_FORMULA = re.compile(r"\$[^$]+\$|\\[(\[]|\\begin\{")


def page_name(notebook: Path) -> str:
    return f"{notebook.stem}-notebook" if notebook.stem.lower() in _TAKEN else notebook.stem


def data_address(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def linked(html: str, addresses: Mapping[str, str]) -> str:
    """Give each link within the site the address of its target, if it has one."""

    def link(found: re.Match[str]) -> str:
        target, part = found[1], found[2] or ""
        address = addresses.get(unquote(target))
        href = "" if address is None else f'href="{address}{"" if "#" in address else part}" '
        return f'<a {href}data-to="{target}{part}"'

    return _SITE_LINK.sub(link, html)


def name_anchors(soup: BeautifulSoup, taken: set[str]) -> None:
    """Name each heading as JupyterLab does, with a number if the name is taken. Links lead to the first of a name."""
    given: dict[str, str] = {}
    for heading in soup.select("h1, h2, h3, h4, h5, h6"):
        name = str(heading.get("id") or heading.get_text().replace(" ", "-"))
        heading["id"] = free = next(new for n in count(1) if (new := f"{name}-{n}" if n > 1 else name) not in taken)
        taken.add(free)
        given.setdefault(name, free)
    for link in soup.select("a[href^='#']"):
        if (name := unquote(str(link["href"])[1:])) in given:
            link["href"] = f"#{quote(given[name])}"


def name_tables(soup: BeautifulSoup, notebook: Path) -> None:
    for number, link in enumerate(soup.select(".table > a.csv"), 1):
        link["download"] = f"{notebook.stem}-table-{number}.csv"


def quote_attachments(markdown: str, cell: NotebookNode) -> str:
    """Markdown would end an attachment's name at its first space."""
    for name in cell.get("attachments", {}):
        markdown = markdown.replace(f"attachment:{name}", f"attachment:{quote(name)}")
    return markdown


def tidied(html: str, cell: NotebookNode, notebook: Path, with_formulas: bool = False) -> str:
    """`with_formulas` lets MathJax look for formulas in it."""
    soup = BeautifulSoup(html, "html.parser")
    for picture in soup.select("[src]"):
        picture["src"] = _embedded(str(picture["src"]), notebook, cell)
        if urlsplit(str(picture["src"])).netloc:
            warn(f"{cell.metadata.where}: the page needs the network to show {picture['src']}")
    for link in soup.select("a[href]"):
        _relink(link, notebook, cell)
    for table in soup.select("table"):
        _frame(soup, table)
    html = str(soup).replace(" ± ", "&nbsp;±&nbsp;")
    return f'<div class="tex">{html}</div>' if with_formulas and soup.find(string=_FORMULA) else html


def _relink(link: Tag, notebook: Path, cell: NotebookNode) -> None:
    """A link to a notebook leads to its page, and one to a file beside it downloads that file."""
    href = str(link["href"])
    address = urlsplit(href)
    target = Path(unquote(address.path))
    part = f"#{address.fragment}" if address.fragment else ""
    is_local = not address.scheme and not address.netloc
    is_beside = (notebook.parent / target).is_file()
    if is_local and target.suffix == ".ipynb" and is_beside:
        link.attrs = {"data-to": quote(f"{page_name(target)}.html") + part}
    elif (
        is_local and target.suffix == ".html" and (not is_beside or is_ours(notebook.parent / target))
    ):  # never embed ours
        link.attrs = {"data-to": quote(target.name) + part}
    elif (embedded := _embedded(href, notebook, cell)) != href:
        link.attrs = {"href": embedded, "download": target.name} if embedded else {}


def _embedded(text: str, notebook: Path, cell: NotebookNode) -> str:
    """The contents of an attachment or of a file in the notebook's folder. Other addresses stay as they are."""
    address = urlsplit(text)
    name = unquote(address.path)
    if address.scheme == "attachment" and name in cell.get("attachments", {}):
        kind, content = next(iter(cell.attachments[name].items()))
        return f"data:{kind};base64,{content}"
    if address.scheme not in ("", "attachment") or address.netloc or not name:
        return text
    folder = notebook.parent.resolve()
    path = (folder / name).resolve()
    if not (path.is_file() and path.is_relative_to(folder)):
        warn(f"{cell.metadata.where} points to {name}, which is not in its folder, so the page lacks it.")
        return ""
    kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
    return data_address(kind, read_file(path, _LARGEST_EMBEDDED))


def _frame(soup: BeautifulSoup, table: Tag) -> None:
    """Let a table scroll, and offer it as CSV. The marked UTF-8 is for Excel."""
    rows = [[text for cell in row.select("th, td") for text in _columns(cell)] for row in table.select("tr")]
    for cell in table.select("td"):
        if len(cell.get_text()) > _LONG_CELL and not cell.has_attr("class"):
            cell["class"] = "long"  # or a phone would give it a word to a line
    address = data_address("text/csv", csv_text(rows).encode("utf-8-sig")) if _is_plain(table) else None
    frame = table.wrap(soup.new_tag("div", attrs={"class": "wide"})).wrap(soup.new_tag("div", attrs={"class": "table"}))
    if address:
        frame.append(soup.new_tag("a", attrs={"class": "csv", "href": address}, string="CSV"))


def _is_plain(table: Tag) -> bool:
    """A cell that spans rows would shift those below it, and pandas shows only the ends of a long table."""
    return not table.select("[rowspan], table") and not table.find(["td", "th"], string="...")


def _columns(cell: Tag) -> list[str]:
    text = " ".join(cell.get_text().split())
    span = str(cell.get("colspan", ""))
    return [text if _NUMBER.fullmatch(text) else plain_cell(text)] * (int(span) if span.isdecimal() else 1)
