"""The tables of a diagnosis as a person reads them, each with its heading and legend."""

from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from yahtzee._support.blocks import Section, Table
from yahtzee._support.estimates import Estimate, Interval
from yahtzee.core.game.boxes import box_title
from yahtzee.handheld.diagnosis.figures import figures
from yahtzee.handheld.diagnosis.installed_player import likely_range, stock_text
from yahtzee.handheld.exports.installed import LEARNS, Installed
from yahtzee.play.games.yardsticks import GAP_WORDS

if TYPE_CHECKING:
    from yahtzee.handheld.diagnosis.diagnosis import Diagnosis

WHAT_TO_DO = "What to do"
_GAP_WORDS = GAP_WORDS | {"luck": "luck or rounding"}


class Part(NamedTuple):
    heading: str
    legend: str
    table: pd.DataFrame  # empty where the exports have nothing to put in it

    @property
    def blocks(self) -> list[Section]:
        return [Section(self.heading, [self.legend, Table.of(self.table)])] if len(self.table) else []


def parts_of(found: "Diagnosis") -> dict[str, Part]:
    installed, steps = found.export.installed, found.next_steps
    pooled = f" {stock_text(found.export)}" if installed else ""
    told = figures(found.export)
    known = [(f.figure, _range_text(f.low, f.high, "g"), f.note) for f in told if f.is_known and not f.is_box_mean]
    aside = [(f.figure, f.note) for f in told if not f.is_known]
    return {
        "steps": Part(
            WHAT_TO_DO,
            "The most useful step comes first.",
            pd.DataFrame(enumerate(steps, 1), columns=["#", "step"]),
        ),
        "levels": Part(
            "Level by level",
            '"Won" and "average" are the computer\'s, in its games against you. A level that learns promises only what '
            f"its starting weights would do. {promise_text(installed) if installed else ''}",
            levels_to_read(installed) if installed else pd.DataFrame(),
        ),
        "lessons": Part(
            "What the learner has learned",
            'Each row says how many more points a new card will go on to score for that reason. "Learner" is what the '
            'learner believes, and "optimum" is the truth under perfect play. Ahead and behind are in points, '
            "beside three of each face, which is just enough for the upper bonus.",
            found.lessons,
        ),
        "boxes": Part(
            "Box by box",
            'All figures are average points a game. "This device" is often a range, because the export rounds its '
            'averages. "Optimum" is perfect play, and "model", for a V1, is our simulation with the same weights. The '
            'range in brackets is where luck alone could put their average in this many games. "Really below" or '
            '"really above" means that the device is outside that range. "Luck or rounding" means that the export '
            f"shows no clear difference.{pooled}",
            _boxes_to_read(found.boxes),
        ),
        "weights": Part(
            "Weights",
            "These are the eight numbers that V1 adjusts as it learns. Each tilts its choice of dice to keep or box to "
            'fill. "Factory" is the value on a new device.',
            found.worth.table if found.worth else pd.DataFrame(),
        ),
        "figures": Part(
            "What the export tells",
            "A range is given where the export does not tell the exact figure. Train AI is the menu item with which V1 "
            'plays practice games against itself, a batch at a time, between four sets of weights called "variants". '
            f"Figures are for games against a person, unless they name Train AI.{pooled}",
            pd.DataFrame(known, columns=["figure", "value", "note"]).set_index("figure"),
        ),
        "set_aside": Part(
            "Set aside",
            "The export prints these figures too, but they do not mean what their labels say, so we ignore them.",
            pd.DataFrame(aside, columns=["figure", "why"]).set_index("figure"),
        ),
    }


def levels_to_read(installed: Installed) -> pd.DataFrame:
    rows = []
    for level in installed.levels:
        rate = level.win_rate
        wins = f"{rate.mean:.0%} ({100 * rate.interval.low:.0f} to {100 * rate.interval.high:.0f})" if rate else "-"
        name = f"{level.name} (learns)" if level.tolerance == LEARNS else level.name
        promise = f"{level.promised_win_rate:.0%}, {level.promised_mean:.0f}"
        rows.append((name, f"{level.games:,}", wins, mean_text(level.own.mean), promise))
    return pd.DataFrame(rows, columns=["level", "games", "won", "average", "promised"]).set_index("level")


def mean_text(mean: Estimate | None, unit: str = "") -> str:
    if not mean:
        return "-"
    return f"{mean.mean:.1f}{unit}" + (f" ({likely_range(mean):.0f})" if likely_range(mean).high > 0 else "")


def promise_text(installed: Installed) -> str:
    against = f'against "{installed.against}"' if installed.against else "against an opponent whose name is lost"
    return (
        f"The promised wins and average were measured {against}. A tie counts as half a win. "
        "Brackets give where the long-run figure lies (95% sure)."
    )


def _boxes_to_read(boxes: pd.DataFrame) -> pd.DataFrame:
    ranges = [_range_text(low, high, ".1f") for low, high in boxes[["low", "high"]].to_numpy()]
    table = pd.DataFrame({"this device": ranges}, index=boxes.index)
    for name in ("optimum", "model"):
        if name not in boxes:
            continue
        spans = boxes[[name, f"{name}_low", f"{name}_high"]].to_numpy()
        table[f"{name} (by luck)"] = [f"{mean:.1f} ({low:.1f} to {high:.1f})" for mean, low, high in spans]
        table[f"against the {name}"] = boxes[f"{name}_gap"].map(_GAP_WORDS)
    return table.rename(index=box_title)


def _range_text(low: float, high: float, style: str) -> str:
    if low == high:
        return f"{low:,{style}}"
    return f"{Interval(low, high).rounded_outwards():,{style}}"
