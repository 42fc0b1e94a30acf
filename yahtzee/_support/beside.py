"""Work in a second process. Compiling holds the GIL, so threads cannot share it."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from subprocess import DEVNULL


@contextmanager
def beside(work: Callable[[], object]) -> Iterator[None]:
    """Run a module's function during the block, for what it leaves on the disk. If it fails, only time is lost."""
    code = f"from {work.__module__} import {work.__name__} as work; work()"
    with subprocess.Popen([sys.executable, "-P", "-c", code], stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL) as process:
        try:
            yield
            process.wait()
        finally:
            process.kill()
