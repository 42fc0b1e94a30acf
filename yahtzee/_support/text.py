"""Text as people really save it."""

import logging
import re

_ENCODINGS = ["utf-8", "cp1252", "latin-1"]  # in this order, unless the file is marked; guessing garbles names
logging.getLogger("bs4.dammit").disabled = True  # it complains of an empty file
_TIDY = str.maketrans({"\0": None, "\ufeff": None, "\u200b": None, "\x1a": None, "\xa0": " ", "\u202f": " "})


def decode(data: bytes) -> str:
    """The text of a file in any encoding that Windows, a spreadsheet or a serial line leaves."""
    from bs4 import UnicodeDammit

    return tidy(UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or "")


def tidy(text: str) -> str:
    """Plain line ends and no invisible characters. Dropping NULs also reads unmarked UTF-16."""
    text = text.translate(_TIDY)
    return re.sub(r"\r+\n|\r", "\n", text) if "\r" in text else text


def counted(count: int, noun: str, plural: str = "s") -> str:
    """As in 1 game, or 2,000 games."""
    return f"{count:,} {noun}{'' if count == 1 else plural}"


def plain_name(text: str) -> str:
    """A name whatever its case and spacing: "Full House" and "full-house" give "full_house"."""
    return "_".join(re.findall(r"[^\W_]+", text.lower()))
