"""What a person reads, as blocks. A terminal, Jupyter and the site are all given the same ones."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from numbers import Number
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

_WIDEST_TEXT = 100
_WIDEST_TABLE_IN_A_FILE = 120


@dataclass(frozen=True)
class Table:
    """Plain lists by heading, so that a command needs no pandas. None or NaN is an empty cell."""

    columns: Mapping[str, Sequence[Any]]
    wraps: bool = True  # whether a cell may go on in the next line, which would spoil a fraction

    @classmethod
    def of(cls, table: "pd.DataFrame", *, wraps: bool = True) -> "Table":
        """The index shows only if it has a name, and then as a plain column."""
        flat = table.reset_index() if table.index.names[0] else table
        cells = flat.astype(object).where(flat.notna(), None)
        return cls({str(name): column.tolist() for name, column in cells.items()}, wraps)

    @property
    def text(self) -> dict[str, list[str]]:
        return {name.replace("_", " "): _column_text(cells) for name, cells in self.columns.items()}


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawing, and what a terminal prints in its place: nothing, if the words beside it say it all."""

    text: str | Table
    html: str  # in which users' text is escaped already

    def __repr__(self) -> str:
        return _text(self.text) if isinstance(self.text, Table) else self.text

    def _repr_html_(self) -> str:
        label = f' role="img" aria-label="{escape(str(self))}"' if self.text else ""
        return f'<figure class="drawing" style="margin:.6em 0"{label}>{self.html}</figure>'


@dataclass(frozen=True)
class Items:
    """A list of short paragraphs or pictures."""

    items: Sequence[str | Picture]
    numbered: bool = False
    first: int = 1  # the number of the first item


@dataclass(frozen=True)
class Section:
    heading: str
    blocks: Sequence["Block"]


Block = str | Table | Picture | Items | Section  # a str is a paragraph, which keeps its line breaks


def frame(data: Any, index: str | None = None, **options: Any) -> "pd.DataFrame":
    """A pandas table. Importing pandas is slow, so it waits until a table is wanted."""
    import pandas as pd

    table = pd.DataFrame(data, **options)
    return table.set_index(index) if index else table


def as_text(blocks: Iterable[Block]) -> str:
    """For a terminal. In a file or a pipe a paragraph stays on one line, where a program can search it."""
    return "\n\n".join(filter(None, map(_text, blocks)))


def as_html(blocks: Iterable[Block]) -> str:
    """Users' text is escaped."""
    return "".join(_html(block) for block in blocks if block)


def _text(block: Block) -> str:
    match block:
        case Table():
            return _padded(block)
        case Picture(text):
            return _text(text)
        case Items(items, numbered, first):
            marked = ((str(item), f"{n}. " if numbered else "- ") for n, item in enumerate(items, first))
            return "\n".join(_wrapped(item, mark) for item, mark in marked)
        case Section(heading, blocks):
            return f"{heading}\n{'-' * min(len(heading), _WIDEST_TEXT)}\n{as_text(blocks)}"
    return _wrapped(block)


def _html(block: Block) -> str:
    match block:
        case Table():
            return frame(block.text).to_html(index=False, border=0)
        case Picture():
            return block._repr_html_()
        case Items(items, numbered, first):
            rows = "".join(f"<li>{_escaped(item) if isinstance(item, str) else _html(item)}</li>" for item in items)
            return f'<ol start="{first}">{rows}</ol>' if numbered else f"<ul>{rows}</ul>"
        case Section(heading, blocks):
            return f"<h4>{escape(heading)}</h4>{as_html(blocks)}"
    return f"<p>{_escaped(block)}</p>"


def _escaped(paragraph: str) -> str:
    return escape(paragraph).replace("\n", "<br>")


def _terminal_width() -> int | None:
    return shutil.get_terminal_size().columns if sys.stdout is not None and sys.stdout.isatty() else None


def _wrapped(paragraph: str, mark: str = "") -> str:
    """Only between words, so that a path or an option such as --all stays whole."""
    width = _terminal_width()
    room = min(width, _WIDEST_TEXT) - len(mark) if width else sys.maxsize
    wrapper = textwrap.TextWrapper(max(room, 1), break_on_hyphens=False, break_long_words=False)
    lines = (line for given in paragraph.splitlines() for line in wrapper.wrap(given))
    return mark + f"\n{' ' * len(mark)}".join(lines)


def _padded(table: Table) -> str:
    from rich import table as rich_table
    from rich.console import Console

    grid = rich_table.Table(box=None, pad_edge=False)
    text = table.text
    for name, cells in zip(text, table.columns.values(), strict=True):
        is_numeric = all(isinstance(cell, Number) for cell in _known(cells))
        grid.add_column(name, justify="right" if is_numeric else "left", overflow="fold")
    for row in zip(*text.values(), strict=True):
        grid.add_row(*row)
    width = (_terminal_width() or _WIDEST_TABLE_IN_A_FILE) if table.wraps else sys.maxsize
    console = Console(markup=False, emoji=False, highlight=False, color_system=None, force_jupyter=False, width=width)
    with console.capture() as printed:
        console.print(grid)
    return "\n".join(line.rstrip() for line in printed.get().splitlines())


def _known(cells: Iterable[Any]) -> list[Any]:
    return [cell for cell in cells if not _is_missing(cell)]


def _is_missing(cell: Any) -> bool:
    return cell is None or cell != cell


def _column_text(cells: Sequence[Any]) -> list[str]:
    known = _known(cells)
    show = _number_format(max(map(abs, known))).format if known and all(isinstance(x, float) for x in known) else str
    return ["" if _is_missing(cell) else show(cell) for cell in cells]


def _number_format(largest: float) -> str:
    """A column's numbers share their decimals: enough for its largest to have three or four digits."""
    if largest >= 2 or largest == 0:
        return "{:,.2f}"
    return "{:.4f}" if largest >= 1e-3 else "{:.2e}"
