"""What the notebooks show, without a browser."""

import pandas as pd
import pytest

import yahtzee as yz
from yahtzee.handheld.v1.model import Handheld
from yahtzee.present.notebook import authoring


def test_a_lopsided_interval_is_drawn_where_the_table_has_it():
    history = yz.history(yz.sample_export("v1-12-games"), yz.sample_export("v1-50-games"))
    line = yz.device_figures(history)["trends"][0].data[0]
    drawn = (line.y[0] - line.error_y.arrayminus[0], line.y[0] + line.error_y.array[0])
    assert line.y[0] == 3 / 12 and drawn == pytest.approx((0.089, 0.532), abs=0.001)


@pytest.mark.parametrize(
    ("name", "boxes", "variants"), [("v1-200-games", 1, 1), ("v1-factory", 0, 0), ("v2-50-games", 1, 0)]
)
def test_only_what_an_export_holds_is_drawn(name, boxes, variants):
    figures = yz.device_figures(yz.diagnose(yz.sample_export(name)))
    assert [len(figures[kind]) for kind in ("boxes", "variants", "trends")] == [boxes, variants, 0]


def test_a_devices_gaps_are_sorted_and_those_that_could_be_luck_are_grey():
    (bars,) = yz.device_figures(yz.history(yz.sample_export()))["boxes"][0].data
    gap, colour = (dict(zip(bars.y, values, strict=True)) for values in (bars.x, bars.marker.color))
    assert list(bars.x) == sorted(bars.x, reverse=True)
    assert gap["Upper bonus"] == pytest.approx(35 * (0.6792 - 35 / 200), abs=0.01)  # it earned 35 in 200 games
    assert gap["Ones"] == 0 and colour["Ones"] == colour["Yahtzee"] != colour["Upper bonus"]


def test_an_estimate_brings_its_error_bar():
    (bars,) = yz.plot.bars(pd.Series({"full_house": yz.estimate([1, 3]), "exact": 5.0}), "", "").data
    assert list(bars.x) == [2, 5] and bars.error_x.array[0] == 1 and bars.y == ("Full house", "exact")


def test_a_histogram_adds_up_its_bins():
    (line,) = yz.plot.histogram(pd.Series({1: 0.25, 9: 0.5, 10: 0.25}), "", 10).data
    assert list(zip(line.x, line.y, strict=True)) == [(5, 0.75), (15, 0.25)]


def test_tables_show_names_and_rates_as_people_write_them(monkeypatch):
    shown = []
    monkeypatch.setattr(authoring, "display", lambda table, metadata: shown.append(table))
    yz.show(pd.DataFrame({"open": ["ones, three_of_a_kind", "my_bot"], "rate": [0.5, 0.25]}), percent="rate")
    assert all(f"<td>{text}</td>" in shown[0].data for text in ("Ones, Three of a kind", "my_bot", "25.00%"))


def test_each_of_the_handhelds_rules_is_explained():
    assert tuple(yz.HANDHELD_RULES) == Handheld.reasons


def test_shares_and_losses_come_with_their_errors():
    duel = yz.duel("greedy", "optimal", 50, log=True)
    assert duel.second_share.mean == pytest.approx(duel.second_wins + duel.ties / 2)
    graded = yz.grade(duel.log)
    lost = graded.cards.query("player == 'greedy'")["mistakes"]
    assert graded.losses["greedy"].standard_error == pytest.approx(lost.sem())
    assert graded.strength.mean == pytest.approx(yz.solve().expected_score - lost.mean() / 2)
