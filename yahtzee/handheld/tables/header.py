"""What every generated C header shares."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import jinja2
import numpy as np

from yahtzee._support.files import C_COMMENT, PathLike, sealed, user_path, write_files
from yahtzee._support.result import Result
from yahtzee._support.version import __version__
from yahtzee.core.game.rules import Rules

_NUMBERS_A_LINE = 32


@dataclass(frozen=True)
class Header(Result):
    """A generated header, ready to save."""

    name: str
    rules: Rules
    bytes: int  # of flash, code included
    expected_score: float | None  # the exact mean of a V2 that plays from it
    text: str = field(repr=False)

    def save(self, folder: PathLike) -> Path:
        """Write it into a folder. A file of that name is replaced only if it was generated here."""
        path = user_path(folder) / self.name
        write_files({path: sealed(self.text, C_COMMENT)})
        return path

    def __str__(self) -> str:
        strength = f", and plays to an exact mean of {self.expected_score:.6f} points" if self.expected_score else ""
        return f"{self.name} takes {self.bytes:,} bytes of flash{strength} ({self.rules.title})."

    def facts(self) -> dict[str, Any]:
        return self._pick("rules", "bytes", "expected_score")


def _comment_text(text: object) -> str:
    """A user's text, with nothing left that could end or extend a C comment."""
    return re.sub(r"[^A-Za-z0-9 .,:;'()<>=+%_-]", "_", str(text))


def _numbers(values: Iterable[object]) -> str:
    words = [f"{value}," for value in values]
    lines = ("".join(words[start : start + _NUMBERS_A_LINE]) for start in range(0, len(words), _NUMBERS_A_LINE))
    return "\n".join(f"  {line}" for line in lines)


def _braced(table: np.ndarray) -> str:
    """A table's rows, one on each line."""
    return "\n".join(f"  {_initialiser(row)}," for row in table)


def _initialiser(cells: np.ndarray) -> str:
    if cells.ndim:
        return "{" + ",".join(map(_initialiser, cells)) + "}"
    return f"{cells:.6f}f" if cells.dtype.kind == "f" else str(cells)


_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("yahtzee.handheld"),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_templates.filters |= {"comment": _comment_text, "numbers": _numbers, "braced": _braced}


def render(template: str, **values: Any) -> str:
    return _templates.get_template(template).render(version=__version__, **values)
