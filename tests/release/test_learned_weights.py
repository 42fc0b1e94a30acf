"""Version 1 of a learner's weights: the file opens, and each weight means what it meant when it was written."""

from pathlib import Path

import pytest

import yahtzee as yz

FILE = Path(__file__).parent / "data" / "formats" / "learner-v1.csv"
GUESSES = {
    "": 253.570927,
    "sixes=24,yahtzee=50": 258.00967,
    "ones=0,twos=4,fours=16,chance=20,large_straight=40": 146.16404,
    "ones=3,twos=6,threes=9,fours=12,sixes=18,yahtzee=0,full_house=25": 144.405471,
}


def test_it_opens_whole(tmp_path):
    yz.player(FILE).save(tmp_path / "again.csv")
    assert set(FILE.read_text().splitlines()[2:]) <= set((tmp_path / "again.csv").read_text().splitlines())


def test_it_guesses_and_plays_as_it_did():
    learner = yz.player(FILE)
    assert {card: learner.points_to_come(card) for card in GUESSES} == pytest.approx(GUESSES, abs=1e-6)
    assert learner.mean_score == pytest.approx(253.3950, abs=1e-4)
    assert yz.train(5, start=FILE).games == 1005
