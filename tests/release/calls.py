"""A call of each public function and method, with every argument, and what is read from its result.

`solve.points_to_come` is a method of the result of the first `solve` here. In what is read, `.` is the
result itself, a number is an index, after `?` only the shape is pinned, not the figures, and after `!` only that it
exists. `_` lists the arguments that cannot be given by name.
Answers are stored by a call's place among those of its name, so a new call goes after the others.
"""

from typing import NamedTuple

import pandas as pd

from .pins import FULL, ONE_OPEN, TWO_OPEN


class Call(NamedTuple):
    name: str
    reads: str
    arguments: dict
    slow: bool = False


class ResultOf(NamedTuple):
    name: str


def call(name, reads=".", /, **arguments):
    return Call(name, reads, arguments)


def slow_call(name, reads=".", /, **arguments):
    return Call(name, reads, arguments, slow=True)


RULES = {"rules": "handheld"}
RUN = {"games": 6, "seed": 7, "threads": 1, **RULES}
TABLE = pd.DataFrame({"mine": [0.1, 0.2], "yours": [0.3, 0.4]}, index=pd.Index([1, 2], name="turn"))
CHART = {"table": TABLE, "title": "Chances", "unit": "share", "percent": True}
TURN = {"roll_values": pd.RangeIndex(252).to_numpy(float), "reroll": ResultOf("reroll")}
SIMULATED = {"players": ("handheld-hard", "greedy"), "games": 20, "seed": 3}
SETTINGS = "name boxes upper_bonus upper_bonus_threshold extra_yahtzee_bonus joker straights"
NEWER_SETTINGS = "rolls order five_alike_is_full_house"
ESTIMATE = "mean standard_error interval games"
LOADED = [1, 1, 1, 1, 1, 2]
LEVELS = {"against": "greedy", "win": "55,65,max", "max_bytes": "256K", "seed": 0}  # other tests have these cached
LEARNING = {"win": "learn,65,max", "weights": "learner-v1.csv"}

CALLS = [
    # The game
    call("load_rules", SETTINGS, _=["official"]),
    call("load_rules", SETTINGS, _=["house.toml"]),
    call("Card", "rules total filled open_boxes upper_total upper_bonus extra_yahtzees", filled=TWO_OPEN, **RULES),
    call("Card", "rules total extra_yahtzees", filled="yahtzee=50,sixes=30,extra_yahtzees=1", rules="official"),
    call("Card", "filled", filled={"ones": 3, "Two Pairs": 22}, rules="yatzy"),
    call("load_rules", f"{SETTINGS} {NEWER_SETTINGS}", _=["short.toml"]),
    call("load_rules", f"{SETTINGS} {NEWER_SETTINGS}", _=["fixed.toml"]),
    call("Card", "total unscored", filled="ones=3,chance"),
    call("Card", "total unscored", filled={"ones": 3, "full_house": None}),
    call("Card.points", box="chance", dice="23456"),
    call("Card.write", "total open_boxes", box="yahtzee", dice=[4, 4, 4, 4, 4]),
    call("Position", "dice rerolls card.total", dice="64311", rerolls=1, card=TWO_OPEN, **RULES),
    call("Position", "rerolls", dice="64311", rules="short.toml"),
    call("Position", "rerolls", dice="64311"),
    call("read_log", "rules", path="duel.csv", **RULES),
    call("read_log", "?left_out", path="evening.txt", player="player", ignore=["Handheld"]),
    call("read_log.save", "", path="again.csv"),
    call("recording", name="v1-god"),
    # Odds and optimal play
    call("patterns", dice=4, sides=5),
    call("matching_chain", "dice sides keep matrix closed_form mean variance table", dice=3, sides=4, keep="2"),
    call("matching_chain", "matrix", dice=3, loaded=[2] * 6),
    *(call(f"matching_chain.{form}", unreduced=True) for form in ["fractions", "latex", "csv"]),
    call("matching_chain.after", rolls=2),
    call("matching_chain.curves", rolls=4),
    call("matching_chain.quantile", chance=0.9),
    call(
        "goal_odds",
        "goal rolls dice sides keep loaded probability best_keep curve table",
        goal="small_straight",
        rolls=2,
        dice=4,
        sides=5,
        keep="23",
    ),
    call("goal_odds", "probability loaded", goal="666", rolls=2, loaded=LOADED),
    call("patterns", dice=3, sides=6, loaded=LOADED),
    call("solve", "rules expected_score ?states ?cpu_seconds", cache=True, threads=1, **RULES),
    call("solve.points_to_come", card="ones=3,yahtzee=50"),
    call("solve", "expected_score fraction table transitions.shape transitions.nnz", rules="short.toml"),
    call("solve.points_to_come", card=TWO_OPEN, exact=True),
    call("solve.best_moves", card=TWO_OPEN, rerolls=1),
    call("box_means", **RULES),
    call("advise", "best options position.dice table", dice="23455", rerolls=1, card=TWO_OPEN, **RULES),
    call("advise", "best", dice=ResultOf("Position")),
    call("advise", "best table", dice="23455", rerolls=2, card=TWO_OPEN, target=240),
    call("advise", "best", dice="23455", rerolls=1, card=ONE_OPEN, opponent_card=FULL),
    call("advise", "best", dice="23455", rerolls=1, card=ONE_OPEN, opponent_card=[FULL, ONE_OPEN]),
    call("advise.endings", option=ResultOf("advise.best")),
    call("reference.reroll_matrix", "shape nnz"),
    call("reference.reroll_table", "shape iloc.30.name iloc.30"),
    call("reference.turn_value", **TURN),
    call("reference.turn_value", rerolls=1, **TURN),
    call("reference.endgame", card=ONE_OPEN, exact=True, **RULES),
    call("reference.endgame", card=TWO_OPEN, exact=False),
    call("target", "rules score probability", score=240, card=TWO_OPEN, **RULES),
    call("win_chance", "rules probability tie games standard_error", own=ONE_OPEN, opponent=FULL),
    call(
        "win_chance", "probability games standard_error interval", own=TWO_OPEN, opponent=TWO_OPEN, **SIMULATED, **RULES
    ),
    slow_call("win_curve", log="duel.csv", game=2, **SIMULATED),
    slow_call(
        "win_bound", "opponent rules probability told_the_score", opponent="optimal", told_the_score=False, **RULES
    ),
    # Players
    call("player", "name rules", who="handheld-hard", weights=ResultOf("Weights"), repairs=["keep_runs"], **RULES),
    call("player.choose", "keep box ?reason", position=ResultOf("Position"), opponent_card=ONE_OPEN),
    call(
        "simulate",
        "player rules games seed mean_score standard_error interval ?cpu_seconds log.rules table",
        who="optimal",
        log=True,
        **RUN,
    ),
    call("simulate", "card.total mean_score", who="optimal", card=TWO_OPEN, **RUN),
    call("strength", ESTIMATE, who="greedy", over="handheld-hard", **RUN),
    call(
        "duel",
        "first second rules games seed first_wins second_wins ties standard_error interval without_luck log.rules"
        " first_share.mean first_share.standard_error second_share.mean second_share.interval",
        first="greedy",
        second=ResultOf("player"),
        common_dice=True,
        log=True,
        **RUN,
    ),
    slow_call(
        "duel", "first_wins without_luck.mean ?without_luck.interval", first="optimal", second="win-seeker", games=4
    ),
    call("distribution", "player rules games exact mean sd probabilities table", who="greedy", exact=False, **RUN),
    slow_call("distribution", "exact mean sd table", who="optimal"),
    call("distribution", "card.total exact mean", who="optimal", card=ONE_OPEN),
    call("distribution.at_least", score=200),
    call("distribution.quantile", chance=0.5),
    call("distribution.against", other=ResultOf("distribution")),
    call("distribution.share_against", other=ResultOf("distribution")),
    slow_call(
        "strategy_card",
        "rules optimum ?mean ?pars ?table ?keep_rules ?box_rules ?openings.0.words ?openings.0.roll ?openings.0.keep"
        " ?summary ?opening_lead ?keep_lead ?box_lead ?example !terms player.rules",
        rules="free-joker",
    ),
    call(
        "grade",
        "rules games mean_score loss_per_game cards decisions agreement table",
        log="solo.csv",
        model="handheld-hard",
        **RULES,
    ),
    call(
        "grade",
        "games loss_per_game loss.mean loss.interval losses.greedy.mean strength.mean",
        log=ResultOf("read_log"),
    ),
    call("grade", "games losses.You.mean", log="evening.txt", player="player", ignore=["Handheld"]),
    *(call("grade.by", what=what) for what in ["kind", "player", "turn", "box", "rule"]),
    call("grade.worst", count=2),
    slow_call(
        "scores",
        "rules warnings table ?ladder.optimal ?ladder.greedy pairs players.Ann.name players.Ann.games"
        " players.Ann.mean_score players.Ann.interval players.Ann.best_game players.Ann.best_game_chance"
        " players.Ann.scores ?players.Ann.boxes !players.Ann.table ?players.Ann.habits",
        _=["cards.csv"],
        **RULES,
    ),
    slow_call(
        "scores",
        "read ?left_out !report.read !report.players !report.pairs !report.time !report.boxes !report.habits"
        " players.Ann.full_cards players.Ann.games_needed players.Ann.worst_game players.Ann.over_time",
        _=["totals.csv"],
        player="Name",
        ignore=["Guest"],
    ),
    call("train", "games seed rules mean_score curve table weights", games=10, seed=1, **RULES),
    call("train", "games mean_score", games=5, start="learner-v1.csv", features=("boxes", "turns")),
    call("train.after", "games rules mean_score", games=0),
    call("train.points_to_come", card=TWO_OPEN),
    call("train.save", "", path="learner.csv"),
    call(
        "Weights",
        ". printed",
        yahtzee=50,
        large_straight=50,
        small_straight=8,
        full_house=8,
        low_triple=25,
        high_triple=88,
        straight_hold=39,
        upper_bonus=20,
    ),
    call("Weights.from_printed", printed=[5.0, 5.0, 0.8, 0.8, 25.0, 8.8, 39.0, 0.4]),
    call("Weights.limits"),
    call(
        "learning",
        "method rules devices table ?strengths.2.mean",
        method="played",
        checkpoints=(0, 2),
        devices=2,
        games=5,
        seed=1,
    ),
    call("learning", "table", checkpoints=(0, 2), weights=ResultOf("Weights"), repairs=["play_on"], devices=2, games=5),
    slow_call(
        "tune", "rules games repairs ?weights ?mean_score ?standard_error ?table", repairs="play_on", games=10, seed=1
    ),
    # The device
    call(
        "read_exports",
        "0.source 0.firmware 0.games 0.wins 0.training_games 0.weights 0.tables 0.warnings 0.unknown_rows 1.firmware",
        _=["capture.txt", ResultOf("sample_export")],
    ),
    call("sample_export", name="v2-50-games"),
    call(
        "diagnose",
        "export.games mean_score win_rate boxes figures worth.weights worth.mean_score.mean plays_optimally warnings"
        " ?next_steps ?sections",
        source="capture.txt",
    ),
    call(
        "diagnose",
        "player levels owner.mean learner.mean_score lessons worth export.weights",
        source="export-v1.txt",
    ),
    call("history", "diagnoses.0.export.games latest.0.export.wins weights boxes table", _=["capture.txt"]),
    call("history", "learner", _=["export-v1.txt"]),
    call("history.save_csv", "", path="figures.csv"),
    call("v1_tables", "name rules bytes expected_score ?text"),
    call("v1_tables.save", folder="tables"),
    call("v2_table", "name rules ?bytes ?expected_score ?text", max_bytes="2K", **RULES),
    slow_call("v2_table", "expected_score", weights="learner-v1.csv"),
    call("v2_table.save", folder="tables"),
    call("audit", "rules expected_score wrong_cells table row_search_fault", source="vtable.h"),
    call("audit", "rules expected_score table", source="headers/vtable.h", **RULES),
    call("audit", "rules expected_score table", source="headers/v1_tables.h"),
    slow_call(
        "levels",
        "?against rules !table players.0.name levels.0.wanted levels.2.wanted ?levels.0.win_rate levels.0.reachable"
        " ?levels.0.standard_error ?levels.0.mean_score ?levels.0.games levels.0.player",
        **LEVELS,
    ),
    slow_call(
        "levels",
        "levels.0.learns levels.1.learns outlook.0.games ?outlook.0.win_rate ?outlook.0.standard_error"
        " ?outlook.0.mean_score ?outlook.0.mean_score_error",
        **LEARNING,
    ),
    slow_call("levels.weak_enough", "?.", share=0.9),
    slow_call("levels.by_opponent", "?.", means=[200], games=20, seed=1),
    slow_call(
        "player_headers",
        "rules ?bytes ?texts levels.levels.0.wanted ?against_optimal.mean ?against_optimal.standard_error",
        firmware="v2",
        **LEVELS,
    ),
    slow_call("player_headers", "start.games", **LEARNING),
    slow_call("player_headers.save", folder="tables"),
    slow_call(
        "install",
        "folder main_tab firmware !levels !table edits.0.file ?edits.0.line ?edits.0.function ?edits.0.code"
        " ?edits.0.purpose edits.0.added",
        sketch="Yahtzee_v1",
        out="upgraded",
        **LEVELS,
    ),
    # Notebooks
    call(
        "plot.lines", "layout.title.text layout.yaxis.title.text data.1.y data.1.error_y.array", errors=TABLE, **CHART
    ),
    call("plot.bars", "layout.xaxis.tickformat data.1.x data.1.error_x.array", errors=TABLE, **CHART),
    call("plot.histogram", "layout.title.text data.1.y", shares=TABLE, title="Scores", width=2),
    call("plot.heatmap", "layout.title.text data.0.z", **CHART),
    call(
        "plot.slider",
        "layout.updatemenus.0.active data.0.visible",
        figures={"a": ResultOf("plot.lines"), "b": ResultOf("plot.lines")},
        label="Which",
        start="b",
        menu=True,
    ),
    call("widgets.odds", "?model_id", goal="full_house", rolls=2, dice=5, sides=4, keep="22"),
    call("widgets.odds", "?model_id", loaded=LOADED),
    call("widgets.advisor", "?model_id", dice="23455", rerolls=1, card=TWO_OPEN, **RULES),
    call("widgets.weights", "?model_id", export="capture.txt", games=10, seed=1),
    call("widgets.train", "?model_id", games=10, seed=1, folder=".", **RULES),
    call("widgets.device", "?model_id"),
    slow_call("widgets.play", "?model_id", opponent="greedy", seed=1, real_dice=True, hints=True, folder=".", **RULES),
    slow_call("device_figures", "!boxes.0.data !variants !trends !levels !learner", history=ResultOf("history")),
    call("estimate", ESTIMATE, values=[200, 250, 230]),
    call("literal", text="<b>*mine*</b>"),
    call("report_inputs", "exports scale"),
    slow_call("report", _=["capture.txt"], out="site", only="yahtzee-odds", single_file=True, full=True),
]
