"""The handheld's rules of thumb, by which each decision is explained."""

from enum import IntEnum
from typing import Self


class Reason(IntEnum):
    """Numbered in order, since compiled code passes numbers."""

    def __new__(cls, meaning: str) -> Self:
        reason = int.__new__(cls, len(cls.__members__))
        reason._value_, reason.__doc__ = int(reason), meaning
        return reason

    NO_REROLL_LEFT = "Stop after the third roll."
    # stop.py
    EARLY_DRAW = "After the first roll, reroll a run of four while Large straight is open."
    BANK_THE_LEAD = "In the last two turns, stop if a lower box would put it ahead."
    LAST_TURN = "With one box left, reroll, even if that box is made."
    MADE_HAND = "Stop on a finished hand: five alike, a run of five, or a full house or small straight that it needs."
    DRAW = "Reroll after a first roll, and with a run of four or three alike that could grow."
    SCOREBOARD = "Reroll a modest hand when well behind, and stop on a good one when well ahead."
    COMPARISON = "Reroll if its table promises more than the points in hand."
    # keep.py, in the endgame
    CLOSE_THE_BONUS = "In the last three turns, with the upper bonus near, keep the face whose open box scores most."
    KEEP_FOR_THE_LAST_BOX = "In the last turn, keep the dice that suit the open box."
    SIT_ON_THE_LEAD = "In the last three turns, hold on to dice that would put it ahead."
    GRAB_POINTS = "In the last three turns, when behind, keep for the box that scores most now."
    CHASE = "In the last three turns, keep for the open box that its table and weights rate highest."
    # keep.py, in any turn
    KEEP_THE_SET = "Keep three or more alike, whatever is open."
    KEEP_NOTHING = "Reroll all five, if no keep rates higher."
    KEEP_THE_PAIR = "Keep a pair, which its weights rate above most runs."
    KEEP_THE_RUN = "Keep three or more faces in a row, for a straight."
    KEEP_BOTH_PAIRS = "Keep two pairs, for a full house."
    KEEP_FIVES_AND_SIXES = "Keep the high dice, for a good sum."
    KEEP_ONE_FACE = "Keep the dice of one face, for the upper bonus."
    # box.py
    MADE_PATTERN = "Fill Yahtzee, a straight or Full house whenever the dice make it."
    THREE_OR_FOUR_ALIKE = "Place three or four alike by a fixed list of boxes."
    LAST_TWO_BOXES = "With two boxes left, take the most points."
    FEED_THE_BONUS = "While the upper bonus is in reach, fill an upper box, even with only one or two dice."
    NOTHING_SCORES = "Cross out the highest open upper box."
    BEST_RATING = "Rate each box that scores by a formula, and fill the best."


HANDHELD_RULES = {reason.name.lower().replace("_", " "): reason.__doc__ for reason in Reason}
