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
    check("answers.json", name, plain([grade.rules, grade.games, grade.mean_score, grade.loss_per_game]))


@pytest.mark.parametrize("name", ["values.csv", "values.npz"])
def test_a_value_table_that_names_no_rules_still_plays(name):
    stored = yz.distribution(yz.player(name, rules="short.toml"))
    assert stored.exact
    assert stored.mean == pytest.approx(yz.solve("short.toml").expected_score)
    check("answers.json", name, stored.mean)


def test_a_value_table_is_written_with_the_releases_columns():
    solved = yz.solve("short.toml")
    then = pd.read_csv("values.csv")
    pd.testing.assert_frame_equal(pd.read_csv(solved.save("again.csv"), comment="#")[then.columns], then)
    with np.load("values.npz") as arrays, np.load(solved.save(path="again.npz")) as again:
        for column in then:
            np.testing.assert_allclose(again[column], arrays[column], atol=1e-9)


def test_the_bundled_files_keep_their_names():
    for name in ["v1-normal", "v1-hard", "v1-hard-trained", "v1-god", "v2"]:
        assert yz.recording(name).is_file()
    for name in ["12-games", "50-games", "200-games", "factory", "hard-trained", "overflow"]:
        assert yz.read_exports(yz.sample_export(f"v1-{name}"))[0].weights


def test_a_capture_opens_whole():
    (export,) = yz.read_exports("capture.txt")
    assert not export.warnings
    assert not export.unknown_rows
    check("answers.json", "capture.txt", plain({name: table.to_dict() for name, table in export.tables.items()}))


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
    check("answers.json", f"seed {path}", yz.simulate(path, 20, seed=11).mean_score)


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
    check("answers.json", f"seed {who}", [games.mean_score, hashlib.sha256(moves.encode()).hexdigest()[:16]])


def test_a_seed_gives_the_same_duel():
    yz.duel("greedy", "optimal", 2, seed=3, log=True).log.save("again.csv")
    for then, now in zip(rows("duel.csv"), rows("again.csv"), strict=True):
        assert then.items() <= now.items()
