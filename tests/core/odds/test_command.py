import subprocess
import sys

import pytest
from helpers import run, run_json


def test_the_matrix_in_every_form():
    found = run_json("odds", "--matrix")
    assert found["probability"] == "347897/7558272"
    assert found["matrix"][1] == ["0", "5/9", "10/27", "5/72", "1/216"]
    assert run_json("odds", "--matrix", "--unreduced")["matrix"][1] == ["0", "120/216", "80/216", "15/216", "1/216"]
    assert "120/1296" in run("odds", "--matrix", "--unreduced").stdout
    assert run("odds", "--dice", 2, "--csv").stdout == "from,1 alike,2 alike\n1 alike,5/6,1/6\n2 alike,0,1\n"
    assert run("odds", "--dice", 2, "--matrix", "--latex").stdout.splitlines() == [
        r"\left(\begin{array}{cc}",
        r"\frac{5}{6} & \frac{1}{6} \\",
        "0 & 1",
        r"\end{array}\right)",
    ]


def test_faces_with_loaded_dice():
    assert run_json("odds", "--goal", 22222, "--rolls", 1, "--loaded", "0.5,1")["probability"] == "32/243"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--matrix --goal full_house", "chase for a Yahtzee"),
        ("--matrix --loaded 1,2", "needs fair dice"),
        ("--latex --json", "Choose one"),
        ("--sides 6 --loaded 1,1,1,1,2", "needs 6 weights, not 5"),
    ],
)
def test_options_that_clash_are_refused(options, cause):
    done = run("odds", *options.split())
    assert done.returncode == 2 and cause in done.stderr


def test_the_odds_need_no_compiler():
    code = "import sys, yahtzee.cli; yahtzee.cli.app(['odds'], standalone_mode=False); print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("False\n")
