"""Scorecards and logs in the shapes of people's own files, each with its right answer.

Unless a test says otherwise, Kim's cards are 286 and 185, and Lee's are 169 and 242.
"""

import re
from datetime import date, datetime

import openpyxl
import pytest
from helpers import DATA, run, run_json

import yahtzee as yz

CASES = DATA / "cases"
BOXES = "Ones,Twos,Threes,Fours,Fives,Sixes,3 of a kind,4 of a kind,Full house,Small straight,Large straight"
BOXES = [*BOXES.split(","), "Yahtzee", "Chance"]
KIM = [3, 6, 9, 12, 15, 18, 22, 0, 25, 30, 40, 50, 21]
LEE = [2, 4, 12, 8, 10, 18, 17, 24, 25, 30, 0, 0, 19]
ONE_GAME = {"Kim": [286], "Lee": [169]}
WITH_AN_EXTRA = {"Kim": [386], "Lee": [169]}
TWO_GAMES = {"Kim": [286, 185], "Lee": [169, 242]}
A_WIN_EACH = [["Kim", "Lee", 1, 1, 0]]

pytestmark = pytest.mark.filterwarnings("error::yahtzee.YahtzeeWarning")


def totals(found):
    return {name: own.scores.tolist() for name, own in found.players.items()}


def records(found):
    return found.pairs[["first", "second", "wins", "losses", "ties"]].values.tolist()


def pad(labels=BOXES, more=""):
    return ",Kim,Lee\n" + "".join(f"{box},{kim},{lee}\n" for box, kim, lee in zip(labels, KIM, LEE, strict=True)) + more


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="cards.csv"):
        path = tmp_path / name
        if isinstance(content, list):
            book = openpyxl.Workbook()
            for row in content:
                book.active.append(row)
            book.save(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.replace(" / ", "\n").encode())
        return path

    return saved


RIGHT = {
    "winner-row.csv": ONE_GAME,
    "person-column.csv": ONE_GAME,
    "form-answers.csv": TWO_GAMES,
    "best-column.csv": ONE_GAME,
    "hidden-sheet.xlsx": ONE_GAME,
    "running-total.csv": {"Kim": [286]},
    "extra-twice.csv": {"Kim": [386]},
    "sorted-by-player.csv": TWO_GAMES,
    "additional-yahtzees.csv": WITH_AN_EXTRA,
    "ticks.csv": WITH_AN_EXTRA,
    "titled-yahtzee.csv": ONE_GAME,
    "digits.csv": ONE_GAME,
    "french.csv": ONE_GAME,
    "totals-only.csv": TWO_GAMES,
}


@pytest.mark.parametrize("name", RIGHT)
def test_each_file_gives_its_cards(name):
    assert totals(yz.scores(CASES / name)) == RIGHT[name]


@pytest.mark.parametrize("name", ["additional-yahtzees", "ticks", "extra-twice", "digits", "french", "person-column"])
def test_a_clear_file_raises_no_doubt(name):
    assert not yz.scores(CASES / f"{name}.csv").warnings


@pytest.mark.parametrize(
    ("name", "what"), [("best-column.csv", "column Best"), ("hidden-sheet.xlsx", "hidden sheet Old")]
)
def test_the_output_opens_with_what_was_read_and_left_out(name, what):
    opening = " ".join(run("scores", CASES / name).stdout.split("\n\n")[0].split())
    assert re.match(rf"Read 2 cards from \S*{name}: Kim 1, Lee 1\..* Left out: .*{what}", opening), opening


def test_the_json_lists_each_card_that_was_read():
    read = run_json("scores", CASES / "best-column.csv")["read"]
    assert [set(card) for card in read] == [{"file", "where", "player", "total"}] * 2
    assert [(card["player"], card["total"]) for card in read] == [("Kim", 286), ("Lee", 169)]
    assert read[0]["where"] != read[1]["where"] and read[0]["file"].endswith("best-column.csv")


def test_a_half_filled_card_with_a_running_total_is_set_aside():
    (warning,) = yz.scores(CASES / "running-total.csv").warnings
    assert "set aside" in warning


@pytest.mark.parametrize(
    ("name", "record"),
    [("sorted-by-player.csv", []), ("person-column.csv", []), ("totals-only.csv", A_WIN_EACH)],
)
def test_two_cards_met_only_if_the_file_says_so(name, record):
    assert records(yz.scores(CASES / name)) == record


def test_two_text_columns_are_read_rightly_or_asked_about():
    try:
        assert totals(yz.scores(CASES / "two-text-columns.csv")) == TWO_GAMES
    except yz.YahtzeeError as question:
        assert all(word in str(question) for word in ("--player", "Where", "Who played"))


def test_a_log_may_head_its_players_with_name():
    graded = yz.grade(CASES / "log-name-column.csv")
    assert graded.cards["player"].tolist() == ["Kim", "Lee"]
    assert graded.decisions["loss"].sum() == pytest.approx(7.86, abs=0.005)


def test_a_ditto_mark_in_a_keep_is_the_keep_before_or_is_asked_about():
    try:
        assert yz.grade(CASES / "log-ditto-keep.csv").decisions["loss"].sum() == pytest.approx(7.86, abs=0.005)
    except yz.YahtzeeError as question:
        assert "line 3" in str(question) and "above" in str(question)


LANGUAGES = {
    "French": "Les 1,Les 2,Les 3,Les 4,Les 5,Les 6,BRELAN,CARRE,FULL,Petite Suite,Grande Suite,Yam's,Chance",
    "Dutch": "Enen,Tweeën,Drieën,Vieren,Vijven,Zessen,Three of a kind,Carré,Full house,Kleine straat,Grote straat,"
    "Yahtzee,Kans",
    "Spanish": "Unos,Doses,Treses,Cuatros,Cincos,Seises,Trío,Póker,Full,Escalera pequeña,Escalera grande,Yahtzee,Azar",
}


@pytest.mark.parametrize(
    ("language", "more"),
    [
        ("French", "Prime,35,0 / Total général,286,169"),
        ("Dutch", "Bonus,35,0 / Totaal,286,169"),
        ("Spanish", "Bonificación,35,0 / Total,286,169"),
    ],
)
def test_a_pad_in_another_language(saved, language, more):
    found = yz.scores(saved(pad(LANGUAGES[language].split(","), more).replace(",", ";")))
    assert (totals(found), found.warnings) == (ONE_GAME, ())


def test_bare_digits_along_the_top(saved):
    rows = [["Player", 1, 2, 3, 4, 5, 6, *BOXES[6:]], ["Kim", *KIM], ["Lee", *LEE]]
    assert totals(yz.scores(saved(rows, "cards.xlsx"))) == ONE_GAME


@pytest.mark.parametrize(
    ("row", "kim"),
    [
        ("Yahtzee bonus,✓,", 386),
        ("Yahtzee bonus,✔✔,", 486),
        ("Extra Yahtzees,☑,☐", 386),
        ("Additional Yahtzees,2,0", 486),
        ("Yahtzee bonus,✓✓, / Additional Yahtzees,200,", 486),
    ],
)
def test_extra_yahtzees_as_ticks_a_count_or_both(saved, row, kim):
    found = yz.scores(saved(pad(more=row)))
    assert (totals(found), found.warnings) == ({"Kim": [kim], "Lee": [169]}, ())


@pytest.mark.parametrize("cell", ["{points}", "{points} ({dice})", "{dice} = {points}"])
def test_a_markdown_table_in_a_post(saved, cell):
    rolls = "11124 22235 33316 44412 55513 66624 44455 12356 22333 12346 23456 44444 24456"
    lines = [
        f"| {box} | {cell.format(points=points, dice=' '.join(dice))} | {lee} |"
        for box, points, dice, lee in zip(BOXES, KIM, rolls.split(), LEE, strict=True)
    ]
    post = ["Last night's game, at last!", "", "| Box | Kim | Lee |", "|:--|--:|--:|", *lines]
    found = yz.scores(saved("\n".join([*post, "| **Total** | **286** | **169** |"]), "post.md"))
    assert (totals(found), found.warnings) == (ONE_GAME, ())


@pytest.mark.parametrize(
    "text",
    [
        "Game,Kim,Lee / 1,286,169 / 2,185,242",
        "Kim,Lee / 286,169 / 185,242",
        "Date,Kim,Lee,Winner / 2026-03-01,286,169,Kim / 2026-03-08,185,242,Lee / Total,471,411,",
        "Date,Player,Total / 2026-03-01,Kim,286 / 2026-03-01,Lee,169 / 2026-03-08,Kim,185 / 2026-03-08,Lee,242",
        "Name,Date,Score / Kim,2026-03-01,286 / Kim,2026-03-08,185 / Lee,2026-03-01,169 / Lee,2026-03-08,242",
    ],
)
def test_totals_alone(saved, text):
    found = yz.scores(saved(text))
    assert (totals(found), records(found)) == (TWO_GAMES, A_WIN_EACH)


def test_totals_alone_say_that_the_boxes_are_unknown():
    kim = run_json("scores", CASES / "totals-only.csv")["players"]["Kim"]
    assert (kim["mean_score"], kim["best_game"]) == (235.5, 286) and not kim["boxes"] and not kim["habits"]
    assert re.search(
        r"boxes[^.]* (unknown|not known)", " ".join(run("scores", CASES / "totals-only.csv").stdout.split())
    )


DATES = [
    ("01/03/2026", "08/03/2026"),  # March, or January and August
    ("03/02/2026", "02/03/2026"),  # even their order is in doubt
    ("3/1/26", "3/28/26"),
    ("1.3.2026", "28.3.2026"),
    ("1 March 2026", "8 March 2026"),
    ("Mar 1, 2026", "Mar 8, 2026"),
    ("1-Mar", "8-Mar"),
    ("Sun 1 Mar", "Sun 8 Mar"),
    (date(2026, 3, 1), date(2026, 3, 8)),
    (datetime(2026, 3, 1, 20, 11), datetime(2026, 3, 8, 19, 40)),
    (46082, 46089),  # Excel's own numbers for those days
]


@pytest.mark.parametrize("dates", DATES, ids=lambda dates: str(dates[0]))
@pytest.mark.parametrize("label", ["Date", "Evening"])
def test_a_date_names_a_game_and_changes_no_score(saved, dates, label):
    first, second = dates
    wide = [[label, "Kim", "Lee"], [first, 286, 169], [second, 185, 242]]
    long = [[label, "Player", "Total"], [first, "Kim", 286], [second, "Kim", 185]]
    long += [[first, "Lee", 169], [second, "Lee", 242]]
    for rows in (wide, long):
        found = yz.scores(saved(rows, "cards.xlsx"))
        assert {name: sorted(own) for name, own in totals(found).items()} == {"Kim": [185, 286], "Lee": [169, 242]}
        if label == "Date" or not isinstance(first, int):  # a bare number needs its label to be a date
            assert records(found) == A_WIN_EACH


def test_dates_atop_a_pad_are_not_players(saved):
    found = yz.scores(saved(pad().replace("Kim,Lee", "1/3/2026,8/3/2026"), "Kim.csv"))
    assert (totals(found), records(found)) == ({"Kim": [286, 169]}, [])


OTHER_FILES = {
    "cards.json": (b'[{"player": "Kim", "ones": 3, "twos": 6}]', "JSON"),
    "cards.txt": (b'{\n  "Kim": [286, 185],\n  "Lee": [169, 242]\n}\n', "JSON"),
    "cards.pdf": (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj\n<< /Type /Catalog >>\nendobj\n", "PDF"),
    "cards.html": (b"<!DOCTYPE html>\n<html><table><tr><td>Ones</td><td>3</td></tr></table></html>", "HTML|web page"),
    "cards.png": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(40), "image|picture|photo"),
    "cards.jpg": (b"\xff\xd8\xff\xe0\0\x10JFIF\0" + bytes(40), "image|picture|photo"),
}


@pytest.mark.parametrize("name", OTHER_FILES)
@pytest.mark.parametrize("read", [yz.scores, yz.read_log])
def test_another_kind_of_file_is_refused_for_what_it_is(saved, name, read):
    content, kind = OTHER_FILES[name]
    with pytest.raises(yz.YahtzeeError) as refusal:
        read(saved(content, name))
    assert re.search(kind, str(refusal.value).replace(name, "")) and "CSV" in str(refusal.value)


@pytest.mark.parametrize(("column", "players"), [("Who played", ["Kim", "Lee"]), ("where", ["home", "pub"])])
def test_the_player_flag_says_which_column_holds_the_players(column, players):
    assert list(run_json("scores", CASES / "two-text-columns.csv", "--player", column)["players"]) == players


def test_ignore_leaves_out_a_column_a_row_or_a_person(saved):
    assert totals(yz.scores(CASES / "two-text-columns.csv", ignore=["Where"])) == TWO_GAMES
    assert totals(yz.scores(CASES / "ticks.csv", ignore=["Yahtzee bonus"])) == ONE_GAME
    path = saved("Kim,Lee,Par,Goal / 286,169,250,300 / 185,242,250,300")
    assert list(run_json("scores", path, "--ignore", "Par", "--ignore", "goal")["players"]) == ["Kim", "Lee"]


@pytest.mark.parametrize("flag", ["--player", "--ignore"])
@pytest.mark.parametrize(("command", "name"), [("scores", "form-answers.csv"), ("grade", "log-name-column.csv")])
def test_a_flag_that_fits_nothing_is_named(command, name, flag):
    assert "Nobody" in run(command, CASES / name, flag, "Nobody").stderr


def test_the_flags_settle_a_log(saved):
    lines = (CASES / "log-name-column.csv").read_text().replace("Name", "Thrower").splitlines()
    seats = ["Seat", "sofa", "sofa", "stool", "stool"]
    path = saved("\n".join(f"{seat},{line}" for seat, line in zip(seats, lines, strict=True)))
    assert yz.grade(path, player="Thrower", ignore=["Seat"]).cards["player"].tolist() == ["Kim", "Lee"]
    done = run("grade", path, "--player", "Thrower", "--ignore", "Seat")
    assert done.returncode == 0 and "Kim" in done.stdout


@pytest.mark.parametrize(
    "text",
    [
        "Game,Kim,Lee,Kim so far,Lee so far / 1,286,169,286,169 / 2,185,242,471,411",
        "No.,Kim,Lee / 101,286,169 / 102,185,242",
        "Date,Kim,Lee / 2026-03-01,286,169 / Date,Lee,Kim / 2026-03-08,242,185",
        "Game,Kim,Lee / 1,286,169 / 2,185,242 / 3,-,away / 4,away,-",
    ],
)
def test_totals_among_tallies_words_and_a_second_header(saved, text):
    found = yz.scores(saved(text))
    assert (totals(found), records(found)) == (TWO_GAMES, A_WIN_EACH)


def test_a_sheet_that_repeats_another_is_named(tmp_path):
    book = openpyxl.load_workbook(CASES / "hidden-sheet.xlsx")
    book.copy_worksheet(book.worksheets[0]).title = "Again"
    book.save(tmp_path / "cards.xlsx")
    assert any("sheet Again only repeats" in warning for warning in yz.scores(tmp_path / "cards.xlsx").warnings)
    assert totals(yz.scores(tmp_path / "cards.xlsx", ignore=["Again"])) == ONE_GAME
