"""Forms that families keep, in which something looks like a player or a game and is not."""

import openpyxl
import pytest
from helpers import DATA

import yahtzee as yz

BOXES = "Ones,Twos,Threes,Fours,Fives,Sixes,3 of a kind,4 of a kind,Full house,Small straight,Large straight"
BOXES = [*BOXES.split(","), "Yahtzee", "Chance"]
KIM = [3, 6, 9, 12, 15, 18, 22, 0, 25, 30, 40, 50, 21]
LEE = [2, 4, 12, 8, 10, 18, 17, 24, 25, 30, 0, 0, 19]
POSSIBLE = [5, 10, 15, 20, 25, 30, 30, 30, 25, 30, 40, 50, 30]
ONE_GAME = {"Kim": [286], "Lee": [169]}
TWO_GAMES = {"Kim": [286, 185], "Lee": [169, 242]}


def totals(found):
    return {name: own.scores.tolist() for name, own in found.players.items()}


def pad(header, *columns):
    return [header.split(","), *map(list, zip(BOXES, *columns, strict=True))]


PAD = pad(",Kim,Lee", KIM, LEE)


@pytest.fixture
def read(tmp_path):
    def read(rows, **flags):
        lines = rows.split(" / ") if isinstance(rows, str) else [",".join(map(str, row)) for row in rows]
        (tmp_path / "cards.csv").write_text("\n".join(lines))
        return yz.scores(tmp_path / "cards.csv", **flags)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "Game,Kim,Lee,Kim so far / 1,286,169,286 / 2,185,242,471",
        "Player 1,Score 1,Player 2,Score 2 / Kim,286,Lee,169 / Lee,242,Kim,185",
        "Date,Winner,Score,Loser,Score / 2026-03-01,Kim,286,Lee,169 / 2026-03-08,Lee,242,Kim,185",
        "Date,Kim,Lee / 2026-03-01,286,169 /  / Date,Lee,Kim / 2026-03-08,242,185",
    ],
)
def test_each_total_goes_to_its_player(read, text):
    found = read(text)
    assert totals(found) == TWO_GAMES
    assert found.pairs[["wins", "losses"]].values.tolist() == [[1, 1]]


@pytest.mark.parametrize("other", [PAD, [["Player", "Total"], ["Kim", 286], ["Lee", 169]]])
@pytest.mark.parametrize("order", [1, -1])
def test_a_copy_or_summary_sheet_is_not_counted_again(tmp_path, other, order):
    book = openpyxl.Workbook()
    for rows in [PAD, other][::order]:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "cards.xlsx")
    found = yz.scores(tmp_path / "cards.xlsx")
    assert totals(found) == ONE_GAME
    assert any("only repeats" in warning for warning in found.warnings)


def test_the_possible_points_are_nobody(read):
    assert totals(read(pad(",Possible,Kim,Lee", POSSIBLE, KIM, LEE))) == ONE_GAME


def test_stacked_pads_belong_to_their_titles(read):
    found = read([["Kim"], *pad(",Game 1,Game 2", KIM, KIM), [], ["Lee"], *pad(",Game 1,Game 2", LEE, LEE)])
    assert totals(found) == {"Kim": [286, 286], "Lee": [169, 169]}


def test_one_cross_is_a_doubt_and_two_are_ticks(read):
    with pytest.raises(yz.YahtzeeError, match=r"\(Kim\).*tick"):
        read([*PAD, ["Yahtzee bonus", "x", "x"]])
    assert totals(read([*PAD, ["Yahtzee bonus", "X X", ""]]))["Kim"] == [486]


def test_standings_are_not_single_games(read):
    with pytest.raises(yz.YahtzeeError, match="Games suggests that each row sums up several games"):
        read("Player,Games,Wins,Total / Kim,2,1,471 / Lee,2,1,411")


@pytest.mark.parametrize("label", ["Winner", "Location", "Opponent"])
def test_a_lone_column_of_text_names_the_players_only_if_chosen(read, label):
    rows = [[label, *BOXES], ["Kim", *KIM], ["Lee", *LEE]]
    with pytest.raises(yz.YahtzeeError, match=f"{label}=player"):
        read(rows)
    assert totals(read(rows, ignore=label)) == {"cards": [286, 169]}
    assert totals(read(rows, player=label)) == ONE_GAME


@pytest.mark.parametrize("rows", [[["Ones: 3 / Twos: 6"]], [["Kim"], ["Ones: 3"], ["Twos: 6"]], [["Full house 25"]]])
def test_plain_text_is_refused_for_what_it_is(read, rows):
    with pytest.raises(yz.YahtzeeError, match="plain text, not a table"):
        read(rows)


def test_a_further_column_of_names_beside_named_scores_is_left_out(read):
    found = read("Name,Winner,Score,Loser,Score / Gran,Kim,286,Lee,169 / Gran,Lee,242,Kim,185")
    assert totals(found) == TWO_GAMES and "the column Name" in found.left_out


def test_a_box_written_twice_is_named(read):
    with pytest.raises(yz.YahtzeeError, match=r"line 15.*Chance is there twice"):
        read([*PAD, ["Chance", 25, 20]])


def test_pads_side_by_side_raise_no_doubt(read):
    found = read(pad(",Kim,,Lee", KIM, BOXES, LEE))
    assert (totals(found), found.warnings) == (ONE_GAME, ())


def test_a_total_alone_among_full_cards(read):
    found = read([["Game", "Player", *BOXES, "Total"], [1, "Kim", *KIM, 286], [1, "Lee", *[""] * 13, 169]])
    assert totals(found) == ONE_GAME


def test_a_total_that_a_mistyped_name_parts_from_its_boxes_is_doubted(tmp_path):
    rows = (DATA / "cases" / "person-column.csv").read_text("utf-8") + "1,Kimm,Total,286\n"
    (tmp_path / "cards.csv").write_text(rows, "utf-8")
    with pytest.raises(yz.YahtzeeError, match=r"line 28 \(Kimm, game 1\).*this total has no boxes"):
        yz.scores(tmp_path / "cards.csv")
