"""Which Python runs the notebooks."""

import subprocess
import sys

from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpec, KernelSpecManager


class OwnPython(KernelSpecManager):
    """Jupyter's list of kernels, but "python3" is always the interpreter that we run in, which has yahtzee."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        if kernel_name == NATIVE_KERNEL_NAME:
            # With no folders to search, it cannot find one that the user has registered.
            return KernelSpecManager(kernel_dirs=[]).get_kernel_spec(kernel_name)
        return super().get_kernel_spec(kernel_name)


def child_stderr() -> int | None:
    """Jupyter's processes need a standard error. They share ours, if we have one."""
    return subprocess.DEVNULL if sys.stderr is None else None
