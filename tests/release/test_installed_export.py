"""Version 1 of the sections that an installed player adds to an export: each cell means what it meant."""

from pathlib import Path

import pytest

import yahtzee as yz

FILE = Path(__file__).parent / "data" / "formats" / "export-v1.txt"


def test_it_reads_as_it_did():
    found = yz.diagnose(FILE)
    assert (found.player, found.export.firmware, found.warnings) == ("installed", "v2", ())
    assert found.levels["style"].tolist() == ["learns", "makes mistakes", "plays to win"]
    hard = found.levels.loc["Hard", ["games", "wins", "ties", "mean_score", "promised_win_rate", "promised_mean_score"]]
    assert hard.tolist() == [20, 14, 0, 230.85, 0.6561, 241.38]
    assert found.owner.mean == 210.15 and found.learner.games == 20
    weights = found.learner.weights
    assert (weights["Ones is open"], weights["Yahtzee and Chance are both open"]) == (-49 / 256, 174 / 256)
    assert found.learner.mean_score == pytest.approx(240.0320, abs=1e-4)
