"""Turns as a handheld sends them, among its other lines."""

import csv
import io
import random
import warnings

import pytest
from helpers import run

import yahtzee as yz

HEADER = "game,turn,player,roll1,keep1,roll2,keep2,roll3,box,points"
EXPORT = yz.sample_export().read_text("utf-8").splitlines()


@pytest.fixture(scope="module")
def cards():
    """Six cards, each a list of its turns from roll1 to points."""
    rows = [*csv.DictReader(io.StringIO(yz.simulate("greedy", 6, seed=1, log=True).log.csv_text()))]
    turns = [",".join(row[column] for column in HEADER.split(",")[3:]) for row in rows]
    return [turns[start : start + 13] for start in range(0, len(turns), 13)]


def game(number, first, second, players=("You", "Handheld")):
    turns = enumerate(zip(first, second, strict=True), start=1)
    return [HEADER, *(f"{number},{n},{who},{turn}" for n, two in turns for who, turn in zip(players, two, strict=True))]


@pytest.fixture
def evening(cards):
    """The handheld was switched off after the first game, so two games have the number 1."""
    return [*game(1, *cards[:2]), *game(1, *cards[2:4]), *game(2, *cards[4:])]


@pytest.fixture
def read(tmp_path):
    def read(lines):
        (tmp_path / "evening.txt").write_bytes("\r\n".join(lines).encode())
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", yz.YahtzeeWarning)
            log = yz.read_log(tmp_path / "evening.txt")
        return log, " ".join(str(each.message) for each in caught)

    return read


def points(log, game):
    """What each of its cards has in its boxes, turn by turn."""
    own = [number for number, (label, _) in enumerate(log.cards) if label == game]
    return [log.turns.points[log.turns.card == number].tolist() for number in own]


def written(cards):
    return [[int(turn.rpartition(",")[2]) for turn in card] for card in cards]


@pytest.mark.parametrize("stamp", ["", "20:01:33.123 -> ", "[2026-03-01 20:01:33] ", "20:01:33,"])
def test_other_lines_are_left_out_and_a_header_begins_a_game(read, evening, cards, stamp):
    lines = [*["✓ Ready"] * 400, *evening[:5], 'AI: "hold, 1', *evening[5:27], *EXPORT, *evening[27:]]
    log, warned = read([stamp + line if line else "" for line in lines])
    assert [card for label in ("1", "1 (2)", "2") for card in points(log, label)] == written(cards)
    others = 401 + len([*filter(str.strip, EXPORT)])
    assert log.left_out == (f"{others} lines with no turn (`yahtzee stats` reads the export among them)",)
    assert not warned


def test_lost_bytes_are_named_and_cost_only_their_own_game(read, evening, cards):
    luck = random.Random(1)
    for _ in range(40):
        at = luck.randrange(28, 52)
        start = luck.randrange(len(evening[at]) - 6)
        log, warned = read([*evening[:at], evening[at][:start] + evening[at][start + 6 :], *evening[at + 1 :]])
        assert points(log, "1") + points(log, "2") == written([*cards[:2], *cards[4:]])
        assert f"line {at + 1}" in warned
        assert sum(map(len, points(log, "1 (2)"))) < 26


def test_a_capture_may_end_anywhere_in_a_row(read, evening, cards):
    for length in range(1, len(evening[5]) - 2):
        log, _ = read([*evening[:5], evening[5][:length]])
        assert [card[:2] for card in points(log, "1")] == [card[:2] for card in written(cards[:2])]


def test_a_game_that_is_sent_again_counts_once(read, evening, cards):
    log, warned = read([*evening[:8], *evening[:27]])
    assert len(log.cards) == 2 and points(log, "1") == written(cards[:2])
    assert log.left_out == ("the turns from line 2 that were sent again",) and not warned


def test_a_capture_with_no_right_turn_says_why(read):
    with pytest.raises(yz.YahtzeeError, match=r"No turn .* can be used.*line 2"):
        read([HEADER, "1,1,You,2345,,,,,small_straight,30"])
    with pytest.raises(yz.YahtzeeError, match="sends its turns only after `yahtzee install`"):
        read(EXPORT)


def test_a_typed_log_with_the_same_header_is_still_read_strictly(read, cards):
    lines = game(1, *cards[:2], players=("You", "Mum"))
    assert points(read(lines)[0], "1") == written(cards[:2])
    with pytest.raises(yz.YahtzeeError, match="Turn 2 is missing"):
        read([*lines[:3], *lines[4:]])


def test_a_typed_log_may_use_the_handhelds_names_too(read, cards):
    lines = game(1, *cards[:2])
    lines[3:5] = [lines[3].replace("You", "you"), lines[4].removeprefix("1")]
    log, warned = read(lines)
    assert points(log, "1") == written(cards[:2]) and not warned
    log, _ = read([*game("2026-03-01", *cards[:2]), *game("2026-04-01", *cards[2:4])[1:]])
    assert points(log, "2026-04-01") == written(cards[2:4])


def test_either_side_can_be_graded(read, evening, tmp_path):
    sides = {"You": [], "Handheld": ["you"]}
    log, _ = read(evening)
    for name, ignore in sides.items():
        assert {*yz.grade(tmp_path / "evening.txt", ignore=ignore).cards["player"]} == {name}
    assert yz.grade(log).facts()["loss"] == yz.grade(tmp_path / "evening.txt", ignore=["handheld"]).facts()["loss"]
    with pytest.raises(yz.YahtzeeError, match="Every player"):
        yz.read_log(tmp_path / "evening.txt", ignore=["You", "Handheld"])


def test_grade_opens_with_each_players_own_figure(read, evening, tmp_path):
    lines = [line.replace("You", "Player 1").replace("Handheld", "Player 2") for line in evening]
    cards = yz.grade(read(["Ready", *lines[:-5]])[0]).cards.query("finished")
    first, second, third, *rest = run("grade", tmp_path / "evening.txt").stdout.splitlines()
    for line, name in [(first, "Player 1"), (second, "Player 2")]:
        lost = cards.loc[cards["player"] == name, "mistakes"].mean()
        assert line.startswith(f"{name}: In 2 finished games, mistakes cost {lost:.2f} points")
    assert "1 unfinished game" in third and "Left out: 1 line with no turn." in rest
    assert yz.scores(tmp_path / "evening.txt").table["games"].to_dict() == {"Player 1": 2, "Player 2": 2}
