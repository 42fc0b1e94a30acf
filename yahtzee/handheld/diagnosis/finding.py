"""The sentences that a diagnosis opens with, in the terminal and on its page."""

from typing import TYPE_CHECKING, NamedTuple

from yahtzee._support.text import counted
from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.rules import HANDHELD
from yahtzee.core.solver.values import optimal_mean
from yahtzee.handheld.diagnosis.installed_player import MOST_TRAINED, mean_on_a_pc, stock_text
from yahtzee.handheld.diagnosis.parts import mean_text
from yahtzee.handheld.exports.installed import FORMAT, Installed
from yahtzee.handheld.exports.layout import AVERAGES_HOLD
from yahtzee.handheld.v1.weights import Weights
from yahtzee.play.players.learner.learner import Learner

if TYPE_CHECKING:
    from yahtzee.handheld.diagnosis.diagnosis import Diagnosis

_MOST_NAMED = 3
_MEMORY_TEXTS = {
    "damaged": "The device found its stored results damaged, so its counts and any learning began again.",
    "reset": "Its counts and any learning began again when its statistics were reset.",
    "small": "Its program opens too little EEPROM, so it saves nothing. These counts began when it was switched on.",
    "newer": (
        "Its memory holds the results of a newer player, so it saves nothing, and these counts began when it was "
        "switched on. Install the newer player again, or reset AI Stats."
    ),
}


class Answers(NamedTuple):
    """To an owner's questions, in plain text."""

    standing: str  # beside perfect play
    advice: str  # where it loses most, and what would help; it may be empty
    record: str
    gaps: str
    learning: str


def finding(found: "Diagnosis") -> str:
    if installed := found.export.installed:
        return _joined(_record(found), _learner_text(installed, found.learner))
    return _joined(_standing(found) if found.player else "", _record(found))


def answers(found: "Diagnosis") -> Answers:
    no_gaps = "This export has no box averages to compare."
    if len(found.boxes) and found.export.stands_still:
        no_gaps = f"These gaps are not the installed player's. {stock_text(found.export)}"
    elif len(found.boxes):
        no_gaps = "These gaps pool all levels, and any games before the install. Easy levels fall short on purpose."
    return Answers(
        standing=_standing(found),
        advice=_advice_text(found),
        record=_record(found),
        gaps=gaps_text(found) or no_gaps,
        learning=_learning_text(found),
    )


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _standing(found: "Diagnosis") -> str:
    return f"{_average_text(found)} Perfect play averages {optimal_mean(HANDHELD):.0f}."


def _average_text(found: "Diagnosis") -> str:
    if installed := found.export.installed:
        if not (means := {level.name: level.own.mean.mean for level in installed.levels if level.own.mean}):
            return "This handheld has our computer player, but no results yet that we can read."
        by_level = ", ".join(f"{mean:.0f} points on {name}" for name, mean in means.items())
        return f"In {counted(installed.own.games, 'game')}, this handheld has averaged {by_level}."
    if found.player is None:
        why = "its figures do not fit the player that it came with" if found.misfits else "its export is cut off"
        return f"We cannot tell how well this handheld plays, because {why}."
    if found.mean_score:
        return f"This handheld averages {found.mean_score:.0f} points (95% sure)."
    if found.worth:
        return f"By our model of it, this handheld should average {found.worth.mean_score:.1f} points."
    return "This handheld's export does not tell its average score."


def _advice_text(found: "Diagnosis") -> str:
    if found.player != "stock":
        return ""
    worst = [f"It loses most on {_in_a_sentence(box)}." for box in _real_gaps(found)][:1]
    if not found.worth:
        return _joined(*worst, strength_text(found))
    gain = optimal_mean(HANDHELD) - found.worth.mean_score.mean
    return _joined(*worst, f"Installing our computer player gains up to {gain:.0f} points a game.")


def _learning_text(found: "Diagnosis") -> str:
    installed, worth = found.export.installed, found.worth
    if installed and installed.learns:
        return _learner_text(installed, found.learner)
    if installed and installed.has_every_level:
        return "No. None of its levels is one that learns."
    if worth:
        answer = "Yes" if worth.over_factory.interval.low > 0 else "Not so that it shows"
        return f"{'Not yet' if worth.weights == Weights() else answer}. {worth}"
    if found.player == "stock" and found.export.firmware == "v2":
        return "No. V2, the handheld's second program, plays from a table and does not learn."
    return "We cannot tell from this export."


def _record(found: "Diagnosis") -> str:
    export = found.export
    device = f"This {export.firmware.upper()} device" if export.firmware else "This device"
    if not (installed := export.installed):
        return _joined(_record_text(found, device), _assumed_text(found) if found.player else _doubt_text(found))
    sentences = [f"{device} has our player installed.", _games_text(installed)]
    if export.stands_still:
        sentences.append(stock_text(export) if export.games else "")
    elif installed.has_every_level and export.games not in (None, installed.own.games):
        sentences.append(f"The device's own statistics count {counted(export.games, 'game')}, whoever played them.")
    return _joined(*sentences, _MEMORY_TEXTS.get(installed.memory or "", ""))


def _record_text(found: "Diagnosis", device: str) -> str:
    export = found.export
    if export.games is None:
        return f"{device} has played an unknown number of games: the count is missing or damaged."
    if not export.games:
        return f"{device} has played no games since it was new or was reset."
    played = f"{device} has played {counted(export.games, 'game')}"
    if found.win_rate is None:
        return f"{played}. Its count of wins is missing or damaged."
    won = f"{played} and won {export.wins:,}, always moving second."
    if found.player is None:  # those games may be those of a player that it no longer has
        return won
    return f"{won} Against the same people it should go on winning {found.win_rate:.0%} (95% sure)."


def _doubt_text(found: "Diagnosis") -> str:
    doubt = "We cannot tell which computer player that was"
    if found.misfits:
        return (
            f"{doubt}, so we cannot estimate its average score. The export names no player, and the stock player, "
            f"which the handheld came with, would hardly give these figures: {', '.join(found.misfits[:_MOST_NAMED])}. "
            "The program was changed, another player's games were counted in, or this copy is damaged."
        )
    guess = f" If it was the stock player, it averaged {found.mean_score:.0f} points." if found.mean_score else ""
    return f"{doubt}: the export stops short of its END line, where an installed player names itself.{guess}"


def _assumed_text(found: "Diagnosis") -> str:
    assumed = "We assume that it has the stock player that it came with."
    if found.mean_score or not found.export.games:
        return assumed
    why = "some of its box averages are missing"
    if found.export.games > AVERAGES_HOLD:
        why = f"its box averages go wrong after {AVERAGES_HOLD:,} games"
    return f"{assumed} What it really averaged cannot be known, because {why}."


def strength_text(found: "Diagnosis") -> str:
    if found.worth:
        return str(found.worth)
    if found.player == "stock" and found.export.firmware == "v2" and found.plays_optimally is not None:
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
    return (
        f"In {counted(own.games, 'game')}{where} it won {installed.wins:,}, always moving second, and averaged "
        f"{own.mean:.1f} points. You averaged {mean_text(human, ' points')}."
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
    if not (gaps := _real_gaps(found)):
        return "No box is further behind perfect play than bad luck or the export's rounding could explain."
    (worst, most), *others = gaps.items()
    text = f"It trails perfect play most on {_in_a_sentence(worst)}, by {most:.1f} points a game or more. "
    text += "That is not just luck."
    if not others:
        return text
    named = [f"{_in_a_sentence(box)} ({gap:.1f})" for box, gap in others[: _MOST_NAMED - 1]]
    return f"{text} Next {'come' if named[1:] else 'comes'} {' and '.join(named)}."


def _real_gaps(found: "Diagnosis") -> dict[str, float]:
    return {str(box): gap for box, gap in found.gaps.items() if found.boxes["optimum_gap"][str(box)] == "below"}


def _in_a_sentence(box: str) -> str:
    return "the upper bonus" if box == "upper_bonus" else box_title(box)
