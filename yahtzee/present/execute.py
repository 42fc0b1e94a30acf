"""Running a notebook from top to bottom, in a fresh kernel of this very Python."""

import os
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from yahtzee._support.errors import YahtzeeError, quoted

LIVE = "live"  # the tag of cells that need a running kernel, and so have no place on a page


def notebook_folder() -> Path:
    """The wheel's own copy, or else the checkout's."""
    bundled = Path(__file__).parent / "notebooks"
    return bundled if bundled.is_dir() else Path(__file__).parents[2] / "notebooks"


def read_notebook(path: Path) -> nbformat.NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except (OSError, ValueError, nbformat.ValidationError) as error:
        raise YahtzeeError(f"Cannot read the notebook {path.name}: {error}") from None


def execute(
    name: str, notebook: nbformat.NotebookNode, environment: Mapping[str, str], on_cell: Callable[[], None]
) -> None:
    """Fill in the notebook's outputs. A failure names its cell."""
    running = 0

    def starting(cell: nbformat.NotebookNode, cell_index: int) -> None:
        nonlocal running
        running = cell_index
        on_cell()

    # With no folders to search, "python3" can only mean the interpreter that we run in.
    kernels = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook,
        km=kernels,
        on_cell_start=starting,
        skip_cells_with_tag=LIVE,
        shutdown_kernel="immediate",
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
    )
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            client.execute(cleanup_kc=True, cwd=scratch, env={**os.environ, **environment})
    except (CellExecutionError, DeadKernelError) as error:
        cause = f"{error.ename}: {error.evalue}" if isinstance(error, CellExecutionError) else "the kernel died"
        first_line = quoted(notebook.cells[running].source.strip().partition("\n")[0])
        raise YahtzeeError(
            f"{name} failed in cell {running + 1} ({first_line}): {cause}\nThe old reports are unchanged."
        ) from None
