"""The package itself as a file of the site, so that any copy of the site can give it to a builder."""

import json
from importlib.metadata import distribution
from pathlib import Path

from yahtzee._support.files import sealed_zip
from yahtzee._support.version import __version__
from yahtzee.present.notebook.lab import builders_text, notebook_paths
from yahtzee.present.site.page import Page

PACKAGE = "yahtzee-package.zip"
_ROOT = Path(__file__).parents[2]
_PROJECT = """[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "yahtzee"
version = "{version}"
requires-python = "{python}"
dependencies = {needs}
scripts.yahtzee = "yahtzee.cli:main"
"""


def package_zip(pages: list[Page]) -> bytes:
    """The installed files. Our notebooks come from the site's pages, so that a removed answer stays removed."""
    installed = distribution("yahtzee")
    needs = [need for need in installed.requires or [] if "extra ==" not in need]
    project = _PROJECT.format(
        version=__version__, python=installed.metadata["Requires-Python"], needs=json.dumps(needs)
    )
    files = {
        "pyproject.toml": project.encode(),
        "LICENSE": (installed.read_text("licenses/LICENSE") or "").encode(),
        "yahtzee/present/notebook/builders.md": builders_text().encode(),
    }
    for path in _ROOT.rglob("*"):
        name = path.relative_to(_ROOT.parent)
        if path.is_file() and not any(
            part.startswith((".", "__pycache__")) or part == "notebooks" for part in name.parts
        ):
            files[name.as_posix()] = path.read_bytes()
    ours = {path.stem for path in notebook_paths()}
    files |= {
        f"yahtzee/present/notebook/notebooks/{page.name}.ipynb": page.notebook for page in pages if page.name in ours
    }
    return sealed_zip(files)
