import csv
import json
import os
import re
from functools import cache
from html import unescape

import numpy as np
import pytest
from helpers import DATA, run, run_json, run_process

import yahtzee as yz
from yahtzee.core.game.boxes import box_title
from yahtzee.handheld.diagnosis.mean_score import mean_score
from yahtzee.handheld.exports.layout import CATEGORIES, STRATEGY
from yahtzee.handheld.v1 import tuning
from yahtzee.handheld.v1.learning import play_and_learn
from yahtzee.handheld.v1.weight_steps import Memory
from yahtzee.play.games.loop import play
from yahtzee.play.games.throws import seeded

LINES = (*yz.load_rules().boxes, "upper_bonus", "extra_yahtzees")
TRUTH = {name.removesuffix(".txt"): truth for name, truth in json.loads((DATA / "truth.json").read_bytes()).items()}
DEVICES = 120
GAMES = 1000


def sample(name):
    return yz.sample_export(name).read_text("utf-8")


def true_figures(truth):
    simple = {
        "Games": "games",
        "Wins": "wins",
        "Train AI games": "self_play_games",
        "Games with the upper bonus": "upper_bonus_games",
        "Opponent's games with Yahtzee": "human_yahtzee_games",
        "Close losses or ties": "close_losses_or_ties",
        "Close wins": "close_wins",
        "Wins by more than 50": "wins_by_over_50",
        "Upper totals of 60 to 62": "upper_60_62",
        "Upper totals of 75 or more": "upper_75_plus",
        "Upper totals below 50": "upper_below_50",
    }
    presses = ["1 press", "2 presses", "3 presses"]
    return {
        "Losses or ties": truth["losses"] + truth["ties"],
        **{name: truth[key] for name, key in simple.items()},
        **{f"Mean in {box_title(box)}": mean for box, mean in truth["category_means"].items()},
        **{f"Games with {box_title(box)}": games for box, games in truth["category_nonzero_games"].items()},
        **{f"Turns with {n} of Roll": turns for n, turns in zip(presses, truth["turns_by_rolls_used"], strict=True)},
        **{f"Train AI variant {n}: mean score": mean for n, mean in enumerate(truth.get("variant_mean_scores", []), 1)},
    }


@pytest.mark.parametrize(("name", "truth"), TRUTH.items())
def test_every_figure_shown_holds_the_truth(name, truth):
    found = yz.diagnose(sample(name))
    true = true_figures(truth)
    shown = found.figures.query("status != 'set aside'")
    unrecorded = r"Wins with|Train AI included|variant \d: (games|wins)"  # truth.json has no word on these
    for figure, low, high in shown[["low", "high"]].itertuples():
        assert re.search(unrecorded, figure) or low - 1e-4 <= true[figure] <= high + 1e-4, figure
    assert len(shown) >= 7 and not found.warnings
    if 0 < truth["games"] <= 1000:
        assert found.mean_score.low <= truth["mean_score"] <= found.mean_score.high
    else:
        assert found.mean_score is None


def test_wrapped_counters_are_unwrapped_and_broken_averages_set_aside():
    found = yz.diagnose(sample("v1-overflow"))
    assert found.figures.loc["Turns with 3 presses of Roll, Train AI included", "low"] == 70_781
    assert found.figures.loc["Train AI variant 1: mean score", "low"] == pytest.approx(199, abs=0.1)
    assert found.figures.loc["Avg Score", "status"] == "set aside" and "cannot be known" in str(found)


def test_without_train_ai_four_boxes_are_exact():
    assert yz.diagnose(sample("v1-12-games")).boxes.loc["full_house", ["low", "high"]].tolist() == [200 / 12] * 2


def exported(points, weights=None):
    """What a device with these cards, [box or bonus, game], would print of the figures that the mean rests on."""
    games = points.shape[1]
    lines = [CATEGORIES.title]
    for row, box in zip(CATEGORIES.rows, points, strict=False):
        even_average = box.sum() // games // 2 * 2
        lines.append(f"{row},{games},0,0,{even_average}")
    if weights:
        lines += [STRATEGY.title, *(f"{label},{value:g}" for label, value in weights.printed.items())]
        lines += [
            "UPPER BONUS ANALYSIS",
            f"Bonus Achieved (vs Human),{np.count_nonzero(points[LINES.index('upper_bonus')])}",
            "Bonus Pursuit Abandoned,0",
        ]
    return "\n".join([*lines, "ROLL TIMING OPTIMIZATION\n"])


@cache
def simulated_v1():
    """Devices that learn as they play: their cards, [device, box or bonus, game], and their weights by games played."""
    memories = [Memory() for _ in range(DEVICES)]
    random = np.random.default_rng(0)
    for memory in memories[::2]:
        memory.train(100, random)
    sheets = []
    weights = {}
    while len(sheets) < GAMES:
        at_once = 1 if len(sheets) < 50 else 10  # by then the weights move slowly, and wide batches are far quicker
        points = play_and_learn(memories * at_once, len(sheets) // at_once, seed=5)
        sheets += np.hsplit(points, at_once)
        weights[len(sheets)] = [yz.Weights(*memory.weights) for memory in memories]
    return np.transpose(sheets, (2, 1, 0)), weights


@cache
def simulated_v2():
    (side,) = play([yz.player("optimal")], [seeded(6)], range(DEVICES * GAMES))
    return side.sheet.reshape(len(LINES), DEVICES, GAMES).transpose(1, 0, 2), None


@pytest.mark.slow
@pytest.mark.usefixtures("small_yardsticks")
@pytest.mark.parametrize("simulated", [simulated_v1, simulated_v2])
def test_the_means_interval_covers_about_95_percent(simulated):
    cards, weights = simulated()
    covered = {}
    for games in (12, 50, 200, GAMES):
        found = [
            mean_score(*yz.read_exports(exported(points[:, :games], weights and weights[games][device])))
            for device, points in enumerate(cards)
        ]
        low, high = np.transpose(found)
        means = cards[:, :, :games].sum(axis=1).mean(axis=1)
        covered[games] = np.mean((low <= means) & (means <= high))
        assert games < 50 or (high - low).max() <= 30
    assert min(covered.values()) >= 0.89
    assert 0.93 <= np.mean([*covered.values()]) <= 0.985


@pytest.mark.slow
def test_optimal_play_is_told_from_the_handhelds():
    def share_passed(simulated):
        cards, _ = simulated()
        return np.mean([yz.diagnose(exported(points[:, :200])).plays_optimally for points in cards[:60]])

    assert share_passed(simulated_v2) >= 0.9
    assert share_passed(simulated_v1) == 0
    assert "is meant to play perfectly, and these scores fit that" in yz.diagnose(sample("v2-50-games")).answers.advice


def test_gaps_are_real_only_with_enough_games():
    few, many = (yz.diagnose(sample(name)).boxes for name in ("v1-12-games", "v1-200-games"))
    assert (few.loc["sixes", "optimum_gap"], many.loc["sixes", "optimum_gap"]) == ("luck", "below")
    assert set(many["model_gap"]) == {"luck"}


def test_stats_says_the_same_before_and_after_tune(monkeypatch, tmp_path):
    searches = []
    monkeypatch.setattr(tuning, "_search", lambda *_: searches.append(1) or yz.Weights(upper_bonus=200))
    monkeypatch.setattr(tuning, "_FRESH_GAMES", 100)

    def stats():
        return [run("stats", yz.sample_export(), *options).stdout for options in ([], ["--all"], ["--json"])]

    stats()  # its games go into the shared cache, which the stand-in search must not
    monkeypatch.setenv("YAHTZEE_CACHE", str(tmp_path))
    before = stats()
    assert all(before) and not searches
    yz.tune()
    yz.tune(repairs="right_outlook")
    assert stats() == before and len(searches) == 2


def test_the_steps_pair_the_repair_with_its_weights_and_say_how_to_hold_them():
    found = yz.diagnose(sample("v1-50-games"))
    new_player, repair, hold = found.next_steps[:3]
    assert "yahtzee install Yahtzee_v1" in new_player and "updateAILearning" in hold
    assert f"{found.worth.row_search_gain:+.1f} points a game with this device's" in repair
    assert "--repairs right_outlook`" in repair
    assert "yahtzee install Yahtzee_v2" in yz.diagnose(sample("v2-50-games")).next_steps[0]


def test_the_terminal_jupyter_and_the_sections_say_the_same():
    found = yz.diagnose(yz.sample_export())
    printed, html = run("stats", yz.sample_export(), "--all").stdout, unescape(found._repr_html_())
    assert [*found.sections] == ["What to do", "Box by box", "Weights", "What the export tells", "Set aside"]
    for text in (str(found), *found.sections, *map(found.legend, found.sections)):
        assert text in printed and text in html
    assert str(found).startswith("This handheld averages 212 to 222 points (95% sure). Perfect play averages 254.")
    told = found.sections["What the export tells"].index
    assert "Wins" in told and "Mean in Sixes" not in told and "Mean in Sixes" in found.figures.index


def test_exports_of_one_device_become_a_history():
    history = yz.history(*map(sample, ["v1-factory", "v1-50-games", "v1-200-games"]))
    assert len(history.latest) == 1 and not any(found.warnings for found in history.diagnoses)
    assert history.table[["new games", "new wins"]].values.tolist() == [[0, 0], [50, 21], [150, 55]]
    assert history.weights["Upper Bonus Priority"].tolist() == [1, 0.62, 0.4]
    low, high = history.boxes.query("games == 200 and box == 'sixes'")[["low", "high"]].iloc[0]
    assert low <= (200 * 15.18 - 50 * 15.12) / 150 <= high


@pytest.mark.parametrize(
    ("second", "cause"),
    [("v1-12-games", "was reset"), ("v2-50-games", "firmware"), ("v1-hard-trained", "different device")],
)
def test_a_reset_or_another_device_starts_a_new_run(second, cause):
    history = yz.history(sample("v1-200-games") + sample(second))  # one log, so the order is that of time
    assert len(history.latest) == 2 and cause in history.diagnoses[1].warnings[0]


def test_stats_as_json_from_standard_input():
    one, two = run_json("stats", "-", input=sample("v1-factory") + sample("v2-50-games"))["exports"]
    assert (one["firmware"], one["games"], one["mean_score"]) == ("v1", 0, None)
    assert one["weights"]["Straight Hold Priority"] == 35
    assert (two["wins"], two["weights"]) == (22, None)
    assert two["mean_score"]["low"] < 233.82 < two["mean_score"]["high"]


@pytest.mark.slow
def test_stats_names_tune_survives_cp1252_and_keeps_formulas_as_text(tmp_path):
    path = tmp_path / "=骰子[red].txt"
    path.write_text(sample("v1-50-games").replace("Total Wins", "=1+1,2\nTotal Wins"), "utf-8")
    console = {"PYTHONIOENCODING": "cp1252", "YAHTZEE_CACHE": str(tmp_path / "empty")}
    done = run_process("stats", path, "--csv", tmp_path / "tidy.csv", env=console, encoding="cp1252")
    words = " ".join(done.stdout.split())
    assert "=??[red].txt" in done.stdout and "Run `yahtzee tune --repairs right_outlook`" in words
    assert not list((tmp_path / "empty").glob("tuning*"))
    rows = list(csv.reader((tmp_path / "tidy.csv").read_text("utf-8").splitlines()))
    assert ["'=骰子[red].txt", "Wins", "exact", "21", "21", ""] in rows and rows[-1][1] == "'=1+1"
    assert run("stats", path, "--csv", tmp_path / "tidy.csv").returncode == 2


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="a file's name cannot hold < or > on Windows")
def test_markup_in_an_export_or_its_name_stays_text_on_the_page(tmp_path):
    names = ["v1-50-games", "v1-200-games", "v1-12-games"]
    path = tmp_path / "<img src=x onerror=alert(1)> [a](b) $x$.txt"
    path.write_text("".join(map(sample, names)).replace("Total Wins", "</script><b>bold</b>,2\nTotal Wins"), "utf-8")
    yz.report(path, out=tmp_path, only="my-device")
    for name in ("index.html", "04-my-device.html"):
        page = (tmp_path / name).read_text("utf-8")
        assert "&lt;img src=x" in page and not re.search(r'<img src=x|<b>bold|href="b"|<math', page)
