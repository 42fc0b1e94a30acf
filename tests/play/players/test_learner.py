import csv
import os
import random
import signal
import subprocess
import sys
from functools import cache
from select import select

import numpy as np
import pytest
from helpers import card_with_open, hear_ctrl_c, random_card, run, run_json

import yahtzee as yz
from yahtzee.core.game.rules import NAMED_RULES
from yahtzee.core.solver import values

SHORT = yz.load_rules(
    boxes=dict.fromkeys(["ones", "twos", "threes", "fours"], False), upper_bonus_threshold=33, rolls=2
)


@cache
def trained(games=300):
    return yz.train(games, seed=7)


def rows_of(learner, folder):
    learner.save(folder / "whole.csv")
    return list(csv.reader((folder / "whole.csv").read_text().splitlines()))


def written(rows, path, **options):
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, **options).writerows(rows)
    return path


def test_it_starts_knowing_nothing_and_learns():
    assert not trained().after(0).weights.any()
    assert trained().after(0).mean_score < 220
    assert 245 < trained().after(100).mean_score < trained().mean_score < yz.solve().expected_score


def test_it_trains_and_is_marked_with_no_solved_table(monkeypatch, tmp_path):
    def refuse(*_, **__):
        raise AssertionError("the solved table was asked for")

    monkeypatch.setenv("YAHTZEE_CACHE", str(tmp_path))
    monkeypatch.setattr(values, "solve_values", refuse)
    monkeypatch.setattr(values, "_solve_states", refuse)
    values.value_table.cache_clear()
    with pytest.raises(AssertionError):
        yz.player("optimal", rules=SHORT)
    first, *_, last = run_json("train", "--games", 30, "--rules", "yacht")["curve"]
    assert (first["games"], last["games"]) == (0, 30) and last["mean_score"] > first["mean_score"]
    assert yz.train(300, seed=7).weights.equals(trained().weights)


def test_the_claimed_mean_is_that_of_the_saved_files_graded_games(tmp_path):
    found = run_json("train", "--games", 100, "--seed", 7, "--out", tmp_path / "learner.csv")
    assert [point["games"] for point in found["curve"]] == [0, 10, 30, 100]
    assert run("simulate", found["file"], "--games", 2000, "--log", tmp_path / "log.csv").returncode == 0
    lost = yz.estimate(yz.grade(tmp_path / "log.csv").cards["mistakes"])
    assert lost.standard_error < 0.1
    assert abs(yz.solve().expected_score - lost.mean - found["curve"][-1]["mean_score"]) < 3 * lost.standard_error


def test_with_one_box_it_learns_that_boxs_known_worth():
    only_chance = yz.load_rules(boxes=dict.fromkeys(yz.load_rules().boxes[:-1], False))
    assert yz.train(50, rules=only_chance).points_to_come() == pytest.approx(70 / 3)


def test_a_seed_repeats_a_run_and_a_file_carries_it_on(tmp_path):
    yz.train(120, seed=7).save(tmp_path / "first.csv")
    carried = yz.train(180, seed=7, start=tmp_path / "first.csv")
    assert carried.games == 300 and carried.weights.equals(trained().weights)
    assert carried.after(120).games == 120
    assert not yz.train(300, seed=8).weights.equals(trained().weights)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*NAMED_RULES.values(), SHORT], ids=str)
def test_it_learns_every_game(rules):
    learner = yz.train(200, rules=rules)
    assert learner.weights.index.is_unique
    gain = yz.strength(learner, 200, over=learner.after(0))
    assert gain.mean > 3 * gain.standard_error
    assert yz.strength(learner, 200).mean > 0.97 * yz.solve(rules).expected_score


def test_the_names_say_which_cards_each_weight_counts_for(tmp_path):
    def learner_with(weight):
        rows = [[name, 1 if name == weight else 0] for name in trained().weights.index]
        return yz.player(written([*labels, *rows], tmp_path / "one.csv"))

    labels = rows_of(trained(), tmp_path)[:4]
    early = random_card(random.Random(1), "handheld", open_boxes=13)
    cases = [
        ("Chance is open", card_with_open("chance"), card_with_open("ones")),
        ("2 boxes are open", card_with_open("chance", "ones"), card_with_open("ones")),
        ("Twos is open early", early, card_with_open("twos")),
        ("Sixes and Chance are both open", card_with_open("sixes", "chance"), card_with_open("fives", "chance")),
        ("Chance is open and extra Yahtzees pay", card_with_open("chance", yahtzee=50), card_with_open("chance")),
        ("Upper bonus step 1 with 1 upper box open", card_with_open("sixes", fives=25, fours=20), early),
        ("Sixes is open and the upper bonus is close", early, card_with_open("sixes")),
    ]
    for weight, counts, does_not in cases:
        learner = learner_with(weight)
        assert learner.points_to_come(counts) > 0 == learner.points_to_come(does_not), weight


def test_only_the_chosen_features_learn():
    assert np.count_nonzero(yz.train(20, features="boxes").weights) == 13
    with pytest.raises(yz.YahtzeeError, match="Did you mean pairs"):
        yz.train(1, features=["boxes", "pair"])


def test_the_bonus_features_add_to_the_boxes():
    boxes, more = (yz.train(1000, features=groups) for groups in (["boxes"], ["boxes", "bonus"]))
    assert yz.strength(more, 200, over=boxes).interval.low > 10


@pytest.mark.parametrize("name", ["learner", "learner.json", "learner.gz"])
def test_it_is_read_under_any_name_that_it_is_saved_under(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    trained().save(name)
    assert yz.player(name).weights.equals(trained().weights)


@pytest.mark.parametrize("name", ["learner.npz", "learner.h", "-"])
def test_a_name_that_would_be_misread_is_refused(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(yz.YahtzeeError, match=r"Name it \.csv"):
        trained().save(name)


@pytest.mark.parametrize(
    ("mark", "version", "games", "meant"),
    [(".", "1.000", "100.000", 100), (",", "1,000", "100,000", 100), (",", "1", "100.000", 100_000)],
)
def test_a_spreadsheets_decimals_and_notes_change_nothing(mark, version, games, meant, tmp_path):
    rows = rows_of(trained(), tmp_path)
    rows[1][1], rows[3][1] = version, games
    rows[4:] = [[name, f"{float(value):.3f}".replace(".", mark)] for name, value in rows[4:]]
    rows[5] += ["was 2.5, I think"]
    rows[6] += [7]
    learner = yz.player(written(rows, tmp_path / "sheet.csv"))
    assert learner.games == meant and np.allclose(learner.weights, trained().weights, atol=1e-3)


def test_the_file_survives_a_spreadsheet(tmp_path):
    rows = rows_of(trained(), tmp_path)
    rows[4:] = [[name, f"{float(value):.9G}".replace(".", ",")] for name, value in rows[4:]]
    rows = sorted(rows)  # the headings too
    learner = yz.player(written(rows, tmp_path / "excel.csv", delimiter=";"))
    assert learner.games == 300 and np.allclose(learner.weights, trained().weights, atol=1e-7)
    trained().save(tmp_path / "book.xlsx")
    assert np.allclose(yz.player(tmp_path / "book.xlsx").weights, trained().weights, atol=1e-7)


@pytest.mark.parametrize(
    ("name", "rows", "message"),
    [
        ("Chance is open", [], "no row for 'Chance is open'"),
        ("Chance is open", [["Chance is open", 1], ["chance is open", 2]], "more than one row for 'Chance is open'"),
        ("Chance is open", [["Chanse is open", 1]], "do not know: 'Chanse is open'"),
        ("Chance is open", [["Chance is open", "#VALUE!"]], "'Chance is open' in bad.csv must be a number"),
        ("Chance is open", [["Chance is open", "nan"]], "not 'nan'"),
        ("Chance is open", [["Chance is open", ""]], "not ''"),
        ("Chance is open", [["Chance is open", "2054756139864975"]], "from -10,000 to 10,000"),
        ("Chance is open", [["Chance is open", 20, 5]], "more cells than there are headings"),
        ("Format version", [["Format version", 2]], "format version 2"),
        ("Games played", [], "no row for 'Games played'"),
        ("Rules", [["Rules", "yatzy"]], "no row for 'One pair is open'|yatzy rules do not know"),
        ("weight", [], "headings weight and value"),
    ],
)
def test_a_fault_in_the_file_is_named(name, rows, message, tmp_path):
    others = [row for row in rows_of(trained(), tmp_path) if row[0] != name]
    with pytest.raises(yz.YahtzeeError, match=message):
        yz.player(written([*others, *rows], tmp_path / "bad.csv"))


def test_the_file_is_a_player_under_its_own_rules_only(tmp_path):
    learner = yz.train(20, rules=SHORT)
    learner.save(path := tmp_path / "short.csv")
    assert yz.distribution(path, rules=SHORT).mean == pytest.approx(learner.mean_score)
    assert yz.duel(path, "greedy", 50, rules=SHORT).games == 50
    with pytest.raises(yz.YahtzeeError, match="Give their file as the rules"):
        yz.player(path)
    trained().save(tmp_path / "usual.csv")
    with pytest.raises(yz.YahtzeeError, match="for the handheld rules, not for official"):
        yz.train(1, start=tmp_path / "usual.csv", rules="official")


def test_a_file_is_never_overwritten(tmp_path):
    trained().save(path := tmp_path / "learner.csv")
    before = path.read_bytes()
    done = run("train", "--games", 10**7, "--start", path, "--out", path)
    assert done.returncode == 2 and "already exists" in done.stderr and path.read_bytes() == before


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
def test_ctrl_c_loses_no_file(tmp_path):
    trained().save(path := tmp_path / "learner.csv")
    before = path.read_bytes()
    command = [sys.executable, "-m", "yahtzee", "train", "--games", "10000000", "--start", path, "--out", "more.csv"]
    import termios

    screen, terminal = os.openpty()  # progress shows only on a terminal
    termios.tcsetwinsize(terminal, (24, 80))
    with subprocess.Popen(command, cwd=tmp_path, stderr=terminal, preexec_fn=hear_ctrl_c) as process:
        shown = b""
        while b"Learning from" not in shown and select([screen], [], [], 60)[0]:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
    while select([screen], [], [], 0)[0]:
        shown += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"Learning from" in shown and b"Traceback" not in shown
    assert process.returncode and [*tmp_path.iterdir()] == [path] and path.read_bytes() == before


@pytest.mark.slow
def test_its_vtable_plays_as_it_does_even_where_it_guesses_below_zero(tmp_path):
    rows = [[name, -50 if name == "2 boxes are open" else value] for name, value in rows_of(trained(), tmp_path)]
    learner = yz.player(written(rows, tmp_path / "young.csv"))
    assert learner.points_to_come(card_with_open("ones", "twos")) < 0
    found = run_json("tables", "--firmware", "v2", "--weights", tmp_path / "young.csv", "--out", tmp_path)
    assert found["expected_score"] == pytest.approx(learner.mean_score, abs=0.02)
    assert abs(yz.strength(found["file"], 300, over=learner).mean) < 0.3
    with pytest.raises(yz.YahtzeeError, match="always the full one"):
        yz.v2_table("16K", weights=learner)
