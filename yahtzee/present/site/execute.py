"""Running notebooks from top to bottom, each in a fresh kernel of this very Python and in its own folder."""

import asyncio
import atexit
import json
import os
import re
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee._support.progress import tell, tell_progress
from yahtzee._support.threads import thread_count
from yahtzee.present.notebook.authoring import INPUTS_VARIABLE
from yahtzee.present.notebook.kernels import OwnPython, child_stderr

LIVE = "live"  # the tag of cells that need a running kernel, and so have no place on a page
_AT_ONCE = 2  # more might not fit in 2.5 GB
_SECONDS_BETWEEN_NEWS = 5
_HELP_AS_OUTPUT = "--InteractiveShell.display_page=True"  # or what `len?` shows would go to a pager, and be lost
_OUR_NEWS = re.compile(
    r"^.*YahtzeeWarning: (?P<warning>.*)(\n  .*)?|(^|\r)([^\r\n]*: +\d+% *(?![^\r\n])|Compiling for this machine.*)",
    re.MULTILINE,
)
_EXTENSIONS = [
    f"--IPKernelApp.extra_extensions=yahtzee.present.{name}"
    for name in ("notebook.as_text", "site.matplotlib_data", "site.plotly_data")
]
# Figures as data alone. A user's other settings add a copy of plotly.js, or put a figure in a file or a window.
_FIGURES_AS_DATA = {"PLOTLY_RENDERER": "plotly_mimetype", "MPLBACKEND": "module://matplotlib_inline.backend_inline"}
# The idle threads of numpy's matrix library spin, on cores that the other notebook needs.
_ONE_THREAD_FOR_MATRICES = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def execute_all(
    paths: list[Path],
    exports: list[Path],
    full: bool,
    on_end: Callable[[Path, nbformat.NotebookNode], None],
    meanwhile: Callable[[], None],
) -> None:
    """Give `on_end` each notebook with its outputs, as it ends. The first failure, or Ctrl-C, stops them all.

    `meanwhile` is our own work, which is done beside the last few.
    """
    given = json.dumps({"exports": [str(path.resolve()) for path in exports], "full": full})
    environment = {**_ONE_THREAD_FOR_MATRICES, **os.environ, **_FIGURES_AS_DATA, INPUTS_VARIABLE: given}
    stop = threading.Event()
    runs = [_Run(path, stop) for path in paths]
    # An owner waits for the pages on their exports. Then the slow ones start, so that the others fill the time.
    # They start in reverse, since our slowest is 07.
    owners = [run for run in runs if exports and run.nb.metadata.get("reads_exports")]
    slow = [run for run in reversed(runs) if run.nb.metadata.get("slow")]
    in_order = dict.fromkeys([*owners, *slow, *runs])

    def wait_for_all(but: int) -> None:
        """A little at a time, so that Ctrl-C is heard on Windows too."""
        while len(running) > but:
            for future in wait(running, timeout=0.5, return_when=FIRST_COMPLETED).done:
                future.result()
                run = running.pop(future)
                on_end(run.path, run.nb)

    with ThreadPoolExecutor(min(_AT_ONCE, thread_count(None))) as pool:
        try:
            running = {pool.submit(run.finish, environment): run for run in in_order}
            wait_for_all(but=_AT_ONCE + 1)
            meanwhile()
            wait_for_all(but=0)
        finally:
            stop.set()
            for run in runs:
                run.kill()


def read_notebook(path: Path) -> nbformat.NotebookNode:
    try:
        notebook: nbformat.NotebookNode = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
    except (OSError, ValueError, nbformat.ValidationError) as error:
        raise YahtzeeError(f"Cannot read the notebook {path.name}: {error}") from None
    return notebook


class _Run(NotebookClient):
    def __init__(self, path: Path, stop: threading.Event) -> None:
        super().__init__(
            read_notebook(path),
            km=AsyncKernelManager(kernel_name="python3", kernel_spec_manager=OwnPython()),
            on_cell_start=self._starting,
            shutdown_kernel="immediate",
            startup_timeout=180,
            extra_arguments=["--IPKernelApp.log_level=ERROR", _HELP_AS_OUTPUT, *_EXTENSIONS],
        )
        for cell in self.nb.cells:
            if LIVE in cell.metadata.get("tags", []):
                # These widgets run, so that the page can link to their position. One may need a cell that does not.
                has_position = re.search(r"widgets\.(advisor|practice)\(", cell.source)
                cell.metadata.tags.append("raises-exception" if has_position else self.skip_cells_with_tag)
        self.log.disabled = True  # a failure is reported once, by us
        self.path = path
        self._stop = stop
        self._cell = 0
        self._news_due = 0.0

    def finish(self, environment: Mapping[str, str]) -> None:
        if self._stop.is_set():
            raise DeadKernelError("stopped")
        self._tell("started")
        try:
            self._execute(environment)
        except (CellExecutionError, DeadKernelError) as error:
            cause = f"{error.ename}: {error.evalue}" if isinstance(error, CellExecutionError) else "the kernel died"
            first_line = quoted(self.nb.cells[self._cell].source.strip().partition("\n")[0])
            raise YahtzeeError(
                f"{self.path.name} failed in cell {self._cell + 1} ({first_line}): {cause}\n"
                "The old reports are unchanged."
            ) from None
        finally:
            atexit.unregister(self._cleanup_kernel)  # nbclient forgets to, if a kernel dies as it starts

    def kill(self) -> None:
        provisioner = getattr(self.km, "provisioner", None)
        if process := getattr(provisioner, "process", None):
            process.kill()

    def output(self, outs: list[Any], msg: dict[str, Any], display_id: str | None, cell_index: int) -> Any:
        """Join prints that follow one another, as JupyterLab does."""
        content = msg["content"]
        if content.get("name") == "stderr":
            content["text"] = _OUR_NEWS.sub(self._pass_on, content["text"])
            if not content["text"].strip():
                return None
        output = super().output(outs, msg, display_id, cell_index)
        if output and "name" in output and len(outs) > 1 and outs[-2].get("name") == output.name:
            later = outs.pop()
            outs[-1].text += later.text
        return output

    def _pass_on(self, news: re.Match[str]) -> str:
        """The package's warnings, and now and then its progress, go to the terminal and not to the page."""
        if news["warning"]:
            tell(f"{self.path.stem}: cell {self._cell + 1}: Warning: {news['warning']}")
        elif time.monotonic() > self._news_due:
            self._tell(news[0].strip())
        return ""

    def _execute(self, environment: Mapping[str, str]) -> None:
        # Windows's usual loop cannot watch a kernel's sockets, and zmq warns of it.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as loop:
            loop.run(self.async_execute(cleanup_kc=True, cwd=self.path.parent, env=environment, stderr=child_stderr()))

    def _starting(self, cell: nbformat.NotebookNode, cell_index: int) -> None:
        if self._stop.is_set():
            raise DeadKernelError("stopped")
        self._cell = cell_index
        if time.monotonic() > self._news_due:
            self._tell(f"cell {cell_index + 1} of {len(self.nb.cells)}")

    def _tell(self, news: str) -> None:
        self._news_due = time.monotonic() + _SECONDS_BETWEEN_NEWS
        tell_progress(f"{self.path.stem}: {news}")
