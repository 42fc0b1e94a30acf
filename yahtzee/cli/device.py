"""Commands for the handheld: its exports and its firmware."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

import yahtzee as yz
from yahtzee._support.files import user_path
from yahtzee._support.progress import tell
from yahtzee._support.result import Done
from yahtzee._support.sheets import check_table_path
from yahtzee.cli.common import Json, Repairs, Seed, Threads, show

if TYPE_CHECKING:
    from yahtzee.handheld.diagnosis.diagnosis import Diagnosis

commands = Typer()


@commands.command()
def stats(
    exports: Annotated[list[str], Argument(help="Files that hold the handheld's exports, or - for standard input.")],
    csv: Annotated[Path | None, Option(help="Also write every figure to this new CSV file.")] = None,
    weights_out: Annotated[
        Path | None, Option(help="Also save the weights of an installed learner to this new CSV file.")
    ] = None,
    everything: Annotated[
        bool, Option("--all", help="Print every step of the advice, and a table of every box and figure.")
    ] = False,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Say how well your handheld plays, and how to improve it.

    It reads an export: the statistics that the handheld sends over its USB cable when you choose Tools, Export Stats.
    `yahtzee capture` saves one to a file. Give several exports to see what changed between them.

    \b
    Example: yahtzee stats export.txt
    """
    from yahtzee.handheld.diagnosis.stock_player import prepare_first_run

    for path in filter(None, [weights_out, csv]):
        check_table_path(user_path(path))
    given = yz.read_exports(*exports)
    if any(export.weights and not export.installed for export in given):
        prepare_first_run()
    history = yz.history(*given)
    if weights_out:
        _save_weights(history.diagnoses[-1], weights_out)
    if csv:
        history.save_csv(csv)
    show(history, as_json, full=everything)


def _save_weights(found: "Diagnosis", path: Path) -> None:
    if not found.learner:
        installed = found.export.installed
        why = "it tells of no level that learns. `yahtzee install --win 55,learn,max` makes one"
        if installed and (installed.learns or not installed.has_every_level):
            why = "its learner's rows could not all be read"
        raise yz.YahtzeeError(
            " ".join([f"There are no weights to save from {found.export.source}: {why}.", *found.warnings])
        )
    found.learner.save(path)
    tell(f"Saved the learner of {found.export.source} as {path}.")


@commands.command()
def capture(
    port: Annotated[
        str | None,
        Argument(help="The serial port, such as COM3 or /dev/ttyACM0. Leave it out if only one RP2040 is plugged in."),
    ] = None,
    out: Annotated[Path | None, Option(help="The new file to save. Without it, the ports are only listed.")] = None,
    timeout: Annotated[
        float | None,
        Option(
            min=0.1,
            help="How many seconds to wait for the export or the next turn. Without this option it waits 120 seconds, "
            "and without limit once a turn has come.",
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Save your handheld's statistics, and your moves, over its USB cable.

    Start this command, and then choose Tools, Export Stats on the handheld. `yahtzee stats` explains the saved file.

    After `yahtzee install`, the handheld also sends each turn that is played. Play as long as you like, and then press
    Ctrl-C or export. `yahtzee grade` reviews those games.

    \b
    Example: yahtzee capture --out export.txt
    """
    if out:
        from yahtzee.handheld.exports.capture import commands_for

        path = yz.capture(port, out=out, timeout=timeout)
        name = f'"{path}"' if " " in str(path) else path
        steps = ", and ".join(f"yahtzee {command} {name}" for command in commands_for(path))
        show(Done(f"Saved {path}. Next: {steps}", file=path), as_json)
    elif port:
        raise yz.YahtzeeError("Name the file to save with --out.")
    else:
        ports = yz.serial_ports()
        listed = "\n".join(f"{name}  {description}" for name, description in ports.items())
        show(Done(listed or "There are no serial ports. Is the handheld plugged in?", ports=ports), as_json)


@commands.command()
def audit(
    file: Annotated[Path, Argument(help="The handheld's Arduino program (.ino), or a file of its tables (.h).")],
    rules: Annotated[
        str | None,
        Option(
            help="The rules to check a vtable.h by: a name or a TOML file. By default, the named rules that fit best."
        ),
    ] = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Find wrong numbers in the handheld's program.

    The handheld chooses its moves from tables of numbers, and this compares each number with its exact value. In V1 it
    also looks for a bug in the row search, the code that finds the row of a table for the dice in hand. V2 keeps its
    table in the file vtable.h.

    \b
    Example: yahtzee audit Yahtzee_v1.ino
    """
    show(yz.audit(file, rules=rules), as_json)


@commands.command()
def tune(
    games: Annotated[int, Option(help="How many simulated games to test each set of weights on.")] = 3000,
    seed: Seed = 0,
    repairs: Repairs = "",
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Search for the settings with which V1 scores the most.

    V1, the handheld's first program, chooses its moves by eight numbers called weights. This tries many sets of weights
    on a model of V1, and says how to put the best set on your handheld.

    \b
    Example: yahtzee tune --repairs right_outlook
    """
    show(yz.tune(repairs=repairs, games=games, seed=seed), as_json)
