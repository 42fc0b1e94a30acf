"""How much the exact odds take on. Fractions grow with every die, side and roll."""

from math import comb, log10

from yahtzee._support.errors import YahtzeeError, whole_number
from yahtzee.core.game.dice import Dice, DiceLike, parse_dice, spell

MOST_DICE = 20
MOST_SIDES = 100
MOST_ROLLS = 1000
MOST_WEIGHT = 1_000_000  # of all the faces of a loaded die, as the smallest whole numbers
# All but a Yahtzee of fair dice is found by a search of every keep.
MOST_KEEPS = 10_000
MOST_SEARCHED_ROLLS = 100
MOST_SEARCHED_DIGITS = 3000
# With a symbol for the number of sides.
MOST_SYMBOLIC_DICE = 8
MOST_SYMBOLIC_ROLLS = 10


def check_dice(dice: int, sides: int, keep: DiceLike = "") -> Dice:
    """Refuse what is past the limits, and return the kept dice."""
    whole_number("The number of dice", dice, 1, MOST_DICE)
    kept = parse_dice(keep, whole_number("The number of sides", sides, 2, MOST_SIDES))
    if len(kept) > dice:
        raise YahtzeeError(f"Cannot keep {spell(kept)}: that is {len(kept)} dice out of {dice}.")
    return kept


def check_search(dice: int, weights: tuple[int, ...], rolls: int) -> None:
    """Refuse a search that would take long."""
    keeps = comb(dice + len(weights), dice)
    if keeps > MOST_KEEPS:
        raise YahtzeeError(
            f"{dice} dice of {len(weights)} sides have {keeps:,} keeps, and this goal is searched over at most "
            f"{MOST_KEEPS:,}. Use fewer dice or sides."
        )
    digits = round(dice * rolls * log10(sum(weights)))
    if digits > MOST_SEARCHED_DIGITS:
        raise YahtzeeError(
            f"This chance is a fraction of {digits:,} digits, and a search takes at most {MOST_SEARCHED_DIGITS:,}. "
            "Use fewer dice or rolls, or rounder weights."
        )
