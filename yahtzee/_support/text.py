"""Text as people really save it."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TIDY = str.maketrans({"\0": None, "\ufeff": None, "\u200b": None, "\x1a": None, "\xa0": " ", "\u202f": " "})


def decode(data: bytes) -> str:
    """The text of a file in any encoding that Windows, a spreadsheet or a serial line leaves."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return tidy(data.decode(encoding, errors="replace"))
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return tidy(data.decode("utf-8"))
    except UnicodeDecodeError:
        return tidy(data.decode("cp1252", errors="replace"))


def tidy(text: str) -> str:
    """Plain line ends and no invisible characters. Dropping NULs also reads unmarked UTF-16."""
    return re.sub(r"\r+\n|\r", "\n", text.translate(_TIDY))


def counted(count: int, noun: str, plural: str = "s") -> str:
    """As in 1 game, or 2,000 games."""
    return f"{count:,} {noun}{'' if count == 1 else plural}"


def plain_name(text: str) -> str:
    """A name whatever its case and spacing: "Full House" and "full-house" give "full_house"."""
    return "_".join(re.findall(r"[^\W_]+", text.lower()))
