"""The time stamps that serial monitors and loggers put before each line."""

import re

_DAY_OR_MONTH = r"(?i:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DATE = rf"(?:(?:{_DAY_OR_MONTH}|\d[-/.\d]{{0,10}})(?:,? {{1,2}}|[-T_\t,;])){{1,4}}"
_FRACTION = r"[.,:]\d{1,9}+(?! dice|-of)"  # a comma may also part a stamp from a label that starts with a digit
_CLOCK = rf"\d\d?(?::\d\d:\d\d|\.\d\d\.\d\d|:\d\d)(?:{_FRACTION})?"
_HALF_OF_DAY = r" ?(?i:[ap]\.?m\b\.?)"
_ZONE = r"Z| ?[-+]\d\d:?\d\d| (?:UTC|GMT|[A-Z]{1,2}[DES]T)\b"
_SECONDS = r"\d{1,10}\.\d{3,9}(?=[\s:])"  # since the start, or since 1970
_BARE = rf"(?:{_DATE})?{_CLOCK}(?:{_HALF_OF_DAY})?(?:{_ZONE})?(?: \d{{4}}\b)?|{_SECONDS}"
_BRACKETED = r"[\[(<](?:[^\])>]{0,30}\d[:.]\d\d[^\])>]{0,30}| *\d+ ?m?s?)[\])>]"
_ARROW = r" *(?:-+>|>+|:|- |\|)"
_STAMP = rf"(?:{_BRACKETED}|{_BARE})(?:{_ARROW})?"

_LEADING = re.compile(rf'^("?)\s*(?:{_STAMP}\s*){{1,2}}')  # a logger may stamp what a monitor has stamped
_FIRST = re.compile(rf"\s*({_STAMP})")


def without_stamp(line: str) -> str:
    return _LEADING.sub(r"\1", line)


def split_at_stamps(lines: str) -> list[str]:
    """Lines that have run together, parted wherever a stamp like the first one stands.

    In 2002:02:11 only the first stamp's hour tells where the number before the stamp ends.
    """
    first = _FIRST.match(lines)
    if not first:
        return [lines]
    up_to_hour, colon, rest = first[1].partition(":")
    if not colon and not up_to_hour[0].isdigit():
        return re.split(_BRACKETED, lines)
    return re.split(re.escape(up_to_hour + colon) + re.sub(r"\d", r"\\d", re.escape(rest)), lines)
