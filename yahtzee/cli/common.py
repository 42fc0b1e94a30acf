"""The options and the printing that commands share."""

import json
import os
import shutil
import sys
import textwrap
from math import isnan
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from yahtzee._support.progress import tell
from yahtzee._support.result import Columns, as_text, number_format
from yahtzee.core.game.rules import KNIFFEL_NOTE, NAMED_RULES

if TYPE_CHECKING:
    import pandas as pd


def _cap_threads(threads: int | None) -> None:
    if threads is not None:
        os.environ["YAHTZEE_THREADS"] = str(threads)  # the environment reaches a report's kernels too


Json = Annotated[bool, Option("--json", help="Print the answer as one JSON object, for a program to read.")]
RULES_HELP = f"The rules to play by: {', '.join(NAMED_RULES)}, or a TOML file of your own rules. {KNIFFEL_NOTE}"
Rules = Annotated[str, Option(help=RULES_HELP)]
Seed = Annotated[int, Option(help="A number that fixes the simulated dice. The same seed gives the same result.")]
Threads = Annotated[
    int | None, Option(min=1, max=4096, callback=_cap_threads, help="Use at most this many processor cores.")
]
_WIDEST_TEXT = 100


def warn(message: str) -> None:
    tell(f"Warning: {message}")


def explain(*paragraphs: str) -> None:
    """Print each after an empty line, wrapped between words so that an option such as --all stays whole."""
    width = min(shutil.get_terminal_size().columns, _WIDEST_TEXT)
    for paragraph in paragraphs:
        print(f"\n{textwrap.fill(paragraph, width, break_on_hyphens=False, break_long_words=False)}")


def answer(result: Any, as_json: bool, *attributes: str, **keys: Any) -> None:
    """Print these attributes of the result and these keys as JSON, or else its sentence and its table."""
    if as_json:
        keys = {name: getattr(result, name) for name in attributes} | keys
        print(json.dumps(_without_nan(keys), allow_nan=False, default=str))
        return
    print(result)
    if hasattr(result, "columns"):
        _print_columns(result.columns)
    elif hasattr(result, "table"):
        print_table(result.table)


def _without_nan(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nan(item) for key, item in value.items()}
    if isinstance(value, list):
        return [*map(_without_nan, value)]
    return None if isinstance(value, float) and isnan(value) else value


def print_table(table: "pd.DataFrame") -> None:
    numbers = {str(name).replace("_", " ") for name in table.select_dtypes("number")}
    _print_grid({str(name): cells.tolist() for name, cells in as_text(table).items()}, numbers)


def _print_columns(columns: Columns) -> None:
    """The first holds labels, and the others floats."""
    labels, *numbers = columns
    text = {labels: [*map(str, columns[labels])]}
    for name in numbers:
        style = number_format(max(map(abs, columns[name]), default=0))
        text[name] = [*map(style.format, columns[name])]
    _print_grid(text, set(numbers))


def _print_grid(text: dict[str, list[str]], numbers: set[str]) -> None:
    from rich.console import Console
    from rich.table import Table

    grid = Table(box=None, pad_edge=False)
    for name in text:
        grid.add_column(name, justify="right" if name in numbers else "left", overflow="fold")
    for row in zip(*text.values(), strict=True):
        grid.add_row(*row)
    print()
    is_terminal = sys.stdout is not None and sys.stdout.isatty()
    Console(markup=False, emoji=False, highlight=False, width=None if is_terminal else 120).print(grid)
