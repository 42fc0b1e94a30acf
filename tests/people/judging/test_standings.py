"""What `scores` says about cards once they are read."""

from datetime import date, timedelta

import numpy as np
import pytest
from helpers import run, run_json

import yahtzee as yz
from yahtzee.people.judging import standings
from yahtzee.people.reading.scorecards import ReadCard, Scorecards

FULL = [3, 6, 9, 12, 15, 18, 22, 0, 25, 30, 40, 50, 21, 35, 0]  # 286 points


def card(player, total=286, points=None, game=None, day=None):
    return ReadCard(file="ours.csv", where="line 2", player=player, total=total, points=points, game=game, date=day)


@pytest.fixture
def scores_of(monkeypatch):
    def found(cards, left_out=(), **options):
        def read(paths, rules, **_):
            return Scorecards(rules=rules or yz.load_rules(), cards=cards, left_out=list(left_out), warnings=[])

        monkeypatch.setattr(standings, "read_scorecards", read)
        return yz.scores("ours.csv", **options)

    return found


def family():
    return [card("Kim", 286, game=0), card("Lee", 169, game=0), card("Kim", 185, game=1), card("Lee", 242, game=1)]


def prose(found):
    return " ".join(part for part in found.blocks() if isinstance(part, str))


def test_it_opens_with_what_was_read_and_names_the_rules(scores_of):
    found = scores_of(family(), ["the column Best", "the hidden sheet Old"])
    assert found.blocks()[0] == (
        "Read 4 cards from ours.csv: Kim 2, Lee 2. Left out: the column Best, and the hidden sheet Old."
    )
    assert "the handheld rules are assumed" in found.blocks()[1]
    assert "assumed" not in prose(scores_of(family(), rules="handheld"))
    assert "p11 1, and 18 more." in str(scores_of([card(f"p{n}") for n in range(30)]))


def test_totals_alone(scores_of):
    found = scores_of(family())
    assert found.table[["mean_score", "best_game", "worst_game"]].values.tolist() == [
        [235.5, 286, 185],
        [205.5, 242, 169],
    ]
    assert found.report["pairs"][1].values.tolist() == [["Kim", "Lee", 1, 1, 0, "too few games"]]
    assert "at least 6 games" in prose(found)  # 2 / 2**6 is the first below 1 in 20
    kim = found.players["Kim"]
    assert kim.boxes.empty and kim.table.empty and kim.habits == []
    assert "The boxes are unknown for Kim and Lee" in found._repr_html_()


def test_a_total_counts_in_the_mean_but_not_in_the_boxes(scores_of):
    found = scores_of([card("Kim", points=FULL), card("Kim", 186), card("Lee", 169)])
    kim = found.players["Kim"]
    assert (kim.mean_score, kim.full_cards, kim.boxes["mean"].sum()) == (236, 1, 286)
    assert "unknown for 1 more game" in prose(found) and "unknown for Lee:" in prose(found)
    assert list(found.report["boxes"][-1]) == ["average", "perfect play"]


@pytest.mark.parametrize("totals", [[286], [286, 185], [200, 201], [200, 200], [100, 500] * 6])
def test_too_few_games_get_no_interval_and_no_verdict(totals, scores_of):
    kim = scores_of([card("Kim", total) for total in totals]).players["Kim"]
    assert f"too few to tell how well Kim plays: it takes about {kim.games_needed} games" in str(kim)
    assert kim.games_needed > len(totals) and "interval" not in str(kim) and "grabs" not in str(kim)


def test_the_games_needed_do_give_the_average_to_within_20_points(scores_of):
    games = scores_of(family()).players["Kim"].games_needed
    optimal = yz.distribution("optimal")
    chances = optimal.chances / optimal.chances.sum()
    means = np.random.default_rng(1).choice(len(chances), (4000, games), p=chances).mean(axis=1)
    assert np.mean(abs(means - optimal.mean) <= 20) == pytest.approx(0.95, abs=0.02)


def test_enough_games_are_compared_with_two_players(scores_of):
    kim = scores_of([card("Kim", total) for total in [180, 260] * 20]).players["Kim"]
    assert kim.games_needed is None and "probably averages 207 to 233 points" in str(kim)
    assert "cannot tell Kim apart from someone who grabs" in str(kim) and "less than perfect play" in str(kim)


def test_only_cards_known_to_have_met_make_a_record(scores_of):
    found = scores_of([card("Kim"), card("Lee", 169)])
    assert found.pairs.empty and "The file does not say who played against whom" in prose(found)
    found = scores_of([*family(), card("Kim"), card("Lee", 169)])
    assert found.pairs["wins"].tolist() == [1] and "2 cards with no known opponent" in prose(found)
    assert scores_of([card("Kim")]).report["pairs"] == []


@pytest.mark.parametrize(
    ("weeks", "period", "first"),
    [(12, "day", "2024-01-01"), (13, "month", "2024-01"), (60, "quarter", "2024 Q1"), (200, "year", "2024")],
)
def test_scores_over_time_fit_a_short_table(weeks, period, first, scores_of):
    cards = [card("Kim", 100 + week, day=date(2024, 1, 1) + timedelta(weeks=week)) for week in range(weeks)]
    found = scores_of([*reversed(cards), card("Kim"), card("Lee")])
    assert found.players["Kim"].over_time["score"].tolist() == [*range(100, 100 + weeks)]
    heading, table = found.report["time"]
    assert "without 1 game whose date is unknown" in heading
    assert (table.index.name, table.index[0], table["games"].sum(), table["worst"].iloc[0]) == (
        period,
        first,
        weeks,
        100,
    )


def test_the_command_says_what_it_read(tmp_path):
    path = tmp_path / "ours.csv"
    path.write_text(f"player,{','.join(yz.load_rules().boxes)}\nKim,{','.join(map(str, FULL[:13]))}\n")
    assert run("scores", path).stdout.startswith("Read 1 card from ours.csv: Kim 1.\n")
    printed = run_json("scores", path)
    (read,) = printed["read"]
    assert "2" in read.pop("where") and read == {"file": "ours.csv", "player": "Kim", "total": 286}
    assert (printed["left_out"], printed["players"]["Kim"]["over_time"]) == ([], [])
