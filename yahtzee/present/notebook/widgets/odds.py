"""The odds explorer."""

import re
from functools import lru_cache
from html import escape

import ipywidgets as w

from yahtzee._support.blocks import Table, as_html
from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee._support.text import counted
from yahtzee.core.game.boxes import LOWER_BOXES, box_title
from yahtzee.core.odds.chain import matching_chain
from yahtzee.core.odds.goals import Odds, goal_odds
from yahtzee.core.odds.loaded import Loaded, face_weights
from yahtzee.present.notebook.widgets.parts import html_panel, on_change, row, stack
from yahtzee.present.templates import templates

_NAMED_FACES = "faces"
_MOST_DIGITS = 400
_WIDEST_FRACTIONS = 6  # dice; a larger matrix is shown in percent
_TICKS = 10  # along the foot of the curve, at most
_NO_DICE = "-"  # as `Odds` spells it
_ABOUT = (
    "<p>Choose a goal, and see your chance of it if you play every roll for it. "
    "To start in the middle of a turn, type the dice that you hold into <i>Kept</i>. "
    "For unfair dice, give each face a weight in <i>Loaded</i>: 1,1,1,1,1,2 makes a six twice as likely as a one.</p>"
)
_ABOUT_MATRIX = (
    "<p>The matrix below shows what one reroll does when you chase a Yahtzee and keep your largest group of equal "
    "dice. Find the row for how many dice are alike now. Each column gives the chance of having that many alike "
    "after the reroll.</p>"
)
_NO_MATRIX = (
    "<p>Loaded dice have no such matrix of chances, because it matters which face you collect, "
    "and not only how many dice are alike.</p>"
)


def odds(
    goal: str = "yahtzee", rolls: int = 3, *, dice: int = 5, sides: int = 6, keep: str = "", loaded: Loaded = None
) -> w.Widget:
    """Choose a goal, the dice and the number of rolls, and see the exact chance of that goal."""
    if callable(goal):
        raise YahtzeeError("The explorer takes a box or faces as its goal. Give a function to goal_odds.")
    first = goal_odds(goal, rolls, dice=dice, sides=sides, keep=keep, loaded=loaded)
    is_box = first.goal in LOWER_BOXES
    goals = [*((box_title(box), box) for box in LOWER_BOXES), ("Faces that I choose", _NAMED_FACES)]
    controls = {
        "dice": w.IntSlider(dice, min=1, max=max(dice, 12), description="Dice"),
        "sides": w.IntSlider(first.sides, min=2, max=max(first.sides, 20), description="Sides"),
        "rolls": w.IntSlider(rolls, min=1, max=max(rolls, 30), description="Rolls"),
        "goal": w.Dropdown(options=goals, value=first.goal if is_box else _NAMED_FACES, description="Goal"),
        "faces": w.Text("333" if is_box else first.goal, description="Faces"),
        "keep": w.Text(keep, description="Kept", placeholder="such as 666"),
        "loaded": w.Text(
            ",".join(map(str, first.loaded or ())), description="Loaded", placeholder="such as 1,1,1,1,1,2"
        ),
    }
    # It stands in for the Sides slider, so that the slider keeps its value for when the dice are fair again.
    loaded_sides = w.IntText(first.sides, description="Sides", disabled=True)
    form = w.Dropdown(options=["Table", "LaTeX", "CSV"], description="Matrix as")
    unreduced = w.Checkbox(description="Unreduced fractions")
    answer = html_panel()
    matrix = html_panel()
    curve = html_panel()

    def update() -> None:
        asked = {name: control.value for name, control in controls.items()}
        faces = asked.pop("faces")
        asked["loaded"] = asked["loaded"].strip() or None
        unit = "roll" if asked["keep"].strip() in ("", _NO_DICE) else "reroll"
        controls["rolls"].description = f"{unit.title()}s"
        _show(controls["faces"], asked["goal"] == _NAMED_FACES)
        _show(controls["sides"], not asked["loaded"])
        _show(loaded_sides, bool(asked["loaded"]))
        if asked["loaded"]:
            asked["sides"] = loaded_sides.value = len(face_weights(6, asked["loaded"]))
        if asked["goal"] == _NAMED_FACES:
            asked["goal"] = _checked_faces(faces)
        found = goal_odds(**asked)
        answer.value = _answer(found, unit)
        curve.value = _curve(found.curve, unit)
        if found.loaded:
            matrix.value = _NO_MATRIX
        else:
            matrix.value = _ABOUT_MATRIX + _matrix(found.dice, found.sides, form.value, unreduced.value)

    on_change([*controls.values(), form, unreduced], [answer, curve, matrix], update)
    dice_slider, sides_slider, *others = controls.values()
    inputs = row(dice_slider, sides_slider, loaded_sides, *others)
    return stack("odds", html_panel(_ABOUT), inputs, answer, curve, matrix, row(form, unreduced))


def _show(control: w.DOMWidget, is_shown: bool) -> None:
    control.layout.display = None if is_shown else "none"


def _checked_faces(faces: str) -> str:
    """`goal_odds` would take anything with a letter in it for the name of a box."""
    if re.search(r"[^\W\d]", faces) or not re.search(r"\d", faces):
        cause = f"Cannot read {quoted(faces)} as faces. " if faces.strip() else ""
        raise YahtzeeError(
            f"{cause}Write the faces that you want as numbers: 333 means at least three threes. "
            "If the dice have more than 9 sides, put commas between the faces, as in 3,3,12."
        )
    return faces


def _answer(found: Odds, unit: str) -> str:
    exact = found.fraction
    loaded = f" loaded {':'.join(map(str, found.loaded))}" if found.loaded else ""
    start = "" if found.keep == _NO_DICE else f", starting from {found.keep}"
    chance = (
        f"{found.title}: a {100 * float(exact):.6g} % chance within {counted(found.rolls, unit)}{start}, "
        f"with {found.dice} {'die' if found.dice == 1 else 'dice'} of {found.sides} sides{loaded}."
    )
    details = [f"The exact chance is {exact}."] if exact.denominator < 10**_MOST_DIGITS else []
    if found.best_keep != found.keep:
        best = "keep none of them" if found.best_keep == _NO_DICE else f"keep only {found.best_keep}"
        details.append(f"With these dice, the best move is to {best}.")
    return f"<p><b>{escape(chance)}</b></p><p>{escape(' '.join(details))}</p>"


def _curve(chances: tuple[float, ...], unit: str) -> str:
    """As plain HTML. Unlike a plotly widget, it loads at once, fits any width and follows the theme."""
    title = f"How the chance grows with each {unit}"
    return templates.get_template("curve.html").render(
        chances=chances, title=title, unit=unit, top=max(chances) or 1, tick=1 + (len(chances) - 1) // _TICKS
    )


@lru_cache(256)
def _matrix(dice: int, sides: int, form: str, unreduced: bool) -> str:
    chain = matching_chain(dice, sides)
    if form != "Table":
        write = chain.latex if form == "LaTeX" else chain.csv
        return f"<pre>{escape(write(unreduced=unreduced))}</pre>"
    if dice > _WIDEST_FRACTIONS and not unreduced:
        return as_html([Table.of(chain.table.map(lambda chance: f"{float(chance):.2%}" if chance else ""))])
    return as_html([Table.of(chain.fractions(unreduced=unreduced))])
