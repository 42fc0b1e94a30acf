"""`yahtzee report`: the notebooks, executed, as a small static site."""

import json
import sys
from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import partial
from pathlib import Path

from plotly.offline import get_plotlyjs, get_plotlyjs_version

from yahtzee._support.errors import YahtzeeError, unknown
from yahtzee._support.files import PathLike, check_writable, sealed, write_files
from yahtzee._support.progress import progress
from yahtzee.device.export import read_exports, sample_export
from yahtzee.firmware.header import Header
from yahtzee.firmware.v1 import v1_tables
from yahtzee.firmware.v2 import v2_table
from yahtzee.present.execute import execute, notebook_folder, read_notebook
from yahtzee.present.notebook import INPUTS_VARIABLE
from yahtzee.present.page import Page, Summary, make_page, stored_summary, templates

_PLOTLY_FILE = "plotly.min.js"
_HEADERS: dict[str, Callable[[], Header]] = {
    "firmware/vtable.h": v2_table,
    "firmware/16k/vtable.h": partial(v2_table, "16K"),  # the sketch includes it by this name
    "firmware/v1_tables.h": v1_tables,
}


def report(*exports: PathLike, out: PathLike = "reports", only: str | Iterable[str] = (), full: bool = False) -> Path:
    """Execute the notebooks and write the site, returning its index. Nothing changes unless all succeed.

    `only` names pages, such as "my-device", to write while the others stay as they are.
    `full` makes the simulated samples ten times as large.
    """
    out, notebooks = Path(out).expanduser(), sorted(notebook_folder().glob("[0-9][0-9]-*.ipynb"))
    chosen = _choose(notebooks, [only] if isinstance(only, str) else list(only))
    headers = _HEADERS if any(path.stem.endswith("firmware-tables") for path in chosen) else {}
    for name in ["index.html", _PLOTLY_FILE, *headers, *(f"{path.stem}.html" for path in chosen)]:
        check_writable(out / name)
    inputs = _describe(exports)
    given = json.dumps({"exports": [str(Path(path).expanduser().resolve()) for path in exports], "full": full})

    pages = {path.stem: _run(path, {INPUTS_VARIABLE: given}, inputs) for path in chosen}
    summaries = [pages[path.stem].summary if path in chosen else _kept(out, path.stem) for path in notebooks]
    files = _site(list(pages.values()), list(filter(None, summaries)), inputs)
    files |= {name: sealed(make().text, "/* {} */") for name, make in headers.items()}
    write_files({out / name: data for name, data in files.items()})
    return out / "index.html"


def _choose(notebooks: list[Path], only: list[str]) -> list[Path]:
    by_name = {path.stem.partition("-")[2]: path for path in notebooks}
    wanted = [Path(name.strip()).stem.lstrip("0123456789-") for names in only for name in names.split(",")]
    for name in wanted:
        if name not in by_name:
            raise unknown("page", name, by_name)
    return [path for name, path in by_name.items() if name in wanted or not wanted]


def _describe(exports: tuple[PathLike, ...]) -> str:
    """Read the exports now, so that a bad one is refused before the long work."""
    if not exports:
        print(f"No export was given, so the bundled sample {sample_export().name} is used.", file=sys.stderr)
        return f"the bundled sample {sample_export().name}"
    if "-" in exports:
        raise YahtzeeError("A report needs its exports as files, not on standard input.")
    return ", ".join(export.source for export in read_exports(*map(Path, exports)))


def _run(path: Path, environment: dict[str, str], inputs: str) -> Page:
    notebook = read_notebook(path)
    print(f"Running {path.stem}", file=sys.stderr)
    with progress(f"  {path.stem}", len(notebook.cells)) as advance:
        execute(path.name, notebook, environment, lambda: advance(1))
    reads_exports = notebook.metadata.get("reads_exports", False)
    return make_page(path.stem, notebook, inputs if reads_exports else "none")


def _kept(out: Path, name: str) -> Summary | None:
    path = out / f"{name}.html"
    return stored_summary(path.read_text("utf-8", errors="replace")) if path.is_file() else None


def _site(pages: list[Page], summaries: list[Summary], inputs: str) -> dict[str, bytes]:
    shared = {"summaries": summaries, "plotly_file": _PLOTLY_FILE, "plotly_version": get_plotlyjs_version()}
    html = {"index.html": templates.get_template("index.html").render(shared, inputs=inputs)}
    for page in pages:
        html[f"{page.summary.name}.html"] = templates.get_template("page.html").render(
            shared, page=page, stored=asdict(page.summary)
        )
    files = {name: sealed(text, "<!-- {} -->") for name, text in html.items()}
    return {_PLOTLY_FILE: sealed(get_plotlyjs(), "/* {} */"), **files}
