"""A page of the site. It carries its own description, so that a partial report can keep it."""

import json
import re
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

_MAIN = re.compile(r'<main id="page">\n(.*)\n</main>', re.DOTALL)


@dataclass(frozen=True)
class Page:
    name: str  # of its file, without .html
    label: str  # in the navigation
    question: str
    body: str  # HTML
    answer: str = ""  # HTML, for the front page
    picture: str = ""  # likewise
    rules: str = ""
    inputs: str = ""  # the exports that it read

    @property
    def description(self) -> dict[str, str]:
        return {field.name: getattr(self, field.name) for field in fields(self) if field.name != "body"}


def kept_page(path: Path) -> Page | None:
    description = stored_in(path)
    html = path.read_text("utf-8", errors="replace") if description else ""
    if found := _MAIN.search(html):
        description["body"] = found[1]
    try:
        return Page(**description)
    except TypeError:
        return None


def stored_in(path: Path) -> dict[str, Any]:
    """The description that a file of the site carries, if it is there."""
    try:
        html = path.read_text("utf-8", errors="replace")
        return dict(json.loads(html.rpartition('id="summary">')[2].partition("</script>")[0]))
    except (OSError, ValueError, TypeError):
        return {}
