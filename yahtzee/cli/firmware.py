"""Commands that make things to install on the handheld."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Option, Typer

import yahtzee as yz
from yahtzee.cli.common import Json, Rules, Seed, Threads, answer, explain, print_table

commands = Typer()

Firmware = StrEnum("Firmware", ["v1", "v2"])
AGAINST = (
    "Whom the levels should be set against: a computer player's name, a person's average score such as 210, "
    "or a file of your scorecards, your moves or your handheld's statistics."
)
WIN = (
    "The percentage of games that each level should win, moving second; max means as many as possible, and learn "
    "makes a level that gets better as it plays."
)
WEIGHTS = "A file from `yahtzee train`. The level that learns starts from it, and not from nothing."
_LEVEL_KEYS = ("wanted", "win_rate", "standard_error", "mean_score", "reachable", "games")
_INSTALL = {
    "v1": "To install the player, copy both files into the folder of Yahtzee_v1.ino. Add to that program the four "
    "lines that are given at the top of yz_v1.h, and upload it to the handheld.",
    "v2": "To install the player, move the old vtable.h out of the folder of Yahtzee_v2.ino, and keep it. Copy both "
    "new files into that folder, and upload the program to the handheld.",
}
_SCREENS = (
    "With these files alone, the handheld's difficulty menu will still show its old win rates, and V2's AI Stats "
    "screen may warn that the easier levels score too little. `yahtzee install` puts the same player into a copy of "
    "the program for you, and corrects those screens."
)
_FORGETS = (
    "With these files alone, the level that learns forgets its games whenever the handheld is switched off, because "
    "it keeps them in RAM. Use `yahtzee install` to have it remember."
)
_LEGEND = (
    '"Wanted" is the share of games that you asked the level to win, and "wins" is the share that it won in the '
    'simulated "games". "Mean score" is its average, in points a game. A figure after ± is the standard error: about '
    "19 times in 20, the true value is within twice that distance."
)


@commands.command()
def levels(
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
    """Find difficulty levels that win as often as you want.

    Each level is a computer player for the handheld. An easier one makes small mistakes on purpose, and the dice are
    never touched. The default opponent, greedy, takes the most points that it can in each turn. To put the levels on
    your handheld, use `yahtzee tables --player`.

    \b
    Example: yahtzee levels --against 210 --win 40,55,max
    """
    found = yz.levels(against, win, max_bytes=max_bytes, seed=seed, weights=weights)
    if as_json:
        answer(found, as_json, "rules", "against", levels=summaries(found), outlook=_outlook(found))
    else:
        print(found)
        print_levels(found)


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
    against: Annotated[str | None, Option(help=f"{AGAINST} For --player; the default is greedy.")] = None,
    win: Annotated[str | None, Option(help=f"{WIN} For --player; the default is 55,65,max.")] = None,
    seed: Annotated[int | None, Option(help="For --player: a number that fixes the dice of the test games.")] = None,
    weights: Annotated[
        Path | None, Option(help=f"{WEIGHTS} Without --player, V2's table plays as that learner does.")
    ] = None,
    rules: Rules = "handheld",
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Write new tables or a better player for the handheld.

    The handheld chooses its moves from tables of numbers. This works them out and writes them as a C file, for you to
    add to its Arduino program. With --player it writes a whole computer player instead, with the three difficulty
    levels that `yahtzee levels` finds.

    \b
    Example: yahtzee tables --firmware v2 --player --out player
    """
    options = {"against": against, "win": win, "seed": seed, "max_bytes": max_bytes}
    given = {name: value for name, value in options.items() if value is not None}
    if player:
        if yz.load_rules(rules) != yz.load_rules():
            raise yz.YahtzeeError("The player is for the handheld rules only, since V1 and V2 both score by them.")
        _write_player(firmware, out, given | {"weights": weights}, as_json)
    elif given.keys() - {"max_bytes"}:
        raise yz.YahtzeeError("--against, --win and --seed set a player's levels, so they need --player.")
    else:
        _write_tables(firmware, out, {"max_bytes": max_bytes, "rules": rules, "weights": weights}, as_json)


def _write_tables(firmware: str, out: Path, options: dict[str, Any], as_json: bool) -> None:
    if firmware == "v1" and any(value not in (None, "", "handheld") for value in options.values()):
        raise yz.YahtzeeError("--max-bytes, --rules and --weights are for V2. V1's tables are the same for any rules.")
    header = yz.v2_table(**options) if firmware == "v2" else yz.v1_tables()
    path = header.save(out)
    keys = {"bytes": header.bytes, "expected_score": header.expected_score}
    answer(f"{header}\nWrote {path}", as_json, file=str(path), rules=header.rules.name, **keys)
    if not as_json:
        explain("The manual's page docs/firmware.md says how to add this file to the handheld's program.")


def _write_player(firmware: str, out: Path, options: dict[str, Any], as_json: bool) -> None:
    from yahtzee.handheld.install.player_headers import check_folder

    check_folder(firmware, out)
    headers = yz.player_headers(firmware, **options)
    paths = headers.save(out)
    keys = {"levels": summaries(headers.levels), "against_optimal": vars(headers.against_optimal)}
    keys["outlook"] = _outlook(headers.levels)
    answer(headers, as_json, "rules", "bytes", file=paths[0], files=paths, **keys)
    if not as_json:
        print_levels(headers.levels)
        print(f"\nWrote {paths[0]} and {paths[1]}.")
        explain(_INSTALL[firmware], _SCREENS, *([_FORGETS] if headers.start else []))


def print_levels(found: Any) -> None:
    print_table(found.table.rename(columns={"it": "how it plays"}))
    explain(_LEGEND)
    if found.outlook:
        _print_outlook(found)


def _print_outlook(found: Any) -> None:
    from yahtzee.handheld.levels.outlook import LEARNERS, TEST_GAMES, Stage

    def say(when: str, figures: Stage) -> None:
        rate = f"{figures.win_rate:.1%} ± {figures.standard_error:.1%}"
        print(f"  {when}: wins {rate}, and averages {figures.mean_score:.2f} ± {figures.mean_score_error:.2f} points")

    print("\nWhat to expect of the level that learns, as it plays on the handheld:")
    say("In its first game", next(level for level in found.levels if level.learns))
    for stage in found.outlook:
        say(f"After {stage.games:,} games", stage)
    explain(
        f"The later figures are the average of {LEARNERS} learners that were trained on this computer, each on dice of "
        f"its own, and then tested in {TEST_GAMES:,} games or more. Yours will have other dice, so it may do a little "
        "better or worse."
    )


def _outlook(found: Any) -> list[dict[str, Any]]:
    return [stage._asdict() for stage in found.outlook]


def summaries(found: Any) -> list[dict[str, Any]]:
    return [{key: getattr(level, key) for key in _LEVEL_KEYS} for level in found.levels]
