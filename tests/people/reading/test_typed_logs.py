"""Logs as people type them, and as Excel changes them."""

import warnings
from datetime import datetime

import openpyxl
import pytest
from helpers import DATA, run

import yahtzee as yz

from .damage import damaged, places_named, with_slips

H = "roll1,keep1,roll2,keep2,roll3,box"
CLEAN = (DATA / "log.csv").read_text()

pytestmark = pytest.mark.filterwarnings("error::yahtzee.YahtzeeWarning")


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "log.csv").write_text(text.replace(" / ", "\n") + "\n", "utf-8")
        return yz.read_log(tmp_path / "log.csv", **options)

    return read


def cards(log):
    return yz.grade(log).cards[["game", "player", "score"]].values.tolist()


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    "rows",
    [
        '12346,,,,,chance,"lucky / 11123,,,,,ones,',
        '12346,,,,,chance,"lucky / 11123,,,,,ones,"again / 22234,,,,,twos,',
        '12346,,,,,"chance, / 11123,,,,,ones",',
    ],
)
def test_an_open_quote_is_named(read, rows):
    with pytest.raises(yz.YahtzeeError, match=r"line 2: a quote .* is left open"):
        read(f"{H},notes / {rows}")


@pytest.mark.parametrize("note", ['"lucky', '"a, b, / c, d"', '"lucky" roll', '6" table', '"', '"one,"'])
def test_a_quote_that_swallows_no_turn_does_no_harm(read, note):
    assert cards(read(f"{H},notes / 11123,,,,,ones, / 12346,,,,,chance,{note}")) == [["1", "", 19]]


@pytest.mark.parametrize("mark", ['"', '""""', "”", "〃", "ditto", ""])
def test_a_ditto_mark_is_the_row_above(read, mark):
    rows = (
        f"7,Ann,12346,,,,,chance / {mark},{mark},11123,,,,,ones / {mark},Ann,22234,,,,,twos / 8,{mark},11123,,,,,ones"
    )
    assert cards(read(f"game,player,{H} / {rows}")) == [["7", "Ann", 25], ["8", "Ann", 3]]


@pytest.mark.parametrize("again", ["", "ann", " ANN "])
def test_a_player_stays_one_player(read, again):
    assert cards(read(f"player,{H} / Ann,12346,,,,,chance / {again},11123,,,,,ones")) == [["1", "Ann", 19]]


def test_dice_in_brackets_are_a_turn_whatever_the_row_begins_with(read):
    assert cards(read(f'game,player,{H} / #1,Total,"(1, 2, 3, 4, 6)",,,,,chance')) == [["#1", "Total", 16]]


def test_a_blank_that_fills_the_same_box_is_still_another_player(read):
    assert cards(read(f"player,{H} / Ann,12346,,,,,chance / ,11123,,,,,chance")) == [["1", "Ann", 16], ["1", "", 8]]


def test_house_rules_never_pass_for_others(tmp_path):
    ours, others = tmp_path / "ours.toml", tmp_path / "others.toml"
    ours.write_text('name = "Kniffel"\nbase = "kniffel"\nupper_bonus = 0\n')
    others.write_text('name = "Kniffel"\nbase = "kniffel"\nupper_bonus = 1\n')
    log = tmp_path / "log.csv"
    run("simulate", "optimal", "--games", 3, "--rules", ours, "--log", log)
    assert yz.grade(log, rules=ours).loss_per_game == pytest.approx(0, abs=1e-9)
    for options in ({}, {"rules": "kniffel"}, {"rules": others}, {"model": yz.player("greedy")}):
        with pytest.raises(yz.YahtzeeError, match=r"house rules 'Kniffel'.*Give their file"):
            yz.grade(log, **options)


def test_an_older_log_of_such_rules_takes_their_file_or_warns(read):
    text = f"{H},rules / 12346,,,,,chance,Kniffel"
    assert read(text, rules=yz.load_rules("kniffel", name="Kniffel", upper_bonus=0)).rules.upper_bonus == 0
    with pytest.warns(yz.YahtzeeWarning, match="If they are house rules"):
        assert read(text).rules.name == "kniffel"


@pytest.mark.parametrize("options", [{}, {"rules": "handheld"}])
def test_a_log_of_unknown_rules_asks_for_their_file(read, options):
    with pytest.raises(yz.YahtzeeError, match=r"house rules 'Gran'.*Give their file"):
        read(f"{H},rules / 12346,,,,,chance,Gran", **options)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("12346,-,-,-,-,chance,16", "12346,,,,,chance,16"),
        ("12346,all,–,,,chance,16", "12346,,,,,chance,16"),
        ("12346,0,11223,x,11123,ones,3", "12346,-,11223,-,11123,ones,3"),
        ("12346,ALL,12346,1,11123,ones,3", "12346,12346,12346,1,11123,ones,3"),
        ("12346,,,,,fives,-", "12346,,,,,fives,0"),
        ("12346,,,,,fives,X", "12346,,,,,fives,0"),
        *(
            (f"12356,{date},22334,,,twos,4", "12356,23,22334,,,twos,4")
            for date in ["2-3", "3-Feb", "02-Mar", "02. Mrz", "Feb-03", "2/3/2026", "03.02.26", "2-3-26", "46056"]
        ),
        ("23456,2/3/2004,22334,,,twos,4", "23456,234,22334,,,twos,4"),
    ],
)
def test_shorthand_reads_as_what_it_means(read, typed, meant):
    assert read(f"{H},points / {typed}").csv_text() == read(f"{H},points / {meant}").csv_text()


def test_a_date_in_a_workbook_is_read_or_named(tmp_path):
    def saved(roll):
        return workbook(
            tmp_path / "log.xlsx", log=[H.split(","), [roll, datetime(2026, 2, 3), 22334, None, None, "twos"]]
        )

    assert ",12356,23,22334," in yz.read_log(saved(12356)).csv_text()
    with pytest.raises(yz.YahtzeeError, match="looks like a date"):
        yz.read_log(saved(11456))


def test_titles_totals_and_other_headers_are_read(read):
    header = "Roll 1,Hold 1,Roll 2,Hold 2,Roll 3,Category,Points"
    rows = "12346,,,,,chance,16 / Total,,,,,,16 / Game 2 / 11123,,,,,ones,3 / ,,,,,Total,3"
    assert cards(read(f"Game 1 / {header} / {rows}")) == [["1", "", 16], ["2", "", 3]]


def test_a_sheet_of_notes_is_passed_over_and_other_sheets_are_read(tmp_path):
    path = workbook(
        tmp_path / "log.xlsx",
        first=[H.split(","), [12346, None, None, None, None, "chance"]],
        notes=[["Remember", "the", "bonus"]],
        more=[[11123, None, None, None, None, "ones"]],
        reversed=[H.split(",")[::-1], ["twos", None, None, None, None, 22234]],
    )
    with pytest.warns(yz.YahtzeeWarning, match="no turns were found on the sheet 'notes'"):
        assert cards(yz.read_log(path)) == [["1", "", 25]]


def test_a_log_is_saved_in_the_format_that_its_name_says(tmp_path):
    assert run("simulate", "greedy", "--games", 2, "--log", tmp_path / "games.xlsx").returncode == 0
    assert openpyxl.load_workbook(tmp_path / "games.xlsx").active["C1"].value == "roll1"
    assert yz.read_log(tmp_path / "games.xlsx").csv_text() == yz.simulate("greedy", 2, log=True).log.csv_text()
    assert "Cannot write .xls" in run("simulate", "greedy", "--log", tmp_path / "games.xls").stderr
    assert "a workbook takes 100,000" in run("simulate", "greedy", "--log", tmp_path / "many.xlsx").stderr


def test_a_game_has_a_limit_on_players(read):
    with pytest.raises(yz.YahtzeeError, match="at most 20 players"):
        read(f"player,{H} / " + " / ".join(f"p{n},12346,,,,,chance" for n in range(21)))


def test_the_worst_moves_name_the_player_and_the_reason(read):
    (worst,) = yz.grade(read(f"player,{H} / Ann,23455,55,55555,,,yahtzee")).worst().itertuples()
    advice = yz.advise("23455")
    large = advice.endings(advice.best)["Large straight"]
    assert worst.player == "Ann" and f"Best: keep 2345, which tends to end in Large straight {large:.0%}" in worst.why


BARE = "".join(",".join(line.split(",")[2:8]) + ",note\n" for line in CLEAN.splitlines()[:14])


def turns_in(path):
    """Each one's rolls, moves and points."""
    turns = yz.read_log(path).turns
    return [*zip(turns.rolls.tolist(), turns.moves.tolist(), turns.points.tolist(), strict=True)]


def check_damaged(path, clean, text, origins):
    path.write_text(clean)
    right = dict(enumerate(turns_in(path), 2))  # by line
    assert len(right) == clean.count("\n") - 1
    path.write_text(text)
    with warnings.catch_warnings(record=True, action="always") as said:
        try:
            turns = turns_in(path)
        except yz.YahtzeeError as error:
            assert path.name in str(error)
            return
    named = {line for line, _ in places_named([warning.message for warning in said], origins)}
    assert turns == [turn for line, turn in right.items() if line not in named or turn in turns]


@pytest.mark.parametrize("clean", [CLEAN, BARE], ids=["numbered", "bare"])
def test_every_turn_is_read_exactly_unless_a_warning_names_its_line(tmp_path, clean):
    for text, origins in with_slips(clean, 100):
        check_damaged(tmp_path / "log.csv", clean, text, origins)


def test_a_turn_that_has_run_into_the_one_above_is_named(tmp_path):
    check_damaged(tmp_path / "log.csv", BARE, *damaged(BARE, [(0.4, True, "")]))


def test_a_turn_that_has_run_into_the_header_is_named(tmp_path):
    check_damaged(tmp_path / "log.csv", BARE, *damaged(BARE, [(0, True, "")]))


def test_a_date_names_the_game_and_a_seat_the_player_unless_a_column_does(read):
    turns = "1/3/26,1,12346,,,,,chance / ,2,12345,,,,,chance / 8/3/26,1,11123,,,,,ones"
    assert cards(read(f"Date,Seat,{H} / {turns}")) == [["1/3/26", "1", 16], ["1/3/26", "2", 15], ["8/3/26", "1", 3]]
    assert cards(read(f"Game,Name,Date,Seat,{H} / 7,Kim,1/3/26,1,12346,,,,,chance")) == [["7", "Kim", 16]]


def test_a_roll_is_never_taken_from_the_row_above(read):
    with pytest.raises(yz.YahtzeeError, match=r"line 3.*〃"):
        read(f'{H} / 11126,111,11145,,,chance / 11123,111,",,,ones')


def test_a_row_without_dice_or_a_box_is_named_and_is_no_turn(read):
    with pytest.warns(yz.YahtzeeWarning, match="not read as a turn: line 3"):
        assert len(cards(read(f"{H} / 12346,,,,,chance / Crown,,,,,what luck"))) == 1
    with pytest.raises(yz.YahtzeeError, match="If 'Kim' is a player"):
        read(f"{H} / Kim / 12346,,,,,chance / Lee / 12345,,,,,chance")


@pytest.mark.parametrize(
    ("place", "text", "cause"), [("XFD99999", "note", "2,500,000 cells"), ("B2", "#REF!", "#REF!")]
)
def test_a_far_cell_or_an_error_in_a_workbook_is_named(tmp_path, place, text, cause):
    book = openpyxl.Workbook()
    book.active.append(H.split(","))
    book.active.append([12346, None, None, None, None, "chance"])
    book.active[place] = text
    book.save(tmp_path / "log.xlsx")
    with pytest.raises(yz.YahtzeeError, match=cause):
        yz.read_log(tmp_path / "log.xlsx")


def test_a_mistyped_keep_does_not_pass_for_a_date(tmp_path):
    (tmp_path / "log.csv").write_text("roll1,keep1,roll2,keep2,roll3,box\n12336,2 3 7,23445,,,small_straight\n")
    with pytest.raises(yz.YahtzeeError, match="not 7"):
        yz.read_log(tmp_path / "log.csv")
