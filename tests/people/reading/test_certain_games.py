"""Only what is certainly a game counts. An ordinary file needs no question, and a question's flags settle it."""

import re
import shlex

import openpyxl
import pytest
from helpers import DATA, run, run_json

import yahtzee as yz

from .test_family_forms import BOXES, KIM, LEE, totals

CASES = DATA / "cases"
FOUR_GAMES = {"Mum": [231, 187, 266, 210], "Dad": [198, 305, 241, 222]}
THREE_GAMES = {name: own[:3] for name, own in FOUR_GAMES.items()}
TWO_GAMES = {name: own[:2] for name, own in FOUR_GAMES.items()}
EIGHT_GAMES = {"Ann": [*range(200, 250, 7)], "Bo": [*range(190, 268, 11)]}
THREE_ROWS = "2026-01-01,231,198 / 2026-01-02,187,305 / 2026-01-03,266,241"
EIGHT_ROWS = " / ".join(f"{game + 1},{200 + 7 * game},{190 + 11 * game}" for game in range(8))
PRINTED = ["Aces Count and add only Aces", *BOXES[1:8], "Full House Score 25", "Sm. Straight Sequence of 4"]
PRINTED += ["Lg. Straight Sequence of 5", "YAHTZEE 5 of a kind", "Chance"]


def pad(header, *columns, boxes=BOXES):
    return " / ".join([header, *(",".join(map(str, row)) for row in zip(boxes, *columns, strict=True))])


@pytest.fixture
def saved(tmp_path):
    def saved(text, name="ours.csv"):
        if (CASES / text[:50]).is_file():
            return CASES / text
        (tmp_path / name).write_text(text.replace(" / ", "\n") + "\n", "utf-8")
        return tmp_path / name

    return saved


def workbook(path, sheets):
    book = openpyxl.Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


RIGHT = {
    **dict.fromkeys(["totals-sheet.xlsx", "total-each-night.csv", "total-each-month.csv"], FOUR_GAMES),
    **dict.fromkeys(["rounds-across.csv", "year-headers.csv", "filter-left-on.xlsx"], FOUR_GAMES),
    **dict.fromkeys(["short-years.csv", "notes-beside-scores.csv"], FOUR_GAMES),
    "second-header.csv": TWO_GAMES | {"Gran": [266, 210], "Uncle Joe": [241, 222]},
    "two-row-header.xlsx": {"Mum": [237, 207], "Dad": [186, 239]},
    "struck-boxes.xlsx": {"Mum": [267], "Dad": [218]},
    "150-in-yahtzee.csv": {"Kim": [394], "Lee": [169]},
    "totals-with-counts.csv": {"Kim": [251, 377, 203], "Lee": [198, 224, 268]},
    "error-on-notes-sheet.xlsx": EIGHT_GAMES,
    "Our nights / Date,Mum,Dad,Sue / 3/1/2026,231,198, / 17/1/2026,480,241,241 / 24/1/2026,ill,222, / ,201,-,": {
        "Mum": [231, 480, 201],
        "Dad": [198, 241, 222],
        "Sue": [241],
    },
    "Mum,Dad / 231,198 / 232,305": {"Mum": [231, 232], "Dad": [198, 305]},
    f"Date,Mum,Dad / {THREE_ROWS} / Wins,2,1 / Games,3,3 / Win %,67,33": THREE_GAMES,
    pad(",Kim,Lee", KIM, ["-"] * 13): {"Kim": [286]},
    "Date,Mum,Dad / 2026-01-01,231,231": {"Mum": [231], "Dad": [231]},
    "Score / 231 / 187 / 266 / 210 / 480": {"ours": [231, 187, 266, 210, 480]},
    "Date,Maria,Mood / 2026-01-01,231,good / 2026-01-01,187,bad": {"Maria": [231, 187]},
    "Date,Mum,Dad,,Player,Average / 2026-01-01,231,198,,Mum,209 / 2026-01-02,187,305,,Dad,251.5": TWO_GAMES,
    "2025,,,,2026 / Game,Mum,Dad,,Game,Mum,Dad / 1,231,198,,1,266,241 / 2,187,305,,2,210,222": FOUR_GAMES,
    "Game,Mum,Dad,Winner,Top,Gap / 1,231,198,Mum,231,33 / 2,187,305,Dad,305,118 / 3,266,241,Mum,266,25": THREE_GAMES,
    "Home,Away,Home score,Away score / Mum,Dad,231,198 / Dad,Mum,305,187": TWO_GAMES,
    ",Mum,Dad / January / 4th,231,198 / 11th,187,305 / February / 1st,266,241 / Wins,2,1 / Avg,228,248": THREE_GAMES,
    f"Date,Mum,Dad / Wins,2,1 / {THREE_ROWS}": THREE_GAMES,
    f"Date,Mum,Dad / Overall,684,744 / Record,266,305 / {THREE_ROWS}": THREE_GAMES,
    f"Date,Mum,Dad / {THREE_ROWS} /  / Player,Best,Average / Mum,266,228 / Dad,305,248": THREE_GAMES,
    f"Date,Mum,Dad / {THREE_ROWS} / 2026-01-03,266,241 / 2026-01-04,no game,Dad was away": THREE_GAMES,
    "Date,Player,Game 1,Game 2,Total / 2026-01-01,Mum,231,187,418 / ,Dad,198,305,503": TWO_GAMES,
    "Game,Mum,Dad,Record,Lead,All / 1,231,198,231,33,33 / 2,187,305,305,-118,-85 / 3,266,241,305,25,-60": THREE_GAMES,
    "Game,Mum,Form / 1,231, / 2,187, / 3,266,228 / 4,210,221 / 5,190,222": {"Mum": [231, 187, 266, 210, 190]},
    "ID,Mum lower,Mum total,Dad lower,Dad total / 101,160,231,140,198 / 104,131,187,200,305": TWO_GAMES,
    f"Date,Mum,Dad / {THREE_ROWS} / High,266,305 / Spread,79,107": THREE_GAMES,
    f"Date,Mum,Dad / {THREE_ROWS} /  / ,Mum,Dad / Best,266,305 / Wins,2,1 / Goal,300,320": THREE_GAMES,
    f"Game,Ann,Bo / {EIGHT_ROWS} / May,1796,1828 / Usual,224,229 / Top,249,267 / 9,231,198": {
        "Ann": [*EIGHT_GAMES["Ann"], 231],
        "Bo": [*EIGHT_GAMES["Bo"], 198],
    },
    "Name,1,2 / Mum,231,187 / Dad,198,305 / Name,3,4 / Mum,266,210 / Dad,241,222": FOUR_GAMES,
    "Game,Mum,Dad,Lead / 1,231,198,283 / 2,187,305,165 / 3,266,241,190 / 4,210,222,178": FOUR_GAMES,
    "Game,Lead,Mum,Dad / 4,217,231,198 / 3,250,187,305 / 2,132,266,241 / 1,157,210,222": FOUR_GAMES,
    pad(",Kim", [*KIM[:11], "50+100", KIM[12]]): {"Kim": [386]},
    f"Date,Mum,Dad / {THREE_ROWS} / ,228,248 / 2026-02-01,210,222": FOUR_GAMES,
    "Game,Year,Mum,Dad / 1,2025,231,198 / 2,2026,187,305": TWO_GAMES,
    "Joe,Uncle Joe / 231,198": {"Joe": [231], "Uncle Joe": [198]},
    ",1,2,3 / Mum,231,187,266 / Dad,198,305,241": THREE_GAMES,
    "Where,Mum,Dad / Home,231,198 / Cabin,187,305 / Home,266,241 / All time,684,744": THREE_GAMES,
    ",Mum,,Dad, / Game,Score,Yahtzees,Score,Yahtzees / 1,231,1,198,0 / 2,187,0,305,2": TWO_GAMES,
    "NAME: Maria / " + pad("UPPER SECTION,Game 1", KIM, boxes=PRINTED): {"Maria": [286]},
    pad("NAME: Maria,Score", KIM): {"Maria": [286]},
    pad("My card,Score", [*KIM[:7], "✗", *KIM[8:]]): {"ours": [286]},
    pad("Category,Score", [*KIM[:7], "xx", *KIM[8:]]): {"ours": [286]},
    pad(",Kim,Lee", KIM, LEE) + " / Super,100, / Total,386,169": {"Kim": [386], "Lee": [169]},
}


@pytest.mark.parametrize("file", RIGHT, ids=lambda file: file[:50])
def test_an_ordinary_file_needs_no_question(saved, file):
    assert totals(yz.scores(saved(file))) == RIGHT[file]


# A file, the place that its question names, and what each of the offered answers gives.
ASKED = {
    "max-column.csv": ("column B", {"Max": [375], "Mum": [148], "Dad": [194]}, {"Mum": [148], "Dad": [194]}),
    "happens-to-be-the-mean.csv": (
        "column D",
        {"Mum": [230, 180], "Dad": [250, 220], "Kid": [240, 200]},
        {"Mum": [230, 180], "Dad": [250, 220]},
    ),
    "me-and-opponent.csv": (
        "column D",
        {"My": FOUR_GAMES["Mum"], "Dad": [198, 241], "Gran": [305, 222]},
        {"My": FOUR_GAMES["Mum"], "Their": FOUR_GAMES["Dad"]},
    ),
    "x-for-extra.csv": ("line 15, column B", {"Mum": [352], "Dad": [212]}, {"Mum": [252], "Dad": [212]}),
    "prefixed-xml.xlsx": (
        "line 3, column B.*#REF!",
        {"Ann": [200, *range(221, 250, 7)], "Bo": [190, 201, *range(223, 268, 11)]},
    ),
    "Date,Mum,Dad / 2026-01-01,231,198 / 2026-01-02,187,305 / Christmas,266,241": ("line 4", THREE_GAMES, TWO_GAMES),
    "Game,Player,Score / 1,Mum,231 / 1,Dad,198 / 2,Mum,187 / 2,Dad,305 / Final,Mum,266 / Final,Dad,241": (
        "line 6",
        THREE_GAMES,
        TWO_GAMES,
    ),
    "Game,Mum / 1,231 / 2,187 / ,209": ("line 4", {"Mum": [231, 187, 209]}, {"Mum": [231, 187]}),
    "Mum,Dad / 231,198 / 187,305 / 266,241 / 231,241": (
        "line 5",
        {"Mum": [231, 187, 266, 231], "Dad": [198, 305, 241, 241]},
        THREE_GAMES,
    ),
    "Game,Mum,Dad,Kid / 1,231,198,231 / 2,187,305,268": ("column D", TWO_GAMES | {"Kid": [231, 268]}, TWO_GAMES),
    "Game,Mum,Mum adjusted / 1,231,251 / 2,187,207": (
        "column C",
        {"Mum": [231, 187], "Mum adjusted": [251, 207]},
        {"Mum": [231, 187]},
    ),
    "Mum,Dad / 231,198 / 187,305 / 266,241 / 228,248": (
        "line 5",
        {"Mum": [231, 187, 266, 228], "Dad": [198, 305, 241, 248]},
        THREE_GAMES,
    ),
    "Game,No,Mum / 1,180,231 / 2,181,187 / 3,182,266": (
        "column B",
        {"No": [180, 181, 182], "Mum": [231, 187, 266]},
        {"Mum": [231, 187, 266]},
    ),
    "Game,Mum, / 1,231,198 / 2,187,305": ("no name", {"Mum": [231, 187], "column C": [198, 305]}, {"Mum": [231, 187]}),
    "Kuka,Jatsi,Pisteet / Mum,50,231 / Dad,0,198": ("Pisteet", {"Mum": [231], "Dad": [198]}, {"Pisteet": [231, 198]}),
    "Game,Mum,Dad / 1,231/245,198": ("line 2, column B", {"Dad": [198]}),
    "Date,Mum / 2026-01-01,231 / 2026-01-02,894": ("line 3, column B", {"Mum": [231, 894]}, {"Mum": [231]}),
    "Date,Mum,Dad / 2026-01-01,231,198 / 2026-01-02,Gran,Joe / 2026-01-02,187,305": (
        "line 3",
        {"Mum": [231], "Dad": [198], "Gran": [187], "Joe": [305]},
        TWO_GAMES,
    ),
    "Päivä,Kuka,Pisteet / 1.1.2026,Mum,231 / 1.1.2026,Dad,198 / 14.1.2026,Mum,187 / 14.1.2026,Dad,305": (
        "column C",
        TWO_GAMES,
        {"Pisteet": [231, 198, 187, 305]},
    ),
    pad("Kuka,Ruutu,Pisteet", BOXES, KIM, boxes=["Kim"] * 13): ("column A", {"Kim": [286]}, {"Pisteet": [286]}),
    pad(",Kim", KIM) + " / Super,100": ("line 15", {"Kim": [386]}, {"Kim": [286]}),
    pad(",Kim", KIM, boxes=[*BOXES[:-1], "Anything"]): ("unknown: Anything", {"Kim": [286]}),
}


def answers(question):
    """Each run of flags, as a shell would split it."""
    return [shlex.split(flags) for flags in re.findall(r'(?:--[a-z-]+ "[^"]+" ?)+', question)]


def totals_read(*arguments):
    found = {}
    for card in run_json("scores", *arguments)["read"]:
        found.setdefault(card["player"], []).append(card["total"])
    return found


@pytest.mark.parametrize("file", ASKED, ids=lambda file: file[:50])
def test_a_question_names_the_cell_and_each_answer_settles_it(saved, file):
    place, *outcomes = ASKED[file]
    done = run("scores", saved(file))
    assert (done.returncode, done.stdout) == (2, "") and re.search(place, done.stderr)
    assert [totals_read(saved(file), *flags) for flags in answers(done.stderr)] == outcomes


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("unfinished-live-sum.xlsx", r"\(Mum\).*unfinished.*\(Dad\).*unfinished"),
        ("formulas-without-values.xlsx", r"line 3, column B.*no saved value.*\n.*line 5, column C.*save it"),
        ("strict-xml.xlsx", "Strict Open XML"),
    ],
)
def test_a_refusal_gives_the_real_cause(file, cause):
    with pytest.raises(yz.YahtzeeError, match=cause):
        yz.scores(CASES / file)


def test_a_password_is_not_an_old_format(tmp_path):
    (tmp_path / "ours.xlsx").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600) + "EncryptedPackage".encode("utf-16-le"))
    with pytest.raises(yz.YahtzeeError, match="password"):
        yz.scores(tmp_path / "ours.xlsx")


def record(found):
    return found.pairs[["first", "wins", "losses"]].values.tolist()


def test_a_file_given_twice_counts_once(saved):
    found = yz.scores(CASES / "given-twice.csv", saved((CASES / "given-twice.csv").read_text(), "copy.csv"))
    assert record(found) == [["Dad", 0, 4]] and found.left_out == ("copy.csv (a copy)",)


@pytest.mark.parametrize("read_as", [None, {"game_seq": "game"}])
def test_a_column_that_counts_up_numbers_the_games(read_as):
    assert record(yz.scores(CASES / "game-column.csv", read_as=read_as)) == [["kim", 2, 1]]


@pytest.mark.parametrize("header", ["Game,1,2", ",2026-01-01,2026-01-02"])
def test_files_for_each_person_meet_by_game_or_date(saved, header):
    files = saved(pad(header, KIM, LEE), "Kim.csv"), saved(pad(header, LEE, KIM), "Lee.csv")
    assert record(yz.scores(*files)) == [["Kim", 1, 1]]


def test_a_year_that_may_come_first_gives_no_dates(saved):
    assert yz.scores(CASES / "short-years.csv").players["Mum"].over_time.empty
    assert len(yz.scores(saved("Date,Mum / 05/03/26,231 / 14/03/26,187")).players["Mum"].over_time) == 2


def test_unknown_labels_are_listed_and_can_be_explained():
    lines = (CASES / "finnish.csv").read_text("utf-8").splitlines()
    labels = [line.split(";")[0] for line in [*lines[1:7], *lines[9:17]]]
    boxes = "ones twos threes fours fives sixes one_pair two_pairs three_of_a_kind four_of_a_kind small_straight"
    meanings = zip(labels, [*boxes.split(), "large_straight", "full_house", "chance"], strict=True)
    command = [CASES / "finnish.csv", "--rules", "yatzy"]
    assert ", ".join(labels) in run("scores", *command).stderr
    flags = [f"--read-as={label}={box}" for label, box in meanings]
    assert totals_read(*command, *flags) == {"Aino": [239], "Eero": [203]}


def test_a_logs_labels_can_be_explained(saved):
    log = saved("Heitto,keep1,roll2,keep2,roll3,box / 12346,,,,,Sattuma")
    assert "Heitto" in run("grade", log).stderr
    assert yz.grade(log, read_as={"Heitto": "roll1", "Sattuma": "chance"}).cards["score"].tolist() == [16]


@pytest.mark.parametrize(("flag", "cause"), [("Mum", "its meaning"), ("Mum=mother", "'mother'"), ("Nan=date", "'Nan'")])
def test_a_wrong_explanation_is_named(flag, cause):
    assert cause in run("scores", CASES / "given-twice.csv", "--read-as", flag).stderr


def test_a_sheet_for_each_night_and_two_that_sum_them_up(tmp_path):
    mum, dad = [*range(150, 330, 6)], [200 + 37 * night % 101 for night in range(30)]
    nights = {f"Night {n}": [["Mum", "Dad"], scores] for n, scores in enumerate(zip(mum, dad, strict=True))}
    means = [["Mum", "Dad"], [round(sum(mum) / 30), round(sum(dad) / 30)]]
    sheets = nights | {"Usual": means, "Records": [["Mum", "Dad"], [max(mum), max(dad)]]}
    assert totals(yz.scores(workbook(tmp_path / "ours.xlsx", sheets))) == {"Mum": mum, "Dad": dad}


def test_a_mistyped_game_number_that_parts_a_card_is_asked_about(saved):
    keys = [f"{7 if box == 'Fives' else 1},Kim" for box in BOXES]
    with pytest.raises(yz.YahtzeeError, match=r"line 6 .*The rest is in line 2"):
        yz.scores(saved(pad("Game,Player,Category,Score", BOXES, KIM, boxes=keys)))


def test_games_that_are_kept_in_another_way_are_asked_about(tmp_path):
    wide = [["Game", "Mum", "Dad"], [1, 231, 198], [2, 187, 305]]
    long = [["Date", "Player", "Score"], ["2026-01-03", "Mum", 266], ["2026-01-03", "Dad", 241]]
    path = workbook(tmp_path / "ours.xlsx", {"Old": wide, "New": long})
    assert [totals_read(path, *flags) for flags in answers(run("scores", path).stderr)] == [THREE_GAMES, TWO_GAMES]


def test_a_small_table_that_sums_up_nothing_is_asked_about(tmp_path):
    home = [["Game", "Mum", "Dad"], [1, 231, 198], [2, 187, 305]]
    path = workbook(tmp_path / "ours.xlsx", {"Home": home, "Cabin": [["Mum", "Dad"], [266, 241]]})
    assert [totals_read(path, *flags) for flags in answers(run("scores", path).stderr)] == [THREE_GAMES, TWO_GAMES]


def test_a_small_table_with_its_own_total_is_asked_about(tmp_path):
    home = [["Game", "Mum", "Dad"], [1, 231, 198], [2, 187, 305]]
    cabin = [["Day", "Mum", "Dad"], ["Sat", 266, 241], ["Sun", 210, 222], ["Both", 476, 463]]
    path = workbook(tmp_path / "ours.xlsx", {"Home": home, "Cabin": cabin})
    assert [totals_read(path, *flags) for flags in answers(run("scores", path).stderr)] == [FOUR_GAMES, TWO_GAMES]


def test_a_sheet_of_many_statistics_is_left_out(tmp_path):
    games = [["Game", "Mum", "Dad"], [1, 231, 198], [2, 187, 305], [3, 266, 241]]
    figures = {"Played": (3, 3), "Points": (684, 744), "Usual": (228, 248), "High": (266, 305), "Low": (187, 198)}
    rows = [["", "Mum", "Dad"], *([label, *both] for label, both in figures.items()), ["Spread", 79, 107]]
    assert totals(yz.scores(workbook(tmp_path / "ours.xlsx", {"Games": games, "Figures": rows}))) == THREE_GAMES


def test_two_scores_that_come_again_in_one_night_are_no_copy(saved):
    nights = " / ".join(f"2026-02-{day + 1:02},{200 + day * day},{290 - day * day}" for day in range(10))
    path = saved(f"Date,Mum,Dad / {nights} / 2026-03-01,231,198 / 2026-03-01,187,305 / 2026-03-01,231,305")
    counting_it, _ = answers(run("scores", path).stderr)
    assert totals_read(path, *counting_it)["Mum"][-3:] == [231, 187, 231]


def test_a_flag_about_a_player_outweighs_one_about_their_column(saved):
    path = saved("Game,Against,Them / 1,Dad,198 / 2,Dad,305 / 3,Gran,305 / 4,Joe,241")
    flags = ["--read-as", "column B=player", "--read-as", "column C=total"]
    counting_her, _ = answers(run("scores", path, *flags).stderr)
    assert totals_read(path, *flags, *counting_her) == {"Dad": [198, 305], "Gran": [305], "Joe": [241]}


def test_one_game_that_happens_to_be_a_mean_does_not_make_its_table_a_summary(tmp_path):
    new = [["Game", "Mum", "Dad"], [1, 230, 200], [2, 190, 300]]
    old = [["Mum", "Dad"], [210, 250], *zip(*EIGHT_GAMES.values(), strict=True)]
    assert "sheet Old holds" in run("scores", workbook(tmp_path / "ours.xlsx", {"New": new, "Old": old})).stderr


def test_a_wrong_final_total_is_not_taken_for_a_sections(saved):
    (warning,) = yz.scores(saved(pad(",Kim", KIM) + " / Total,188")).warnings
    assert "the boxes give 286" in warning


def test_scores_of_a_log_point_to_grade():
    assert "`yahtzee grade log.csv`" in " ".join(run("scores", DATA / "log.csv").stdout.split())


def test_a_row_of_means_is_asked_about_even_if_its_year_looks_like_a_game_number(saved):
    path = saved("Game,Mum,Dad / 1,231,198 / 2,187,305 / 3,266,241 / 4,210,222 / 2026,224,242")
    _, leaving_it_out = answers(run("scores", path).stderr)
    assert totals_read(path, *leaving_it_out) == FOUR_GAMES
