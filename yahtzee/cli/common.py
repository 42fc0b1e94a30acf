"""The options and the printing that commands share."""

import json
import os
from math import isnan
from typing import TYPE_CHECKING, Annotated, Any

from typer import Context, Option

from yahtzee._support.blocks import Table, as_text
from yahtzee._support.progress import tell
from yahtzee._support.result import Result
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
Repairs = Annotated[
    str,
    Option(
        help="Flaws to fix in our model of the handheld's V1: names with commas between, or all. For example, "
        "right_outlook stops it reading the wrong row of its table of odds. The manual's docs/players.md lists them."
    ),
]
_MOST_WARNINGS = 20


def was_typed(context: Context, option: str) -> bool:
    source = context.get_parameter_source(option)
    return source is not None and source.name == "COMMANDLINE"


def warn(message: str) -> None:
    tell(f"Warning: {message}")


def show(result: Result, as_json: bool, *, full: bool = True) -> None:
    """Every command ends here."""
    for warning in result.warnings[:_MOST_WARNINGS]:
        warn(warning)
    if result.warnings[_MOST_WARNINGS:]:
        warn(f"There are {len(result.warnings):,} warnings in all; --json lists them.")
    if as_json:
        print(json.dumps(_without_nan(result.facts()), allow_nan=False, default=str))
    else:
        print(as_text(result.blocks(full)))


def _without_nan(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nan(item) for key, item in value.items()}
    if isinstance(value, list):
        return [*map(_without_nan, value)]
    return None if isinstance(value, float) and isnan(value) else value


# What follows goes when every command calls `show`.
def explain(*paragraphs: str) -> None:
    print(f"\n{as_text(paragraphs)}")


def print_table(table: "pd.DataFrame") -> None:
    print(f"\n{as_text([Table.of(table)])}")


def answer(result: Any, as_json: bool, *attributes: str, **keys: Any) -> None:
    """Print these attributes of the result and these keys as JSON, or else its sentence and its table."""
    if as_json:
        keys = {name: getattr(result, name) for name in attributes} | keys
        print(json.dumps(_without_nan(keys), allow_nan=False, default=str))
        return
    print(as_text(result.blocks()) if isinstance(result, Result) else result)
