"""An export that names no player is taken for the stock player's only if it can be."""

import re

import pytest
from export_forms import FORMS
from helpers import DATA, run_json

import yahtzee as yz

STOCK = ["v1-factory", "v1-12-games", "v1-50-games", "v1-200-games", "v1-hard-trained", "v1-overflow", "v2-50-games"]
V2 = yz.sample_export("v2-50-games").read_text()


@pytest.mark.parametrize("name", STOCK)
def test_the_stock_player_is_assumed_and_said_to_be(name):
    found = yz.diagnose(yz.sample_export(name))
    assert found.player == "stock" and "We assume that it has the stock player" in str(found)


@pytest.mark.parametrize("name", ["v1-hard-50-games", "v2-normal-20-games"])
def test_a_header_put_in_by_hand_gets_no_interval_and_no_stock_advice(name):
    path = DATA / "by-hand" / f"{name}.txt"
    (summary,) = run_json("stats", path)["exports"]
    assert (summary["player"], summary["mean_score"]) == (None, None)
    found = yz.diagnose(path)
    assert "cannot tell" in str(found) and found.worth is None and "model" not in found.boxes
    assert not re.search("install our|tune|Train AI", " ".join(found.next_steps))
    with pytest.raises(yz.YahtzeeError, match="do not fit the stock player"):
        yz.levels(against=path)


def test_each_kind_of_evidence_speaks_against_v1():
    tries, keeps, *boxes = yz.diagnose(DATA / "by-hand" / "v1-hard-50-games.txt").misfits
    assert "tries" in tries and "keeps" in keeps and boxes == ["its upper bonuses"]


def test_only_an_export_that_has_its_end_is_taken_for_stock():
    assert {form for form in FORMS if yz.diagnose(FORMS[form](V2)).player != "stock"} == {"no END"}
    cut = yz.diagnose(FORMS["no END"](V2))
    assert cut.mean_score == yz.diagnose(V2).mean_score and "If it was the stock player" in str(cut)
    assert "go on winning" in str(yz.diagnose(V2)) and "go on winning" not in str(cut)
    assert "END line" in str(cut) and "END line" in cut.next_steps[0]
    assert yz.diagnose(re.sub("=.*", "", V2)).player == "stock"  # all that stood between the markers
    assert yz.diagnose(V2[: V2.index("RISK")] + V2[V2.index("====== END") :]).player is None
