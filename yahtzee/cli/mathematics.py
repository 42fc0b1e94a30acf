"""Commands for optimal play."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

import yahtzee as yz
from yahtzee.cli.common import Json, Rules, Threads, answer, show

commands = Typer()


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
    found = yz.solve(rules, cache=cache)
    lines = [str(found)]
    keys: dict[str, Any] = {
        "rules": found.rules,
        "expected_score": found.expected_score,
        "cpu_seconds": found.cpu_seconds,
    }
    if out:
        keys["file"] = found.save(out)
        lines.append(f"Wrote {len(found.table):,} states to {keys['file']}")
    if exact:
        keys["fraction"] = str(found.fraction)
        lines.append(f"Exactly {found.fraction}")
    answer("\n".join(lines), as_json, **keys)


@commands.command()
def advise(
    dice: Annotated[list[str], Argument(help="Five dice, such as 11346 or 1 1 3 4 6.")],
    rerolls: Annotated[int | None, Option(help="How many rerolls you have left. By default, all of them.")] = None,
    card: Annotated[
        str, Option(help="The boxes that you have filled, with their points, such as ones=3,yahtzee=50.")
    ] = "",
    target: Annotated[int | None, Option(help="Play for the best chance of this final score or more.")] = None,
    opponent_card: Annotated[
        list[str] | None,
        Option(
            help="Play to beat an opponent with these filled boxes; - is an empty card. Give it once for each opponent."
        ),
    ] = None,
    everything: Annotated[bool, Option("--all", help="List every move, and not just the five best.")] = False,
    rules: Rules = "handheld",
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Say which dice to keep, or which box to fill.

    It ranks the moves for your roll, the best first. In --card you may name a box without its points, as in
    ones=3,chance, when they cannot change the best move.

    \b
    Example: yahtzee advise 11346 --rerolls 1 --card ones=3,yahtzee=50
    """
    from yahtzee.core.solver.advice import advise_for_points

    position = yz.Position(" ".join(dice), rerolls, card, rules=rules)
    if target is None and not opponent_card:
        found = advise_for_points(position, just_once=True)
    else:
        found = yz.advise(position, target=target, opponent_card=opponent_card or None)
    show(found, as_json, full=everything)


@commands.command()
def target(
    score: Annotated[int, Argument(help="The final score to reach, in points.")],
    card: Annotated[
        str, Option(help="The boxes that you have filled, with their points, such as ones=3,yahtzee=50.")
    ] = "",
    rules: Rules = "handheld",
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Give your best chance of reaching a final score.

    This is the chance of that score or more, if you choose every move for that aim alone.

    \b
    Example: yahtzee target 300
    """
    answer(yz.target(score, card, rules=rules), as_json, "rules", "score", "probability")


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
    answer(text, as_json, folder=cache_folder(), bytes=size)
