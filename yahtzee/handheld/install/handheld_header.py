"""yz_handheld.h, which the installed lines call: results in EEPROM, the export's new sections, turns and screens."""

import re
import zlib

import numpy as np

from yahtzee.core.game.rules import HANDHELD
from yahtzee.handheld.install.edits import HEADER
from yahtzee.handheld.install.player_headers import file_names
from yahtzee.handheld.levels.levels import Level, Levels
from yahtzee.handheld.levels.onboard_player import GOD
from yahtzee.handheld.levels.opponents import Opponent
from yahtzee.handheld.levels.player_tables import tables_for
from yahtzee.handheld.levels.win_rates import outlook
from yahtzee.handheld.tables.header import render
from yahtzee.play.players.catalogue import PLAYERS

EEPROM = range(3536, 4096)  # the addresses that we may use
_EARLY_GAMES = (10, 30)  # a learner gains most before the first stage of its outlook
_LONGEST_NAME = 60
_MOST_DIGITS = 15  # that Excel keeps


def handheld_header(firmware: str, found: Levels, max_bytes: int, dice_hint: bool = False) -> str:
    chances = found.opponent.chances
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
            }
            for level in found.levels
        ],
        against=_name(found.opponent),
        against_mean=found.opponent.person_mean or round(chances @ np.arange(len(chances))),
        progress=_progress(found),
        max_bytes=max_bytes,
        seed=found.seed,
        seed_fits=len(str(found.seed)) <= _MOST_DIGITS,
        boxes=HANDHELD.boxes,
    )


def _name(opponent: Opponent) -> str:
    """With nothing that C, CSV or Excel would take for more than text."""
    if mean := opponent.person_mean:
        return f"a model of a person who averages {mean} points"
    name = re.sub(r"[^A-Za-z0-9._()-]", "_", opponent.who)[:_LONGEST_NAME]
    return name if name in PLAYERS else f"the player {name}"


def _progress(found: Levels) -> list[tuple[int, int]]:
    """A learner's wins, in hundredths of a percent, after so many more games."""
    if not found.start:
        return []
    stages = outlook(found.start, found.opponent, found.seed, _EARLY_GAMES) + found.outlook
    return [(stage.games, round(10_000 * stage.win_rate)) for stage in stages]


def _identity(level: Level, budget: int) -> int:
    """A number that changes when the level plays differently. Stored results are kept while it stays the same."""
    tables, tolerance = tables_for(budget), level.player.tolerance
    sizes = [] if level.learns else [tables.values.bytes]
    if tolerance == GOD:
        sizes += map(len, tables.bands)
    return zlib.crc32(" ".join(map(str, [tolerance, *sizes])).encode())
