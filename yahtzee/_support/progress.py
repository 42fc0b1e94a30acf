"""Progress of long work, on standard error. Work that ends quickly shows nothing."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 2.0


@contextmanager
def progress(label: str, total: float) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with each amount of work done."""
    # A terminal or a notebook redraws one line; a log gets a line now and then.
    redraws = sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel")
    due, done, width = time.monotonic() + _QUIET_SECONDS, 0.0, 0

    def advance(amount: float) -> None:
        nonlocal due, done, width
        done += amount
        if time.monotonic() >= due and done >= total / 100:
            due = time.monotonic() + (0.2 if redraws else 5.0)
            line = f"{label}: {min(done / total, 1):.0%}"
            width = len(line)
            print(line, end="\r" if redraws else "\n", file=sys.stderr, flush=True)

    try:
        yield advance
    finally:
        if redraws and width:
            print(" " * width, end="\r", file=sys.stderr, flush=True)
