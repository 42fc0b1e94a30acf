"""yz_handheld.h, which the installed lines call: results in EEPROM, the export's new sections, turns and screens."""

import re
import zlib

from yahtzee.core.game.rules import HANDHELD
from yahtzee.handheld.install.edits import HEADER
from yahtzee.handheld.install.player_headers import file_names
from yahtzee.handheld.levels.levels import Level, Levels
from yahtzee.handheld.levels.onboard_player import GOD
from yahtzee.handheld.levels.opponents import Opponent
from yahtzee.handheld.levels.player_tables import tables_for
from yahtzee.handheld.tables.header import render
from yahtzee.play.players.catalogue import PLAYERS

EEPROM = range(3584, 4096)  # the addresses that we may use
_MENU_WIDTH = 34  # characters
_LONGEST_NAME = 60
_MOST_DIGITS = 15  # that Excel keeps


def handheld_header(firmware: str, found: Levels, max_bytes: int, dice_hint: bool = False) -> str:
    against, short_against = _names(found.opponent)
    _, adapter = file_names(firmware)
    return render(
        f"{HEADER}.j2",
        firmware=firmware,
        adapter=adapter,
        dice_hint=dice_hint,
        address=EEPROM.start,
        levels=[
            {
                "title": level.title,
                "player": _identity(level, found.budget),
                "wins": round(10_000 * level.win_rate),
                "mean": round(100 * level.mean_score),
                "menu": _fitted(f"{'Learns, from' if level.learns else 'Wins'} {_rate(level)} vs {short_against}"),
            }
            for level in found.levels
        ],
        against=against,
        expected_against=_fitted(f"Expected = against {short_against}"),
        max_bytes=max_bytes,
        seed=found.seed,
        seed_fits=len(str(found.seed)) <= _MOST_DIGITS,
        boxes=HANDHELD.boxes,
    )


def _names(opponent: Opponent) -> tuple[str, str]:
    """Its name in full and for a screen, with nothing that C, CSV or Excel would take for more than text."""
    if mean := opponent.person_mean:
        return f"a model of a person who averages {mean} points", f"{mean}-pt player"
    name = re.sub(r"[^A-Za-z0-9._()-]", "_", opponent.who)[:_LONGEST_NAME]
    return name if name in PLAYERS else f"the player {name}", name


def _rate(level: Level) -> str:
    """Rounded as AI Stats rounds it, from hundredths of a percent."""
    return f"{(round(10_000 * level.win_rate) + 50) // 100}%"


def _fitted(line: str) -> str:
    return line if len(line) <= _MENU_WIDTH else line[: _MENU_WIDTH - 2] + ".."


def _identity(level: Level, budget: int) -> int:
    """A number that changes when the level plays differently. Stored results are kept while it stays the same."""
    tables, tolerance = tables_for(budget), level.player.tolerance
    sizes = [] if level.learns else [tables.values.bytes]
    if tolerance == GOD:
        sizes += map(len, tables.bands)
    return zlib.crc32(" ".join(map(str, [tolerance, *sizes])).encode())
