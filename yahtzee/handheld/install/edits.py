"""The lines that `install` adds to a sketch. It never changes or removes one of the sketch's own."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from yahtzee._support.errors import YahtzeeError
from yahtzee.handheld.install.places import LINE_END, Side, Span, Tab

HEADER = "yz_handheld.h"
MARK = "// added by yahtzee install"
_OUR_LINE = re.compile(rf"(?<![^\r\n])[ \t]*(?P<code>(?:return )?yz_handheld_[^;\r\n]*;)  {MARK}(?:{LINE_END.pattern})")


class Landmark(NamedTuple):
    name: str
    pattern: str  # of a statement; a space stands for any spacing, and ~ for any sign or space in a string


class Hook(NamedTuple):
    purpose: str
    function: str
    side: Side  # of the landmark, or else of the function's body
    code: str
    landmark: Landmark | None = None
    only: str | None = None  # the firmware that needs it, if not both


_STOP_RULE = Landmark("the test of shouldRollAgain and rollsLeft", r"if \( shouldRollAgain && rollsLeft > 0 \)")
_SCORING = Landmark("the line that sets scores[selectedCategory]", r"scores \[ selectedCategory \] =(?!=)[^;]*;")
_COMMIT = Landmark("the call of EEPROM.commit", r"EEPROM \. commit \( \) ;")
_RESET = Landmark("the call of resetAILearningData", r"resetAILearningData \( \) ;")
_END = Landmark("the line that prints END CSV DATA", r'Serial \. println \( (?:F \( )?"~*END~CSV~DATA~*"[^;]*;')
_RATES = Landmark("the list difficultyDesc", r"(?:static )?const char \* difficultyDesc \[ \w* \] = \{[^;]*;")
_TOOLS = Landmark("the list toolItems", r"(?:static )?const char \* (?:const )?toolItems \[ \w* \] = \{[^;]*;")
_ROW = Landmark("the line that sets y from itemHeight", r"int y =[^;]*\bitemHeight\b[^;]*;")
_STAR = Landmark("the line that sets bestCategory", r"int bestCategory =[^;]*;")

# fmt: off
HOOKS = (
    Hook("The new player chooses which dice to keep.",
         "computerDecideHolds", "first", "yz_player_hold(); return;"),
    Hook("The new player chooses when to stop rolling.",
         "computerTurn", "before", "shouldRollAgain = yz_player_hold();", _STOP_RULE),
    Hook("The new player chooses its box.",
         "findBestCategoryAI", "first", "return yz_player_box(dice, scores);"),
    Hook("The green star shows the best box.",
         "findBestCategory", "first", "return yz_handheld_best_box(dice, scores);"),
    Hook("The computer's turn has no star.",
         "drawCategorySelect", "after", "yz_handheld_hide_star(bestCategory);", _STAR),
    Hook("With --dice-hint, the dice to keep are marked.",
         "drawGamePlay", "last", "yz_handheld_mark_dice(tft, diceAnimating);"),
    Hook("Each roll is noted for the game log.",
         "rollDice", "last", "yz_handheld_note_roll();"),
    Hook("Each filled box is noted for the game log.",
         "selectCategory", "after", "yz_handheld_note_box(selectedCategory);", _SCORING),
    Hook("Finished turns go to a PC, if one is listening.",
         "loop", "first", "yz_handheld_send_turns();"),
    Hook("A game's result, and what was learned, are saved.",
         "drawGameOver", "before", "yz_handheld_end_game();", _COMMIT),
    Hook("The old AI forgets a game that it did not play.",
         "updateAILearning", "first", "return loadAILearningFromFile();"),
    Hook("Resetting AI Stats resets the results and the learner.",
         "checkButtons", "before", "yz_handheld_reset();", _RESET),
    Hook("The export says who played, and each level's results.",
         "exportStatsToSerial", "before", "yz_handheld_export(aiLearning.gamesPlayed);", _END),
    Hook("The difficulty menu shows the measured win rates.",
         "drawAIDifficultyMenu", "after", "yz_handheld_describe_levels(difficultyDesc);", _RATES),
    Hook("AI Stats opens at its first page.",
         "drawToolsMenuItems", "first", "yz_handheld_close_stats();"),
    Hook("AI Stats shows each level's results, and yours.",
         "drawAIStatistics", "first", "if (yz_handheld_draw_stats(tft, aiLearning.gamesPlayed, aiStatsPage)) return;"),
    Hook("AI Stats keeps a page of your earlier games.",
         "drawAIStatistics", "last", "yz_handheld_label_earlier_games(tft);"),
    Hook("Statistics counts the new player's games.",
         "drawStatistics", "last", "yz_handheld_draw_totals(tft);"),
    Hook("AI Graphs compares the levels.",
         "drawGraphMenu", "first", "return yz_handheld_draw_win_rates(tft);"),
    Hook("Train AI trains the new learner.",
         "runAITraining", "first", "return yz_handheld_train(tft, numGames);", only="v1"),
    Hook("If no level learns, the cursor skips Train AI.",
         "drawToolsMenuItems", "after", "yz_handheld_skip_training(toolItems, selectedToolItem);", _TOOLS, "v1"),
    Hook("If no level learns, Train AI leaves the menu.",
         "drawToolsMenuItems", "after", "if (yz_handheld_hides(toolItems, i, y, itemHeight)) continue;", _ROW, "v1"),
)
# fmt: on


@dataclass(frozen=True)
class Edit:
    """One of our lines in the copy. It is not `added` if the sketch had it already."""

    file: str
    line: int
    function: str | None
    code: str
    purpose: str
    added: bool


class _Planned(NamedTuple):
    tab: Tab
    place: int
    text: str  # to insert there; empty if the line is there already
    function: str | None
    code: str
    purpose: str


class _NoPlaceError(Exception):
    """Says which place is missing or doubled."""


def edited(tabs: list[Tab], firmware: str) -> tuple[dict[str, bytes], list[Edit]]:
    """Each tab's new bytes, and the edits in them. The main tab must come first."""
    tabs = [_without_retired_lines(tab) for tab in tabs]
    plans = _plans(tabs, firmware)
    files, edits = {}, []
    for tab in tabs:
        text, done = "", 0
        for plan in sorted((plan for plan in plans if plan.tab is tab), key=lambda plan: plan.place):
            text += tab.text[done : plan.place]
            line = len(LINE_END.findall(text)) + 1 + bool(LINE_END.match(plan.text))
            edits.append(Edit(tab.name, line, plan.function, plan.code, plan.purpose, bool(plan.text)))
            text, done = text + plan.text, plan.place
        files[tab.name] = (text + tab.text[done:]).encode("latin-1")
    return files, edits


def _without_retired_lines(tab: Tab) -> Tab:
    """An earlier version's lines may call what the header no longer has."""
    current = {hook.code for hook in HOOKS}
    text = _OUR_LINE.sub(lambda line: line[0] if line["code"] in current else "", tab.text)
    return Tab(tab.name, text.encode("latin-1"))


def _plans(tabs: list[Tab], firmware: str) -> list[_Planned]:
    plans, problems = [], []
    for hook in [None, *(hook for hook in HOOKS if hook.only in (None, firmware))]:
        try:
            plans.append(_plan(hook, tabs) if hook else _plan_include(tabs[0]))
        except _NoPlaceError as problem:
            problems.append(f"\n  {problem}")
    if problems:
        raise YahtzeeError(
            f"Cannot tell where to edit this {firmware.upper()} sketch, so nothing was written."
            f"{''.join(dict.fromkeys(problems))}\n"
            "Put that code back as it was when you downloaded the sketch, and try again."
        )
    return plans


def _plan_include(main: Tab) -> _Planned:
    code = f'#include "{HEADER}"'
    about = (None, code, "Brings in the new player.")
    if ours := main.includes(HEADER):
        return _Planned(main, ours[0].start, "", *about)
    _, span = _only([(main, span) for span in main.includes("EEPROM.h")], f"The #include of EEPROM.h in {main.name}")
    place, text = main.insertion(f"{code}  {MARK}", span, "after")
    return _Planned(main, place, text, *about)


def _plan(hook: Hook, tabs: list[Tab]) -> _Planned:
    about = (hook.function, hook.code, hook.purpose)
    bodies = [(tab, body) for tab in tabs for body in tab.bodies(hook.function)]
    tab, body = _only(bodies, f"The function {hook.function}")
    span = body
    if hook.landmark:
        name = f"In {hook.function}, {hook.landmark.name}"
        _, span = _only([(tab, found) for found in tab.statements(hook.landmark.pattern, body)], name)
        if not tab.stands_alone(span):
            raise _NoPlaceError(f"{name} ({tab.name}, line {tab.line_at(span.start)}) needs braces around it.")
    for found in tab.statements(" ".join(map(re.escape, re.findall(r"\w+|\S", hook.code))), body):
        # The three yz_player lines may have been typed in by hand, so they count only in the right place.
        start, end = (span.start, found.start) if hook.side == "first" else (found.end, span.start)
        if "yz_handheld" in hook.code or (start <= end and not tab.code[start:end].strip()):
            return _Planned(tab, found.start, "", *about)
    return _Planned(tab, *tab.insertion(f"{hook.code}  {MARK}", span, hook.side), *about)


def _only(found: list[tuple[Tab, Span]], name: str) -> tuple[Tab, Span]:
    if not found:
        raise _NoPlaceError(f"{name} is missing.")
    if len(found) > 1:
        places = "; ".join(f"{tab.name}, line {tab.line_at(span.start)}" for tab, span in found)
        raise _NoPlaceError(f"{name} is there {'twice' if len(found) == 2 else f'{len(found)} times'} ({places}).")
    return found[0]
