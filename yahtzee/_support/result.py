"""What every result shares: one sentence and one table, for a notebook or a terminal."""

from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


class Result:
    """Subclasses give `__str__`, the finding with the rules that it holds for, and `table`."""

    @property
    def table(self) -> "pd.DataFrame":
        raise NotImplementedError

    def _repr_html_(self) -> str:
        return f"<p>{escape(str(self))}</p>{table_html(self.table)}"


def frame(data: Any, index: str | None = None, **options: Any) -> "pd.DataFrame":
    """A pandas table. Importing pandas is slow, so it waits until a table is wanted."""
    import pandas as pd

    table = pd.DataFrame(data, **options)
    return table.set_index(index) if index else table


def number_text(number: float) -> str:
    """Four significant digits, but two decimals at least and no exponent for everyday sizes."""
    if number != number:
        return ""
    if number == 0 or abs(number) >= 10:
        return f"{number:,.2f}"
    return f"{number:.3e}" if abs(number) < 1e-4 else f"{number:.{3 if abs(number) >= 1 else 4}f}"


def table_html(table: "pd.DataFrame") -> str:
    """Users' text is escaped. The index shows only if it has a name, and then as a plain column."""
    flat = table.reset_index() if table.index.names[0] else table
    return flat.to_html(index=False, border=0, na_rep="", float_format=number_text)
