"""Commands for optimal play."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

import yahtzee as yz
from yahtzee.cli.common import Json, Rules, Threads, answer

commands = Typer()


@commands.command()
def solve(
    cache: Annotated[bool, Option(help="Use the disk cache.")] = True,
    exact: Annotated[bool, Option("--exact", help="Also solve it in whole numbers, for a fraction.")] = False,
    out: Annotated[Path | None, Option(help="Write every state's value to this new .csv or .npz file.")] = None,
    rules: Rules = "handheld",
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """The mean score of optimal play."""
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
    rerolls: Annotated[int | None, Option(help="Rerolls left; all that the rules allow, if not given.")] = None,
    card: Annotated[str, Option(help="The filled boxes, such as ones=3,yahtzee=50,chance.")] = "",
    target: Annotated[int | None, Option(help="Play for this final score or more.")] = None,
    opponent_card: Annotated[
        list[str] | None, Option(help="Play to beat this card; - is an empty one. Repeat it for each rival.")
    ] = None,
    rules: Rules = "handheld",
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Rank every keep and box of a position."""
    from yahtzee.solver.advice import advise_for_points

    position = yz.Position(" ".join(dice), rerolls, card, rules=rules)
    if target is None and not opponent_card:
        found = advise_for_points(position, just_once=True)
    else:
        found = yz.advise(position, target=target, opponent_card=opponent_card or None)
    options = [{key: value for key, value in option._asdict().items() if value is not None} for option in found.options]
    answer(found, as_json, rules=found.position.rules.name, options=options)


@commands.command()
def target(
    score: int,
    card: Annotated[str, Option(help="The boxes filled so far.")] = "",
    rules: Rules = "handheld",
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """The best chance of a score or more."""
    answer(yz.target(score, card, rules=rules), as_json, "rules", "score", "probability")


@commands.command()
def cache(clear: Annotated[bool, Option("--clear", help="Delete it.")] = False, as_json: Json = False) -> None:
    """Show or clear the disk cache."""
    from yahtzee._support.cache import cache_files, cache_folder, cache_limit

    freed = yz.clear_cache() if clear else 0
    size = sum(path.stat().st_size for path in cache_files())
    text = f"The cache in {cache_folder()} holds {size / 1e6:,.1f} MB. Its limit is {cache_limit() / 1e6:,.0f} MB."
    if clear:
        text = f"Freed {freed / 1e6:,.1f} MB. {text}"
    answer(text, as_json, folder=cache_folder(), bytes=size)
