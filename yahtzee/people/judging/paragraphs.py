"""What the reports on cards and on moves share."""

from collections.abc import Iterable, Sequence

import pandas as pd

from yahtzee._support.blocks import Block, Table

_MOST_LISTED = 12  # in one sentence

Paragraphs = list[str | pd.DataFrame]  # users get these from `Standings.report`, with tables that they can work on


def as_blocks(parts: Paragraphs) -> list[Block]:
    return [part if isinstance(part, str) else Table.of(part) for part in parts]


def listed(items: Iterable[str], last: str = " and ") -> str:
    """As in "Ann, Bo and Cy". The end of a long list is only counted."""
    names = list(items)
    if len(names) > _MOST_LISTED:
        return f"{', '.join(names[:_MOST_LISTED])}, and {len(names) - _MOST_LISTED:,} more"
    return last.join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def left_out_text(left_out: Sequence[str]) -> str:
    return f"Left out: {listed(left_out, last=', and ')}." if left_out else ""
