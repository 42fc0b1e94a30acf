import pytest
from helpers import DATA, run, run_json

import yahtzee as yz


def test_simulate_then_grade(tmp_path):
    weights, log = ["--weights", yz.sample_export("v1-hard-trained")], tmp_path / "games.csv"
    played = run_json("simulate", "handheld-hard", "--games", 200, "--seed", 1, "--log", log, *weights)
    assert played["games"] == 200 and played["standard_error"] > 0 and played["cpu_seconds"] > 0
    assert log.read_text().startswith("game,turn,roll1,keep1,roll2,keep2,roll3,box,points,opponent_total\n1,1,")
    graded = run_json("grade", log, "--model", "handheld-hard", *weights)
    assert graded["mean_score"] == pytest.approx(played["mean_score"]) and 25 < graded["loss_per_game"] < 45
    assert graded["agreement"] == {"stop": 1, "keep": pytest.approx(0.99, abs=0.01), "box": 1}


def test_weights_as_numbers():
    found = run_json("simulate", "handheld-god", "--games", 1, "--weights", "2.0,2.0,1.6,1.4,30,8.0,35,1.00")
    assert (found["mean_score"], found["standard_error"]) == (yz.simulate("handheld-god", 1).mean_score, None)


def test_grade_prints_its_totals():
    printed = run("grade", DATA / "log.csv", "--model", "handheld-hard").stdout
    assert (
        "In 1 finished game, mistakes cost" in printed and "keep the pair" in printed and "The worst moves" in printed
    )


def test_duel():
    found = run_json("duel", "optimal", "handheld-god", "--games", 2000, "--seed", 1, "--repairs", "all")
    assert found["first_wins"] + found["second_wins"] + found["ties"] == pytest.approx(1)
    assert found["first_wins"] > 0.5 + 4 * found["standard_error"]


def test_distribution():
    found = run_json("distribution", "greedy", "--rules", "kniffel")
    assert sum(int(score) * chance for score, chance in found["probabilities"].items()) == pytest.approx(found["mean"])
    assert found["exact"] and found["sd"] > 0


@pytest.mark.slow
def test_tune():
    found = run_json("tune", "--games", 10)
    assert list(found["weights"]) == list(yz.Weights().printed) and found["mean_score"] > 213


def test_each_seat_has_its_own_weights_and_repairs():
    export = yz.sample_export("v1-hard-trained")
    trained = yz.player("handheld-hard", weights=yz.read_exports(export)[-1])
    repaired = yz.player("handheld-hard", repairs="all")
    duel = ["duel", "handheld-hard", "handheld-hard", "--games", 1000]
    found = run_json(*duel, "--first-weights", export, "--second-repairs", "all")
    assert found["first_wins"] == yz.duel(trained, repaired, 1000).first_wins
    found = run_json(*duel, "--repairs", "all", "--second-repairs", "", "--second-weights", export)
    assert found["first_wins"] == yz.duel(repaired, trained, 1000).first_wins
    assert "these players only" in run("duel", "greedy", "handheld-hard", "--first-repairs", "all").stderr
