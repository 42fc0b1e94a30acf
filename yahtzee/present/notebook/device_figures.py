"""The figures of a device's exports."""

from math import nan

import pandas as pd
import plotly.graph_objects as go

from yahtzee._support.estimates import share_interval
from yahtzee.core.game.rules import HANDHELD
from yahtzee.core.solver.box_means import box_means
from yahtzee.core.solver.values import optimal_mean
from yahtzee.handheld.diagnosis.diagnosis import Diagnosis
from yahtzee.handheld.diagnosis.figures import variant_records
from yahtzee.handheld.diagnosis.history import History
from yahtzee.handheld.diagnosis.installed_player import MOST_TRAINED
from yahtzee.play.games.distributions import distribution
from yahtzee.play.games.training import train
from yahtzee.play.players.roster import player
from yahtzee.present.notebook import plot

_GAMES = 20_000
_SHORTEST_CURVE = 100  # games


def device_figures(history: History) -> dict[str, list[go.Figure]]:
    """Those that the exports support: the newest one's `boxes` and Train AI `variants`, and the `trends` of all.

    An installed player also has `levels` and `learner`.
    """
    newest = history.diagnoses[-1]
    return {
        "boxes": _boxes(newest),
        "variants": _variants(newest),
        "trends": _trends(history),
        "levels": _levels(newest),
        "learner": _learner(history),
    }


def _levels(device: Diagnosis) -> list[go.Figure]:
    levels = device.levels[device.levels["games"] > 0]
    if levels.empty:
        return []
    figures = []
    for name, short, what, unit in (
        ("win_rate", "win", "How often each level won, moving second", "games won"),
        ("mean_score", "mean", "Each level's average score", "points a game"),
    ):
        table = pd.DataFrame({"against you": levels[name], "promised": levels[f"promised_{name}"]})
        below, above = (
            pd.DataFrame({"against you": (levels[f"{short}_{end}"] - levels[name]).abs(), "promised": nan})
            for end in ("low", "high")
        )
        title = f"{what}. Error bars: 95% intervals"
        figures.append(plot.bars(table, title, unit, errors=(below, above), percent=name == "win_rate"))
    return figures


def _learner(history: History) -> list[go.Figure]:
    newest = history.diagnoses[-1]
    if not newest.learner:
        return []
    exports = history.learner
    own = exports[exports["run"] == exports["run"].iloc[-1]].groupby("games")["mean_score"].last()
    on_a_pc = train(min(max(newest.learner.games, _SHORTEST_CURVE), MOST_TRAINED)).table["mean_score"]
    perfect = pd.Series(optimal_mean(HANDHELD), [0, max(own.index[-1], on_a_pc.index[-1])])
    curves = pd.DataFrame({"trained on a PC": on_a_pc, "perfect play": perfect, "this device": own})
    title = "The learner's exact average as it learns"
    curve = plot.lines(curves.rename_axis("games that it has learned from"), title, "points a game")
    return [
        curve.update_traces(marker_size=12, selector=-1),
        plot.bars(newest.lessons, "What the learner thinks each thing is worth, and the truth", "points to come"),
    ]


def _boxes(device: Diagnosis) -> list[go.Figure]:
    boxes = device.boxes
    figures = []
    if len(boxes):
        yardsticks = [name for name in ("model", "optimum") if name in boxes]
        means = pd.DataFrame({"exported": (boxes["low"] + boxes["high"]) / 2, **boxes[yardsticks]})
        low, high = (boxes[[end, *(f"{name}_{end}" for name in yardsticks)]].to_numpy() for end in ("low", "high"))
        title = (
            "Average points in each box. A thin line shows how far a figure could be out: "
            "from rounding for the device, and from luck over this many games for the other players"
        )
        figures.append(plot.bars(means, title, "points", errors=(means - low, high - means)))
    if len(boxes) < len(HANDHELD.boxes):
        expected = pd.DataFrame({"optimum": box_means()["mean"]})
        title = "The average points to expect in each box, since the export does not give usable averages for them all"
        if device.worth:
            model = distribution(player("handheld-hard", weights=device.export), games=_GAMES)
            expected.insert(0, "model", model.table["mean"])
            title += f" (the model played {_GAMES:,} simulated games)"
        figures.append(plot.bars(expected, title, "points"))
    return figures


def _variants(device: Diagnosis) -> list[go.Figure]:
    records = variant_records(device.export)
    rows = {name: (wins / games, *share_interval(wins, games)) for name, (wins, games) in records.items()}
    if not rows:
        return []
    rate, low, high = (column for _, column in pd.DataFrame(rows).T.items())
    title = "How often each variant of the computer player beat the others in Train AI. Error bars: 95% intervals"
    return [plot.bars(rate, title, "games won", errors=(rate - low, high - rate), percent=True)]


def _trends(history: History) -> list[go.Figure]:
    figures = []
    periods = history.table.dropna(subset="win rate")
    if len(periods) > 1:
        title = "The computer's win rate, moving second, from one export to the next. Error bars: 95% intervals"
        figures.append(_over_time(periods, periods["win rate"], title, "games won", percent=True))
    weights = history.weights
    if len(weights) > 1:
        title = "How each weight that the handheld learns has changed from one export to the next"
        drift = {label: plot.lines(_by_run(weights, weights[label]), title, "weight") for label in weights.columns[2:]}
        figures.append(plot.slider(drift, "weight", menu=True))
    boxes = history.boxes
    if boxes["games"].nunique() > 1:
        title = "A box's average in the games between one export and the next. Error bars: the exports' rounding"
        by_box = {
            box: _over_time(rows, (rows["low"] + rows["high"]) / 2, title, "points")
            for box, rows in boxes.groupby("box", sort=False)
        }
        figures.append(plot.slider(by_box, "box", menu=True))
    return figures


def _over_time(rows: pd.DataFrame, values: pd.Series, title: str, unit: str, *, percent: bool = False) -> go.Figure:
    """The bars reach from each row's `low` to its `high`, which need not lie evenly about the value."""
    errors = (_by_run(rows, values - rows["low"]), _by_run(rows, rows["high"] - values))
    return plot.lines(_by_run(rows, values), title, unit, errors=errors, percent=percent)


def _by_run(rows: pd.DataFrame, values: pd.Series) -> pd.DataFrame:
    table = rows.assign(value=values).pivot_table(index="games", columns="run", values="value")
    return table.astype(float).add_prefix("run ")
