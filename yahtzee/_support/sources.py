"""Which code is behind a result, so that nothing stale is ever loaded or stored.

A fingerprint is read from the package's files. It describes the running code only while those files
are as they were when the package was imported.
"""

import hashlib
import os
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from yahtzee._support.errors import warn
from yahtzee._support.version import __version__

_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(rb"^ *(?:from|import) (yahtzee[\w.]*)", re.MULTILINE)
_DATA_FOLDER = re.compile(rb'Path\(__file__\)\.parent / "(\w+)"')


def _times_and_sizes() -> dict[tuple[str, str], tuple[int, int]]:
    """Of all our code and data. An editor's hidden copies do not count."""
    found = {}
    for folder, subfolders, names in os.walk(_ROOT / "yahtzee"):
        subfolders[:] = [name for name in subfolders if not name.startswith((".", "__pycache__"))]
        for name in names:
            if name.endswith((".py", ".gz")) and not name.startswith("."):
                with suppress(FileNotFoundError):
                    status = os.stat(f"{folder}/{name}")  # noqa: PTH116 (a Path for each would triple the time)
                    found[folder, name] = status.st_mtime_ns, status.st_size
    return found


# Kept in `sys`, so that it outlasts a reload of this module.
_at_import = vars(sys).setdefault("_yahtzee_files_at_import", _times_and_sizes())


def files_are_unchanged() -> bool:
    """Whether fingerprints describe the running code. After one change, they never do again in this process."""
    if _at_import and _at_import != _times_and_sizes():
        _at_import.clear()
        warn(
            "The files of the yahtzee package have changed since it was imported, so it now works without its cache, "
            "which is slower. Restart Python, or the notebook's kernel, to use the new code and the cache."
        )
    return bool(_at_import)


@cache
def fingerprint(module: str) -> str:
    """Changes with the version, and with an edit to any of the module's sources."""
    digest = hashlib.sha256(__version__.encode())
    for source in sorted(sources_of(module)):
        digest.update(_read(source))
    return digest.hexdigest()[:16]


def fingerprint_of(function: object) -> str:
    return fingerprint(function.__module__)


def sources_of(module: str) -> set[Path]:
    """The module's file, every file of ours that it imports, however indirectly, and the data that those name."""
    found: set[Path] = set()
    waiting = _files(module)
    while waiting:
        source = waiting.pop()
        if source not in found:
            found.add(source)
            for imported in _IMPORT.findall(_read(source)):
                waiting += _files(imported.decode())
            for folder in _DATA_FOLDER.findall(_read(source)):
                found.update(source.with_name(folder.decode()).glob("*.gz"))
    return found


def _files(module: str) -> list[Path]:
    """An import from a folder may mean any file in it."""
    path = _ROOT.joinpath(*module.split("."))
    return list(path.rglob("[!.]*.py")) if path.is_dir() else [path.with_suffix(".py")]


@cache
def _read(source: Path) -> bytes:
    if not source.exists() and not files_are_unchanged():
        return b""  # it was deleted under us, so no fingerprint will be used
    return source.read_bytes()
