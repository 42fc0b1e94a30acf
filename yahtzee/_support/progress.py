"""News of long work, on standard error. Work that ends quickly shows nothing."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

_QUIET_SECONDS = 2.0
_percentages: set[Any] = set()  # tqdm's line for each piece of work that is going on


def tell(message: str) -> None:
    """Print on standard error, if there is one: pythonw has none, and a shell can close it."""
    if sys.stderr is not None:
        with suppress(OSError):
            for line in _percentages.copy():
                if line.last_print_n:  # it is on the screen, where the message would run on from it
                    line.clear()
            print(f"{message}\n", end="", file=sys.stderr, flush=True)  # one write, so threads keep their lines whole


@contextmanager
def progress(label: str, total: float) -> Iterator[Callable[[float], object]]:
    """Gives a function to call with each amount of work done."""
    from tqdm import tqdm  # here, to keep `--help` quick

    with tqdm(
        desc=label,
        total=total,
        bar_format="{desc}: {percentage:.0f}%",
        delay=_QUIET_SECONDS,
        mininterval=1,
        leave=False,
        position=0,  # nested work shares one line, since a notebook cannot move its cursor up
        disable=sys.stderr is None,
    ) as line:
        _percentages.add(line)
        try:
            yield line.update
        finally:
            _percentages.discard(line)
