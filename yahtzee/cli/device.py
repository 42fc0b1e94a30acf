"""Commands for the handheld: its exports and its firmware."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Option, Typer

import yahtzee as yz
from yahtzee._support.progress import progress
from yahtzee.cli.common import Json, Repairs, Seed, Threads, answer, explain, print_table, warn

if TYPE_CHECKING:
    from yahtzee.handheld.diagnosis.diagnosis import Diagnosis

commands = Typer()


_MOST_CELLS_PRINTED = 100
_MOST_CELLS_IN_JSON = 1000
_TUNE_LEGEND = (
    "Weights are the eight numbers by which the handheld's V1 chooses its moves, and the model is our simulation of "
    "V1 on Hard. Its average is in points a game, on dice that the search did not use, and ± is its typical error. "
    '"Factory" is the value on a new handheld, "tuned" is the best that we found, and "in the sketch" is the line '
    "that sets it in the handheld's Arduino program."
)
_HISTORY_LEGEND = (
    'A "run" is a series of exports from one device, with no reset between them. "New games" and "new wins" are '
    'those since the export before. "Win rate" is the share of the new games that the device won, moving second, from '
    '0 to 1. We are 95% sure that its true chance of winning lay between "low" and "high".'
)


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
    from yahtzee.handheld.diagnosis.brief import brief
    from yahtzee.handheld.diagnosis.expected import prepare_first_run

    given = yz.read_exports(*exports)
    if any(export.weights and not export.installed for export in given):
        prepare_first_run()
    history = yz.history(*given)
    for found in history.diagnoses:
        for warning in found.warnings:
            warn(f"{found.export.source}: {warning}")
    if weights_out:
        _save_weights(history.diagnoses[-1], weights_out)
    if csv:
        history.save_csv(csv)
    if as_json:
        by_export = {id(found.export): found for found in history.diagnoses}
        as_given = [by_export[id(export)] for export in given]
        answer(history, as_json, rules="handheld", exports=_summaries(as_given))
    elif everything:
        for found in history.latest:
            _print_diagnosis(found)
        if len(history.diagnoses) > 1:
            answer(history, as_json)
            explain(_HISTORY_LEGEND)
            if len(learner := history.learner) > 1:
                explain("This is the learner's exact average at each export, with the games that it had learned from.")
                print_table(learner)
    else:
        print(brief(history, shutil.get_terminal_size().columns))


def _save_weights(found: "Diagnosis", path: Path) -> None:
    if not found.learner:
        installed = found.export.installed
        why = "it tells of no level that learns. `yahtzee install --win learn,65,max` makes one"
        if installed and (installed.learns or not installed.has_every_level):
            why = "its learner's rows could not all be read (see the warnings)"
        raise yz.YahtzeeError(f"There are no weights to save from {found.export.source}: {why}.")
    found.learner.save(path)
    print(f"Saved the learner of {found.export.source} as {path}.", file=sys.stderr)


def _print_diagnosis(found: "Diagnosis") -> None:
    print(found.export.source, end="")
    explain(str(found))
    for heading, table in found.sections.items():
        print(f"\n{heading}", end="")
        explain(found.legend(heading))
        print_table(table)
    print()


def _summaries(diagnoses: Sequence["Diagnosis"]) -> list[dict[str, Any]]:
    summaries = []
    with progress("Diagnosing", len(diagnoses)) as advance:
        for found in diagnoses:
            summaries.append(_summary(found))
            advance(1)
    return summaries


def _summary(found: "Diagnosis") -> dict[str, Any]:
    export = found.export
    return {
        **{key: getattr(export, key) for key in ("source", "firmware", "games", "wins", "training_games")},
        "weights": export.weights and export.weights.printed,
        "mean_score": found.mean_score and found.mean_score._asdict(),
        "win_rate": found.win_rate and found.win_rate._asdict(),
        "warnings": found.warnings,
        "player": found.player,
        **_installed_summary(found),
    }


def _installed_summary(found: "Diagnosis") -> dict[str, Any]:
    from yahtzee.handheld.diagnosis.learner_results import mean_on_a_pc
    from yahtzee.handheld.diagnosis.level_results import likely_range

    installed, owner, learner = found.export.installed, found.owner, found.learner
    summary: dict[str, Any] = {"installed": None, "levels": [], "owner": None, "learner": None}
    if not installed:
        return summary
    settings = ("format", "generator", "against", "max_bytes", "seed", "memory")
    summary["installed"] = {key: getattr(installed, key) for key in settings}
    summary["levels"] = found.levels.reset_index().to_dict("records")
    if owner:
        summary["owner"] = {"games": owner.games, "mean_score": owner.mean, **likely_range(owner)._asdict()}
    if learner:
        summary["learner"] = {
            "games": learner.games,
            "start_games": installed.start_games,
            "mean_score": learner.mean_score,
            "mean_score_on_a_pc": mean_on_a_pc(learner.games),
            "lessons": found.lessons.to_dict("index"),
            "weights": learner.weights.to_dict(),
        }
    return summary


@commands.command()
def capture(
    context: Context,
    port: Annotated[
        str | None,
        Argument(help="The serial port, such as COM3 or /dev/ttyACM0. Leave it out if only one RP2040 is plugged in."),
    ] = None,
    out: Annotated[Path | None, Option(help="The new file to save. Without it, the ports are only listed.")] = None,
    timeout: Annotated[
        float,
        Option(
            min=0.1,
            help="How many seconds to wait for the export or the next turn. Unless you give this option, there is no "
            "limit once a turn has come.",
        ),
    ] = 120,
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

        source = context.get_parameter_source("timeout")
        is_typed = source is not None and source.name == "COMMANDLINE"
        path = yz.capture(port, out=out, timeout=timeout) if is_typed else yz.capture(port, out=out)
        name = f'"{path}"' if " " in str(path) else path
        steps = ", and ".join(f"yahtzee {command} {name}" for command in commands_for(path))
        answer(f"Saved {path}. Next: {steps}", as_json, file=path)
    elif port:
        raise yz.YahtzeeError("Name the file to save with --out.")
    else:
        ports = yz.serial_ports()
        listed = "\n".join(f"{name}  {description}" for name, description in ports.items())
        answer(listed or "There are no serial ports. Is the handheld plugged in?", as_json, ports=ports)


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
    found = yz.audit(file, rules=rules)
    wrong = found.wrong_cells
    keys = {"tables": found.table.to_dict("index"), "wrong_cells": wrong.head(_MOST_CELLS_IN_JSON).to_dict("records")}
    answer(found, as_json, "rules", "expected_score", "row_search_fault", **keys)
    if len(wrong) and not as_json:
        print_table(wrong.head(_MOST_CELLS_PRINTED))
        if len(wrong) > _MOST_CELLS_PRINTED:
            print(f"... and {len(wrong) - _MOST_CELLS_PRINTED:,} more wrong numbers.")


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
    from yahtzee.handheld.v1.advice import tuning_advice

    found = yz.tune(repairs=repairs, games=games, seed=seed)
    weights = {"weights": found.weights.printed, "bytes": list(found.weights)}
    answer(found, as_json, "rules", "mean_score", "standard_error", "games", "repairs", **weights)
    if not as_json:
        explain(_TUNE_LEGEND, *tuning_advice(found))
