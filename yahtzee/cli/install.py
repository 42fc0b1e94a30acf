"""The command that puts our player into the handheld's sketch."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import yahtzee as yz
from yahtzee.cli.common import Json, Seed, Threads, show
from yahtzee.cli.firmware import Against, MaxBytes, Weights, Win
from yahtzee.play.players.catalogue import AGAINST, MAX_BYTES, WIN

commands = Typer()


@commands.command()
def install(
    sketch_folder: Annotated[Path, Argument(help="The folder that holds Yahtzee_v1.ino or Yahtzee_v2.ino.")],
    out: Annotated[Path, Option(help="The folder to put the copy in. The copy keeps its own folder's name.")],
    against: Against = AGAINST,
    win: Win = WIN,
    max_bytes: MaxBytes = MAX_BYTES,
    seed: Seed = 0,
    weights: Weights = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Put a better computer player into the handheld's program.

    This makes a copy of your sketch, the handheld's Arduino program, that is ready to upload. In the copy Normal, Hard
    and God Mode really differ, and a green star shows the best box. Your original is never touched.

    \b
    Example: yahtzee install Yahtzee_v2 --out upgraded --win learn,65,max
    """
    done = yz.install(sketch_folder, out, against=against, win=win, max_bytes=max_bytes, seed=seed, weights=weights)
    show(done, as_json)
