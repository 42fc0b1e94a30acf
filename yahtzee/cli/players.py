"""Commands that play games and judge them."""

import textwrap
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from typer import Argument, Context, Option, Typer

import yahtzee as yz
from yahtzee._support.sheets import check_table_path
from yahtzee._support.text import counted
from yahtzee.cli.common import Json, Threads, answer, print_table
from yahtzee.cli.odds import was_typed
from yahtzee.game.rules import KNIFFEL_NOTE, NAMED_RULES
from yahtzee.players.catalogue import CHOICES, WITH_WEIGHTS, listed_name

commands = Typer()


def _only_if_typed(context: Context, rules: str) -> str | None:
    return rules if was_typed(context, "rules") else None


_NAMES = f"{', '.join(CHOICES[:-1])}, or {CHOICES[-1]}."
_RULES = f"{', '.join(NAMED_RULES)}, or a TOML file. A value table brings its own."
Who = Annotated[str, Argument(help=_NAMES)]
Rules = Annotated[str | None, Option(callback=_only_if_typed, help=f"{_RULES} {KNIFFEL_NOTE}")]
Card = Annotated[str, Option(help="Play on from these filled boxes, such as ones=3,yahtzee=50. Their points count.")]
Games = Annotated[int, Option(help="How many games to play.")]
Seed = Annotated[int, Option(help="The same seed gives the same dice.")]
Log = Annotated[Path | None, Option(help="Also write every move to this new .csv, .csv.gz or .xlsx file.")]
Weights = Annotated[str | None, Option(help="For the handheld: an export's file, or eight numbers as it prints them.")]
Repairs = Annotated[str, Option(help="For the handheld: repairs by name, comma-separated, or all.")]
OwnWeights = Annotated[str | None, Option(help="In place of --weights, for this seat alone.")]
OwnRepairs = Annotated[str | None, Option(help="In place of --repairs, for this seat alone.")]


class _Seat(NamedTuple):
    name: str
    weights: str | None
    repairs: str | None


def _players(seats: list[_Seat], rules: Any, weights: str | None, repairs: str) -> list[Any]:
    """The shared options go to each handheld that has none of its own. With no handheld, `player` refuses them."""
    from yahtzee.device.exports.learned import read_weights
    from yahtzee.players.tables.sources import is_table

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


@commands.command()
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
    """Play many games and give the mean score."""
    playing = yz.player(player, rules=rules, weights=weights, repairs=repairs)
    if log:
        check_table_path(log, games * len(playing.rules.boxes))
    found = yz.simulate(playing, games, card=card, seed=seed, log=bool(log))
    if log and found.log:
        found.log.save(log)
    keys = ["player", "rules", "games", "seed", "mean_score", "standard_error", "cpu_seconds"]
    answer(found, as_json, *keys, interval=found.interval._asdict())
    _print_legend(found, as_json)


@commands.command()
def duel(
    first: Who,
    second: Who,
    games: Games = 10_000,
    seed: Seed = 0,
    common_dice: Annotated[bool, Option("--common-dice", help="Give both players the same throws.")] = False,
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
    """Play two players against each other."""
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


@commands.command()
def distribution(
    player: Who,
    games: Annotated[int | None, Option(help="How many games to play, if it cannot be exact.")] = None,
    card: Card = "",
    seed: Seed = 0,
    exact: Annotated[bool, Option("--exact/--simulated", help="Be exact where that is possible.")] = True,
    weights: Weights = None,
    repairs: Repairs = "",
    rules: Rules = "handheld",
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """The chance of every final score."""
    playing = yz.player(player, rules=rules, weights=weights, repairs=repairs)
    found = yz.distribution(playing, card=card, exact=exact, games=games, seed=seed)
    chances = found.probabilities.to_dict()
    boxes = found.table.to_dict("index")
    answer(found, as_json, "player", "rules", "exact", "games", "mean", "sd", boxes=boxes, probabilities=chances)
    _print_legend(found, as_json)


@commands.command()
def grade(
    log: Annotated[str, Argument(help="A game log, or - for standard input.")],
    model: Annotated[str | None, Option(help=f"Also compare the moves with those of {_NAMES}")] = None,
    weights: Weights = None,
    repairs: Repairs = "",
    rules: Annotated[str | None, Option(help="The log's own, or else handheld.")] = None,
    player: Annotated[str | None, Option(metavar="COLUMN", help="The column that names the players.")] = None,
    ignore: Annotated[list[str] | None, Option(metavar="NAME", help="A column or sheet to leave out.")] = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """The expected points lost at every decision of a game log."""
    if not model and (weights or repairs):
        raise yz.YahtzeeError("--weights and --repairs describe the model, so they need --model.")
    games = yz.read_log(log, rules=rules, player=player, ignore=ignore or ())
    playing = yz.player(model, rules=games.rules, weights=weights, repairs=repairs) if model else None
    found = yz.grade(games, model=playing)
    extra: dict[str, Any] = {"agreement": found.agreement} if model else {}
    extra |= {"unfinished": len(found.cards) - found.games, "loss": found.cards["mistakes"].sum()}
    if games.left_out and not as_json:
        more = f", and {len(games.left_out) - 10:,} more" if games.left_out[10:] else ""
        print(f"Left out: {', '.join(games.left_out[:10])}{more}.")
    answer(found, as_json, "rules", "games", "mean_score", "loss_per_game", left_out=games.left_out, **extra)
    if not as_json:
        totals = {"player": found.cards["player"].nunique() > 1, "turn": True, "box": True, "rule": model}
        for what in filter(totals.get, totals):
            print_table(found.by(what))
        _print_worst_moves(found.worst())


def _print_worst_moves(worst: Any) -> None:
    print("\nThe worst moves:" if len(worst) else "\nEvery move was the best.")
    for row in worst.to_dict("records"):
        who = f"{row['player']}, game" if row.get("player") else "Game"
        position = f"{row['dice']} with {counted(row['rerolls'], 'reroll')} left"
        print(f"\n{who} {row['game']}, turn {row['turn']}: {position}. The move cost {row['loss']:.2f} points.")
        for line in (row["why"], f"Open: {row['open_boxes'].replace('_', ' ')}."):
            print(textwrap.fill(line, 118, initial_indent="  ", subsequent_indent="  "))


@commands.command()
def tune(
    games: Annotated[int, Option(help="The games that each trial is graded on.")] = 3000,
    seed: Seed = 0,
    repairs: Repairs = "",
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Search for the handheld's best eight weights."""
    from yahtzee.device.advice import tuning_advice

    found = yz.tune(repairs=repairs, games=games, seed=seed)
    weights = {"weights": found.weights.printed, "bytes": list(found.weights)}
    answer(found, as_json, "rules", "mean_score", "standard_error", "games", "repairs", **weights)
    if not as_json:
        for step in tuning_advice(found):
            print(f"\n{textwrap.fill(step, 118)}")
