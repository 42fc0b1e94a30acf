"""What a sketch's code does with its tables."""

import re

from yahtzee.handheld.tables.arrays import Source
from yahtzee.handheld.tables.v1 import UNUSED

_LEFT_OVER_IN_V2 = ("PROB_OF_KIND", "PROB_LARGE_2D", "PROB_SMALL_2D")

# The loop that compares a hand with a row of EV_STATES, in code without its spaces.
_ROW_COMPARISON = re.compile(
    r"""
    EV_STATES\[[^;]{1,80};
    if\([^{};<]{1,40}<[^{};]{1,40}\) \{(?P<die_below>[^{}]{0,200})\}
    elseif\([^{};]{1,80}\) \{[^{}]{0,200}\}
    \}
    if\((?P<is_match>\w{1,40})\)
    """,
    re.VERBOSE,
)


def has_row_search_fault(source: Source) -> bool:
    """Whether a hand that sorts before a row is taken for that row. A search of another shape is not judged."""
    comparisons = _ROW_COMPARISON.finditer(re.sub(r"\s+", "", source.code))
    return any(not re.search(rf"\b{found['is_match']}=", found["die_below"]) for found in comparisons)


def unread_tables(source: Source) -> list[str]:
    """Those that no firmware reads, and those that a V2 sketch names only to define them."""
    unread = list(UNUSED)
    if "YZ_VPACK" in source.code:
        unread += [name for name in _LEFT_OVER_IN_V2 if source.code.count(name) == 1]
    return unread
