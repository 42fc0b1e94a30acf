"""Five dice: the 252 rolls, the 462 keeps, and how they connect.

Dice are sorted tuples. Keeps are numbered by size, so the last 252 are the rolls themselves:
keep `FIRST_ROLL + r` is roll `r`. A *move* is a number too: one below `FIRST_BOX` rerolls all
but that keep, and `FIRST_BOX + b` fills box `b`.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement, compress, product
from math import factorial, prod

import numpy as np

from yahtzee._support.errors import YahtzeeError, quoted, wrong_type
from yahtzee.core.game.boxes import Dice

DiceLike = str | int | Iterable[int]

FACES = range(1, 7)
KEEPS: list[Dice] = [keep for size in range(6) for keep in combinations_with_replacement(FACES, size)]
KEEP_NUMBER = {keep: number for number, keep in enumerate(KEEPS)}
KEEP_COUNT = END = len(KEEPS)
FIRST_ROLL = FIRST_BOX = KEEP_NUMBER[1, 1, 1, 1, 1]
ROLLS = KEEPS[FIRST_ROLL:]
ROLL_NUMBER = {roll: number for number, roll in enumerate(ROLLS)}
ROLL_COUNT = len(ROLLS)
THROWS = 6**5  # of five dice, in order
NOT_ROLLED = -1  # the roll and the move of a step that a turn did not reach


def parse_dice(dice: DiceLike, sides: int = 6) -> Dice:
    """Dice from "31166", "3 1 1 6 6" or a list; "-" is no dice. "12" is one die if it has that many sides."""
    if isinstance(dice, str | int):
        text = str(dice).strip().strip("()[]")
        if not re.fullmatch(r"-?|[0-9][0-9\s,;-]{0,200}", text):
            raise YahtzeeError(f"Cannot read {quoted(dice)} as dice. Write them like 11346, or - for none.")
        words = re.findall(r"\d+", text)
        faces = [int(face) for word in words for face in ([word] if int(word) <= sides else word)]
    elif isinstance(dice, Iterable):
        faces = list(dice)
    else:
        raise wrong_type("Dice", 'text such as "11346", or a list of faces', dice)
    for face in faces:
        if not isinstance(face, Hashable) or face not in range(1, sides + 1):
            raise YahtzeeError(f"A die shows 1 to {sides}, not {face!r}.")
    return tuple(sorted(int(face) for face in faces))


def parse_roll(dice: DiceLike) -> Dice:
    roll = parse_dice(dice)
    if len(roll) != 5:
        raise YahtzeeError(f"A roll has five dice, but {spell(roll)} has {len(roll)}.")
    return roll


def spell(dice: Dice) -> str:
    """Dice as we print them: "11346", or "-" for none."""
    if not dice:
        return "-"
    separator = "," if dice[-1] > 9 else ""
    return separator.join(map(str, dice))


def ways(dice: Dice) -> int:
    """The number of orders in which these dice can fall."""
    return factorial(len(dice)) // prod(factorial(count) for count in Counter(dice).values())


def largest_group(dice: Dice) -> Dice:
    """The dice of the most frequent face, and of the higher face on a tie."""
    face = max(reversed(dice), key=dice.count, default=0)
    return (face,) * dice.count(face)


def keeps_of(roll: Dice) -> list[Dice]:
    """Every distinct keep that rerolls at least one die, fewest dice first."""
    return [keep for size in range(len(roll)) for keep in sorted(set(combinations(roll, size)))]


@cache
def parts_of(roll: int) -> frozenset[Dice]:
    """All that can be held from a roll, given by its number: every keep, and the five dice themselves."""
    return frozenset([ROLLS[roll], *keeps_of(ROLLS[roll])])


def _padded(rows: Sequence[Sequence[Dice]]) -> np.ndarray:
    """Lists of keeps as a table of their numbers, for compiled code."""
    width = max(map(len, rows))
    return np.array([[*map(KEEP_NUMBER.get, row), *[END] * (width - len(row))] for row in rows], np.uint16)


# ONE_MORE[keep, face - 1]: that keep with one more die.
ONE_MORE = np.array(
    [[KEEP_NUMBER[tuple(sorted((*keep, face)))] for face in FACES] for keep in KEEPS[:FIRST_ROLL]], np.uint16
)
# A row of ONE_FEWER is a keep, then each distinct keep with one die fewer, then END. Parts come before
# the whole, and rows of one length stand together so that the processor can predict where they end.
ONE_FEWER = _padded(
    [
        [keep, *sorted(set(combinations(keep, len(keep) - 1)))]
        for keep in sorted(KEEPS[1:], key=lambda keep: (len(keep), len(set(keep))))
    ]
)
KEEPS_OF = _padded([keeps_of(roll) for roll in ROLLS])  # [roll]: its keeps, then END
KEEPS_IN = (KEEPS_OF != END).sum(axis=1)  # [roll]: how many it has
# HOLDING[roll, bits]: the keep that holds those of the sorted dice.
HOLDING = np.array(
    [[KEEP_NUMBER[tuple(compress(roll, bits[::-1]))] for bits in product((0, 1), repeat=5)] for roll in ROLLS], np.int64
)
ROLL_CHANCE = np.array([ways(roll) for roll in ROLLS]) / THROWS
# FIVE_ALIKE[roll]: the face of a Yahtzee, and 0 for any other roll.
FIVE_ALIKE = np.array([roll[0] if len(set(roll)) == 1 else 0 for roll in ROLLS], np.uint8)


@cache
def landings() -> np.ndarray:
    """[keep, throw]: the roll that a keep becomes when it takes the first dice of a throw of five."""
    stays = np.arange(FIRST_ROLL, KEEP_COUNT, dtype=ONE_MORE.dtype).repeat(6).reshape(-1, 6)
    one_more = np.vstack([ONE_MORE, stays])
    dice = np.arange(FIRST_ROLL)
    for _ in range(5):
        dice = one_more[dice]
    return (dice.reshape(FIRST_ROLL, -1) - FIRST_ROLL).astype(np.uint8)
