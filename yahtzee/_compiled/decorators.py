"""Decorators that compile hot loops with numba, which is imported only when a kernel first runs.

Compiled code allocates nothing: plain Python makes the arrays and a kernel fills them.
"""

import threading
from collections.abc import Callable
from functools import update_wrapper
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_new_steps: list[tuple[Callable[..., Any], bool]] = []  # not yet shown to numba; and whether each may reorder sums
_lock = threading.Lock()


def kernel(function: Function) -> Function:
    """A loop that Python calls. It releases the GIL, and its machine code is kept between runs."""
    return cast(Function, _Kernel(function))


def step(function: Function) -> Function:
    """A part of a kernel, inlined there. Called from Python, it runs as plain Python."""
    _new_steps.append((function, False))
    return function


def summing_step(function: Function) -> Function:
    """A step that may add its floats in any order, so that its sums can use vectors."""
    _new_steps.append((function, True))
    return function


def interpreted(compiled: Any) -> Callable[..., Any]:
    """A kernel as plain Python. For one small call, that is quicker than importing numba."""
    return compiled.__wrapped__


class _Kernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self._dispatcher: Any = None

    def __call__(self, *arguments: Any) -> Any:
        return (self._dispatcher or self.dispatcher())(*arguments)

    def dispatcher(self) -> Any:
        with _lock:
            from yahtzee._compiled.compiler import compile_kernel, register_step

            while _new_steps:
                register_step(*_new_steps.pop())
            self._dispatcher = self._dispatcher or compile_kernel(interpreted(self))
        return self._dispatcher

    @property
    def _numba_type_(self) -> Any:
        """Lets one kernel call another."""
        return self.dispatcher()._numba_type_
