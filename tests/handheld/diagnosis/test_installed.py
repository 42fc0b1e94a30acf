"""Exports of the real sketches with our player installed, held to what the harness that played them counted."""

import csv
import json
import re

import numpy as np
import pytest
from export_forms import FORMS, STAMPS, pieces, stamped
from helpers import DATA, run, run_json

import yahtzee as yz
from yahtzee.handheld.exports.installed import check_of
from yahtzee.handheld.levels.ladder import ladder_for
from yahtzee.handheld.levels.opponents import opponent_from
from yahtzee.handheld.levels.player_tables import read_budget

TRUTH = json.loads((DATA / "installed-truth.json").read_bytes())
EARLY, LATER, V2 = (yz.sample_export(name).read_text() for name in TRUTH)
NO_LEARNER = (DATA / "v1-installed.txt").read_text()
START = V2.index("INSTALLED PLAYER")
MOVES = ["game,turn,player,roll1,keep1,roll2,keep2,roll3,box,points\n", "12,1,You,11345,345,23345,-,23456,chance,20\n"]


def facts(*sources):
    return [(found.installed, found.warnings, found.cells.numbers) for found in yz.read_exports(*sources)]


def with_row(text, label, *numbers):
    return re.sub(rf"{label},.*", ",".join(map(str, [label, *numbers, check_of(numbers)])), text)


@pytest.mark.parametrize("name", TRUTH)
def test_the_reader_gives_the_true_counts_and_weights(name):
    (export,) = yz.read_exports(yz.sample_export(name))
    installed, truth = export.installed, TRUTH[name]
    read = [[level.games, level.wins, level.ties, *level.own[1:], *level.human[1:]] for level in installed.levels]
    keys = ("games", "wins", "ties", "own_points", "own_squares", "human_points", "human_squares")
    assert read == [[level[key] for key in keys] for level in truth["levels"]] and not export.warnings
    assert (installed.learner_games, list(installed.weights)) == (truth["learner_games"], truth["weights"])


def test_stats_gives_the_true_results_and_saves_the_weights_exactly(tmp_path):
    truth = TRUTH["v2-installed"]
    files = ["--weights-out", tmp_path / "learner.csv", "--csv", tmp_path / "all.csv"]
    (found,) = run_json("stats", yz.sample_export("v2-installed"), *files)["exports"]
    for level, true in zip(found["levels"], truth["levels"], strict=True):
        assert level["mean_score"] == true["own_points"] / true["games"]
        assert level["win_rate"] == pytest.approx((true["wins"] + true["ties"] / 2) / true["games"])
        error = np.sqrt((true["own_squares"] / true["games"] - level["mean_score"] ** 2) / (true["games"] - 1))
        assert 1.96 < (level["mean_high"] - level["mean_score"]) / error < 2.3
    games, own, human = (
        sum(level[key] for level in truth["levels"]) for key in ("games", "own_points", "human_points")
    )
    assert (found["player"], found["installed"]["against"]) == ("installed", "greedy")
    assert found["mean_score"] == {"low": own / games, "high": own / games}
    assert found["owner"]["mean_score"] == human / games
    saved = yz.player(tmp_path / "learner.csv")
    assert [*256 * saved.numbers, 0] == truth["weights"] and saved.games == truth["learner_games"]
    assert found["learner"]["mean_score"] == saved.mean_score
    chance = saved.points_to_come() - saved.points_to_come("chance=20")
    assert found["learner"]["lessons"]["Chance open"] == pytest.approx({"learner": chance, "optimum": 34.6}, abs=0.01)
    rows = {row[1]: row[2:4] for row in csv.reader((tmp_path / "all.csv").read_text("utf-8").splitlines())}
    assert rows["Player"][0] == "installed" and float(rows["Owner: mean score"][1]) == pytest.approx(human / games)
    assert run("stats", yz.sample_export("v2-installed"), *files[:2]).returncode == 2  # it is there already


def test_several_exports_show_progress_in_one_screen():
    shown = run("stats", "-", input=EARLY + LATER).stdout
    history = yz.history(LATER, EARLY)
    first, last = history.learner["mean_score"]
    assert first < last and len(history.latest) == 1 and len(shown.splitlines()) <= 24
    assert f"went from {first:.1f} points" in " ".join(shown.split()) and "God Mode" in shown
    curve, _ = yz.device_figures(history)["learner"]
    assert list(curve.data[-1].y) == [first, last] and "What the learner has learned" in history.latest[0]._repr_html_()


@pytest.mark.parametrize(
    ("later", "what"),
    [
        (with_row(LATER, "Learner Games", 1, 0), "learner"),
        (with_row(LATER, "Level Normal", 200, 6500, 24000, *[0] * 7), "results at Normal"),
        (LATER.replace("Memory,blank", "Memory,damaged"), "stored results"),
        (re.sub("(?s)INSTALLED.*(?======= END)", "", LATER), "player"),
    ],
    ids=range(4),
)
def test_a_reset_is_noticed_though_the_stock_counts_go_on(later, what):
    history = yz.history(EARLY + later)
    assert len(history.latest) == 2 and f"Its {what} cannot" in history.diagnoses[1].warnings[0]


def test_nothing_rests_on_the_stock_player():
    found = yz.diagnose(with_row(NO_LEARNER, "Level Hard", 200, 6500, 24000, 1, 1, 0, 200, 40000, 100, 10000))
    assert found.export.weights and found.worth is None and "model" not in found.boxes
    assert found.mean_score is None and "whoever played them" in str(found)  # the stock sections have more games
    assert "nan" not in found._repr_html_() and not re.search("install|tune", " ".join(found.next_steps))
    with pytest.raises(yz.YahtzeeError, match="does not use V1's eight weights"):
        yz.player("handheld-hard", weights=found.export)


def test_levels_are_set_against_the_owners_own_mean():
    levels = TRUTH["v2-installed"]["levels"]
    mean = sum(level["human_points"] for level in levels) / sum(level["games"] for level in levels)
    budget = read_budget("256K")
    chances = opponent_from(yz.sample_export("v2-installed"), budget, ladder_for(budget)).chances
    assert chances @ np.arange(len(chances)) == pytest.approx(mean)


@pytest.mark.parametrize("form", [form for form in FORMS if form != "no END"])
def test_each_form_reads_like_the_clean_export(form):
    assert facts(FORMS[form](NO_LEARNER + V2)) == facts(NO_LEARNER, V2)


def test_pastes_read_like_the_clean_export():
    with_moves = "".join(line + MOVES[place % 2] for place, line in enumerate(V2.splitlines(keepends=True)))
    texts = [
        *("".join(pieces(V2, length, overlap)) for length, overlap in [(2, 1), (7, 3), (11, 2), (24, 12)]),
        *(stamped(V2, stamp).replace("\n", joint) for stamp in STAMPS[::4] for joint in ("\n", "")),
        with_moves,
        with_moves.replace("\n", " "),
        V2.replace(",-", ",\N{MINUS SIGN}"),
        re.sub(r"(LEVEL RESULTS|Level,Tol|LEARNER WEIGHTS|Learner,Values).*\n", "", V2),
        V2[: V2.index("Weights 27") - 9] + "\n" + V2[V2.index("Learner Games") :],
    ]
    clean = facts(V2)
    assert [place for place, text in enumerate(texts) if facts(text.encode()) != clean] == []


def test_a_lost_digit_or_sign_loses_its_row_and_no_other():
    (clean,) = yz.read_exports(V2)
    for row in ("Level God Mode", "Weights 14 to 26"):
        first = V2.index(row) + len(row)
        for place in range(first, V2.index("\n", first)):
            (export,) = yz.read_exports(V2[START:place] + V2[place + 1 :])
            kept = (export.installed.levels, export.installed.weights)
            assert kept == (
                (clean.installed.levels, None) if "W" in row else (clean.installed.levels[:2], clean.installed.weights)
            )
            assert any(row in warning for warning in export.warnings)


def test_a_cut_off_export_is_never_taken_for_stock_or_graded(tmp_path):
    for end in [*range(START - 30, START + 60), *range(START + 60, V2.rindex(",", 0, V2.rindex(",,,,")), 37)]:
        found = yz.diagnose(V2[:end])
        assert found.player != "stock" and found.learner is None, end
        assert found.warnings if found.player else "cannot tell" in str(found)
    refused = run("stats", "-", "--weights-out", tmp_path / "w.csv", input=V2[: V2.index("Weights 170")])
    assert "could not all be read" in refused.stderr and not (tmp_path / "w.csv").exists()


def test_a_later_format_is_named_and_not_read():
    found = yz.diagnose(with_row(V2, "Player Format", 2))
    assert (found.player, found.learner, found.mean_score, len(found.levels)) == ("installed", None, None, 0)
    assert "format 2" in found.warnings[0] and "format 2" in str(found)


def test_a_long_seed_is_read_as_text():
    (export,) = yz.read_exports(re.sub("Player Seed.*", f"Player Seed,seed {2**64 - 1}", V2))
    assert export.installed.seed == 2**64 - 1 and not export.warnings


def test_turns_alone_are_sent_to_grade():
    with pytest.raises(yz.YahtzeeError, match="yahtzee grade"):
        yz.read_exports("".join(MOVES).replace("You", "Handheld"))


def standing_still(stock, installed, mixed=0):
    """A stock export's sections, under those of an installed player that does not add to them."""
    stock = yz.sample_export(stock).read_text()
    games = yz.read_exports(stock)[0].games
    rows = f"Player Stock Games,{games},{check_of([games])}\nPlayer Mixed Games,{mixed},{check_of([mixed])}\n"
    ours = re.sub(r"Player Memory.*\n", lambda row: row[0] + rows, installed[installed.index("INSTALLED PLAYER") :])
    return stock[: stock.index("====== END CSV")] + ours


def test_figures_that_stand_still_are_not_taken_for_the_installed_players():
    levels = TRUTH["v2-installed"]["levels"]
    games, wins, own, human = (
        sum(each[key] for each in levels) for key in ("games", "wins", "own_points", "human_points")
    )
    found = yz.diagnose(standing_still("v2-50-games", V2))
    assert not found.warnings and "stand still at 50 games" in str(found) and "earlier player" not in str(found)
    assert (found.facts()["games"], found.facts()["wins"], found.mean_score.low) == (games, wins, own / games)
    assert "not the installed player's" in found.answers.gaps
    assert "earlier player played at least 20" in str(yz.diagnose(standing_still("v2-50-games", V2, mixed=20)))
    budget = read_budget("256K")
    assert opponent_from(found.export, budget, ladder_for(budget)).person_mean == round(human / games)


def test_a_history_follows_the_levels_while_the_stock_figures_stand_still():
    early, later = (sum(level["games"] for level in TRUTH[name]["levels"]) for name in list(TRUTH)[:2])
    found = yz.history(
        [standing_still("v2-50-games", LATER), yz.sample_export("v2-50-games"), standing_still("v2-50-games", EARLY)]
    )
    assert not found.warnings and list(found.table["new games"]) == [50, early, later - early]
    assert list(found.table["games"]) == [50, 50 + early, 50 + later]
