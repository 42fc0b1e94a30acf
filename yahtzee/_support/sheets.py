"""Files that may have been through a spreadsheet, brought back to lines of text."""

import csv
import gzip
import io
import warnings
import zipfile
import zlib

from yahtzee._support.errors import YahtzeeError
from yahtzee._support.files import MB, read_stream
from yahtzee._support.text import decode

_XML_OVERHEAD = 8  # a workbook may unpack to this many times the limit for text


def text_of(data: bytes, name: str, limit: int) -> str:
    """The text in a plain file, a gzip file or an .xlsx workbook, whose cells become tab-separated."""
    if data.startswith(b"\x1f\x8b"):
        try:
            with gzip.open(io.BytesIO(data)) as stream:
                data = read_stream(stream, f"{name}, once unpacked,", limit)
        except (OSError, EOFError, zlib.error):
            raise YahtzeeError(f"{name} is a damaged gzip file.") from None
    if data.startswith(b"PK\x03\x04"):
        return _workbook_text(data, name, limit)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise YahtzeeError(f"{name} is in Excel's old .xls format. Save it as .xlsx or as CSV.")
    return decode(data)


def _workbook_text(data: bytes, name: str, limit: int) -> str:
    import openpyxl

    text = io.StringIO()
    try:
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if size <= _XML_OVERHEAD * limit:
            with warnings.catch_warnings(action="ignore"):  # about styles, which we do not read
                for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True):
                    sheet.reset_dimensions()  # some programs state a wrong size
                    rows = (map(_cell_text, row) for row in sheet.iter_rows(values_only=True))
                    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    except Exception:  # openpyxl has no error class of its own for a damaged file
        raise YahtzeeError(f"{name} is not a readable .xlsx workbook. Save it as .xlsx or as CSV.") from None
    if size > _XML_OVERHEAD * limit:
        raise YahtzeeError(f"{name} unpacks to more than the limit of {_XML_OVERHEAD * limit // MB} MB.")
    return text.getvalue()


def _cell_text(value: object) -> str:
    return "" if value is None else f"{value:.10g}" if isinstance(value, float) else str(value)


def split_cells(line: str, delimiter: str) -> list[str]:
    """One line's cells, without quotes or the spaces around them."""
    if '"' not in line:
        return [cell.strip() for cell in line.split(delimiter)]
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error:
        return [line]
