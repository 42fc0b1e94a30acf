"""Commands that play games and judge them."""

import textwrap
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from typer import Argument, Context, Option, Typer

import yahtzee as yz
from yahtzee._support.files import user_path
from yahtzee._support.sheets import check_table_path
from yahtzee._support.text import counted
from yahtzee.cli.common import RULES_HELP, Json, Repairs, Seed, Threads, answer, explain, print_table, was_typed
from yahtzee.play.players.catalogue import CHOICES, WITH_WEIGHTS, listed_name

commands = Typer()


def _only_if_typed(context: Context, rules: str) -> str | None:
    return rules if was_typed(context, "rules") else None


_NAMES = f"{', '.join(CHOICES[:-1])}, or {CHOICES[-1]}."
_PLAYERS = (
    f"A player is one of: {_NAMES} The player optimal plays perfectly for points, greedy takes the most points in each "
    "turn, and win-seeker plays to win. The levels are those of `yahtzee levels`. The handheld players are models of "
    "the handheld's V1, and dice-rs is a model of the game of that name. Write module:name for a Python function of "
    "your own. A value table is a file that `yahtzee solve --out` or `yahtzee tables` wrote, and a learner's "
    "file is one that `yahtzee train --out` wrote."
)
Who = Annotated[str, Argument(help="The player's name, from the list below.")]
Rules = Annotated[
    str | None, Option(callback=_only_if_typed, help=f"{RULES_HELP} A player's file brings its own rules.")
]
Card = Annotated[str, Option(help="Play on from these filled boxes, such as ones=3,yahtzee=50. Their points count.")]
Games = Annotated[int, Option(help="How many games to play.")]
Log = Annotated[Path | None, Option(help="Also write every move to this new .csv, .csv.gz or .xlsx file.")]
Weights = Annotated[
    str | None,
    Option(
        help="For a handheld player: the eight numbers that V1 learns, called weights. Give a file of its exported "
        "statistics, or the numbers as they are printed there."
    ),
]
OwnWeights = Annotated[str | None, Option(help="Like --weights, but for this one of the two players only.")]
OwnRepairs = Annotated[str | None, Option(help="Like --repairs, but for this one of the two players only.")]

_GRADE_LEGEND = (
    'A mistake is a decision that was not the best one. Its "loss" is how many points it took off the average final '
    'score. A "stop" decision is whether to roll again, a "keep" is which dice to hold, and a "box" is where to score.'
)
_GRADE_HEADINGS = {
    "player": "The points lost by each player:",
    "turn": "The points lost in each turn of the game:",
    "box": "The points lost, by the box that the turn ended in:",
    "rule": "The points lost, by the rule of thumb that the model follows in that position:",
}


class _Seat(NamedTuple):
    name: str
    weights: str | None
    repairs: str | None


def _players(seats: list[_Seat], rules: Any, weights: str | None, repairs: str) -> list[Any]:
    """The shared options go to each handheld that has none of its own. With no handheld, `player` refuses them."""
    from yahtzee.handheld.exports.learned import read_weights
    from yahtzee.play.players.tables.sources import is_table

    sharing = [seat for seat in seats if listed_name(seat.name) in WITH_WEIGHTS] or seats
    read = cache(read_weights)  # standard input can be read only once
    players = {}
    for seat in sorted(seats, key=lambda seat: not is_table(seat.name)):  # a table first, since it may bring the rules
        shared = _Seat(seat.name, weights, repairs) if seat in sharing else seat
        own_weights = shared.weights if seat.weights is None else seat.weights
        own_repairs = shared.repairs if seat.repairs is None else seat.repairs
        numbers = None if own_weights is None else read(own_weights)
        players[seat] = yz.player(seat.name, rules=rules, weights=numbers, repairs=own_repairs or "")
        rules = players[seat].rules
    return [players[seat] for seat in seats]


def _print_legend(result: Any, as_json: bool) -> None:
    if not as_json:
        print(f"\n{result.table.attrs['legend']}")


@commands.command(epilog=_PLAYERS)
def simulate(
    player: Who,
    games: Games = 10_000,
    card: Card = "",
    seed: Seed = 0,
    log: Log = None,
    weights: Weights = None,
    repairs: Repairs = "",
    rules: Rules = "handheld",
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
    found = yz.simulate(playing, games, card=card, seed=seed, log=bool(log))
    if log and found.log:
        found.log.save(log)
    keys = ["player", "rules", "games", "seed", "mean_score", "standard_error", "cpu_seconds"]
    answer(found, as_json, *keys, interval=found.interval._asdict())
    _print_legend(found, as_json)


@commands.command(epilog=_PLAYERS)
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
    rules: Rules = "handheld",
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Play two computer players against each other.

    It says how often each wins. FIRST moves first in every game.

    \b
    Example: yahtzee duel greedy optimal
    """
    seats = [_Seat(first, first_weights, first_repairs), _Seat(second, second_weights, second_repairs)]
    one, two = _players(seats, rules, weights, repairs)
    if log:
        check_table_path(log, 2 * games * len(one.rules.boxes))
    found = yz.duel(one, two, games, seed=seed, common_dice=common_dice, log=bool(log))
    if log and found.log:
        found.log.save(log)
    extra: dict[str, Any] = {"interval": found.interval._asdict()}
    if found.without_luck:
        extra["without_luck"] = vars(found.without_luck) | {"interval": found.without_luck.interval._asdict()}
    answer(found, as_json, "rules", "games", "seed", "first_wins", "second_wins", "ties", "standard_error", **extra)


@commands.command(epilog=_PLAYERS)
def distribution(
    player: Who,
    games: Annotated[
        int | None, Option(help="How many games to simulate, when the chances are not worked out exactly.")
    ] = None,
    card: Card = "",
    seed: Seed = 0,
    exact: Annotated[
        bool,
        Option("--exact/--simulated", help="Work the chances out exactly where that is possible, or simulate games."),
    ] = True,
    weights: Weights = None,
    repairs: Repairs = "",
    rules: Rules = "handheld",
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Give a computer player's chance of every final score.

    \b
    Example: yahtzee distribution optimal
    """
    playing = yz.player(player, rules=rules, weights=weights, repairs=repairs)
    found = yz.distribution(playing, card=card, exact=exact, games=games, seed=seed)
    chances = found.probabilities.to_dict()
    boxes = found.table.to_dict("index")
    answer(found, as_json, "player", "rules", "exact", "games", "mean", "sd", boxes=boxes, probabilities=chances)
    _print_legend(found, as_json)


@commands.command(epilog=_PLAYERS)
def grade(
    log: Annotated[str, Argument(help="A game log, which is a file of every roll and move; or - for standard input.")],
    model: Annotated[
        str | None, Option(help="Also say how often this player, from the list below, would have made the same moves.")
    ] = None,
    weights: Weights = None,
    repairs: Repairs = "",
    rules: Annotated[
        str | None,
        Option(
            help="The rules of the games: a name or a TOML file. By default, those named in the log, or else handheld."
        ),
    ] = None,
    player: Annotated[
        str | None, Option(metavar="COLUMN", help="The heading of the column that holds the players' names.")
    ] = None,
    ignore: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Leave out the column, sheet or player with this name. You can give several."),
    ] = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Find the mistakes in recorded games, and what they cost.

    Each move is compared with perfect play. A move costs the points by which it lowers the average final score. To see
    what a log looks like, write one with `yahtzee simulate greedy --games 1 --log games.csv`. A file of turns that
    `yahtzee capture` saved from the handheld is a log too.

    \b
    Example: yahtzee grade games.csv
    """
    if not model and (weights or repairs):
        raise yz.YahtzeeError("--weights and --repairs describe the player to compare with, so name it with --model.")
    games = yz.read_log(log, rules=rules, player=player, ignore=ignore or ())
    playing = yz.player(model, rules=games.rules, weights=weights, repairs=repairs) if model else None
    found = yz.grade(games, model=playing)
    extra: dict[str, Any] = {"agreement": found.agreement} if model else {}
    extra |= {"unfinished": len(found.cards) - found.games, "loss": found.cards["mistakes"].sum()}
    answer(found, as_json, "rules", "games", "mean_score", "loss_per_game", left_out=games.left_out, **extra)
    if not as_json:
        explain(_GRADE_LEGEND)
        if games.left_out:
            more = f", and {len(games.left_out) - 10:,} more" if games.left_out[10:] else ""
            print(f"\nLeft out: {', '.join(games.left_out[:10])}{more}.")
        totals = {"player": found.cards["player"].nunique() > 1, "turn": True, "box": True, "rule": model}
        for what in filter(totals.get, totals):
            print(f"\n{_GRADE_HEADINGS[what]}")
            print_table(found.by(what))
        _print_worst_moves(found.worst())


def _print_worst_moves(worst: Any) -> None:
    print("\nThe worst moves:" if len(worst) else "\nEvery move was the best.")
    for row in worst.to_dict("records"):
        who = f"{row['player']}, game" if row.get("player") else "Game"
        position = f"{row['dice']} with {counted(row['rerolls'], 'reroll')} left"
        print(f"\n{who} {row['game']}, turn {row['turn']}: {position}. The move cost {row['loss']:.2f} points.")
        for line in (row["why"], f"Open boxes: {row['open_boxes'].replace('_', ' ')}."):
            print(textwrap.fill(line, 118, initial_indent="  ", subsequent_indent="  "))


@commands.command()
def train(
    games: Annotated[int, Option(help="How many games it should play and learn from.")] = 1000,
    seed: Seed = 0,
    start: Annotated[
        Path | None, Option(help="Carry on from the weights in this file, instead of starting from nothing.")
    ] = None,
    out: Annotated[Path | None, Option(help="Save what it has learned, its weights, in this new .csv file.")] = None,
    rules: Rules = "handheld",
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Let a computer player learn the game by playing it.

    The learner is told the rules and the odds of the dice, and nothing about strategy. This shows its exact average
    score as it improves. The file that --out saves is a player: try `yahtzee duel learner.csv optimal`.

    \b
    Example: yahtzee train --games 1000 --out learner.csv
    """
    if out:
        check_table_path(user_path(out))
    found = yz.train(games, seed=seed, start=start, rules=rules)
    if out:
        found.save(out)  # before the slow marking, which may be interrupted
    answer(found, as_json, "rules", "games", "seed", "mean_score", "curve", file=out)
    if out and not as_json:
        print(f"\nWrote {out}.")
