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


def test_an_owner_with_a_name_is_still_the_owner(tmp_path):
    (tmp_path / "named.txt").write_text(EVENING.read_text().replace(",You,", ",Ann,"))
    graded = yz.grade(tmp_path / "named.txt")
    assert graded.mean_score == OWNERS_MEAN and "--ignore Ann" in graded.facts()["left_out"][-1]


def test_a_flag_need_fit_only_one_of_the_logs(tmp_path):
    yz.simulate("greedy", 2, log=True).log.save(tmp_path / "greedy.csv")
    logs = [tmp_path / "greedy.csv", EVENING]
    assert {*yz.grade(logs, ignore="You").cards["player"]} == {"", "Handheld"}
    with pytest.raises(yz.YahtzeeError, match="is called 'Yuo'"):
        yz.grade(logs, ignore="Yuo")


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
