"""Commands for the handheld: its exports and its firmware."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

import yahtzee as yz
from yahtzee.cli.common import Json, Rules, Threads, answer

commands = Typer()


class Firmware(StrEnum):
    v2 = "v2"


@commands.command()
def tables(
    firmware: Annotated[Firmware, Option(case_sensitive=False)],
    out: Annotated[Path, Option(help="The folder to write into.")],
    rules: Rules = "handheld",
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Generate the firmware's lookup tables."""
    header = yz.v2_table(rules=rules)
    path = header.save(out)
    keys = {"bytes": header.bytes, "expected_score": header.expected_score}
    answer(f"{header}\nWrote {path}", as_json, file=str(path), rules=header.rules.name, **keys)
