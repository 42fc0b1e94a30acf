"""A chain's state diagram, as SVG. The states stand in a column, with loops on the left and leaps on the right."""

from collections.abc import Sequence
from urllib.parse import quote

from yahtzee._support.blocks import Picture

MOST_STATES = 7  # with more, the chances on the arrows could not be read on a phone
_STEP, _RADIUS, _BULGE, _BLUE = 100, 28, 56, "#1583C4"


def state_diagram(states: Sequence[str], chances: Sequence[Sequence[float]]) -> Picture:
    """`chances[i][j]` is that of a step from state i to state j. No step goes back."""
    arrows, labels, lines = "", "", []
    for start, row in enumerate(chances):
        labels += f'<circle cy="{_STEP * start}" r="{_RADIUS}" fill="#17624a"/>'
        labels += f'<text y="{_STEP * start + 5}" fill="#fff" font-weight="600">{states[start]}</text>'
        shares = {end: _percent(chance) for end, chance in enumerate(row) if chance}
        lines.append(f"From {states[start]}: {', '.join(f'{shares[end]} to {states[end]}' for end in shares)}.")
        for end, share in shares.items():
            path, x, y = _arrow(start, end)
            arrows += f'<path d="{path}"/>'
            labels += f'<rect x="{x - 27}" y="{y - 10}" width="54" height="20" rx="10" fill="#dcecf7"/>'
            labels += f'<text x="{x}" y="{y + 5}" fill="#1d2a26">{share}</text>'
    width, height = 160 + _BULGE * (len(states) - 1), _STEP * (len(states) - 1) + 64
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-120 -32 {width} {height}" text-anchor="middle" '
        'font-family="system-ui,sans-serif" font-size="13">'
        '<marker id="head" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="6" markerHeight="6" orient="auto">'
        f'<path d="M0 0L10 5L0 10z" fill="{_BLUE}"/></marker>'
        f'<g fill="none" stroke="{_BLUE}" stroke-width="1.5" marker-end="url(#head)">{arrows}</g>{labels}</svg>'
    )
    text = "\n".join(lines)
    # As an image, since JupyterLab would strip untrusted SVG down to a jumble of its labels.
    image = f'<img src="data:image/svg+xml,{quote(svg)}" alt="{text}" width="{width}" style="background:none">'
    return Picture(text, f"<div>{image}</div>")


def _arrow(start: int, end: int) -> tuple[str, int, int]:
    """Its path, and the place for its label."""
    top, bottom = _STEP * start, _STEP * end
    if end == start:
        return f"M-25 {top + 13}C-100 {top + 45} -100 {top - 45} -25 {top - 13}", -88, top
    if end == start + 1:
        return f"M0 {top + _RADIUS}V{bottom - _RADIUS}", 0, top + _STEP // 2 - 4
    reach = _BULGE * (end - start)  # half an ellipse, which goes round the shorter ones
    return f"M26 {top + 10}A{reach - 26} {(bottom - top) / 2 - 10} 0 0 1 26 {bottom - 10}", reach, (top + bottom) // 2


def _percent(chance: float) -> str:
    return f"{chance:.2%}".replace(".00", "") if chance >= 0.00005 else f"{100 * chance:.1g}%"
