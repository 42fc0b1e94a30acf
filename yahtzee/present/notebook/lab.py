"""`yahtzee lab`: the notebooks in JupyterLab."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from markdown_it import MarkdownIt

from yahtzee._support.errors import YahtzeeError
from yahtzee._support.files import HTML_COMMENT, PathLike, check_free, sealed, user_path, write_files
from yahtzee._support.progress import tell
from yahtzee.present.notebook.kernels import OwnPython, child_stderr
from yahtzee.present.templates import templates

_BUNDLED = Path(__file__).parent / "notebooks"  # only in a wheel
_CHECKOUT = Path(__file__).parents[3] / "notebooks"
_USUAL_FOLDER = "yahtzee-notebooks"


def notebook_paths() -> list[Path]:
    """Our own: the wheel's copies, or else the checkout's."""
    return _notebooks_in(_BUNDLED if _BUNDLED.is_dir() else _CHECKOUT)


def builders_text() -> str:
    """The manual's page for builders, in Markdown."""
    return (
        (_BUNDLED.parent if _BUNDLED.is_dir() else _CHECKOUT.parent / "docs").joinpath("builders.md").read_text("utf-8")
    )


def notebooks_to_publish(folder: PathLike | None) -> list[Path]:
    """That file or those in `folder`, or else those that `lab` would open here, or else the bundled ones."""
    chosen = _edited_folder() if folder is None else user_path(folder)
    if chosen is None:
        tell("Publishing the bundled notebooks. To publish your own, run `yahtzee lab` here, or give --notebooks.")
        return notebook_paths()
    if chosen.suffix == ".ipynb" and chosen.is_file():
        return [chosen.absolute()]
    if not chosen.is_dir():
        raise YahtzeeError(f"The notebooks must be a folder or one .ipynb file, and {chosen} is neither.")
    if not (paths := _notebooks_in(chosen.absolute())):
        raise YahtzeeError(f"There is no notebook (.ipynb) in {chosen}.")
    tell(f"Publishing the notebooks in {chosen}.")
    return paths


def _notebooks_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.ipynb") if not path.name.startswith("."))


def _edited_folder() -> Path | None:
    here = Path.cwd()
    if here.name == _USUAL_FOLDER:
        return here
    if (here / _USUAL_FOLDER).is_dir():
        return Path(_USUAL_FOLDER)
    return next(filter(_is_in_a_checkout, [Path("notebooks"), _CHECKOUT]), None)


def _is_in_a_checkout(folder: Path) -> bool:
    return folder.name == "notebooks" and folder.is_dir() and (folder.absolute().parent / "yahtzee/present").is_dir()


def lab(*options: str, folder: PathLike | None = None) -> int:
    """Run JupyterLab with these options until it is closed, and return its exit code.

    Outside a checkout, or given a `folder`, it works on copies. A notebook already there is never replaced.
    """
    folder = user_path(folder or _edited_folder() or _USUAL_FOLDER)
    if not _is_in_a_checkout(folder):
        _copy_notebooks(folder)
    page = templates.get_template("builders.html").render(text=MarkdownIt().render(builders_text()))
    with suppress(YahtzeeError):  # the folder may be read-only, or the file may be the user's own
        if not check_free(folder / "builders.html"):  # the notebooks link to it
            write_files({folder / "builders.html": sealed(page, HTML_COMMENT)})
    settings = [
        f"--ServerApp.root_dir={folder}",
        f"--ServerApp.kernel_spec_manager_class={OwnPython.__module__}.{OwnPython.__name__}",
    ]
    with subprocess.Popen([sys.executable, "-m", "jupyterlab", *settings, *options], stderr=child_stderr()) as server:
        while server.poll() is None:
            with suppress(KeyboardInterrupt):  # JupyterLab gets it too, and asks whether to stop
                server.wait()
    return server.returncode


def _copy_notebooks(folder: Path) -> None:
    copies = {folder / path.name: path.read_bytes() for path in notebook_paths()}
    write_files({path: data for path, data in copies.items() if not path.exists()})
    option = "" if folder == _edited_folder() else f' --notebooks "{folder}"'
    tell(f"The notebooks are in {folder}. `yahtzee report{option}` publishes them.")
    if kept := [path.name for path, data in copies.items() if path.is_file() and path.read_bytes() != data]:
        tell(f"Kept as you left them: {', '.join(kept)}. Delete one to get a fresh copy.")
