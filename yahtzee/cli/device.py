"""Commands for the handheld: its exports and its firmware."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

import yahtzee as yz
from yahtzee._support.progress import progress
from yahtzee.cli.common import Json, Threads, answer, print_table, warn

if TYPE_CHECKING:
    from yahtzee.device.exports.diagnosis import Diagnosis

commands = Typer()


_MOST_CELLS_PRINTED = 100
_MOST_CELLS_IN_JSON = 1000


@commands.command()
def stats(
    exports: Annotated[list[str], Argument(help="Files with exports, or - for standard input.")],
    csv: Annotated[Path | None, Option(help="Also write every figure to this new CSV file.")] = None,
    everything: Annotated[bool, Option("--all", help="Also print every box, weight and figure.")] = False,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Diagnose a device from its Export Stats text."""
    from yahtzee.device.exports.brief import brief
    from yahtzee.device.exports.expected import prepare_first_run

    given = yz.read_exports(*exports)
    if any(export.weights for export in given):
        prepare_first_run()
    history = yz.history(*given)
    if csv:
        history.save_csv(csv)
    for found in history.diagnoses:
        for warning in found.warnings:
            warn(f"{found.export.source}: {warning}")
    if as_json:
        by_export = {id(found.export): found for found in history.diagnoses}
        as_given = [by_export[id(export)] for export in given]
        answer(history, as_json, rules="handheld", exports=_summaries(as_given))
    elif everything:
        for found in history.latest:
            _print_diagnosis(found)
        if len(history.diagnoses) > 1:
            answer(history, as_json)
    else:
        print(brief(history, shutil.get_terminal_size().columns))


def _print_diagnosis(found: "Diagnosis") -> None:
    print(f"{found.export.source}\n{found}")
    for heading, table in found.sections.items():
        print(f"\n{heading}", end="")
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
    }


@commands.command()
def capture(
    port: Annotated[str | None, Argument(help="Such as COM3 or /dev/ttyACM0; found if there is one RP2040.")] = None,
    out: Annotated[Path | None, Option(help="The new file. Without it, the ports are listed.")] = None,
    timeout: Annotated[float, Option(min=0.1, help="Seconds to wait.")] = 120,
    as_json: Json = False,
) -> None:
    """Save one export from the serial port."""
    if out:
        path = yz.capture(port, out=out, timeout=timeout)
        answer(f"Saved {path}. Next: yahtzee stats {path}", as_json, file=path)
    elif port:
        raise yz.YahtzeeError("Name the file to save with --out.")
    else:
        ports = yz.serial_ports()
        listed = "\n".join(f"{name}  {description}" for name, description in ports.items())
        answer(listed or "There are no serial ports. Is the handheld plugged in?", as_json, ports=ports)


@commands.command()
def audit(
    file: Annotated[Path, Argument(help="A sketch or a vtable.h.")],
    rules: Annotated[
        str | None, Option(help="For a vtable.h: a name or a TOML file. By default, the closest named rules.")
    ] = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Check a sketch's tables against their exact values, and its row search."""
    found = yz.audit(file, rules=rules)
    wrong = found.wrong_cells
    keys = {"tables": found.table.to_dict("index"), "wrong_cells": wrong.head(_MOST_CELLS_IN_JSON).to_dict("records")}
    answer(found, as_json, "rules", "expected_score", "row_search_fault", **keys)
    if len(wrong) and not as_json:
        print_table(wrong.head(_MOST_CELLS_PRINTED))
        if len(wrong) > _MOST_CELLS_PRINTED:
            print(f"... and {len(wrong) - _MOST_CELLS_PRINTED:,} more.")
