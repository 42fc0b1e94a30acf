"""The one error that users are meant to see, and the checks that raise it."""

import difflib
import numbers
import warnings
from collections.abc import Iterable

from yahtzee._support.progress import wipe_progress


class YahtzeeError(ValueError):
    """Bad input. The message names the cause; the command line prints it and exits with 2."""


class YahtzeeWarning(UserWarning):
    """The work went on, but something deserves a look."""


def warn(message: str) -> None:
    wipe_progress()
    warnings.warn(message, YahtzeeWarning, stacklevel=2)


def quoted(value: object, limit: int = 60) -> str:
    """A user's text, fit for a message: quoted, on one line and short."""
    text = str(value)
    return repr(text if len(text) <= limit else text[:limit] + "...")


def unknown(what: str, name: object, choices: Iterable[str]) -> YahtzeeError:
    """The error for a name that is not among the choices."""
    choices = list(choices)
    near = difflib.get_close_matches(str(name)[:60], choices, n=1)
    hint = f" Did you mean {near[0]}?" if near else ""
    return YahtzeeError(f"Unknown {what} {quoted(name)}.{hint} The choices are: {', '.join(choices)}.")


def wrong_type(what: str, wanted: str, value: object) -> YahtzeeError:
    return YahtzeeError(f"{what} must be {wanted}, not of the type {type(value).__name__}.")


def whole_number(what: str, value: object, least: int, most: int) -> int:
    """`value` as an int, if it is one within the limits."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or not least <= int(value) <= most:
        raise YahtzeeError(f"{what} must be a whole number from {least:,} to {most:,}, not {quoted(value)}.")
    return int(value)
