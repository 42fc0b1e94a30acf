"""The computer's players, as the game in the browser offers them."""

from collections.abc import Iterable
from typing import Any

from yahtzee.play.players.catalogue import PLAYERS

# Those that the browser plays without Python, and the points that their moves may give up.
# The levels' are what `levels()` finds, which takes longer than all the rest of the pages.
TOLERANCES = {"optimal": 0, "level-0": 2.75, "level-1": 1.81}


def opponent(name: str, games: Iterable[str], *, tolerance: float | None = None) -> dict[str, Any]:
    """An `Opponent` of hosts/host.js, who can play these games. With a tolerance in points, the browser plays it."""
    in_browser = {} if tolerance is None else {"tolerance": tolerance}
    return {
        "id": name,
        "title": PLAYERS[name].title or name.capitalize(),
        "about": PLAYERS[name].about,
        "rules": [*games],
        **in_browser,
    }
