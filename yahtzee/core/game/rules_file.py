"""The settings in a rules file, as people type them."""

import re
import tomllib
from typing import Any

from yahtzee._support.errors import YahtzeeError
from yahtzee._support.text import plain_name

_STRAIGHT_QUOTES = str.maketrans("“”", '""')
_YES_OR_NO = {"true": True, "yes": True, "false": False, "no": False}


def read_settings(text: str) -> dict[str, Any]:
    if "“" in text and '"' not in text:  # a word processor has curled the quotes
        text = text.translate(_STRAIGHT_QUOTES)
    try:
        settings = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise YahtzeeError(f"This is not valid TOML: {error}.") from None
    if not settings:
        raise YahtzeeError("It holds no settings.")
    plain = {plain_name(key): value for key, value in settings.items()}
    if len(plain) < len(settings):
        raise YahtzeeError("A setting is given twice, in two spellings.")
    return plain


def as_meant(value: Any) -> Any:
    """Letter case does not matter, nor do quotes around a number or a truth."""
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    if re.fullmatch(r"[0-9]{1,9}", word):
        return int(word)
    return _YES_OR_NO.get(word, word)
