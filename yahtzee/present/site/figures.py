"""A plotly figure on a page, where templates/page.js draws it."""

from html import unescape
from typing import Any

from yahtzee.present.notebook.plot import CLEAR, CONTROL_HEIGHT
from yahtzee.present.templates import templates


def figure_html(figure: dict[str, Any]) -> str:
    layout = dict(figure.get("layout", {}))
    is_ours = layout.get("template", {}).get("layout", {}).get("paper_bgcolor") == CLEAR
    caption = ""
    control = None
    if is_ours:
        caption = unescape(layout.pop("title", {}).get("text", ""))  # a caption can wrap on a phone
        control = _take_control(layout)
        layout["margin"] = {"t": 15}
    spec = {"data": figure["data"], "layout": layout, "frames": figure.get("frames", []), "control": control}
    return templates.get_template("figure.html").render(
        caption=caption, control=control, is_ours=is_ours, figure=spec, height=layout.get("height", 450)
    )


def _take_control(layout: dict[str, Any]) -> dict[str, Any] | None:
    """The browser's own menus and sliders replace those of `plot.slider`, which a finger works badly."""
    for key, kind, steps in [("updatemenus", "menu", "buttons"), ("sliders", "slider", "steps")]:
        if len(layout.get(key, [])) == 1 and "name" in layout[key][0]:
            (control,) = layout.pop(key)
            layout["height"] -= CONTROL_HEIGHT
            return {
                "kind": kind,
                "name": unescape(control["name"]),
                "start": control["active"],
                "labels": [unescape(step["label"]) for step in control[steps]],
                "styles": [step["args"][0] for step in control[steps]],
            }
    return None
