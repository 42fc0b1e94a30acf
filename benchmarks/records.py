"""Reading and judging scorecards, and refusing files that are past a limit."""

import io
import json
import tempfile
import zipfile
from functools import cache
from itertools import chain, islice, repeat
from pathlib import Path
from string import ascii_uppercase

import openpyxl
import pandas as pd

import yahtzee as yz
from benchmarks.measure import python, timed
from yahtzee.play.games.yardsticks import optimal_cards

CAP_SECONDS, CAP_MB = 5, 500
BOXES = yz.load_rules().boxes
POINTS = (3, 6, 9, 12, 15, 18, 22, 0, 25, 30, 40, 50, 21)
CARD = ",".join(map(str, POINTS))
CARDS_HEADER = f"game,player,{','.join(BOXES)}"
LOG_HEADER = "game,player,roll1,keep1,roll2,keep2,roll3,box"
REFUSE = """
import json, sys, time
import yahtzee as yz
try:
    getattr(yz, sys.argv[1])(sys.argv[2])
    message = ""
except yz.YahtzeeError as error:
    message = str(error)
peak = int(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1]) / 1024
print(json.dumps([time.process_time(), peak, message]))
"""


def saved(count, folder):
    """Games of four, with a row for each box: the longest layout."""
    cards = optimal_cards()
    table = pd.DataFrame(cards.points.T[:count], columns=cards.lines)
    table = table.assign(game=table.index // 4, player=[f"player {card % 4}" for card in table.index])
    path = Path(folder, f"{count}.csv")
    table.set_index(["game", "player"]).rename_axis(columns="category").stack().rename("score").to_csv(path)
    return path


def cards(count, players=4, in_a_game=4):
    yield CARDS_HEADER
    yield from (f"{card // in_a_game},p{card % players},{CARD}" for card in range(count))


def boxes(count):
    yield "game,player,category,score"
    for card in range(count):
        yield from (f"{card // 4},p{card % 4},{box},{points}" for box, points in zip(BOXES, POINTS, strict=True))


def turns(count, in_a_game):
    yield LOG_HEADER
    yield from (f"{turn // in_a_game},p{turn % in_a_game},12346,,,,,chance" for turn in range(count))


def padded(header, row, megabytes):
    """Few rows, made long by a note."""
    return chain([f"{header},note"], repeat(f"{row},{'n' * 2**14}", megabytes * 2**6))


# What is past its limit, the function that reads it, its lines, and words that the refusal must hold.
PAST_A_LIMIT = [
    ("100,001 cards, a row each", "scores", lambda: cards(100_001), "100,000"),
    ("100,001 cards, a row for each box", "scores", lambda: boxes(100_001), "limit"),
    ("201 players, on 99,000 cards", "scores", lambda: cards(99_000, players=201), "200"),
    ("21 players in a game, on 99,000 cards", "scores", lambda: cards(99_000, players=21, in_a_game=21), "20"),
    ("3,000,000 rows of totals", "scores", lambda: chain(["Kim,Lee"], repeat("286,169", 3_000_000)), "limit"),
    ("129 MB of scorecards", "scores", lambda: padded(CARDS_HEADER, f"1,Kim,{CARD}", 129), "MB"),
    ("21 players in a game, in a log of 99,000 turns", "read_log", lambda: turns(99_000, 21), "20"),
    ("129 MB of log", "read_log", lambda: padded(LOG_HEADER, "1,Kim,12346,,,,,chance", 129), "MB"),
]
EXCEL_ROWS = 2**20  # a sheet holds no more


def write_csv(path, lines):
    with path.open("w") as file:
        file.writelines(f"{line}\n" for line in lines)


def write_workbook(path, lines):
    """An empty workbook whose sheet is replaced, since openpyxl would take minutes to write the rows."""

    @cache
    def cell(text):
        return f"><v>{text}</v></c>" if text.isdigit() else f' t="inlineStr"><is><t>{text}</t></is></c>'

    empty, sheet = io.BytesIO(), "xl/worksheets/sheet1.xml"
    openpyxl.Workbook().save(empty)
    with zipfile.ZipFile(empty) as source, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        for name in set(source.namelist()) - {sheet}:
            book.writestr(name, source.read(name))
        with io.TextIOWrapper(book.open(sheet, "w"), "utf-8") as xml:
            xml.write('<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>')
            for number, line in enumerate(islice(lines, EXCEL_ROWS), 1):
                texts = zip(ascii_uppercase, line.split(","), strict=False)
                cells = "".join(f'<c r="{column}{number}"{cell(text)}' for column, text in texts if text)
                xml.write(f'<row r="{number}">{cells}</row>')
            xml.write("</sheetData></worksheet>")


def refusals():
    """The CPU time and peak memory of a whole fresh process. Linux only."""
    for what, reader, lines, cause in PAST_A_LIMIT:
        for kind, name, write in (("CSV", "past.csv", write_csv), ("Excel", "past.xlsx", write_workbook)):
            with tempfile.TemporaryDirectory() as folder:
                write(Path(folder, name), lines())
                seconds, peak, message = json.loads(python("-c", REFUSE, reader, Path(folder, name)))
            if cause in message or "limit" in message:
                verdict = "within the cap" if seconds <= CAP_SECONDS and peak <= CAP_MB else "OVER THE CAP"
            else:
                verdict = f"NOT REFUSED FOR ITS LIMIT. {message[:120]}"
            cap = f"the cap: {CAP_SECONDS} s, {CAP_MB} MB"
            yield f"Refusing {what}, in {kind}", f"{seconds:.1f} s of CPU, {peak:.0f} MB", cap, verdict


def nights(count, folder):
    """A sheet for each night, with three games of two."""
    scores = iter(optimal_cards().points.sum(axis=0).tolist())
    book = openpyxl.Workbook(write_only=True)
    for night in range(count):
        sheet = book.create_sheet(f"Night {night}")
        for row in [["Game", "Kim", "Lee"], *([game, next(scores), next(scores)] for game in (1, 2, 3))]:
            sheet.append(row)
    book.save(path := Path(folder, f"{count}.xlsx"))
    return path


def growth():
    for what, write, count in (("scorecards", saved, 1000), ("sheets", nights, 100)):
        with tempfile.TemporaryDirectory() as folder:
            paths = [write(times * count, folder) for times in (1, 10)]
            small, large = (timed(lambda path=path: yz.scores(path).blocks(), runs=3).cpu for path in paths)
        yield (
            f"Reading and judging {10 * count:,} {what}",
            f"{large:.2f} s of CPU",
            f"{count:,} {what} {small:.2f} s",
            f"{large / small:.1f}× as long",
        )


def rows():
    yield from growth()
    yield from refusals()
