"""A file of arrays that knows when it is stale or damaged.

It holds each array as .npy, padded to a cache line, and ends in a stamp and a checksum. A process whose
code has changed on disk cannot trust its stamps, so it neither loads nor saves.
"""

import mmap
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from math import prod
from pathlib import Path

import numpy as np
from filelock import FileLock
from numpy.lib import format as npy

from yahtzee._support.files import atomic
from yahtzee._support.sources import files_are_unchanged

_ALIGNMENT = 64


def save(path: Path, stamp: str, arrays: Sequence[np.ndarray]) -> None:
    if not files_are_unchanged():
        return
    with atomic(path) as stream:
        for array in arrays:
            npy.write_array(stream, array, version=(1, 0), allow_pickle=False)
            stream.write(bytes(-array.nbytes % _ALIGNMENT))
        stream.write(_trailer(stamp, arrays))


def load(path: Path, stamp: str) -> list[np.ndarray] | None:
    """The arrays, if they were saved with this stamp and are whole."""
    if not files_are_unchanged():
        return None
    try:
        with path.open("rb") as stream:
            # Mapped, so that processes share the large tables; copy-on-write keeps the file safe.
            mapped = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_COPY)
        end = len(mapped) - len(_trailer(stamp, []))
        arrays = []
        while mapped.tell() < end:
            arrays.append(_next_array(mapped))
        return arrays if mapped[end:] == _trailer(stamp, arrays) else None
    except Exception:  # a damaged header can fail in many ways, and each means "rebuild"
        return None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Makes a second process wait for this file, and not make it too. Safety comes from the atomic write."""
    lock = Path(f"{path}.lock")
    try:
        with ExitStack() as stack:
            with suppress(OSError, NotImplementedError):  # some file systems have no locks
                path.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(lock))
            yield
    finally:
        with suppress(OSError):
            lock.unlink()


def _next_array(mapped: mmap.mmap) -> np.ndarray:
    npy.read_magic(mapped)
    shape, _, dtype = npy.read_array_header_1_0(mapped)
    array = np.frombuffer(mapped, dtype, prod(shape), mapped.tell()).reshape(shape)
    mapped.seek(mapped.tell() + array.nbytes + -array.nbytes % _ALIGNMENT)
    return array


def _trailer(stamp: str, arrays: Sequence[np.ndarray]) -> bytes:
    checksum = 0
    for array in arrays:
        checksum = zlib.crc32(f"{array.dtype}{array.shape}".encode(), checksum)
        checksum = zlib.crc32(array.data, checksum)
    return f"{stamp}{checksum:08x}".encode()
