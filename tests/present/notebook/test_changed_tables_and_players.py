"""The notebooks on small tables, God Mode and the learner follow their inputs."""

import re

import pytest
from changed_inputs import said_with
from helpers import ROOT

import yahtzee as yz

pytestmark = pytest.mark.slow


def test_a_smaller_budget_gives_the_page_for_that_table(tmp_path):
    said = said_with("06-firmware-tables", tmp_path, budget='"8K"')
    loss = yz.solve().expected_score - yz.v2_table("8K").expected_score
    assert 0.002473 < loss < 0.157964  # those of 16K and 4K
    assert f"A table of 8 KiB loses only {loss:.4f} points a game" in said
    assert "16 KiB" not in said and "0.0025" not in said


def test_other_levels_change_the_text_and_the_readme_quotes_the_same_win_rate(tmp_path):
    said = said_with("07-god-mode", tmp_path, win='"40,max"')
    easy, hard = yz.levels("greedy", "40,max").levels
    assert f"Level 1 40% {easy.win_rate:.1%}" in said and f"Level 2 max {hard.win_rate:.1%}" in said
    assert "Normal" not in said and " 65%" not in said

    readme = " ".join((ROOT / "README.md").read_text("utf-8").replace(" %", "%").split())
    assert re.search(r"\*win-seeker\*, wins ([\d.]+% ± [\d.]+%)", said)[1] in readme
    assert re.search(r"nobody can win more than [\d.]+%", said)[0] in readme


def test_less_practice_gives_a_shorter_curve(tmp_path):
    said = said_with("11-learning-to-play", tmp_path, practice="100")
    assert f"After 100 games our learner averages {yz.train(100).mean_score:.1f} points" in said
    assert "With every group, 100 games leave" in said
    assert "300 games" not in said and "After 1,000 games" not in said
