"""What numba is told about kernels and steps.

As compiled code allocates nothing, numba can drop its reference counting (`_nrt`), which otherwise
makes small functions six times as slow.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba

import yahtzee._compiled.vectors  # noqa: F401

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_STEP_OPTIONS: dict[str, Any] = {**_OPTIONS, "forceinline": True}
with suppress(ImportError):  # numba's insides have changed: compile more slowly
    from yahtzee._compiled.inlining import StepCompiler

    _STEP_OPTIONS["pipeline_class"] = StepCompiler


def compile_kernel(function: Callable[..., Any]) -> Any:
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    with suppress(Exception):  # no folder can be written, or numba's insides have changed: compile in every run
        from yahtzee._compiled.machine_code import keep_machine_code

        keep_machine_code(compiled)
    return compiled


def register_step(function: Callable[..., Any], may_reorder_sums: bool) -> None:
    freedom = {"fastmath": {"reassoc", "contract"}} if may_reorder_sums else {}
    numba.extending.register_jitable(**freedom, **_STEP_OPTIONS)(function)
