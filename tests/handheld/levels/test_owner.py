"""A capture holds both sides of each game, and what we say of it is about the handheld's owner."""

from pathlib import Path

import pytest

import yahtzee as yz
from yahtzee.handheld.levels import opponents

EVENING = Path(__file__).parents[2] / "data" / "cases" / "evening.txt"
OWNERS_MEAN = (199 + 139 + 181) / 3  # the fourth game is unfinished


def test_grade_is_about_the_owner_and_says_so():
    graded = yz.grade(EVENING)
    assert (graded.mean_score, round(graded.loss_per_game, 2)) == (OWNERS_MEAN, 35.93)
    assert {*graded.worst()["player"]} == {"You"}
    assert "--ignore You" in graded.facts()["left_out"][0]


@pytest.mark.filterwarnings("ignore:.*unfinished")
def test_the_levels_aim_at_the_owner(monkeypatch):
    monkeypatch.setattr(opponents, "_scoring", lambda mean, *_: mean)
    assert opponents.opponent_from(EVENING, 0, None).mean == pytest.approx(OWNERS_MEAN)


def test_both_cards_are_still_there_for_what_needs_them():
    assert yz.scores(EVENING).table["games"].to_dict() == {"You": 3, "Handheld": 3}
    assert yz.win_curve(EVENING, players=("greedy", "greedy"), games=2)["second's total"].iloc[-1] == 230 + 35


def test_an_export_that_is_cut_before_its_player_is_named_is_refused():
    text = yz.sample_export("v2-learner-100-games").read_text()
    (export,) = yz.read_exports(text[: text.index("INSTALLED PLAYER")])
    with pytest.raises(yz.YahtzeeError, match="END line"):
        opponents.opponent_from(export, 0, None)
