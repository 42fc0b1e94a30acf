"""What the notebooks use to write prose and to learn what a report asks of them."""

import inspect
import json
import os
import re
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from IPython.display import HTML, Markdown, display

from yahtzee._support.blocks import Table, as_html
from yahtzee._support.errors import unknown
from yahtzee.core.game.boxes import LOWER_BOXES, UPPER_BOXES, box_title
from yahtzee.present.notebook.as_text import SAID

INPUTS_VARIABLE = "YAHTZEE_REPORT_INPUTS"
_TITLES = {box: box_title(box) for box in (*UPPER_BOXES, *LOWER_BOXES, "upper_bonus", "extra_yahtzees")}
_MARKUP = re.compile(r"[^\w\s.,;:%()'±]|_|^\d(?=\d*[.)] )")  # the last would start a numbered list


class Inputs(NamedTuple):
    exports: list[Path]  # empty unless `yahtzee report` was given some
    scale: int  # what to multiply the simulated samples by


def report_inputs() -> Inputs:
    """What `yahtzee report` passed to this notebook."""
    given = json.loads(os.environ.get(INPUTS_VARIABLE, "{}"))
    exports = [Path(path) for path in given.get("exports", [])]
    return Inputs(exports, scale=10 if given.get("full") else 1)


def say(markdown: str) -> None:
    """Show prose, typically an f-string, so that its numbers come from the code."""
    display(Markdown(inspect.cleandoc(markdown)))


def show(thing: Any, *, percent: str | Iterable[str] = ()) -> None:
    """Show a table with tidy numbers and names, a function as its source, and anything else as Jupyter would.

    `percent` names the columns that hold shares.
    """
    if is_table := isinstance(thing, pd.DataFrame | pd.Series):
        table = _for_people(pd.DataFrame(thing), [percent] if isinstance(percent, str) else percent)
        thing = HTML(as_html([Table.of(table)]))
    elif inspect.isfunction(thing):
        thing = Markdown(f"```python\n{textwrap.dedent(inspect.getsource(thing))}```")
    display(thing, metadata={SAID: True} if is_table else None)


def _for_people(table: pd.DataFrame, shares: Iterable[str]) -> pd.DataFrame:
    table = table.rename(index=as_people_write)
    for column in table.select_dtypes(exclude=["number", "bool"]):
        table[column] = table[column].astype(object).map(as_people_write)
    for column in shares:
        if column not in table:
            raise unknown("column", column, map(str, table))
        table[column] = table[column].map(lambda share: f"{float(share):.2%}", na_action="ignore")
    return table


def as_people_write(label: Any) -> Any:
    """The names of boxes, alone or in a list, become their titles. Anything else stays as it is."""
    names = label.split(", ") if isinstance(label, str) else []
    return ", ".join(map(_TITLES.__getitem__, names)) if names and _TITLES.keys() >= set(names) else label


def literal(text: object) -> str:
    """Any text, such as a file name, made safe to put in `say`: it will not be read as Markdown or HTML."""
    one_line = " ".join(str(text).split())
    return _MARKUP.sub(lambda mark: f"&#{ord(mark[0])};", one_line)
