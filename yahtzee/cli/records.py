"""Commands for games that people have played."""

from typing import Annotated, Any

from typer import Argument, Option, Typer

import yahtzee as yz
from yahtzee.cli.common import RULES_HELP, Json, Threads, answer, print_table, warn

commands = Typer()

_MOST_WARNINGS = 20


@commands.command()
def scores(
    files: Annotated[
        list[str], Argument(help="CSV or Excel (.xlsx) files of scorecards or final scores, or - for standard input.")
    ],
    rules: Annotated[str | None, Option(help=f"{RULES_HELP} The default is handheld.")] = None,
    player: Annotated[
        str | None, Option(metavar="COLUMN", help="The heading of the column that holds the players' names.")
    ] = None,
    ignore: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Leave out the row, column or sheet with this name. You can give several."),
    ] = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Say how well each person plays, from their scorecards.

    \b
    Example: yahtzee scores family.xlsx
    """
    found = yz.scores(*files, rules=rules, player=player, ignore=ignore or ())
    for warning in found.warnings[:_MOST_WARNINGS]:
        warn(warning)
    if found.warnings[_MOST_WARNINGS:]:
        warn(f"There are {len(found.warnings):,} warnings in all; --json lists them.")
    if as_json:
        players = {name: _summary(own) for name, own in found.players.items()}
        read, pairs = found.read.to_dict("records"), found.pairs.to_dict("records")
        answer(found, as_json, "rules", "warnings", "left_out", read=read, players=players, pairs=pairs)
        return
    first, *parts = found.sections
    print(first)
    for part in parts:
        if isinstance(part, str):
            print(f"\n{part}")
        else:
            print_table(part)


def _summary(own: Any) -> dict[str, Any]:
    plain = ("games", "full_cards", "games_needed", "mean_score", "best_game", "worst_game", "best_game_chance")
    return {key: getattr(own, key) for key in plain} | {
        "habits": own.habits,
        "interval": own.interval and own.interval._asdict(),
        "boxes": own.boxes.to_dict("index"),
        "over_time": own.over_time.to_dict("records"),
    }
