"""Commands for players: what should I do, and how well did I play?"""

from typing import Annotated

from typer import Argument, Context, Option, Typer

import yahtzee as yz
from yahtzee._support.result import Done
from yahtzee.cli.common import (
    PLAYERS_HELP,
    RULES_HELP,
    Card,
    Json,
    Open,
    Repairs,
    Rules,
    Threads,
    Weights,
    card_of,
    show,
    was_typed,
)

commands = Typer()

PlayerColumn = Annotated[
    str | None, Option(metavar="COLUMN", help="The heading of the column that holds the players' names.")
]
Ignore = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="Leave out the row, column, sheet or player with this name. You can give several."),
]
ReadAs = Annotated[
    list[str] | None,
    Option(
        metavar="LABEL=MEANING",
        help="Say that a label means a box, player, game, date or total, or a log's column. You can give several.",
    ),
]
RulesOfGames = Annotated[
    str | None, Option(help=f"{RULES_HELP} By default, those that the file names, or else handheld.")
]


@commands.command()
def advise(
    dice: Annotated[list[str], Argument(help="Five dice, such as 11346 or 1 1 3 4 6.")],
    rerolls: Annotated[int | None, Option(help="How many rerolls you have left. By default, all of them.")] = None,
    card: Card = None,
    open_boxes: Open = None,
    target: Annotated[int | None, Option(help="Play for the best chance of this final score or more.")] = None,
    opponent_card: Annotated[
        list[str] | None,
        Option(
            metavar="BOXES",
            help="Play to beat an opponent with these filled boxes; - is an empty card. Repeat it for more opponents.",
        ),
    ] = None,
    why: Annotated[bool, Option("--why", help="Say why the best move beats the one that tempts.")] = False,
    instead: Annotated[
        str | None, Option(metavar="MOVE", help="Say why it beats this move: a box, or the dice to keep (- for none).")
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

    position = yz.Position(" ".join(dice), rerolls, card_of(card, open_boxes, rules))
    if target is None and not opponent_card:
        found = advise_for_points(position, just_once=True)
    else:
        found = yz.advise(position, target=target, opponent_card=opponent_card or None)
    if why or instead is not None:
        reason = found.why(instead)
        show(Done(*reason.blocks(everything), after=found, why=reason.facts()), as_json, full=everything)
    else:
        show(found, as_json, full=everything)


@commands.command()
def odds(
    context: Context,
    goal: Annotated[
        str,
        Option(
            help="What you want to roll: a box such as full_house or two_pairs, or faces, such as 333 for three 3s."
        ),
    ] = "yahtzee",
    rolls: Annotated[int, Option(help="How many rolls you have. With --keep, how many rerolls are left.")] = 3,
    dice: Annotated[int, Option(help="How many dice you roll.")] = 5,
    sides: Annotated[int, Option(help="How many sides each die has.")] = 6,
    keep: Annotated[
        str,
        Option(help="The dice that you hold, such as 666; - is none. Give all your dice to learn which to keep."),
    ] = "-",
    loaded: Annotated[
        str | None,
        Option(
            help="For unfair dice, how likely each face is, from 1 up: 1,1,1,1,1,2 makes a 6 twice as likely as a 1."
        ),
    ] = None,
    matrix: Annotated[
        bool,
        Option(
            "--matrix",
            help="Also show the transition matrix: how one reroll changes your number of dice alike.",
        ),
    ] = False,
    unreduced: Annotated[
        bool, Option("--unreduced", help="Do not reduce the matrix's fractions: write 120/1296, not 5/54.")
    ] = False,
    latex: Annotated[bool, Option("--latex", help="Print only the matrix, as LaTeX.")] = False,
    csv: Annotated[bool, Option("--csv", help="Print only the matrix, as CSV.")] = False,
    as_json: Json = False,
) -> None:
    """Give the exact chance of rolling a Yahtzee or other hand.

    The chance is for one turn, in which you always keep the best dice for that goal.

    \b
    Example: yahtzee odds --goal large_straight --keep 2345 --rolls 2
    """
    if [latex, csv, as_json].count(True) > 1:
        raise yz.YahtzeeError("Choose one of --latex, --csv and --json.")
    found = yz.goal_odds(goal, rolls, dice=dice, sides=sides, keep=keep, loaded=loaded)
    if found.sides != sides and was_typed(context, "sides"):
        raise yz.YahtzeeError(f"A die of {sides} sides needs {sides} weights, not {found.sides}.")
    if not (matrix or unreduced or latex or csv):
        show(found, as_json)
        return
    if found.goal != "yahtzee":
        raise yz.YahtzeeError(
            f"The matrix is that of the chase for a Yahtzee, and says nothing of the best play for {found.goal}. "
            "Leave out --goal for the matrix."
        )
    chain = yz.matching_chain(dice, sides, loaded=loaded)
    if latex:
        print(chain.latex(unreduced=unreduced))
    elif csv:
        print(chain.csv(unreduced=unreduced), end="")
    else:
        show(chain.matrix_after(found, unreduced=unreduced), as_json)


@commands.command()
def target(
    score: Annotated[int, Argument(help="The final score to reach, in points.")],
    card: Card = None,
    open_boxes: Open = None,
    rules: Rules = "handheld",
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Give your best chance of reaching a final score.

    This is the chance of that score or more, if you choose every move for that aim alone.

    \b
    Example: yahtzee target 300
    """
    show(yz.target(score, card_of(card, open_boxes, rules)), as_json)


def _meanings(given: list[str] | None) -> dict[str, str]:
    parts = [text.rpartition("=") for text in given or ()]
    if not all(label and meaning for label, _, meaning in parts):
        raise yz.YahtzeeError("--read-as takes a label and its meaning, as in --read-as Ykköset=ones.")
    return {label: meaning for label, _, meaning in parts}


@commands.command()
def scores(
    files: Annotated[
        list[str], Argument(help="CSV or Excel (.xlsx) files of scorecards or final scores, or - for standard input.")
    ],
    rules: RulesOfGames = None,
    player: PlayerColumn = None,
    ignore: Ignore = None,
    read_as: ReadAs = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Say how well each person plays, from their scorecards.

    \b
    Example: yahtzee scores family.xlsx
    """
    show(yz.scores(*files, rules=rules, player=player, ignore=ignore or (), read_as=_meanings(read_as)), as_json)


@commands.command(epilog=PLAYERS_HELP)
def grade(
    files: Annotated[
        list[str], Argument(help="Game logs, which are files of every roll and move; or - for standard input.")
    ],
    model: Annotated[
        str | None, Option(help="Also say how often this player, from the list below, would have made the same moves.")
    ] = None,
    weights: Weights = None,
    repairs: Repairs = "",
    rules: RulesOfGames = None,
    player: PlayerColumn = None,
    ignore: Ignore = None,
    read_as: ReadAs = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Find the mistakes in recorded games, and the habits that cost most.

    Each move is compared with perfect play. A move costs the points by which it lowers the average final score. To see
    what a log looks like, write one with `yahtzee simulate greedy --games 1 --log games.csv`. A file of turns that
    `yahtzee capture` saved from the handheld is a log too.

    \b
    Example: yahtzee grade games.csv
    """
    from yahtzee.people.judging.several_logs import read_logs
    from yahtzee.people.reading.choices import Reading

    if not model and (weights or repairs):
        raise yz.YahtzeeError("--weights and --repairs describe the player to compare with, so name it with --model.")
    games = read_logs(files, rules, Reading(player, ignore or (), _meanings(read_as)))
    playing = yz.player(model, rules=games.rules, weights=weights, repairs=repairs) if model else None
    show(yz.grade(games, model=playing), as_json)
