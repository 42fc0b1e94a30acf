"""The one kind of result. Commands, Jupyter and the site only show what it gives them."""

from math import isnan
from typing import Any

from yahtzee._support.blocks import Block, as_html


class Result:
    """`str` gives the finding, with the rules that it holds for."""

    warnings: tuple[str, ...] = ()  # what was left out, or deserves a look

    def facts(self) -> dict[str, Any]:
        """The figures as plain data, which is what `--json` prints."""
        raise NotImplementedError

    def blocks(self, full: bool = True) -> list[Block]:
        """All that a person reads, the finding first. Without `full`, only what fits about one screen."""
        return [str(self)]

    def _pick(self, *attributes: str) -> dict[str, Any]:
        return {name: plain(getattr(self, name)) for name in attributes}

    def _repr_html_(self) -> str:
        finding, *rest = self.blocks()
        return as_html([finding, *(f"Warning: {warning}" for warning in self.warnings), *rest])


class Done(Result):
    """What a command did, such as `Done(f"Wrote {path}.", after=training, file=path)`.

    Its blocks and facts follow those of the result that it comes `after`, if there is one.
    """

    def __init__(self, *said: Block, after: Result | None = None, **facts: Any) -> None:
        self._said, self._after, self._facts = said, after, facts
        self.warnings = after.warnings if after is not None else ()

    def __str__(self) -> str:
        return str(self._after if self._after is not None else self._said[0])

    def facts(self) -> dict[str, Any]:
        return (self._after.facts() if self._after is not None else {}) | self._facts

    def blocks(self, full: bool = True) -> list[Block]:
        return [*(self._after.blocks(full) if self._after is not None else ()), *self._said]


def plain(value: Any) -> Any:
    """As JSON holds it: a named tuple by its names, NaN as None, and such things as rules or a path as their text."""
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [*map(plain, value)]
    if isinstance(value, float) and isnan(value):
        return None
    return value if isinstance(value, int | float | None) else str(value)
