"""Commands that make things to install on the handheld."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option, Typer

import yahtzee as yz
from yahtzee._support.result import Done
from yahtzee.cli.common import Json, Rules, Seed, Threads, show, was_typed
from yahtzee.play.players.catalogue import AGAINST, MAX_BYTES, WIN

commands = Typer()

Firmware = StrEnum("Firmware", ["v1", "v2"])
_WHOM = (
    "Whom the levels should be set against: a computer player's name, a person's average score such as 210, "
    "or a file of your scorecards, your moves or your handheld's statistics."
)
_HOW_OFTEN = (
    "The percentage of games that Normal, Hard and God Mode should win, moving second; max means as many as possible, "
    "and learn makes a level that gets better as it plays."
)
Against = Annotated[str, Option(help=_WHOM)]
Win = Annotated[str, Option(help=_HOW_OFTEN)]
MaxBytes = Annotated[str, Option(help="The most flash memory that the player may take; K is 1,024 bytes.")]
Weights = Annotated[
    Path | None, Option(help="A file from `yahtzee train`. The level that learns starts from it, and not from nothing.")
]


@commands.command()
def install(
    context: Context,
    sketch_folder: Annotated[Path, Argument(help="The folder that holds Yahtzee_v1.ino or Yahtzee_v2.ino.")],
    out: Annotated[Path, Option(help="The folder to put the copy in. The copy keeps its own folder's name.")],
    against: Against = AGAINST,
    win: Win = WIN,
    max_bytes: MaxBytes = MAX_BYTES,
    seed: Seed = 0,
    weights: Weights = None,
    dice_hint: Annotated[bool | None, Option(help="On your turns, mark the dice that are best to keep.")] = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Put a better computer player into the handheld's program.

    This makes a copy of your sketch, the handheld's Arduino program, that is ready to upload. In the copy Normal, Hard
    and God Mode really differ, and a green star shows the best box. Your original is never touched. Installing again
    to the same place keeps the earlier options, unless you give others.

    \b
    Example: yahtzee install Yahtzee_v2 --out upgraded --win 55,learn,max
    """
    options: dict[str, Any] = {"against": against, "win": win, "max_bytes": max_bytes, "seed": seed}
    typed = {name: value for name, value in options.items() if was_typed(context, name)}
    show(yz.install(sketch_folder, out, **typed, weights=weights, dice_hint=dice_hint), as_json)


@commands.command()
def levels(
    against: Against = AGAINST,
    win: Win = WIN,
    max_bytes: MaxBytes = MAX_BYTES,
    seed: Seed = 0,
    weights: Weights = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Find difficulty levels that win as often as you want.

    Each level is a computer player for the handheld. An easier one makes small mistakes on purpose, and the dice are
    never touched. The default opponent, greedy, takes the most points that it can in each turn. To put the levels on
    your handheld, use `yahtzee install`.

    \b
    Example: yahtzee levels --against 210 --win 40,55,max
    """
    show(yz.levels(against, win, max_bytes=max_bytes, seed=seed, weights=weights), as_json)


@commands.command()
def tables(
    firmware: Annotated[Firmware, Option(case_sensitive=False, help="Which version of its program the handheld runs.")],
    out: Annotated[Path, Option(help="The folder to write into.")],
    max_bytes: Annotated[
        str | None,
        Option(help="For V2 or --player: the most flash memory to use, code included, such as 16K (K is 1,024 bytes)."),
    ] = None,
    player: Annotated[
        bool, Option("--player", help="Write a whole computer player, with three difficulty levels.")
    ] = False,
    against: Annotated[str | None, Option(help=f"{_WHOM} The default is {AGAINST}.")] = None,
    win: Annotated[str | None, Option(help=f"{_HOW_OFTEN} The default is {WIN}.")] = None,
    seed: Annotated[int | None, Option(help="A number that fixes the dice of the test games.")] = None,
    weights: Weights = None,
    rules: Rules = "handheld",
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Write tables or a player as C files, to add to the handheld's program by hand.

    To upgrade your handheld, use `yahtzee install`, which edits a copy of its program for you.

    The handheld chooses its moves from tables of numbers, and this works them out. With --weights, V2's table plays as
    that learner does. With --player you get a whole computer player instead, with the three levels that `yahtzee
    levels` finds from --against, --win and --seed.

    \b
    Example: yahtzee tables --firmware v2 --max-bytes 16K --out tables
    """
    options = {"against": against, "win": win, "seed": seed, "max_bytes": max_bytes}
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    if player:
        from yahtzee.handheld.install.player_headers import check_folder

        if yz.load_rules(rules) != yz.load_rules():
            raise yz.YahtzeeError("The player is for the handheld rules only, since V1 and V2 both score by them.")
        check_folder(firmware, out)
        headers = yz.player_headers(firmware, weights=weights, **given)
        paths = headers.save(out)
        done = Done(f"Wrote {paths[0]} and {paths[1]}.", after=headers, file=paths[0], files=paths)
    else:
        if given.keys() - {"max_bytes"}:
            raise yz.YahtzeeError("--against, --win and --seed set a player's levels, so they need --player.")
        if firmware == "v1" and (max_bytes or weights or rules != "handheld"):
            raise yz.YahtzeeError(
                "--max-bytes, --rules and --weights are for V2. V1's tables are the same for any rules."
            )
        header = yz.v2_table(max_bytes, rules=rules, weights=weights) if firmware == "v2" else yz.v1_tables()
        path = header.save(out)
        how = "The manual's page docs/firmware.md says how to add this file to the handheld's program."
        done = Done(f"Wrote {path}", how, after=header, file=path)
    show(done, as_json)
