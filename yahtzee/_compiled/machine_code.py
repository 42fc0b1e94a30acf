"""Keeping a kernel's machine code between runs.

Numba's own cache misses an edit to a step in another file. It also writes its index before its data,
so a full disk or a Ctrl-C can leave a new index on old code. Here each compilation is one file, which
carries its own stamp and appears whole or not at all.
"""

import hashlib
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import CompileResultCacheImpl, NullCache
from numba.core.compiler_lock import global_compiler_lock
from numba.core.serialize import dumps

from yahtzee._support.progress import tell_progress
from yahtzee._support.sources import fingerprint_of
from yahtzee._support.store import load, locked, save


def keep_machine_code(compiled: Any) -> None:
    kept = _MachineCode(compiled.py_func)
    load_or_compile = compiled.compile

    def one_process_at_a_time(signature: Any) -> Any:
        """The second process then finds the code on disk. Numba's lock comes first, or two threads could deadlock."""
        with global_compiler_lock, locked(kept.stem):
            return load_or_compile(signature)

    compiled._cache = kept  # noqa: SLF001
    compiled.compile = one_process_at_a_time


class _MachineCode(NullCache):
    """What a numba dispatcher asks before it compiles, and tells afterwards. Any failure only costs time."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._packer = CompileResultCacheImpl(function)
        folder = os.environ.get("NUMBA_CACHE_DIR") or self._packer.locator.get_cache_path()
        self.stem = Path(folder, f"{function.__module__}.{function.__name__}")

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(Exception):
            context.refresh()
            if saved := load(self._path(signature, context.codegen()), self._stamp()):
                return self._packer.rebuild(context, pickle.loads(saved[0].data))
        _announce_compiling()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):
            if self._packer.check_cachable(result):
                packed = np.frombuffer(dumps(self._packer.reduce(result)), np.uint8)
                save(self._path(signature, result.codegen), self._stamp(), [packed])

    def _stamp(self) -> str:
        return f"{fingerprint_of(self._function)} {numba.__version__} {np.__version__}"

    def _path(self, signature: Any, codegen: Any) -> Path:
        """One name for each kernel, types of arguments, processor and Python, so that new code replaces old."""
        variant = repr((signature, codegen.magic_tuple(), sys.implementation.cache_tag))
        digest = hashlib.sha256(variant.encode()).hexdigest()[:16]
        return Path(f"{self.stem}-{digest}.kernel")


@cache
def _announce_compiling() -> None:
    tell_progress("Compiling for this machine. Later runs skip this.")
