"""The options and the printing that commands share."""

import json
import os
from typing import Annotated

from typer import Context, Option

import yahtzee as yz
from yahtzee._support.blocks import as_text
from yahtzee._support.progress import tell
from yahtzee._support.result import Result, plain
from yahtzee.core.game.rules import KNIFFEL_NOTE, NAMED_RULES, RulesLike
from yahtzee.play.players.catalogue import CHOICES


def _cap_threads(threads: int | None) -> None:
    if threads is not None:
        os.environ["YAHTZEE_THREADS"] = str(threads)  # the environment reaches a report's kernels too


Json = Annotated[bool, Option("--json", help="Print the answer as one JSON object, for a program to read.")]
RULES_HELP = f"The rules to play by: {', '.join(NAMED_RULES)}, or a TOML file of your own rules. {KNIFFEL_NOTE}"
Rules = Annotated[str, Option(help=RULES_HELP)]
Card = Annotated[
    list[str] | None,
    Option(metavar="BOXES", help="The boxes that are filled already, with their points, such as ones=3,yahtzee=50."),
]
Open = Annotated[
    list[str] | None,
    Option(
        "--open",
        metavar="BOXES",
        help="The only boxes that are still open, such as yahtzee,chance. If Yahtzee is not one of them, add "
        "--card yahtzee=0 or --card yahtzee=50.",
    ),
]
Seed = Annotated[int, Option(help="A number that fixes the simulated dice. The same seed gives the same result.")]
Threads = Annotated[
    int | None, Option(min=1, max=4096, callback=_cap_threads, help="Use at most this many processor cores.")
]
Weights = Annotated[
    str | None,
    Option(
        help="For a handheld player: the eight numbers that V1 learns, called weights. Give a file of its exported "
        "statistics, or the numbers as they are printed there."
    ),
]
Repairs = Annotated[
    str,
    Option(
        help="Flaws to fix in our model of the handheld's V1: names with commas between, or all. For example, "
        "right_outlook stops it reading the wrong row of its table of odds. The manual's docs/players.md lists them."
    ),
]
PLAYERS_HELP = (
    f"A player is one of: {', '.join(CHOICES[:-1])}, or {CHOICES[-1]}. "
    "The player optimal plays perfectly for points, greedy takes the most points in each "
    "turn, and win-seeker plays to win. The levels are those of `yahtzee levels`. The handheld players are models of "
    "the handheld's V1, and dice-rs is a model of the game of that name. Write module:name for a Python function of "
    "your own. A value table is a file that `yahtzee solve --out` or `yahtzee tables` wrote, and a learner's "
    "file is one that `yahtzee train --out` wrote."
)
_MOST_WARNINGS = 20


def was_typed(context: Context, option: str) -> bool:
    source = context.get_parameter_source(option)
    return source is not None and source.name == "COMMANDLINE"


def card_of(filled: list[str] | None, open_boxes: list[str] | None, rules: RulesLike) -> "yz.Card":
    """A flag that is given twice adds to the card. Left to itself, the last would silently replace the first."""
    return yz.Card(",".join(filled or ()), open=",".join(open_boxes) if open_boxes else None, rules=rules)


def warn(message: str) -> None:
    tell(f"Warning: {message}")


def show(result: Result, as_json: bool, *, full: bool = True) -> None:
    """Every command ends here."""
    for warning in result.warnings[:_MOST_WARNINGS]:
        warn(warning)
    if result.warnings[_MOST_WARNINGS:]:
        warn(f"There are {len(result.warnings):,} warnings in all; --json lists them.")
    if as_json:
        print(json.dumps(plain(result.facts()), allow_nan=False))
    else:
        print(as_text(result.blocks(full)))
