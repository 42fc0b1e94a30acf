"""The command that puts our player into the handheld's sketch."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import yahtzee as yz
from yahtzee.cli.common import Json, Seed, Threads, answer, explain
from yahtzee.cli.firmware import AGAINST, WEIGHTS, WIN, print_levels, summaries

commands = Typer()


@commands.command()
def install(
    sketch_folder: Annotated[Path, Argument(help="The folder that holds Yahtzee_v1.ino or Yahtzee_v2.ino.")],
    out: Annotated[Path, Option(help="The folder to put the copy in. The copy keeps its own folder's name.")],
    against: Annotated[str, Option(help=AGAINST)] = "greedy",
    win: Annotated[str, Option(help=WIN)] = "55,65,max",
    max_bytes: Annotated[
        str, Option(help="The most flash memory that the player may take; K is 1,024 bytes.")
    ] = "256K",
    seed: Seed = 0,
    weights: Annotated[Path | None, Option(help=WEIGHTS)] = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Put a better computer player into the handheld's program.

    This makes a copy of your sketch, the handheld's Arduino program, that is ready to upload. The copy has three
    difficulty levels that really differ, and a green star that shows the best box. Your original is never touched.

    \b
    Example: yahtzee install Yahtzee_v2 --out upgraded --win learn,65,max
    """
    done = yz.install(sketch_folder, out, against=against, win=win, max_bytes=max_bytes, seed=seed, weights=weights)
    answer(done, as_json, "folder", "firmware", edits=[*map(asdict, done.edits)], levels=summaries(done.levels))
    if as_json:
        return
    explain(f"Normal, Hard and God Mode are now level-0, level-1 and level-2, set against {done.levels.against}.")
    print_levels(done.levels)
    explain(
        *(done.levels.why_not(level) for level in done.levels.levels if not level.reachable),
        f"Next, open {done.folder / done.main_tab} in the Arduino IDE, and upload it with the same board settings as "
        "before. To undo this, upload your original again.",
        "After some games, save the handheld's statistics with `yahtzee capture`, and read them with `yahtzee stats`. "
        "The manual's page docs/builders.md has each step. None of this has yet been tried on a real board.",
    )
