"""Commands for people who study the game: perfect play, computer players, and the notebooks."""

import sys
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Exit, Option, Typer

import yahtzee as yz
from yahtzee._support.files import user_path
from yahtzee._support.result import Done, Result
from yahtzee._support.sheets import check_table_path
from yahtzee.cli.common import (
    PLAYERS_HELP,
    RULES_HELP,
    Card,
    Json,
    Open,
    Repairs,
    Rules,
    Seed,
    Threads,
    Weights,
    card_of,
    show,
    was_typed,
)
from yahtzee.play.players.catalogue import WITH_WEIGHTS, listed_name

commands = Typer()


def _only_if_typed(context: Context, rules: str) -> str | None:
    return rules if was_typed(context, "rules") else None


Who = Annotated[str, Argument(help="The player's name, from the list below.")]
RulesOfPlayer = Annotated[
    str | None, Option(callback=_only_if_typed, help=f"{RULES_HELP} A player's file brings its own rules.")
]
Games = Annotated[int, Option(help="How many games to play.")]
Log = Annotated[Path | None, Option(help="Also write every move to this new .csv, .csv.gz or .xlsx file.")]
OwnWeights = Annotated[str | None, Option(help="Like --weights, but for this one of the two players only.")]
OwnRepairs = Annotated[str | None, Option(help="Like --repairs, but for this one of the two players only.")]


@commands.command()
def solve(
    cache: Annotated[bool, Option(help="Reuse the answer that an earlier run saved on disk.")] = True,
    exact: Annotated[
        bool, Option("--exact", help="Also give the average as an exact fraction, which takes longer.")
    ] = False,
    out: Annotated[
        Path | None,
        Option(
            help="Write to this new .csv or .npz file the average points still to come from every state of the card."
        ),
    ] = None,
    rules: Rules = "handheld",
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Work out the average score of perfect play.

    Perfect, or optimal, play always makes the move that gives the highest average final score. A state is all that
    matters about a scorecard between turns: its open boxes, its upper total, and whether another Yahtzee would earn a
    bonus.

    \b
    Example: yahtzee solve --rules official
    """
    from yahtzee.core.solver.solution import table_path

    out = out and table_path(out)
    solution = yz.solve(rules, cache=cache)
    found: Result = solution
    if out:
        path = solution.save(out)
        found = Done(f"Wrote {len(solution.table):,} states to {path}", after=found, file=path)
    if exact:
        fraction = solution.fraction
        found = Done(f"Exactly {fraction}", after=found, fraction=fraction)
    show(found, as_json)


@commands.command(epilog=PLAYERS_HELP)
def simulate(
    player: Who,
    games: Games = 10_000,
    card: Card = None,
    open_boxes: Open = None,
    seed: Seed = 0,
    log: Log = None,
    weights: Weights = None,
    repairs: Repairs = "",
    rules: RulesOfPlayer = "handheld",
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Let a computer player play, and give its average score.

    \b
    Example: yahtzee simulate greedy --games 1000
    """
    playing = yz.player(player, rules=rules, weights=weights, repairs=repairs)
    if log:
        check_table_path(log, games * len(playing.rules.boxes))
    found = yz.simulate(playing, games, card=card_of(card, open_boxes, playing.rules), seed=seed, log=bool(log))
    if log and found.log:
        found.log.save(log)
    show(found, as_json)


@commands.command(epilog=PLAYERS_HELP)
def duel(
    first: Who,
    second: Who,
    games: Games = 10_000,
    seed: Seed = 0,
    common_dice: Annotated[
        bool, Option("--common-dice", help="Give both players the same throws of the dice, so that luck matters less.")
    ] = False,
    log: Log = None,
    weights: Weights = None,
    repairs: Repairs = "",
    first_weights: OwnWeights = None,
    first_repairs: OwnRepairs = None,
    second_weights: OwnWeights = None,
    second_repairs: OwnRepairs = None,
    rules: RulesOfPlayer = "handheld",
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Play two computer players against each other.

    It says how often each wins. FIRST moves first in every game.

    \b
    Example: yahtzee duel greedy optimal
    """
    from yahtzee.handheld.exports.learned import read_weights
    from yahtzee.play.players.roster import seat

    read = lru_cache(read_weights)  # standard input can be read only once
    handhelds = [name for name in (first, second) if listed_name(name) in WITH_WEIGHTS]

    def equipped(name: str, plain: Any, own_weights: str | None, own_repairs: str | None) -> Any:
        """The shared options go to each handheld that has none of its own. With no handheld, `player` refuses them."""
        if name in handhelds or not handhelds:
            own_weights = weights if own_weights is None else own_weights
            own_repairs = repairs if own_repairs is None else own_repairs
        numbers = None if own_weights is None else read(own_weights)
        who = name if name in handhelds else plain
        return yz.player(who, rules=plain.rules, weights=numbers, repairs=own_repairs or "")

    one, two = seat(first, second, rules)
    one, two = equipped(first, one, first_weights, first_repairs), equipped(second, two, second_weights, second_repairs)
    if log:
        check_table_path(log, 2 * games * len(one.rules.boxes))
    found = yz.duel(one, two, games, seed=seed, common_dice=common_dice, log=bool(log))
    if log and found.log:
        found.log.save(log)
    show(found, as_json)


@commands.command(epilog=PLAYERS_HELP)
def distribution(
    player: Who,
    games: Annotated[
        int | None, Option(help="How many games to simulate, when the chances are not worked out exactly.")
    ] = None,
    card: Card = None,
    open_boxes: Open = None,
    seed: Seed = 0,
    exact: Annotated[
        bool,
        Option("--exact/--simulated", help="Work the chances out exactly where that is possible, or simulate games."),
    ] = True,
    weights: Weights = None,
    repairs: Repairs = "",
    rules: RulesOfPlayer = "handheld",
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Give a computer player's chance of every final score.

    \b
    Example: yahtzee distribution optimal
    """
    playing = yz.player(player, rules=rules, weights=weights, repairs=repairs)
    start = card_of(card, open_boxes, playing.rules)
    show(yz.distribution(playing, card=start, exact=exact, games=games, seed=seed), as_json)


@commands.command()
def train(
    games: Annotated[int, Option(help="How many games it should play and learn from.")] = 1000,
    seed: Seed = 0,
    start: Annotated[
        Path | None, Option(help="Carry on from the weights in this file, instead of starting from nothing.")
    ] = None,
    out: Annotated[Path | None, Option(help="Save what it has learned, its weights, in this new .csv file.")] = None,
    rules: RulesOfPlayer = "handheld",
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Let a computer player learn the game by playing it.

    The learner plays each single turn exactly, and is given facts about the card to look at. What it learns is how
    many points each fact is worth. This shows its exact average score as it improves. The file that --out saves is a
    player: try `yahtzee duel learner.csv optimal`.

    \b
    Example: yahtzee train --games 1000 --out learner.csv
    """
    if out:
        check_table_path(user_path(out))
    found = yz.train(games, seed=seed, start=start, rules=rules)
    if out:
        found.save(out)  # before the slow marking, which may be interrupted
    show(Done(f"Wrote {out}." if out else "", after=found, file=out), as_json)


@commands.command(context_settings={"ignore_unknown_options": True})
def lab(
    options: Annotated[
        list[str] | None, Argument(help="Options to pass on to JupyterLab, such as --no-browser.")
    ] = None,
    folder: Annotated[
        Path | None, Option(help="Copy the notebooks to this folder. Any that you have edited there are kept.")
    ] = None,
) -> None:
    """Open the notebooks in JupyterLab, to run and change them."""
    raise Exit(yz.lab(*options or (), folder=folder))


@commands.command()
def report(
    exports: Annotated[
        list[str] | None, Argument(help="Files of your handheld's statistics. Without any, a sample is used.")
    ] = None,
    out: Annotated[Path, Option(help="The folder to write into.")] = Path("reports"),
    only: Annotated[
        list[str] | None, Option(help="Write only this page, such as my-device, and leave the others as they are.")
    ] = None,
    single_file: Annotated[bool, Option("--single-file", help="Put every notebook on one page, in one file.")] = False,
    full: Annotated[bool, Option("--full", help="Simulate more games, which is slower but more precise.")] = False,
    notebooks: Annotated[
        Path | None, Option(help="The folder of notebooks, or one alone. By default, those that `yahtzee lab` opens.")
    ] = None,
    title: Annotated[str | None, Option(help="The site's title.")] = None,
    author: Annotated[str | None, Option(help="Your name, to show as the author.")] = None,
    intro: Annotated[str | None, Option(help="The text that opens the front page, in Markdown.")] = None,
    link: Annotated[str | None, Option(help="The web address of your project.")] = None,
    rules: Annotated[
        list[str] | None,
        Option(help="Rules to list first on the site's advisor and game pages: a name or a TOML file."),
    ] = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Run the notebooks and turn them into a web site.

    The site is a folder of pages that you can open in a browser, with no network.

    \b
    Example: yahtzee report --out site
    """
    _skip_slow_import()
    index = yz.report(
        *exports or (),
        out=out,
        only=only or (),
        single_file=single_file,
        full=full,
        notebooks=notebooks,
        title=title,
        author=author,
        intro=intro,
        link=link,
        rules=rules or (),
    )
    show(Done(f"Open {index}", index=index), as_json)


def _skip_slow_import() -> None:
    """Reading a notebook loads jsonschema, which takes up to 5 seconds to import a checker of web addresses.

    No notebook needs that checker, and jsonschema does without it if it seems to be missing.
    """
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


@commands.command()
def cache(
    clear: Annotated[bool, Option("--clear", help="Delete the saved results.")] = False, as_json: Json = False
) -> None:
    """Show or delete the results that are saved on disk.

    Slow results are kept in a folder, the cache, so that they are quick the next time. Deleting them is safe: they are
    worked out again when they are needed.
    """
    from yahtzee._support.cache import cache_files, cache_folder, cache_limit

    freed = yz.clear_cache() if clear else 0
    size = sum(path.stat().st_size for path in cache_files())
    text = f"The cache in {cache_folder()} holds {size / 1e6:,.1f} MB. Its limit is {cache_limit() / 1e6:,.0f} MB."
    if clear:
        text = f"Freed {freed / 1e6:,.1f} MB. {text}"
    show(Done(text, folder=cache_folder(), bytes=size), as_json)
