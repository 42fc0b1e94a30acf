"""How each level of an installed player has done beside its promise, and how its owner has."""

from math import nan

import pandas as pd

from yahtzee._support.estimates import Estimate, Interval
from yahtzee._support.text import counted
from yahtzee.handheld.exports.export import Export
from yahtzee.handheld.exports.installed import FORMAT, LEARNS, PLAYS_TO_WIN, Installed, LevelRecord

_FEWEST_GAMES = 5  # with fewer, an interval spans nearly every score
_COLUMNS = (
    *("level", "style", "games", "wins", "ties"),
    *("win_rate", "win_low", "win_high", "promised_win_rate"),
    *("mean_score", "mean_low", "mean_high", "promised_mean_score", "owner_mean_score"),
)
_MEMORY_TEXTS = {
    "damaged": "The device found its stored results damaged, so its counts and any learning began again.",
    "reset": "Its counts and any learning began again when its statistics were reset.",
    "newer": (
        "Its memory holds the results of a newer player, so it saves nothing, and these counts began when it was "
        "switched on. Install the newer player again, or reset AI Stats."
    ),
}


def level_table(installed: Installed | None) -> pd.DataFrame:
    rows = [_level_row(level) for level in installed.levels] if installed else []
    return pd.DataFrame(rows, columns=_COLUMNS).set_index("level")


def _level_row(level: LevelRecord) -> tuple[object, ...]:
    rate, own, human = level.win_rate, level.own.mean, level.human.mean
    return (
        *(level.name, _style(level), level.games, level.wins, level.ties),
        *((rate.mean, *rate.interval) if rate else (nan, nan, nan)),
        level.promised_win_rate,
        *((own.mean, *likely_range(own)) if own else (nan, nan, nan)),
        level.promised_mean,
        human.mean if human else nan,
    )


def _style(level: LevelRecord) -> str:
    styles = {LEARNS: "learns", PLAYS_TO_WIN: "plays to win", 0: "plays for points"}
    return styles.get(level.tolerance, "makes mistakes")


def likely_range(mean: Estimate) -> Interval:
    """The 95 % interval of a mean score, which cannot be negative. It is NaN after very few games."""
    if mean.games < _FEWEST_GAMES:
        return Interval(nan, nan)
    low, high = mean.interval
    return Interval(0.0 if low < 0 else low, high)


def levels_to_read(installed: Installed) -> pd.DataFrame:
    rows = []
    for level in installed.levels:
        rate = level.win_rate
        wins = f"{rate.mean:.0%} ({100 * rate.interval.low:.0f} to {100 * rate.interval.high:.0f})" if rate else "-"
        name = f"{level.name} (learns)" if level.tolerance == LEARNS else level.name
        promise = f"{level.promised_win_rate:.0%}, {level.promised_mean:.0f}"
        rows.append((name, f"{level.games:,}", wins, _mean_text(level.own.mean), promise))
    return pd.DataFrame(rows, columns=["level", "games", "won", "average", "promised"]).set_index("level")


def _mean_text(mean: Estimate | None, unit: str = "") -> str:
    if not mean:
        return "-"
    return f"{mean.mean:.1f}{unit}" + (f" ({likely_range(mean):.0f})" if likely_range(mean).high > 0 else "")


def covers_every_game(export: Export) -> bool:
    """Whether the levels' results and the stock sections tell of the same games."""
    installed = export.installed
    if not installed or installed.own.games != export.games:
        return False
    return export.wins in (None, sum(level.wins for level in installed.levels))


def results_text(export: Export, installed: Installed) -> str:
    device = f"This {export.firmware.upper()} device" if export.firmware else "This device"
    sentences = [f"{device} has our player installed.", _games_text(installed)]
    if installed.has_every_level and export.games not in (None, installed.own.games):
        sentences.append(f"The device's own statistics count {counted(export.games, 'game')}, whoever played them.")
    sentences.append(_MEMORY_TEXTS.get(installed.memory or "", ""))
    return " ".join(filter(None, sentences))


def _games_text(installed: Installed) -> str:
    if installed.format not in (None, FORMAT):
        return f"Its results are in format {installed.format}, which this release cannot read."
    if not installed.levels:
        return "The results of its levels are missing or damaged."
    own, human = installed.own.mean, installed.human.mean
    where = "" if installed.has_every_level else " at the levels that could be read"
    if not (own and human):
        return f"It has finished no games yet{where}."
    wins = sum(level.wins for level in installed.levels)
    return (
        f"In {counted(own.games, 'game')}{where} it won {wins:,}, always moving second, and averaged {own.mean:.1f} "
        f"points. You averaged {_mean_text(human, ' points')}."
    )


def promise_text(installed: Installed) -> str:
    against = f'against "{installed.against}"' if installed.against else "against an opponent whose name is lost"
    return (
        f"The promised wins and average were measured {against}. A tie counts as half a win. "
        "Brackets give where the long-run figure lies (95% sure)."
    )
