"""Reading a vtable.h, plain or compact, as the sketch would."""

import re
from pathlib import Path

import numpy as np

from yahtzee._support.errors import YahtzeeError, warn
from yahtzee._support.files import MB, PathLike, read_file
from yahtzee._support.text import decode
from yahtzee.core.game.rules import Rules, named_rules
from yahtzee.handheld.tables.c_arrays import Source
from yahtzee.handheld.tables.compact import Compact
from yahtzee.handheld.tables.v2_cells import MASK, OFFSETS, reachable, values_of
from yahtzee.handheld.v1.settings import check_fits_handheld
from yahtzee.play.players.tables.sources import HeaderLike
from yahtzee.play.players.tables.table_player import TablePlayer

SIZE_LIMIT = 32 * MB
_BANNER = re.compile(r"^// Rules: (?P<rules>.{1,200}?)\. Flash:", re.MULTILINE)


def read_header(path: PathLike, rules: Rules) -> str:
    """Its text. A sketch plays its own rules from any table, so one for other rules gets only a warning."""
    text = decode(read_file(path, SIZE_LIMIT))
    banner = _BANNER.search(text)
    if banner and (own := named_rules(banner["rules"])) and own != rules:
        message = f"{Path(path).name} was made for the {own.title}, and here plays the {rules.title}."
        warn(message)
    return text


def header_player(rules: Rules, name: str, header: HeaderLike | PathLike) -> TablePlayer:
    text = header.text if isinstance(header, HeaderLike) else read_header(header, rules)
    check_fits_handheld(rules, "The firmware's table")
    cells = read_cells(Source(text))
    if cells is None:
        raise YahtzeeError(f"There is no value table in {name}: a vtable.h has YZ_VPACK, or the compact arrays.")
    return TablePlayer(name, rules, values_of(rules, cells))


def is_compact(code: Source) -> bool:
    return code.array("yz_vtable_row_starts") is not None


def read_cells(code: Source) -> np.ndarray | None:
    """None if the code holds no table of V2's."""
    return _compact_cells(code) if is_compact(code) else _full_cells(code)


def _compact_cells(code: Source) -> np.ndarray:
    """What the sketch would compute for each cell."""
    arrays = (code.array(f"yz_vtable_{name}") for name in Compact._fields)
    try:
        table = Compact(*(np.array(array.cells if array else [], np.int64) for array in arrays))
        return table.decode()
    except (ValueError, IndexError):
        raise YahtzeeError("This compact table is damaged: its arrays do not fit each other.") from None


def _full_cells(code: Source) -> np.ndarray | None:
    """What the sketch would read for each cell, if there is a full table."""
    offsets = code.array("YZ_VOFFSET", OFFSETS.shape)
    packed = code.array("YZ_VPACK")
    if not offsets and not packed:
        return None
    if not offsets or not packed:
        missing = "YZ_VPACK" if offsets else "YZ_VOFFSET"
        raise YahtzeeError(f"A vtable.h needs both YZ_VOFFSET and YZ_VPACK; {missing} is missing.")
    within_mask = np.arange(len(MASK)) - OFFSETS[MASK]
    index = offsets.cells.astype(np.int64)[MASK] + within_mask
    inside = (index >= 0) & (index < len(packed.cells))
    if not inside[reachable()].all():
        raise YahtzeeError(f"YZ_VPACK has {len(packed.cells):,} cells, and YZ_VOFFSET points outside them.")
    cells = np.zeros(len(MASK))
    cells[inside] = packed.cells[index[inside]]
    return cells
