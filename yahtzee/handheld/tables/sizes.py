"""A size of flash, as people write it."""

import re

from yahtzee._support.errors import YahtzeeError, quoted

_SIZE = re.compile(r"(?P<number>[0-9]{1,12}(?:\.[0-9]{1,6})?) ?(?:(?P<unit>[km])i?)?b?")
_UNITS = {None: 1, "k": 1 << 10, "m": 1 << 20}


def read_size(size: int | str) -> int:
    match = _SIZE.fullmatch(str(size).strip().lower().replace("_", ""))
    if not match:
        raise YahtzeeError(f"Cannot read {quoted(size)} as a size. Write it like 16384, 16K or 1.5M.")
    return int(float(match["number"]) * _UNITS[match["unit"]])
