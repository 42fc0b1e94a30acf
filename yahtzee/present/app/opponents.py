"""The computer's players, as the game in the browser offers them."""

from collections.abc import Iterable
from typing import Any

from yahtzee.play.players.catalogue import PLAYERS

LEVELS = ("level-0", "level-1")  # those that the browser can play without Python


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
