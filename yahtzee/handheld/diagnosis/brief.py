"""A diagnosis in one screen: the finding, and what to do."""

import textwrap

from yahtzee._support.text import counted
from yahtzee.core.game.boxes import box_title
from yahtzee.handheld.diagnosis.diagnosis import Diagnosis
from yahtzee.handheld.diagnosis.history import History
from yahtzee.handheld.diagnosis.level_results import levels_to_read, promise_text

_SCREEN = 23  # lines, which leaves one for the prompt
_NARROWEST = 40
_WIDEST = 100
_MOST_NAMED = 3


def brief(history: History, width: int) -> str:
    """The newest export's diagnosis. The least valuable steps give way if the screen is full."""
    width = min(max(width, _NARROWEST), _WIDEST)
    found = history.diagnoses[-1]
    details = _levels_text(found, width) if found.export.installed else _wrapped(_gaps_text(found), width)
    paragraphs = [_wrapped(f"{found.export.source}: {found}", width), details, _wrapped(_history_text(history), width)]
    finding = "\n\n".join(filter(None, paragraphs))
    steps = [_wrapped(f"{number}. {step}", width, indent="   ") for number, step in enumerate(found.next_steps, 1)]
    shown = len(steps)
    while shown > 1 and len(_screen(finding, steps, shown).splitlines()) > _SCREEN:
        shown -= 1
    return _screen(finding, steps, shown)


def _wrapped(text: str, width: int, indent: str = "") -> str:
    return textwrap.fill(text, width, subsequent_indent=indent, break_on_hyphens=False)  # an option stays whole


def _screen(finding: str, steps: list[str], shown: int) -> str:
    parts = [finding]
    if steps:
        parts.append("\n".join(["What to do", *steps[:shown]]))
    more = f"{counted(len(steps) - shown, 'more step')}, and " if shown < len(steps) else ""
    parts.append(f"Run stats again with --all for {more}the figures for every box.")
    return "\n\n".join(parts)


def _levels_text(found: Diagnosis, width: int) -> str:
    installed = found.export.installed
    if not installed or not installed.levels:
        return ""
    table = levels_to_read(installed).reset_index()
    columns = [[name, *cells] for name, cells in table.items()]
    padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in columns]
    lines = ["  ".join(cells).rstrip() for cells in zip(*padded, strict=True)]
    return "\n".join([*lines, _wrapped(promise_text(installed), width)])


def _gaps_text(found: Diagnosis) -> str:
    boxes = found.boxes
    if boxes.empty:
        return ""
    below = boxes[boxes["optimum_gap"] == "below"]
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


def _history_text(history: History) -> str:
    if len(history.diagnoses) == 1:
        return ""
    if others := [found.export.source for found in history.latest[:-1]]:
        return f"{history} Add --all to see {_first_few(others)} too."
    if history.diagnoses[-1].learner:  # its progress is the news, and the history tells that
        return str(history)
    games, wins = history.table[["new games", "new wins"]].fillna(-1).iloc[-1]
    if games <= 0 or wins < 0:
        return str(history)
    return f"{history} Since the previous export, it has won {wins:,} of {counted(games, 'game')}."


def _first_few(names: list[str]) -> str:
    listed = ", ".join(names[:_MOST_NAMED])
    return f"{listed} and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else listed
