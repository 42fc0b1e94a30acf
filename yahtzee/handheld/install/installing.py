"""Putting our player into a copy of a builder's sketch."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from yahtzee._support.blocks import Block, Table, frame
from yahtzee._support.errors import warn
from yahtzee._support.files import C_COMMENT, PathLike, sealed, user_path
from yahtzee._support.result import Result
from yahtzee._support.text import counted
from yahtzee.handheld.install.earlier import Headers, note
from yahtzee.handheld.install.edits import HEADER, Edit, edited
from yahtzee.handheld.install.handheld_header import EEPROM, handheld_header
from yahtzee.handheld.install.player_headers import file_names, player_headers
from yahtzee.handheld.install.scoring import check_scoring
from yahtzee.handheld.install.sketch_folder import SketchFolder
from yahtzee.handheld.levels.levels import Levels, Wanted, read_rates
from yahtzee.handheld.levels.player_tables import read_budget
from yahtzee.play.players.catalogue import AGAINST, MAX_BYTES, WIN
from yahtzee.play.players.learner.learner import Learner

if TYPE_CHECKING:
    import pandas as pd

_DEFAULTS: dict[str, Any] = {"against": AGAINST, "win": WIN, "max_bytes": MAX_BYTES, "seed": 0, "dice_hint": False}


@dataclass(frozen=True)
class InstalledCopy(Result):
    """An edited copy of a sketch, ready to upload."""

    folder: Path
    firmware: str
    edits: tuple[Edit, ...]
    levels: Levels
    main_tab: str
    _headers: dict[str, bool] = field(repr=False)  # by name: whether the original had a file of that name
    _changes: tuple[str, ...] = field(repr=False)  # since an earlier copy

    @property
    def table(self) -> "pd.DataFrame":
        rows = [
            (edit.file, edit.line, edit.function or "", edit.purpose + ("" if edit.added else " (already there)"))
            for edit in self.edits
        ]
        return frame(rows, columns=["file", "line", "function", "what it does"])

    def __str__(self) -> str:
        added = sum(edit.added for edit in self.edits)
        kept = f" ({len(self.edits) - added} of ours were there already)" if added < len(self.edits) else ""
        new = ", ".join(name for name, existed in self._headers.items() if not existed)
        replaced = ", ".join(name for name, existed in self._headers.items() if existed)
        lines = [
            f"Wrote a copy of your {self.firmware.upper()} sketch, with the new player, to {self.folder}",
            f"Your original is unchanged. The copy has {counted(added, 'new line')} of code{kept}.",
            new and f"New files: {new}.",
            replaced and f"Files replaced in the copy: {replaced}.",
            *self._changes,
        ]
        return "\n".join(filter(None, lines))

    def facts(self) -> dict[str, Any]:
        levels = [level.facts() for level in self.levels.levels]
        return self._pick("folder", "firmware") | {"edits": [*map(asdict, self.edits)], "levels": levels}

    def blocks(self, full: bool = True) -> list[Block]:
        return [
            str(self),
            Table.of(self.table),
            *self.levels.blocks(full),
            f"Next, open {self.folder / self.main_tab} in the Arduino IDE, and upload it with the same board settings "
            "as before. To undo this, upload your original again.",
            "After some games, save the handheld's statistics with `yahtzee capture`, and read them with "
            "`yahtzee stats`. The manual's page docs/builders.md has each step. "
            "None of this has yet been tried on a real board.",
        ]


def install(
    sketch: PathLike,
    out: PathLike,
    *,
    against: Any = None,
    win: str | Iterable[Wanted] | None = None,
    max_bytes: int | str | None = None,
    seed: int | None = None,
    weights: Learner | PathLike | None = None,
    dice_hint: bool | None = None,
) -> InstalledCopy:
    """Copy the handheld's V1 or V2 sketch into the folder `out`, with the three `levels` in place of its own player.

    An option that is not given stays as it was in an earlier copy, or else is as in `levels`, with no dice hint.
    """
    original = SketchFolder(sketch)
    firmware = original.firmware
    tabs, edits = edited(original.tabs, firmware)
    original.check_eeprom(EEPROM)
    check_scoring(original.tabs)
    copy = user_path(out) / original.path.name
    headers = {name: (original.path / name).exists() for name in (HEADER, *file_names(firmware))}
    original.check_copy(copy, tabs, headers)

    places = [folder for folder in (copy, original.path) if (folder / HEADER).is_file()]
    earlier = Headers.read(places[0], list(headers)) if places else None
    given = {"against": against, "win": win, "max_bytes": max_bytes, "seed": seed, "dice_hint": dice_hint}
    given = {name: value for name, value in given.items() if value is not None}
    kept = {name: earlier.option(name) for name in _DEFAULTS if name not in given} if earlier else {}
    options = _DEFAULTS | kept | given
    dice_hint = bool(options.pop("dice_hint"))
    if weights is None and earlier and "learn" in read_rates(options["win"]) and (weights := earlier.start):
        kept["weights"] = f"(a learner of {counted(weights.games, 'game')})"

    player = player_headers(firmware, **options, weights=weights)
    header = handheld_header(firmware, player.levels, read_budget(options["max_bytes"]), dice_hint)
    texts = player.texts | {HEADER: note(player.levels.opponent, dice_hint) + header}
    original.write_copy(copy, tabs, {name: sealed(text, C_COMMENT) for name, text in texts.items()})
    changes = _changes(earlier, Headers(copy, "".join(texts.values())), player.levels, kept) if earlier else ()

    for tab in original.tabs:
        if tab.code.count("{") != tab.code.count("}"):
            warn(f"The braces of your {tab.name} do not match. If it does not compile, see whether it is cut off.")
    main = Path(original.tabs[0].name)
    if main.stem != copy.name:
        warn(f"Arduino opens {main} only from a folder called {main.stem}, so rename {copy} to that.")
    return InstalledCopy(copy, firmware, tuple(edits), player.levels, main.name, headers, changes)


def _changes(earlier: Headers, now: Headers, found: Levels, kept: dict[str, Any]) -> tuple[str, ...]:
    """What stays as in the earlier copy, and what the device will drop when it first runs this one."""
    flags = []
    for name, value in kept.items():
        flag = name.replace("_", "-")
        flags.append(f"--{'' if value else 'no-'}{flag}" if isinstance(value, bool) else f"--{flag} {value}")
    is_new_learner = now.gives_new_learner(earlier)
    afresh = [
        level.title
        for level in found.levels
        if now.players[level.title] != earlier.players.get(level.title) or (is_new_learner and level.learns)
    ]
    lines = [f"Kept from the earlier copy: {' '.join(flags)}."] if flags else []
    if afresh:
        lines.append(f"Once you upload it, the results of {' and '.join(afresh)} start afresh, with another player.")
    else:
        lines.append("Every level plays as in the earlier copy, and keeps its results.")
    if is_new_learner:
        lines.append("The learner from --weights replaces the one on the handheld.")
    return tuple(lines)
