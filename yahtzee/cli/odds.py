"""The command for the exact odds of one turn."""

from typing import Annotated

from typer import Context, Option, Typer

import yahtzee as yz
from yahtzee._support.blocks import Table, as_text
from yahtzee._support.errors import YahtzeeError
from yahtzee.cli.common import Json, answer, was_typed

commands = Typer()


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
        raise YahtzeeError("Choose one of --latex, --csv and --json.")
    found = yz.goal_odds(goal, rolls, dice=dice, sides=sides, keep=keep, loaded=loaded)
    if found.sides != sides and was_typed(context, "sides"):
        raise YahtzeeError(f"A die of {sides} sides needs {sides} weights, not {found.sides}.")
    keys = {"probability": str(found.fraction), "decimal": float(found.fraction), "best_keep": found.best_keep}
    if not (matrix or unreduced or latex or csv):
        answer(found, as_json, **keys)
        return
    if found.goal != "yahtzee":
        raise YahtzeeError(
            f"The matrix is that of the chase for a Yahtzee, and says nothing of the best play for {found.goal}. "
            "Leave out --goal for the matrix."
        )
    chain = yz.matching_chain(dice, sides, loaded=loaded)
    fractions = chain.fractions(unreduced=unreduced)
    if latex:
        print(chain.latex(unreduced=unreduced))
    elif csv:
        print(chain.csv(unreduced=unreduced), end="")
    elif as_json:
        answer(found, as_json, **keys, matrix=fractions.to_numpy().tolist())
    else:
        print(f"{found}\n\nOne reroll takes the largest group from the row's size to the column's:\n")
        print(as_text([Table.of(fractions, wraps=False)]))
