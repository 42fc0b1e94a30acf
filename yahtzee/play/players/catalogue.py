"""Every player that has a name. Python, the command line and the widgets all offer these.

The makers are named and not imported: `yahtzee --help` reads this list and must stay quick, and the
handheld's players need folders that import this one.
"""

from pkgutil import resolve_name
from typing import Any, NamedTuple

from yahtzee.core.game.rules import HANDHELD, Rules

LEVEL_TITLES = ("Normal", "Hard", "God Mode")  # as the handheld's menu has them
AGAINST, WIN, MAX_BYTES = "greedy", "55,65,max", "256K"  # what the levels are found with, unless one says otherwise


class Entry(NamedTuple):
    maker: str  # "module:function" in the package; the function takes the rules and the settings, and returns a Player
    about: str
    settings: tuple[object, ...] = ()
    title: str = ""  # for the game's menu, if the name will not do
    takes_weights: bool = False  # and repairs
    only_rules: Rules | None = None

    def make(self, rules: Rules, *given: object, **options: object) -> Any:
        return resolve_name(f"yahtzee.{self.maker}")(rules, *self.settings, *given, **options)


def _level(number: int, about: str) -> Entry:
    return Entry("handheld.levels.levels:default_level", about, (number,), LEVEL_TITLES[number], only_rules=HANDHELD)


def _model(level: str) -> Entry:
    return Entry("handheld.exports.learned:model", "A model of the handheld’s V1 AI.", (level,), takes_weights=True)


PLAYERS = {
    "optimal": Entry("play.players.for_points:optimal", "It always makes the move with the best expected score."),
    "level-0": _level(0, "The handheld’s lowest level: it makes many small mistakes."),
    "level-1": _level(1, "The handheld’s middle level: it makes smaller mistakes."),
    "level-2": _level(2, "The handheld’s top level: it watches your card, and plays for the win."),
    "greedy": Entry(
        "play.players.for_points:greedy", "It plays each turn for the most points, with no thought of later ones."
    ),
    "dice-rs": Entry("play.players.dice_rs:dice_rs", "A model of the opponent in the game dice-rs."),
    "win-seeker": Entry("play.players.win_seeker:WinSeeker", "It watches your card, and plays for the win."),
    "handheld-normal": _model("normal"),
    "handheld-hard": _model("hard"),
    "handheld-god": _model("god"),
}
HEADER_PLAYER = Entry("handheld.tables.v2_reader:header_player", "It plays from a vtable.h, as V2 would.")
WITH_WEIGHTS = [name for name, entry in PLAYERS.items() if entry.takes_weights]
CHOICES = [*PLAYERS, "module:name", "a learner's .csv file", "a value table's .csv, .npz or .h file"]


def listed_name(who: object) -> str | None:
    """The name in PLAYERS that is meant by a spelling such as "Level_0", if there is one."""
    name = who.strip().lower().replace("_", "-") if isinstance(who, str) else None
    return name if name in PLAYERS else None
