"""Commands for games that people have played."""

from typing import Annotated, Any

from typer import Argument, Option, Typer

import yahtzee as yz
from yahtzee.cli.common import Json, Threads, answer, print_table, warn
from yahtzee.game.rules import KNIFFEL_NOTE

commands = Typer()

_MOST_WARNINGS = 20


@commands.command()
def scores(
    files: Annotated[list[str], Argument(help="Scorecards or totals, as CSV or xlsx, or - for standard input.")],
    rules: Annotated[
        str | None, Option(help=f"A game's name or a TOML file; handheld if not given. {KNIFFEL_NOTE}")
    ] = None,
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
    """How well each person plays, from their scorecards."""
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
