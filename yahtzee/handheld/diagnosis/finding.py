"""The sentences that a diagnosis opens with."""

from typing import TYPE_CHECKING

from yahtzee._support.text import counted
from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.rules import HANDHELD
from yahtzee.core.solver.values import optimal_mean
from yahtzee.handheld.diagnosis.installed_player import MOST_TRAINED, mean_on_a_pc
from yahtzee.handheld.diagnosis.parts import mean_text
from yahtzee.handheld.exports.installed import FORMAT, Installed
from yahtzee.handheld.exports.layout import AVERAGES_HOLD
from yahtzee.play.players.learner.learner import Learner

if TYPE_CHECKING:
    from yahtzee.handheld.diagnosis.diagnosis import Diagnosis

_MOST_NAMED = 3
_ASSUMED = "We assume that it has the stock player."
_MEMORY_TEXTS = {
    "damaged": "The device found its stored results damaged, so its counts and any learning began again.",
    "reset": "Its counts and any learning began again when its statistics were reset.",
    "newer": (
        "Its memory holds the results of a newer player, so it saves nothing, and these counts began when it was "
        "switched on. Install the newer player again, or reset AI Stats."
    ),
}


def finding(found: "Diagnosis") -> str:
    export = found.export
    device = f"This {export.firmware.upper()} device" if export.firmware else "This device"
    if installed := export.installed:
        sentences = [f"{device} has our player installed.", _games_text(installed)]
        if installed.has_every_level and export.games not in (None, installed.own.games):
            sentences.append(f"The device's own statistics count {counted(export.games, 'game')}, whoever played them.")
        sentences += [_MEMORY_TEXTS.get(installed.memory or "", ""), _learner_text(installed, found.learner)]
    elif found.player == "stock":
        sentences = [_record_text(found, device), _ASSUMED, _score_text(found), _strength_text(found)]
    else:
        sentences = [_record_text(found, device), _doubt_text(found)]
    return " ".join(filter(None, sentences))


def _record_text(found: "Diagnosis", device: str) -> str:
    export = found.export
    if export.games is None:
        return f"{device} has played an unknown number of games: the count is missing or damaged."
    if not export.games:
        return f"{device} has played no games since it was new or was reset."
    played = f"{device} has played {counted(export.games, 'game')}"
    if found.win_rate is None:
        return f"{played}. Its count of wins is missing or damaged."
    return (
        f"{played} and won {export.wins:,}, always moving second. "
        f"Against the same people it should go on winning {found.win_rate:.0%} (95% sure)."
    )


def _doubt_text(found: "Diagnosis") -> str:
    doubt = "We cannot tell which computer player that was"
    if found.misfits:
        return (
            f"{doubt}, so we cannot estimate its average score. The export names no player, and the stock player, "
            f"which the handheld came with, would hardly give these figures: {', '.join(found.misfits[:_MOST_NAMED])}. "
            "The program was changed, or this copy is damaged."
        )
    guess = f" If it was the stock player, it averaged {found.mean_score:.0f} points." if found.mean_score else ""
    return f"{doubt}: the export stops short of its END line, where an installed player names itself.{guess}"


def _score_text(found: "Diagnosis") -> str:
    optimum = f"{optimal_mean(HANDHELD):.0f} points a game under the handheld's rules"
    if found.mean_score:
        return (
            f"It saves only rounded scores, which put its average at {found.mean_score:.0f} points (95% sure). "
            f"Perfect play averages {optimum}."
        )
    if not found.export.games:
        return f"For comparison, perfect play averages {optimum}."
    why = "some of its box averages are missing"
    if found.export.games > AVERAGES_HOLD:
        why = f"its box averages go wrong after {AVERAGES_HOLD:,} games"
    return f"Its average score cannot be known, because {why}. Perfect play averages {optimum}."


def _strength_text(found: "Diagnosis") -> str:
    if found.worth:
        return str(found.worth)
    if found.export.firmware == "v2" and found.plays_optimally is not None:
        verdict = "fit that" if found.plays_optimally else "do not fit that"
        return f"V2, the handheld's second program, is meant to play perfectly, and these scores {verdict}."
    return ""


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
        f"points. You averaged {mean_text(human, ' points')}."
    )


def _learner_text(installed: Installed, learner: Learner | None) -> str:
    if not learner:
        return "Its learner cannot be graded, because some of its rows are missing or damaged." * installed.learns
    given = f" ({installed.start_games:,} of them before it was installed)" if installed.start_games else ""
    as_many = "as many" if learner.games <= MOST_TRAINED else f"{MOST_TRAINED:,}"
    return (
        f"Its learner has learned from {counted(learner.games, 'game')}{given}, and now plays well enough to average "
        f"exactly {learner.mean_score:.1f} points. One trained on a PC averages {mean_on_a_pc(learner.games):.1f} "
        f"after {as_many} games, and perfect play {optimal_mean(HANDHELD):.1f}."
    )


def gaps_text(found: "Diagnosis") -> str:
    """Where it trails perfect play. An installed player's easy levels do so on purpose."""
    if found.export.installed or found.boxes.empty:
        return ""
    below = found.boxes[found.boxes["optimum_gap"] == "below"]
    if below.empty:
        return "No box is further behind perfect play than bad luck or the export's rounding could explain."
    gaps = (below["optimum"] - below["high"]).sort_values(ascending=False)
    (worst, most), *others = gaps.items()
    text = f"It trails perfect play most on {_in_a_sentence(str(worst))}, by {most:.1f} points a game or more. "
    text += "That is not just luck."
    if not others:
        return text
    named = [f"{_in_a_sentence(str(box))} ({gap:.1f})" for box, gap in others[: _MOST_NAMED - 1]]
    return f"{text} Next {'come' if named[1:] else 'comes'} {' and '.join(named)}."


def _in_a_sentence(box: str) -> str:
    return "the upper bonus" if box == "upper_bonus" else box_title(box)
