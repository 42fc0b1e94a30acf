"""Dice and scorecards as HTML, in the look of the site's own.

Styles are inline, and text takes the page's colour, so a drawing suits any page, light or dark. JupyterLab strips the
SVG and most styles from output that it does not trust; what is left reads as plain lines.
"""

from collections import Counter
from collections.abc import Mapping

from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.dice import Dice, parse_dice, spell
from yahtzee.core.game.rules import Rules

FILLED = "✓"  # in a box whose score is not known

_PIPS = ["", "4", "26", "246", "0268", "02468", "023568"]  # [face]: on a grid of three by three, row by row
_INK, _IVORY, _GOLD, _FELT, _LINE = "#1d2a26", "#fffdf7", "#ffd166", "#17624a", "1px solid #8885"


def dice_html(dice: Dice, caption: str, keep: str | None = None) -> str:
    """Kept dice are gold, and stand higher."""
    left = Counter(parse_dice(keep or ""))
    shapes = ""
    for place, face in enumerate(dice):
        is_kept = left[face] > 0
        left[face] -= 1
        pips = "".join(f"M{27 + 23 * (pip % 3)} {27 + 23 * (pip // 3)}h.01" for pip in map(int, _PIPS[face]))
        shapes += (
            f'<g transform="translate({22 + 114 * place} {12 if is_kept else 28})">'
            f'<rect width="100" height="100" rx="19" fill="{_GOLD if is_kept else _IVORY}"/>'
            f'<path d="{pips}" stroke="{_INK}" stroke-width="17" stroke-linecap="round"/></g>'
        )
    return (
        f"<div><b>{caption}</b></div>"
        '<svg viewBox="0 0 600 148" role="img" style="display:block;max-width:17em;margin:.2em 0 .5em">'
        f'<title>Dice: {spell(dice)}</title><rect width="600" height="148" rx="28" fill="{_FELT}"/>{shapes}</svg>'
    )


def card_html(rules: Rules, written: Mapping[str, object], marked: str | None = None) -> str:
    """A line for each box, and for any sum that is `written` too. A box with nothing written is open."""

    def line(name: str) -> str:
        look = f"background:{_GOLD};color:{_INK}" if name == marked else "background:#8883" if name in written else ""
        return (
            f'<div style="display:flex;justify-content:space-between;padding:.1em .5em;border-top:{_LINE};{look}">'
            f"{box_title(name)} <b>{written.get(name, '')}</b></div>"
        )

    upper = [*rules.upper_boxes, *(name for name in ("upper_sum", "upper_bonus") if name in written)]
    lower = [name for name in dict.fromkeys([*rules.boxes, *written]) if name not in upper]
    halves = "".join(
        f'<div style="flex:1 1 auto;margin:-1px 0 0 -1px;border-left:{_LINE}">{"".join(map(line, half))}</div>'
        for half in (upper, lower)
        if half
    )
    return f'<div style="display:flex;overflow:hidden;border:{_LINE};border-radius:.7em">{halves}</div>'


def side_by_side(*drawings: str) -> str:
    """On a phone, one below the other."""
    columns = "".join(f'<div style="flex:1 1 17em;max-width:22em">{drawing}</div>' for drawing in drawings if drawing)
    return f'<div style="display:flex;flex-wrap:wrap;gap:0 1em;font:14px/1.4 system-ui,sans-serif">{columns}</div>'
