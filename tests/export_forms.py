"""The forms in which an export reaches us, each made from the clean text."""

import csv
import io
import re

import openpyxl

PREAMBLE = "Copy from CATEGORY STATS to the END, then paste\n\nExport Time (ms): 44049507\n\n"


def through_a_sheet(text, delimiter=",", cell=lambda cell: cell, quoting=csv.QUOTE_MINIMAL):
    saved = io.StringIO()
    width = max(6, *(line.count(",") + 1 for line in text.splitlines()))
    rows = ([cell(value) for value in [*line.split(","), *[""] * width][:width]] for line in text.splitlines())
    csv.writer(saved, delimiter=delimiter, quoting=quoting).writerows(rows)
    return saved.getvalue()


def decimal_comma(cell):
    return re.sub(r"^(\d+)\.(?=\d+$)", r"\1,", cell)


def number(cell):
    return float(cell) if re.fullmatch(r"-?[\d.]+", cell) else cell


def workbook(text, split=True):
    book = openpyxl.Workbook()
    for line in text.splitlines():
        book.active.append([*map(number, line.split(","))] if split else [line])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


FORMS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "time stamps": lambda text: re.sub(r"(?m)^", "12:00:01.123 -> ", PREAMBLE + text),
    "time stamps in a sheet": lambda text: through_a_sheet(re.sub(r"(?m)^", "12:00:01.123 -> ", text), ";"),
    "bracketed stamps": lambda text: re.sub(r"(?m)^", "[2026-01-02 12:00:01.123] ", text),
    "a log banner": lambda text: "=~=~=~= log 2026.01.02 12:00:01 =~=~=~=\n\x1b[2J" + PREAMBLE + text,
    "debug lines": lambda text: (
        "boot\nTotal Games,9\n" + text.replace("\n,,,,\n", "\nSAVED TO FLASH\nheap: 1, ok\n,,,,\n")
    ),
    "stray bytes": lambda text: (
        b"\xff\x00\xfe" + text.encode().replace(b"Twos", b"\x00Tw\x9dos").replace(b"0\n", b"0\x00\xf8\n")
    ),
    "a column of notes": lambda text: through_a_sheet(text).replace("\r\n", ",checked\r\n"),
    "padded rows": through_a_sheet,
    "quotes": lambda text: through_a_sheet(text, quoting=csv.QUOTE_ALL),
    "semicolons and decimal commas": lambda text: through_a_sheet(text, ";", decimal_comma),
    "quoted decimal commas": lambda text: through_a_sheet(text, ",", decimal_comma),
    "tabs in UTF-16": lambda text: through_a_sheet(text, "\t").encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "a BOM": lambda text: text.encode("utf-8-sig"),
    "5 for 5.0": lambda text: through_a_sheet(text, cell=lambda c: f"{float(c):.15g}" if number(c) != c else c),
    "thousands separators": lambda text: through_a_sheet(
        text, cell=lambda c: f"{int(c):,}" if c.removeprefix("-").isdigit() else c
    ),
    "#NAME?": lambda text: re.sub(r"(?m)^=.*", "#NAME?", text),
    "#ERROR!": lambda text: through_a_sheet(re.sub(r"(?m)^=.*", "#ERROR!", text)),
    "one cell a line": lambda text: "".join(f'"{line}"\n' for line in text.splitlines()),
    "no END": lambda text: text.partition("====== END")[0].rstrip("\n,"),
    "xlsx": workbook,
    "xlsx in one column": lambda text: workbook(text, split=False),
}


STAMPS = [
    "14:02:11.123 -> ",
    "[Fri Dec 25 14:02:11.123 2026] ",
    "2:02:11 PM ",
    "2:02:11\u202fp.m. > ",
    "Dec 25 14:02:11 ",
    "Fri Dec  4 14:02:11 CET 2026 ",
    "Friday, 25 December 2026 14:02:11: ",
    "2026-12-25T14:02:11.123Z ",
    "2026-12-25 14:02:11,123 - ",
    "2026-12-25T14:02:11+01:00\t",
    "12/25/2026 2:02:11 PM | ",
    "25.12.2026 14:02:11 ",
    "14:02:11:123 -> ",
    "14.02.11 ",
    "14:02:11,",
    "(14:02:11.123) ",
    "[14:02:11]",
    "[   12.345678] ",
    "[1234 ms] ",
    "1798207331.123 ",
]


def stamped(text, stamp):
    return "".join(stamp + line for line in text.splitlines(keepends=True))


def pieces(text, length, overlap):
    lines = text.splitlines(keepends=True)
    return ["".join(lines[start : start + length]) for start in range(0, len(lines) - overlap, length - overlap)]
