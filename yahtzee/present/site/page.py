"""A page of the site. It carries its own description, so that a partial report can keep it."""

import base64
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from yahtzee._support.errors import YahtzeeError
from yahtzee._support.files import check_free

_MAIN = re.compile(r'<main id="page">\n(.*)\n</main>', re.DOTALL)


@dataclass(frozen=True)
class Page:
    name: str  # of its file, without .html
    label: str  # in the navigation
    question: str
    body: str  # HTML
    answer: str = ""  # HTML, for the front page
    rules: str = ""
    inputs: str = ""  # the exports that it read
    removed: Sequence[str] = ()  # the `removals` of its notebook

    @property
    def description(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self) if field.name != "body"}

    @property
    def notebook(self) -> bytes:
        """As a reader downloads it."""
        return base64.b64decode(self.download.partition("base64,")[2].partition('"')[0])

    @property
    def download(self) -> str:
        """The part that holds its notebook."""
        return self.body.rpartition('<aside class="downloads">')[2].strip()


def removals(notebook: NotebookNode) -> list[str]:
    """Such as "3 remove-cell", for each tag that removes something."""
    tags = [(number, tag) for number, cell in enumerate(notebook.cells, 1) for tag in cell.metadata.get("tags", [])]
    return [f"{number} {tag}" for number, tag in tags if tag.startswith("remove")]


def is_ours(path: Path) -> bool:
    """Whether a file with our seal is there, edited or not."""
    try:
        check_free(path)
    except YahtzeeError:
        return False
    return path.exists()


def kept_page(path: Path) -> Page | None:
    description = stored_in(path)
    found = _MAIN.search(path.read_text("utf-8", errors="replace")) if description.get("name") == path.stem else None
    description.pop("picture", None)  # version 1 had charts on its front page
    try:
        return Page(**description, body=found[1]) if found else None
    except TypeError:
        return None


def stored_in(path: Path) -> dict[str, Any]:
    """The description that a file of the site carries, if it is there."""
    try:
        html = path.read_text("utf-8", errors="replace")
        return dict(json.loads(html.rpartition('id="summary">')[2].partition("</script>")[0]))
    except (OSError, ValueError, TypeError):
        return {}
