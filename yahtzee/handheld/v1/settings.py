"""What sets one handheld apart from another, besides its weights."""

from collections.abc import Iterable
from enum import IntFlag, auto

from yahtzee._support.errors import YahtzeeError, unknown, wrong_type
from yahtzee._support.text import plain_name
from yahtzee.core.game.rules import HANDHELD, Rules

# level: (base of the margin, aggression of a new device)
LEVELS = {"normal": (0.0, 0.40), "hard": (-2.5, 0.70), "god": (-5.0, 0.95)}


def check_fits_handheld(rules: Rules, what: str) -> None:
    """Refuse rules whose card or turn is not the device's. Other points do no harm."""
    needs = {
        f"its {len(HANDHELD.boxes)} boxes": rules.boxes == HANDHELD.boxes,
        f"the bonus at {HANDHELD.upper_bonus_threshold}": rules.upper_bonus_threshold == HANDHELD.upper_bonus_threshold,
        f"{HANDHELD.rolls} rolls a turn": rules.rolls == HANDHELD.rolls,
        "a free choice of box": rules.order == HANDHELD.order,
    }
    if lacking := [need for need, is_met in needs.items() if not is_met]:
        raise YahtzeeError(f"{what} is not for the {rules.title}: the device needs {' and '.join(lacking)}.")


def margin(level: str) -> float:
    """By how much a reroll must promise to beat the points in hand. It is all that a level changes."""
    base, aggression = LEVELS[level]
    return base + 2.5 - 5 * aggression


class Experience(IntFlag):
    """Success rates that move the endgame's conditions for chasing a box."""

    FEW_YAHTZEES = auto()
    MANY_YAHTZEES = auto()
    FEW_STRAIGHTS = auto()
    MANY_STRAIGHTS = auto()
    MANY_FULL_HOUSES = auto()
    MANY_FOUR_OF_A_KINDS = auto()

    @classmethod
    def from_rates(cls, yahtzee: float, straights: float, full_house: float, four_of_a_kind: float) -> "Experience":
        """Pass NaN for a rate that rests on fewer than ENOUGH_ATTEMPTS."""
        applies = {
            cls.FEW_YAHTZEES: yahtzee < 0.12,
            cls.MANY_YAHTZEES: yahtzee > 0.28,
            cls.FEW_STRAIGHTS: straights < 0.25,
            cls.MANY_STRAIGHTS: straights > 0.5,
            cls.MANY_FULL_HOUSES: full_house > 0.55,
            cls.MANY_FOUR_OF_A_KINDS: four_of_a_kind > 0.4,
        }
        return cls(sum(effect for effect in cls if applies[effect]))


ENOUGH_ATTEMPTS = 20


class Repair(IntFlag):
    KEEP_RUNS = auto()
    RIGHT_OUTLOOK = auto()
    PLAIN_PAIRS = auto()
    DROP_DEAD_PAIRS = auto()
    CHEAP_ZEROS = auto()
    DISTINCT_STRAIGHTS = auto()
    PLAY_ON = auto()


REPAIRS = {
    "keep_runs": "Keep a run of four while Large straight is open, instead of breaking it for a pair.",
    "right_outlook": "Read the right row of its table of odds. A bug makes it read the row of other dice.",
    "plain_pairs": "Do not overrate a pair by using the weights that are meant for three of a kind.",
    "drop_dead_pairs": "Do not keep a pair of 1s to 4s whose own box is filled.",
    "cheap_zeros": "Cross out Ones, Yahtzee, Twos, Four of a kind or Large straight, not the highest upper box.",
    "distinct_straights": "Keep one die of each face when chasing a straight in the last three turns.",
    "play_on": "Do not sit on a lead, or stop on a run of five that no open box wants.",
}


def check_repairs(names: str | Iterable[str]) -> Repair:
    """From names, a comma-separated list of them, or "all"."""
    if isinstance(names, str):
        names = names.split(",")
    if not isinstance(names, Iterable):
        raise wrong_type("The repairs", "a list of names", names)
    repairs = Repair(0)
    for name in map(plain_name, names):
        if name == "all":
            repairs = ~Repair(0)
        elif name in REPAIRS:
            repairs |= Repair[name.upper()]
        elif name:
            raise unknown("repair", name, [*REPAIRS, "all"])
    return repairs
