"""A card as people type it: ones=3,yahtzee=50."""

import re
from collections.abc import Iterator, Mapping

from yahtzee._support.errors import YahtzeeError, quoted, whole_number
from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.names import line_named
from yahtzee.core.game.rules import Rules, box_name

EXTRAS = "extra_yahtzees"

Filled = str | Mapping[str, int | None]


def read_boxes(filled: Filled, rules: Rules) -> dict[str, int | None]:
    """The points in each filled box, or None where they are not given; and any count of extra Yahtzees."""
    points: dict[str, int | None] = {}
    for text, value in _split(filled) if isinstance(filled, str) else filled.items():
        box = EXTRAS if line_named(text) == EXTRAS else box_name(text, rules)
        if box in points:
            raise YahtzeeError(f"The card lists {box} twice.")
        is_left_out = value is None and box != EXTRAS
        points[box] = None if is_left_out else whole_number(box_title(box), value, 0, 9999)
    return points


def _split(card: str) -> Iterator[tuple[str, int | None]]:
    for part in map(str.strip, re.split(r"[,;\n]", card)):
        if match := re.fullmatch(r"([^=:]+)[=:]\s*(-?[0-9]{1,9})", part):
            yield match[1].strip(), int(match[2])
        elif re.fullmatch(r"[^=:]*[^\W\d]", part):
            yield part, None
        elif part not in ("", "-"):
            raise YahtzeeError(f"Cannot read {quoted(part)} on the card. Write it like ones=3,yahtzee=50.")
