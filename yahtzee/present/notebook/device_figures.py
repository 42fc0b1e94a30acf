"""The figures of a device's exports."""

from collections.abc import Iterable
from math import nan

import pandas as pd
import plotly.graph_objects as go

from yahtzee._support.estimates import share_interval
from yahtzee.core.game.rules import HANDHELD
from yahtzee.core.solver.values import optimal_mean
from yahtzee.handheld.diagnosis.diagnosis import Diagnosis
from yahtzee.handheld.diagnosis.figures import variant_records
from yahtzee.handheld.diagnosis.history import History
from yahtzee.handheld.diagnosis.history import history as history_of
from yahtzee.handheld.diagnosis.installed_player import MOST_TRAINED
from yahtzee.handheld.exports.export import ExportSource
from yahtzee.play.games.strength import strength
from yahtzee.play.games.training import train
from yahtzee.play.players.situation import Situation
from yahtzee.present.notebook import plot

_BEGINNERS_GAMES = 600
_GREY = "#888888"
_SHORTEST_CURVE = 100  # games


def device_figures(history: History | Diagnosis | ExportSource) -> dict[str, list[go.Figure]]:
    """Those that the exports support: the newest one's `standing`, `boxes` and Train AI `variants`.

    Several exports have `trends`, and an installed player has `levels` and `learner`.
    """
    if not isinstance(history, History):
        history = history_of(history.export if isinstance(history, Diagnosis) else history)
    newest = history.diagnoses[-1]
    return {
        "standing": [_standing(newest)],
        "boxes": _boxes(newest),
        "variants": _variants(newest),
        "trends": _trends(history),
        "levels": _levels(newest),
        "learner": _learner(history),
    }


def _beginner(turn: Situation) -> list[int] | str:
    """Keep the most frequent face, and then take the most points."""
    face = max(reversed(turn.dice), key=turn.dice.count)
    return [die for die in turn.dice if die == face] if turn.rerolls else max(turn.points, key=turn.points.__getitem__)


def _standing(device: Diagnosis) -> go.Figure:
    """Each row is a mean score, and the ends of its 95 % interval."""
    played = device.levels[device.levels["games"] > 0]
    own = {f"on {name}": ends for name, *ends in played[["mean_score", "mean_low", "mean_high"]].itertuples()}
    if device.player == "stock" and device.mean_score:
        own["this handheld"] = [sum(device.mean_score) / 2, *device.mean_score]
    elif device.worth:
        own["our model of it"] = [device.worth.mean_score.mean, *device.worth.mean_score.interval]
    beginner = strength(_beginner, _BEGINNERS_GAMES)
    rows = {"a beginner": [beginner.mean, *beginner.interval], **own, "perfect play": [optimal_mean(HANDHELD)] * 3}
    mean, low, high = (column for _, column in pd.DataFrame(rows).T.items())
    title = f"Average score. Thin lines: 95% sure (beginner: {beginner.games} games)"
    figure = plot.bars(mean, title, "points a game", errors=(mean - low, high - mean))
    figure.update_traces(texttemplate="%{x:.0f}", insidetextanchor="start", insidetextfont_color="white")
    return _grey_but(figure, mean.index.isin(own))


def _grey_but(figure: go.Figure, stands_out: Iterable[bool]) -> go.Figure:
    colour = figure.layout.template.layout.colorway[0]
    return figure.update_traces(marker_color=[colour if bar else _GREY for bar in stands_out])


def _levels(device: Diagnosis) -> list[go.Figure]:
    levels = device.levels[device.levels["games"] > 0]
    if levels.empty:
        return []
    table = pd.DataFrame({"against you": levels["win_rate"], "promised": levels["promised_win_rate"]})
    below, above = (
        pd.DataFrame({"against you": (levels[end] - levels["win_rate"]).abs(), "promised": nan})
        for end in ("win_low", "win_high")
    )
    title = "How often each level won. Thin lines: 95% sure"
    return [plot.bars(table, title, "games won", errors=(below, above), percent=True)]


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
        plot.bars(newest.lessons, "What the learner thinks that things are worth", "points to come"),
    ]


def _boxes(device: Diagnosis) -> list[go.Figure]:
    if (gaps := device.gaps).empty:
        return []
    figure = plot.bars(gaps, "Behind perfect play. Grey bars could be luck", "points a game, at least")
    return [_grey_but(figure, device.boxes["optimum_gap"][gaps.index] != "luck")]


def _variants(device: Diagnosis) -> list[go.Figure]:
    records = variant_records(device.export)
    rows = {name: (wins / games, *share_interval(wins, games)) for name, (wins, games) in records.items()}
    if not rows:
        return []
    rate, low, high = (column for _, column in pd.DataFrame(rows).T.items())
    title = "Wins of each variant in Train AI. Thin lines: 95% sure"
    return [plot.bars(rate, title, "games won", errors=(rate - low, high - rate), percent=True)]


def _trends(history: History) -> list[go.Figure]:
    figures = []
    periods = history.table.dropna(subset="win rate")
    if len(periods) > 1:
        title = "Its wins between exports. Thin lines: 95% sure"
        figures.append(_over_time(periods, periods["win rate"], title, "games won", percent=True))
    weights = history.weights
    if len(weights) > 1:
        title = "Its weights at each export"
        drift = {label: plot.lines(_by_run(weights, weights[label]), title, "weight") for label in weights.columns[2:]}
        figures.append(plot.slider(drift, "weight", menu=True))
    boxes = history.boxes
    if boxes["games"].nunique() > 1:
        title = "A box's average between exports. Thin lines: rounding"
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
