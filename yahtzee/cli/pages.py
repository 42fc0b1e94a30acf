"""Commands for the notebooks."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

import yahtzee as yz
from yahtzee.cli.common import Json, Threads, answer

commands = Typer()


@commands.command()
def report(
    exports: Annotated[
        list[str] | None, Argument(help="Files of your handheld's statistics. Without any, a sample is used.")
    ] = None,
    out: Annotated[Path, Option(help="The folder to write into.")] = Path("reports"),
    only: Annotated[
        list[str] | None, Option(help="Write only this page, such as my-device, and leave the others as they are.")
    ] = None,
    single_file: Annotated[bool, Option("--single-file", help="Put every notebook on one page, in one file.")] = False,
    full: Annotated[bool, Option("--full", help="Simulate more games, which is slower but more precise.")] = False,
    notebooks: Annotated[
        Path | None, Option(help="The folder of notebooks to publish. By default, those that `yahtzee lab` opens here.")
    ] = None,
    title: Annotated[str | None, Option(help="The site's title.")] = None,
    author: Annotated[str | None, Option(help="Your name, to show as the author.")] = None,
    intro: Annotated[str | None, Option(help="The text that opens the front page, in Markdown.")] = None,
    link: Annotated[str | None, Option(help="The web address of your project.")] = None,
    rules: Annotated[
        list[str] | None,
        Option(help="Rules to list first on the site's advisor and game pages: a name or a TOML file."),
    ] = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Run the notebooks and turn them into a web site.

    The site is a folder of pages that you can open in a browser, with no network.

    \b
    Example: yahtzee report --out site
    """
    _skip_slow_import()
    index = yz.report(
        *exports or (),
        out=out,
        only=only or (),
        single_file=single_file,
        full=full,
        notebooks=notebooks,
        title=title,
        author=author,
        intro=intro,
        link=link,
        rules=rules or (),
    )
    answer(f"Open {index}", as_json, index=str(index))


def _skip_slow_import() -> None:
    """Reading a notebook loads jsonschema, which takes up to 5 seconds to import a checker of web addresses.

    No notebook needs that checker, and jsonschema does without it if it seems to be missing.
    """
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


@commands.command(context_settings={"ignore_unknown_options": True})
def lab(
    options: Annotated[
        list[str] | None, Argument(help="Options to pass on to JupyterLab, such as --no-browser.")
    ] = None,
    folder: Annotated[
        Path | None, Option(help="Copy the notebooks to this folder. Any that you have edited there are kept.")
    ] = None,
) -> None:
    """Open the notebooks in JupyterLab, to run and change them."""
    raise Exit(yz.lab(*options or (), folder=folder))
