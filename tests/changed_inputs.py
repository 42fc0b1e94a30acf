"""Running one of our notebooks as a reader would after changing its inputs."""

import re

import nbformat
from bs4 import BeautifulSoup
from helpers import ROOT

from yahtzee.present.site.execute import execute_all


def said_with(name, folder, **inputs):
    """The words and tables that a notebook shows. Each input is Python source, such as `rules='"kniffel"'`."""
    notebook = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4)
    (cell,) = (cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", []))
    for variable, value in inputs.items():
        cell.source, found = re.subn(rf"^{variable} = .*", f"{variable} = {value}", cell.source, flags=re.MULTILINE)
        assert found == 1, f"{name} has no input called {variable}"
    path = folder / f"{name}.ipynb"
    nbformat.write(notebook, path)
    cells = []
    execute_all([path], [], full=False, on_end=lambda _, run: cells.extend(run.cells), meanwhile=lambda: None)
    return " ".join(" ".join(text for cell in cells for text in _texts(cell)).split())


def _texts(cell):
    if cell.cell_type == "markdown":
        yield cell.source
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        yield output.get("text", "")
        yield data.get("text/markdown", "")
        yield BeautifulSoup(data.get("text/html", ""), "html.parser").get_text(" ")
