"""Exports as people paste them: in pieces, without line ends, stamped, damaged and out of order."""

import random
import re
from itertools import permutations

import pytest
from export_forms import STAMPS, pieces, stamped
from helpers import run, run_json

import yahtzee as yz
from yahtzee.handheld.exports.export import SAMPLES


def sample(name):
    return yz.sample_export(name).read_text("utf-8")


V1 = sample("v1-200-games")
V2 = sample("v2-50-games")
PREAMBLE = (
    "====== COPY INSTRUCTIONS ======\n1. Select all text below (from CATEGORY STATS to END)\n"
    "2. Copy to clipboard\n===============================\n\nExport Time (ms): 44049507\n\n"
)
both = pytest.mark.parametrize("text", [V1, V2], ids=["v1", "v2"])


def facts(*sources):
    return [(e.firmware, e.games, e.wins, e.weights, e.warnings, e.cells.numbers) for e in yz.read_exports(*sources)]


def from_categories(text):
    return text[text.index("CATEGORY STATS,") :]


@pytest.mark.parametrize(
    "text",
    [V1, V2, PREAMBLE + V1, from_categories(V1), stamped(V1, STAMPS[0])],
    ids=["v1", "v2", "preamble", "from categories", "stamped"],
)
def test_overlapping_pieces_give_the_one_export(text):
    clean = facts(text)
    for length in (2, 3, 7, 11, 24, 40):
        for overlap in {1, min(2, length - 1), length // 2, length - 1}:
            assert facts("".join(pieces(text, length, overlap))) == clean, (length, overlap)


def test_an_overlap_may_fall_anywhere():
    lines = V1.splitlines(keepends=True)
    clean = facts(V1)
    for end in range(4, len(lines)):
        assert facts("".join(lines[:end] + lines[end - 3 :])) == clean, end


@pytest.mark.parametrize("seam", ["", " ", "\n\n", "\nnext screen\n"])
def test_pieces_may_meet_in_any_way(seam):
    assert facts(seam.join(piece.removesuffix("\n") for piece in pieces(V1, 11, 2))) == facts(V1)


def test_a_piece_may_stop_inside_a_row():
    cut = V1[: V1.index("Sixes") - 2]
    assert facts(cut + "\n" + V1[V1.index("CATEGORY") :]) == facts(V1)


@both
def test_two_real_exports_stay_two(text):
    for one in (text, PREAMBLE + text, from_categories(text), text.partition("====== END")[0]):
        assert facts(one + one) == facts(one, one)
    assert facts(text + from_categories(text)) == facts(text, from_categories(text))
    assert facts("".join(pieces(text, 11, 3)) * 2) == facts(text, text)


@pytest.mark.parametrize("whole", [V1, PREAMBLE + V1, from_categories(sample("v1-50-games"))], ids=range(3))
def test_a_cut_off_export_and_a_whole_one_stay_two(whole):
    lines = V1.splitlines(keepends=True)
    for end in range(lines.index("CATEGORY STATS,,,,\n") + 1, len(lines) - 4):
        cut = "".join(lines[:end])
        assert facts(cut + whole) == facts(cut, whole), end


def test_a_number_cut_short_by_the_next_export_is_not_believed():
    cut, whole = yz.read_exports(V1[: V1.index("Chance,200,76,38,18") + 18] + V1)
    assert "CATEGORY STATS" not in cut.tables and not whole.warnings


@pytest.mark.parametrize("name", sorted(path.stem for path in SAMPLES.glob("*.txt")))
@pytest.mark.parametrize("joint", ["", " "])
def test_lost_line_ends_are_put_back(name, joint):
    text = PREAMBLE + sample(name)
    assert facts((text * 2).replace("\n", joint).encode()) == facts(text, text)


def test_a_pasted_string_without_line_ends_is_no_path():
    assert facts(V1.replace("\n", " ")) == facts(V1)


@pytest.mark.parametrize("stamp", STAMPS)
def test_time_stamps_are_passed_over(stamp):
    text = stamped(V1, stamp)
    assert facts(text) == facts(V1)
    for joint in ("", " "):
        assert facts(text.replace("\n", joint).encode()) == facts(V1)


def test_what_cannot_be_parted_names_the_cause():
    with pytest.raises(yz.YahtzeeError, match="line ends were lost"):
        yz.read_exports(re.sub(r"[,\n]", " ", V1).encode())
    (export,) = yz.read_exports(V1.replace("\nTotal Wins", "\n7 in a row,2\nTotal Wins").replace("\n", "").encode())
    assert "line ends were lost" in export.warnings[-1]
    with pytest.raises(yz.YahtzeeError, match=r"COM3 rx.*no time stamp"):
        yz.read_exports(stamped(V1, "COM3 rx "))


def test_moved_columns_are_named():
    with pytest.raises(yz.YahtzeeError, match="columns moved"):
        yz.read_exports("\n".join(",".join(reversed(line.split(","))) for line in V2.splitlines()))


def test_rows_above_a_lost_first_title_are_read():
    assert facts(V2.replace("BASIC PERFORMANCE", "")) == facts(V2)


def damage(lines, chance):
    place = chance.randrange(len(lines))
    line = lines[place]
    letter = chance.randrange(len(line))
    lines[place : place + 1] = chance.choice(
        [
            [],
            [line, line],
            [line.rstrip("\n") or "\n"],
            [line[:letter] + line[letter + 1 :] or "\n"],
            [line[:letter] + chance.choice('\n",;x') + line[letter:]],
            [line, *lines[max(place - chance.randrange(20), 0) : place + 1]],
            [chance.choice(STAMPS) + line],
            [line, chance.choice(lines)],
        ]
    )


@both
def test_no_row_is_dropped_without_a_message(text):
    (clean,) = yz.read_exports(text)
    chance = random.Random(1)
    silent = 0
    for _ in range(200):
        lines = text.splitlines(keepends=True)
        for _ in range(chance.randint(1, 4)):
            damage(lines, chance)
        exports = yz.read_exports("".join(lines))
        if not any(export.warnings for export in exports):
            silent += 1
            assert [export.cells.numbers.keys() for export in exports] == [clean.cells.numbers.keys()], "".join(lines)
    assert 20 < silent < 180


def games_of(history):
    return [found.export.games for found in history.diagnoses]


@pytest.mark.parametrize("names", list(permutations(["v1-50-games", "v1-200-games", "v2-50-games"])))
def test_counts_settle_the_order(names):
    history = yz.history(*map(sample, names))
    assert [found.export.games for found in history.diagnoses if found.export.firmware == "v1"] == [50, 200]
    assert len(history.latest) == 2


def test_a_reordered_history_is_the_same_and_says_so():
    texts = [sample("v1-factory"), sample("v1-50-games"), V1]
    history = yz.history(texts[2], texts[0], texts[1])
    assert history.table.equals(yz.history(*texts).table)
    assert "sorted by games played" in str(history) and not any(found.warnings for found in history.diagnoses)


def test_the_given_order_stands_where_a_reset_explains_it():
    assert games_of(yz.history(V1 + sample("v1-50-games"))) == [200, 50]
    assert games_of(yz.history(V1, sample("v1-factory"))) == [200, 0]
    assert games_of(yz.history(sample("v1-hard-trained"), V1, sample("v1-50-games")))[1:] == [200, 50]


def test_the_json_keeps_the_order_given():
    printed = run_json("stats", yz.sample_export("v1-200-games"), yz.sample_export("v1-50-games"))
    assert [(export["games"], export["warnings"]) for export in printed["exports"]] == [(200, []), (50, [])]


@pytest.mark.slow
@pytest.mark.parametrize(
    "names", [["v1-12-games"], ["v1-overflow"], ["v2-50-games"], ["v1-200-games", "v2-50-games", "v1-50-games"]]
)
def test_stats_fits_one_screen_and_all_gives_the_rest(names, monkeypatch):
    paths = [*map(yz.sample_export, names)]
    monkeypatch.setattr("yahtzee._support.blocks._terminal_width", lambda: 80)
    screen = run("stats", *paths, env={"COLUMNS": "80"}).stdout
    assert len(screen.splitlines()) < 24 and max(map(len, screen.splitlines())) <= 80
    assert "average" in screen.splitlines()[0] and "What to do\n----------\n1. " in screen and "Set aside" not in screen
    rest = run("stats", *paths, "--all").stdout
    assert rest.index("What to do") < rest.index("Set aside")
