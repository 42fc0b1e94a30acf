"""The sections, columns and rows of the Export Stats text."""

from typing import NamedTuple

from yahtzee.core.game.rules import HANDHELD
from yahtzee.handheld.v1.weights import WEIGHTS


class Section(NamedTuple):
    title: str
    header: tuple[str, ...]  # the labels' column, then the numbers' columns
    rows: tuple[str, ...]
    in_v2: bool = False

    @property
    def label_column(self) -> str:
        return self.header[0]

    @property
    def columns(self) -> tuple[str, ...]:
        return self.header[1:]

    def is_count(self, row: str, column: str) -> bool:
        """Whether a cell holds a whole number, as opposed to a percentage or a weight."""
        return self is not STRATEGY and "%" not in row + column and column != "Percentage"


def _section(title: str, header: str, rows: str, in_v2: bool = False) -> Section:
    return Section(title, header=tuple(header.split(", ")), rows=tuple(rows.split(", ")), in_v2=in_v2)


BASIC = _section(
    "BASIC PERFORMANCE",
    "Metric, Value",
    "Total Games, Aggressive Wins, Conservative Wins, Total Wins, Total Losses, Win Rate %, Self-Play Training Games",
    in_v2=True,
)
CATEGORIES = _section(
    "CATEGORY STATS",
    "Category, Times Scored, Times Won, Win Rate %, Avg Score",
    "Ones, Twos, Threes, Fours, Fives, Sixes, 3-of-Kind, 4-of-Kind, Full House, Sm Straight, Lg Straight, "
    "Yahtzee, Chance",
    in_v2=True,
)
STRATEGY = Section("STRATEGY WEIGHTS", ("Weight", "Value"), tuple(weight.label for weight in WEIGHTS))
ATTEMPTS = _section(
    "SPECIAL ACHIEVEMENTS - ATTEMPTS",
    "Achievement, Attempts, Successes, Success Rate %",
    "Yahtzee, Straights",
)
GAMES_WITH = _section(
    "SPECIAL ACHIEVEMENTS - GAME WINS",
    "Achievement, Count, Win Rate %",
    "Games With Yahtzee, Games With Large Straight, Games With Small Straight, Games With Full House",
)
BONUSES_EARNED = "Bonus Achieved (vs Human)"
BONUS_RECORD_ROWS = (BONUSES_EARNED, "Bonus AND Won", "Bonus Win Rate %", "Won Without Bonus", "No-Bonus Win Rate %")
UPPER_TOTAL_ROWS = ("Bonus Near Miss (60-62)", "Bonus Overkill (75+)", "Bonus Pursuit Abandoned")
BONUS = Section("UPPER BONUS ANALYSIS", ("Metric", "Value"), BONUS_RECORD_ROWS + UPPER_TOTAL_ROWS)
OPPONENT = _section(
    "OPPONENT ANALYSIS",
    "Metric, Value",
    "Human Average Score, Human Bonus Rate %, Human Risk Level (0-100), Human Total Yahtzees",
)
CLOSE_GAMES = "Close Games (<=20 pts)"
BLOWOUTS = "Blowout Wins (50+ pts)"
ENDGAME = Section(
    "ENDGAME SCENARIOS",
    ("Scenario", "Wins", "Losses", "Win Rate %"),
    (CLOSE_GAMES, BLOWOUTS, "Comeback Attempts", "Successful Comebacks"),
)
ROLLS_USED = _section(
    "ROLL TIMING OPTIMIZATION",
    "Roll Number, Times Used, Percentage",
    "Roll 1 (scored immediately), Roll 2, Roll 3 (used all rolls)",
    in_v2=True,
)
HOLDS = Section(
    "HOLD PATTERN EFFECTIVENESS",
    ("Dice Held", "Times Used", "Percentage"),
    tuple(f"{dice} dice held" for dice in range(6)),
    in_v2=True,
)
RISK = _section(
    "RISK/REWARD TRACKING",
    "Metric, Value",
    "High Risk Attempts, High Risk Successes, High Risk Success Rate %, High Risk Wins",
    in_v2=True,
)
VARIANTS = _section(
    "STRATEGY VARIANTS",
    "Variant, Games Played, Wins, Losses, Win Rate %, Avg Score",
    "Variant 1, Variant 2, Variant 3, Variant 4",
)

# What `yahtzee install` adds, in format 1.
PLAYER = _section(
    "INSTALLED PLAYER",
    "Setting, Value, Check",
    "Player Format, Player Firmware, Player Generator, Player Against, Player Max Bytes, Player Seed, Player Memory, "
    "Player Stock Games, Player Mixed Games",
)
LEVELS = _section(
    "LEVEL RESULTS",
    "Level, Tolerance, Promised Wins, Promised Mean, Games, Wins, Ties, Own Points, Own Squares, Human Points, "
    "Human Squares, Check",
    "Level Normal, Level Hard, Level God Mode",
)
WEIGHTS_A_ROW = 13
LEARNER = Section(
    "LEARNER WEIGHTS",
    ("Learner", "Values"),
    ("Learner Games", *(f"Weights {first} to {first + WEIGHTS_A_ROW - 1}" for first in range(1, 183, WEIGHTS_A_ROW))),
)

STOCK_SECTIONS = (
    BASIC,
    CATEGORIES,
    STRATEGY,
    ATTEMPTS,
    GAMES_WITH,
    BONUS,
    OPPONENT,
    ENDGAME,
    ROLLS_USED,
    HOLDS,
    RISK,
    VARIANTS,
)
ADDED_SECTIONS = (PLAYER, LEVELS, LEARNER)
SECTIONS = STOCK_SECTIONS + ADDED_SECTIONS
BOX_ROWS = dict(zip(HANDHELD.boxes, CATEGORIES.rows, strict=True))

AVERAGES_HOLD = 1000  # games; after that the device rebuilds its sums from rounded averages
COUNTER = 1 << 16  # the device's counters wrap here
TURNS_A_GAME = len(HANDHELD.boxes)
PRACTICE_CARDS = 2  # a game of Train AI counts both of its cards
