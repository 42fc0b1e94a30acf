"""Messages on standard error. Progress shows only where someone watches, and only for work that takes a while."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

_QUIET_SECONDS = 2.0
_percentages: set[Any] = set()  # tqdm's line for each piece of work that is going on


def tell(message: str) -> None:
    """Print on standard error, if there is one: pythonw has none, and a shell can close it."""
    if sys.stderr is not None:
        wipe_progress()
        with suppress(OSError):
            print(f"{message}\n", end="", file=sys.stderr, flush=True)  # one write, so threads keep their lines whole


def tell_progress(message: str) -> None:
    if _is_watched():
        tell(message)


def wipe_progress() -> None:
    """Take the percentage off the screen, or the next message would run on from it."""
    for line in _percentages.copy():
        if line.last_print_n:  # it has been drawn
            line.clear()


def _is_watched() -> bool:
    """Whether standard error is a terminal or a notebook, and not a file or a pipe."""
    return sys.stderr is not None and (sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel"))


@contextmanager
def progress(label: str, total: float) -> Iterator[Callable[[float], object]]:
    """Gives a function to call with each amount of work done."""
    if not _is_watched():
        yield lambda _: None
        return
    from tqdm import tqdm  # here, to keep `--help` quick

    with tqdm(
        desc=label,
        total=total,
        bar_format="{desc}: {percentage:.0f}%",
        delay=_QUIET_SECONDS,
        mininterval=1,
        leave=False,
        position=0,  # nested work shares one line, since a notebook cannot move its cursor up
    ) as line:
        _percentages.add(line)
        try:
            yield line.update
        finally:
            _percentages.discard(line)
