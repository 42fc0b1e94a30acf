"""The disk cache: arrays that are slow to compute.

Each file is stamped with the code that made it. One that is stale or damaged is rebuilt in place, and
a cache that cannot be written costs time, never the result. A file's time is that of its last use, and
the files used longest ago make room for new ones.
"""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from platformdirs import user_cache_path

from yahtzee._support.errors import YahtzeeError, quoted, warn
from yahtzee._support.files import user_path
from yahtzee._support.sources import fingerprint_of
from yahtzee._support.store import load, locked, save

Build = Callable[[], tuple[ArrayLike, ...]]

_SUFFIX = ".yahtzee-cache"
_LIMIT_MB = 3000  # the largest table that we solve takes 2,400


def cache_folder() -> Path:
    return user_path(os.environ.get("YAHTZEE_CACHE") or user_cache_path("yahtzee", appauthor=False))


def cache_limit() -> int:
    """The most bytes that the cache may hold."""
    megabytes = os.environ.get("YAHTZEE_CACHE_MB", "").strip() or str(_LIMIT_MB)
    if not megabytes.isdecimal():
        raise YahtzeeError(f"YAHTZEE_CACHE_MB must be a whole number, such as 500, not {quoted(megabytes)}.")
    return int(megabytes) * 10**6


def cache_files() -> list[Path]:
    """Ours alone, locks and abandoned drafts included, whatever else shares the folder."""
    return [path for path in cache_folder().glob(f"*{_SUFFIX}*") if path.is_file()]


def clear_cache() -> int:
    """Delete the disk cache, and return the bytes freed. It is rebuilt as it is needed."""
    freed = 0
    for path in cache_files():
        try:
            freed += path.stat().st_size
            path.unlink()
        except FileNotFoundError:
            pass
        except OSError as error:
            raise YahtzeeError(f"Cannot delete {path}: {error.strerror}. Is a notebook still using it?") from None
    return freed


def cached(kind: str, key: object, build: Build) -> list[np.ndarray]:
    """The arrays that `build` makes, from disk if they are there. The repr of `key` identifies them."""
    digest = hashlib.sha256(repr(key).encode()).hexdigest()[:16]
    path = cache_folder() / f"{kind}-{digest}{_SUFFIX}"
    stamp = fingerprint_of(build)
    limit = cache_limit()
    if arrays := load(path, stamp):
        with suppress(OSError):
            os.utime(path)
        return arrays
    with locked(path):
        if arrays := load(path, stamp):  # another process built them while we waited
            return arrays
        arrays = [np.asarray(array, order="C") for array in build()]
        if sum(array.nbytes for array in arrays) < limit:
            _save(path, stamp, arrays)
    _shrink_to(limit)
    return arrays


def _save(path: Path, stamp: str, arrays: list[np.ndarray]) -> None:
    try:
        save(path, stamp, arrays)
    except OSError as error:
        warn(
            f"Cannot write to the cache in {path.parent} ({error.strerror or error}), "
            "so this work will be repeated next time. YAHTZEE_CACHE moves it."
        )


def _shrink_to(limit: int) -> None:
    """A process that has mapped a deleted file keeps its arrays. Windows refuses to delete it, so the next one goes."""
    files = {}
    for path in cache_folder().glob(f"*{_SUFFIX}"):
        with suppress(OSError):  # another process has just deleted it
            files[path] = path.stat()
    size = sum(status.st_size for status in files.values())
    for path in sorted(files, key=lambda path: files[path].st_mtime_ns):
        if size <= limit:
            break
        with suppress(OSError):
            path.unlink(missing_ok=True)
            size -= files[path].st_size
