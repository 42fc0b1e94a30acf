"""The names of the handheld's rules, by which each decision is explained."""

from enum import IntEnum, auto


class Reason(IntEnum):
    NO_REROLL_LEFT = 0
    # stop.py
    EARLY_DRAW = auto()
    BANK_THE_LEAD = auto()
    LAST_TURN = auto()
    MADE_HAND = auto()
    DRAW = auto()
    SCOREBOARD = auto()
    COMPARISON = auto()
    # endgame.py
    CLOSE_THE_BONUS = auto()
    KEEP_FOR_THE_LAST_BOX = auto()
    SIT_ON_THE_LEAD = auto()
    GRAB_POINTS = auto()
    CHASE = auto()
    # keep.py
    KEEP_THE_SET = auto()
    KEEP_NOTHING = auto()
    KEEP_THE_PAIR = auto()
    KEEP_THE_RUN = auto()
    KEEP_BOTH_PAIRS = auto()
    KEEP_FIVES_AND_SIXES = auto()
    KEEP_ONE_FACE = auto()
    # box.py
    MADE_PATTERN = auto()
    THREE_OR_FOUR_ALIKE = auto()
    LAST_TWO_BOXES = auto()
    FEED_THE_BONUS = auto()
    NOTHING_SCORES = auto()
    BEST_RATING = auto()
