"""yz_player.h, a whole computer player, with the adapter that fits it into a sketch."""

from collections.abc import Iterable
from dataclasses import asdict, astuple, dataclass, field
from pathlib import Path
from typing import Any

from yahtzee._support.blocks import Block
from yahtzee._support.cache import cached
from yahtzee._support.errors import YahtzeeError, unknown
from yahtzee._support.estimates import Estimate
from yahtzee._support.files import C_COMMENT, PathLike, check_writable, sealed, user_path, write_files
from yahtzee._support.result import Result
from yahtzee._support.text import counted
from yahtzee.core.game.dice import FIRST_ROLL, KEEP_COUNT, ONE_MORE
from yahtzee.core.game.rules import HANDHELD, Rules
from yahtzee.handheld.levels.bands import WIDTHS
from yahtzee.handheld.levels.ladder import onboard_player
from yahtzee.handheld.levels.levels import Levels, Wanted, levels, read_rates
from yahtzee.handheld.levels.onboard_learner import LearnerTables
from yahtzee.handheld.levels.onboard_player import A_HUNDREDTH, CURVE_POINTS, GOD
from yahtzee.handheld.levels.player_tables import SIXTEENTHS_A_HUNDREDTH, read_budget, tables_for
from yahtzee.handheld.levels.win_rates import share_against_optimal
from yahtzee.handheld.tables.compact import C_TYPES, FRACTION_BITS
from yahtzee.handheld.tables.header import render
from yahtzee.play.players.catalogue import AGAINST, LEVEL_TITLES, MAX_BYTES, WIN
from yahtzee.play.players.learner.learner import Learner

_PLAYER = "yz_player.h"
_ADAPTERS = {"v1": ("yz_v1.h", "yz_v1.h.j2"), "v2": ("vtable.h", "vtable_player.h.j2")}
_JUDGED_GAMES = 2000  # they give an error of about 0.06 percentage points
_INSTALL = {
    "v1": "To install the player, copy its two files into the folder of Yahtzee_v1.ino. Add to that program the four "
    "lines that are given at the top of yz_v1.h, and upload it to the handheld.",
    "v2": "To install the player, move the old vtable.h out of the folder of Yahtzee_v2.ino, and keep it. Copy the "
    "player's two files into that folder, and upload the program to the handheld.",
}
_SCREENS = (
    "With these files alone, the handheld's difficulty menu will still show its old win rates, and V2's AI Stats "
    "screen may warn that the easier levels score too little. `yahtzee install` puts the same player into a copy of "
    "the program for you, and corrects those screens."
)
_FORGETS = (
    "With these files alone, the level that learns forgets its games whenever the handheld is switched off, because "
    "it keeps them in RAM. Use `yahtzee install` to have it remember."
)


@dataclass(frozen=True)
class PlayerHeaders(Result):
    """`against_optimal` is God Mode's share from the second seat, with ties as half and the luck taken out."""

    firmware: str
    rules: Rules
    bytes: int  # of flash, code included
    levels: Levels
    against_optimal: Estimate
    texts: dict[str, str] = field(repr=False)  # by file name

    @property
    def start(self) -> Learner | None:
        """What a level that learns knows at first, or None if no level learns."""
        return self.levels.start

    def save(self, folder: PathLike) -> list[Path]:
        """Write both into a folder. A file of either name is replaced only if it was generated here."""
        files = {user_path(folder) / name: sealed(text, C_COMMENT) for name, text in self.texts.items()}
        write_files(files)
        return list(files)

    def __str__(self) -> str:
        return (
            f"{_PLAYER} takes {self.bytes:,} bytes of flash memory.\n{_strength(self.against_optimal)}\n{self.levels}"
        )

    def facts(self) -> dict[str, Any]:
        of_levels = self.levels.facts()
        del of_levels["against"]
        return of_levels | {"bytes": self.bytes, "against_optimal": asdict(self.against_optimal)}

    def blocks(self, full: bool = True) -> list[Block]:
        _, *figures = self.levels.blocks(full)
        return [str(self), *figures, _INSTALL[self.firmware], _SCREENS, *([_FORGETS] if self.start else [])]


def player_headers(
    firmware: str = "v2",
    *,
    against: Any = AGAINST,
    win: str | Iterable[Wanted] = WIN,
    max_bytes: int | str = MAX_BYTES,
    seed: int = 0,
    weights: Learner | PathLike | None = None,
) -> PlayerHeaders:
    """The three `levels` as C for the handheld, with the adapter for its "v1" or "v2" sketch."""
    if str(firmware).lower() not in _ADAPTERS:
        raise unknown("firmware", firmware, _ADAPTERS)
    adapter, template = _ADAPTERS[firmware.lower()]
    wanted = read_rates(win)
    if len(wanted) != len(LEVEL_TITLES):
        raise YahtzeeError(
            f"The device's menu has {len(LEVEL_TITLES)} levels, so give that many win rates, not {len(wanted)}."
        )
    budget = read_budget(max_bytes)
    found = levels(against, wanted, max_bytes=budget, seed=seed, weights=weights)
    share = _against_optimal(found.budget, seed)
    tables = tables_for(found.budget)
    start = found.start
    learner = LearnerTables.of(start) if start else None
    size = tables.bytes + (learner.bytes if learner else 0)
    rates = ",".join(rate if isinstance(rate, str) else f"{100 * rate:g}" for rate in wanted)
    command = f"yahtzee tables --player --win {rates} --max-bytes {budget} --seed {seed}"
    if start and weights is not None:
        command += f" --weights <a learner of {counted(start.games, 'game')}>"
    about = "\n".join(map(str, [found, *found.levels]))
    text = render(
        f"{_PLAYER}.j2",
        command=command,
        rules=HANDHELD,
        size=size,
        learner=learner,
        strength=_strength(share).replace("±", "+-"),
        level_lines=about.replace("±", "+-").replace("\u2019", "'").splitlines(),
        tolerances=[playing.tolerance for playing in found.players],
        tables=tables,
        types=C_TYPES,
        fraction_bits=FRACTION_BITS,
        sixteenths_a_hundredth=SIXTEENTHS_A_HUNDREDTH,
        a_hundredth=A_HUNDREDTH,
        curve_points=CURVE_POINTS,
        widths=WIDTHS.tolist(),
        one_more=ONE_MORE,
        first_roll=FIRST_ROLL,
        keep_count=KEEP_COUNT,
    )
    return PlayerHeaders(firmware.lower(), HANDHELD, size, found, share, {_PLAYER: text, adapter: render(template)})


def file_names(firmware: str) -> tuple[str, str]:
    """Of the player and its adapter."""
    return _PLAYER, _ADAPTERS[firmware][0]


def check_folder(firmware: str, folder: PathLike) -> None:
    """Find out before the long work that the headers could not be saved."""
    for name in file_names(firmware):
        check_writable(user_path(folder) / name)


def _against_optimal(budget: int, seed: int) -> Estimate:
    def build() -> tuple[float, ...]:
        return astuple(share_against_optimal(onboard_player(budget, GOD), _JUDGED_GAMES, seed))

    return Estimate(*(number.item() for number in cached("share", (budget, seed), build)))


def _strength(share: Estimate) -> str:
    return (
        f"God Mode, the strongest level there is, wins {share:.2%} of games when it moves second against perfect "
        f"play for points ({share.games:,} simulated games, corrected for the luck of the dice)."
    )
