"""What each release stored still opens, whole, and a seed still gives its games."""

import csv
import gzip
import hashlib
import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import yahtzee as yz

from .pins import check, plain

MOVES = ["game", "turn", "roll1", "keep1", "roll2", "keep2", "roll3", "box", "points"]
LOGS = {
    "solo.csv": None,
    "solo.csv.gz": None,
    "duel.csv": None,
    "yatzy.csv": None,
    "house.csv": "house.toml",
    "duel.xlsx": None,
    "short.csv": "short.toml",
    "fixed.xlsx": "fixed.toml",
}


def rows(path):
    if str(path).endswith(".xlsx"):
        return pd.read_excel(path, dtype=str, keep_default_na=False, engine="openpyxl").to_dict("records")
    data = Path(path).read_bytes()
    if str(path).endswith(".gz"):
        data = gzip.decompress(data)
    return list(csv.DictReader(data.decode("utf-8-sig").splitlines()))


@pytest.mark.parametrize("name", LOGS)
def test_a_log_opens_whole(name):
    yz.read_log(name, rules=LOGS[name]).save("again.csv")
    assert len(rows(name)) >= 26
    for then, now in zip(rows(name), rows("again.csv"), strict=True):
        if name == "house.csv":
            now["rules"] = now["rules"].partition(" (house rules ")[0]  # a digest now follows their name
        assert then.items() <= now.items()


@pytest.mark.parametrize(
    "name",
    [
        "solo.csv.gz",
        "duel.csv",
        "duel.xlsx",
        "short.csv",
        "fixed.xlsx",
        pytest.param("house.csv", marks=pytest.mark.slow),
    ],
)
def test_a_log_gets_the_same_grade(name):
    grade = yz.grade(name, rules=LOGS[name])
    check(name, plain([grade.rules, grade.games, grade.mean_score, grade.loss_per_game]))


@pytest.mark.parametrize("name", ["values.csv", "values.npz", "values-with-rules.csv", "values-with-rules.npz"])
def test_a_value_table_still_plays(name):
    stored = yz.distribution(yz.player(name, rules="short.toml"))
    assert stored.exact
    assert stored.mean == pytest.approx(yz.solve("short.toml").expected_score)


@pytest.mark.parametrize("name", ["values-with-rules.csv", "values-with-rules.npz"])
def test_a_value_table_keeps_the_rules_that_it_names(name):
    with pytest.raises(yz.YahtzeeError, match="rules"):
        yz.player(name, rules=yz.load_rules("short.toml", upper_bonus=1))


def test_a_value_table_is_written_with_the_releases_columns():
    solved = yz.solve("short.toml")
    then = pd.read_csv("values-with-rules.csv")
    pd.testing.assert_frame_equal(pd.read_csv(solved.save("again.csv"), comment="#")[then.columns], then)
    with np.load("values-with-rules.npz") as arrays, np.load(solved.save(path="again.npz")) as again:
        for column in arrays:
            assert again[column].tolist() == pytest.approx(arrays[column].tolist())


def test_the_bundled_files_keep_their_names():
    for name in ["v1-normal", "v1-hard", "v1-hard-trained", "v1-god", "v2"]:
        assert yz.recording(name).is_file()
    for name in ["12-games", "50-games", "200-games", "factory", "hard-trained", "overflow"]:
        assert yz.read_exports(yz.sample_export(f"v1-{name}"))[0].weights
    for name in ["installed", "learner-10-games", "learner-100-games"]:
        assert yz.diagnose(yz.sample_export(f"v2-{name}")).player == "installed"


def test_a_capture_opens_whole():
    (export,) = yz.read_exports("capture.txt")
    assert not export.warnings
    assert not export.unknown_rows
    check("capture.txt", plain({name: table.to_dict() for name, table in export.tables.items()}))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "make"),
    [
        ("vtable.h", lambda: yz.v2_table()),
        ("headers/vtable.h", lambda: yz.v2_table("2K")),
        ("headers/v1_tables.h", lambda: yz.v1_tables()),
        ("player/vtable.h", lambda: yz.player_headers("v2")),
        ("player/yz_v1.h", lambda: yz.player_headers("v1")),  # and yz_player.h beside it, both times
    ],
)
def test_a_releases_header_is_known_as_unedited_and_replaced(path, make):
    before = sorted(Path().rglob("*.h"))
    os.utime(path, (0, 0))
    make().save(Path(path).parent)
    assert Path(path).stat().st_mtime > 0
    assert sorted(Path().rglob("*.h")) == before  # an edited one would have been kept as a copy


@pytest.mark.parametrize("path", ["vtable.h", "headers/vtable.h"])
def test_a_releases_header_plays_the_same_games(path):
    check(f"seed {path}", yz.simulate(path, 20, seed=11).mean_score)


@pytest.mark.parametrize(
    "who",
    [
        *["optimal", "greedy", "dice-rs", "handheld-normal", "handheld-hard", "handheld-god"],
        pytest.param("win-seeker", marks=pytest.mark.slow),
    ],
)
def test_a_seed_gives_the_same_games(who):
    games = yz.simulate(who, 20, seed=11, log=True)
    games.log.save("games.csv")
    # Where stopping and rolling on are worth exactly the same to win-seeker, the processor's rounding decides.
    columns = ["roll1", "box", "points"] if who == "win-seeker" else MOVES
    moves = "\n".join(",".join(row[column] for column in columns) for row in rows("games.csv"))
    check(f"seed {who}", [games.mean_score, hashlib.sha256(moves.encode()).hexdigest()[:16]])


def test_a_seed_gives_the_same_duel():
    yz.duel("greedy", "optimal", 2, seed=3, log=True).log.save("again.csv")
    for then, now in zip(rows("duel.csv"), rows("again.csv"), strict=True):
        assert then.items() <= now.items()


def test_a_capture_gives_both_its_turns_and_its_export():
    grade = yz.grade("evening.txt", ignore=["Handheld"])
    check("evening.txt", [grade.games, grade.mean_score, grade.loss_per_game, yz.diagnose("evening.txt").export.games])


def test_each_cell_that_an_installed_player_adds_to_an_export_means_what_it_meant():
    found = yz.diagnose("export-v1.txt")
    assert (found.player, found.export.firmware, found.warnings) == ("installed", "v2", ())
    assert found.levels["style"].tolist() == ["learns", "makes mistakes", "plays to win"]
    hard = found.levels.loc["Hard", ["games", "wins", "ties", "mean_score", "promised_win_rate", "promised_mean_score"]]
    assert hard.tolist() == [20, 14, 0, 230.85, 0.6561, 241.38]
    assert found.owner.mean == 210.15 and found.learner.games == 20
    weights = found.learner.weights
    assert (weights["Ones is open"], weights["Yahtzee and Chance are both open"]) == (-49 / 256, 174 / 256)
    assert found.learner.mean_score == pytest.approx(240.0320, abs=1e-4)


def test_an_export_whose_stock_sections_stand_still_keeps_their_games_apart():
    found = yz.diagnose("export-standing-still.txt")
    assert (found.export.games, found.facts()["games"], found.warnings) == (50, 16, ())
    assert "played at least 5 of those" in str(found)


def test_a_learners_file_opens_whole():
    yz.player("learner-v1.csv").save("again.csv")
    then, now = (Path(name).read_text("utf-8").splitlines() for name in ["learner-v1.csv", "again.csv"])
    assert set(then[2:]) <= set(now)


def test_each_weight_of_a_learner_means_what_it_meant():
    guesses = {
        "": 253.570927,
        "sixes=24,yahtzee=50": 258.00967,
        "ones=0,twos=4,fours=16,chance=20,large_straight=40": 146.16404,
        "ones=3,twos=6,threes=9,fours=12,sixes=18,yahtzee=0,full_house=25": 144.405471,
    }
    learner = yz.player("learner-v1.csv")
    assert {card: learner.points_to_come(card) for card in guesses} == pytest.approx(guesses, abs=1e-6)
    assert learner.mean_score == pytest.approx(253.3950, abs=1e-4)
