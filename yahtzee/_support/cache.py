"""The disk cache: arrays that are slow to compute.

A file is a .npy array followed by the code's fingerprint and a checksum. One that is stale or
damaged is rebuilt in place. A cache that cannot be written costs time, never the result.
"""

import hashlib
import os
import warnings
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import numpy as np
from filelock import FileLock
from platformdirs import user_cache_path

from yahtzee._support.errors import YahtzeeError, YahtzeeWarning
from yahtzee._support.files import atomic, user_path
from yahtzee._support.sources import fingerprint_of

_SUFFIX = ".yahtzee-cache"


def cache_folder() -> Path:
    return user_path(os.environ.get("YAHTZEE_CACHE") or user_cache_path("yahtzee", appauthor=False))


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


def cached(kind: str, key: object, build: Callable[[], np.ndarray]) -> np.ndarray:
    """The array that `build` makes, from disk if it is there. The repr of `key` identifies it."""
    path, stamp = _path(kind, key), fingerprint_of(build)
    array = _load(path, stamp)
    if array is None:
        with _lock(path):
            array = _load(path, stamp)  # another process may have built it while we waited
            if array is None:
                array = build()
                _save(path, stamp, array)
    return array


def peek(kind: str, key: object, build: Callable[[], np.ndarray]) -> np.ndarray | None:
    """Like `cached`, but None instead of a wait."""
    return _load(_path(kind, key), fingerprint_of(build))


def _path(kind: str, key: object) -> Path:
    return cache_folder() / f"{kind}-{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}{_SUFFIX}"


def _trailer(stamp: str, array: np.ndarray) -> bytes:
    checksum = zlib.crc32(array.data, zlib.crc32(f"{array.dtype}{array.shape}{array.strides}".encode()))
    return f"{stamp}{checksum:08x}".encode()


def _load(path: Path, stamp: str) -> np.ndarray | None:
    try:
        # Mapped, so that processes share the large tables; copy-on-write keeps the file safe.
        array = np.asarray(np.load(path, mmap_mode="c"))
        trailer = _trailer(stamp, array)
        with path.open("rb") as stream:
            stream.seek(-len(trailer), os.SEEK_END)
            return array if stream.read() == trailer else None
    except Exception:  # a damaged header can fail in many ways, and each means "rebuild"
        return None


def _save(path: Path, stamp: str, array: np.ndarray) -> None:
    array = np.ascontiguousarray(array)
    try:
        for abandoned in path.parent.glob(f".{path.name}.*.part"):  # by a process that was killed
            abandoned.unlink()
        with atomic(path) as stream:
            np.save(stream, array)
            stream.write(_trailer(stamp, array))
    except OSError as error:
        message = f"Cannot write to the cache in {path.parent} ({error.strerror or error}), so this work will be"
        warnings.warn(f"{message} repeated next time. YAHTZEE_CACHE moves it.", YahtzeeWarning, stacklevel=1)


@contextmanager
def _lock(path: Path) -> Iterator[None]:
    """Saves a second process from doing the same work. Safety comes from the atomic write."""
    with ExitStack() as stack:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(f"{path}.lock"))
        yield
