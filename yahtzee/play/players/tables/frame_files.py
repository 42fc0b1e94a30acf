"""Reading the files that `Solution.save` writes, also after a spreadsheet has saved them again."""

import io
import warnings
import zipfile
from itertools import islice, product

import numpy as np
import pandas as pd

from yahtzee._support.errors import YahtzeeError
from yahtzee._support.files import MB
from yahtzee._support.sheets import split_cells
from yahtzee.core.game.file_kinds import SIZE_LIMIT, File, holds_arrays
from yahtzee.play.players.tables.frames import COLUMNS, column_named, column_places

_HEADINGS_WITHIN = 20  # lines
_LONGEST_HEADINGS = 10_000  # characters


def read_table(file: File) -> pd.DataFrame:
    return _from_arrays(file.data, file.name) if holds_arrays(file.name) else _from_text(file.text, file.name)


def _from_arrays(data: bytes, name: str) -> pd.DataFrame:
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) <= SIZE_LIMIT:
            with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
                return pd.DataFrame({key: arrays[key] for key in arrays if column_named(key)})
    except Exception:  # zipfile, zlib, numpy and pandas each have their own
        raise YahtzeeError(
            f"{name} is not a whole .npz file with a flat array of one length for each column."
        ) from None
    raise YahtzeeError(f"{name} unpacks to more than the limit of {SIZE_LIMIT // MB} MB.")


def _from_text(text: str, name: str) -> pd.DataFrame:
    line, delimiter, headings = _find_headings(text)
    places = column_places(headings, name)
    if delimiter != ",":
        text = text.replace(",", ".")  # where cells are parted otherwise, a comma is the decimal mark
    try:
        with warnings.catch_warnings(action="ignore"):  # about mixed types, which are refused later
            table = pd.read_csv(
                io.BytesIO(text.encode()),
                sep=delimiter,
                skiprows=line + 1,
                names=range(len(headings)),
                index_col=False,
                skipinitialspace=True,
                comment="#",
                float_precision="round_trip",
            )
    except ValueError as error:
        raise YahtzeeError(f"Cannot read {name} as CSV: {str(error).strip()}.") from None
    return table[[*places.values()]].set_axis([*places], axis=1).dropna(how="all", subset=COLUMNS)


def _find_headings(text: str) -> tuple[int, str, list[str]]:
    """The number, delimiter and cells of the line that names the most columns."""
    lines = enumerate(islice(text.split("\n", _HEADINGS_WITHIN), _HEADINGS_WITHIN))
    readings = [
        (number, delimiter, split_cells(line[:_LONGEST_HEADINGS], delimiter))
        for (number, line), delimiter in product(lines, ",;\t|")
    ]
    return max(readings, key=lambda reading: len(set(map(column_named, reading[2])) - {None}))
