"""Commands for the notebooks."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import yahtzee as yz
from yahtzee.cli.common import Json, Threads, answer

commands = Typer()


@commands.command()
def report(
    exports: Annotated[list[str] | None, Argument(help="Exports of your device; a sample if none.")] = None,
    out: Annotated[Path, Option(help="The folder to write into.")] = Path("reports"),
    only: Annotated[list[str] | None, Option(help="Write this page, such as my-device, and keep the rest.")] = None,
    full: Annotated[bool, Option("--full", help="Use larger simulated samples.")] = False,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Execute the notebooks and publish them as HTML."""
    index = yz.report(*exports or (), out=out, only=only or (), full=full)
    answer(f"Open {index}", as_json, index=str(index))
