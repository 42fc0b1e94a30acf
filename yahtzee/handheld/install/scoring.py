"""Whether a sketch still scores by the rules that our player was solved for."""

import re
import zlib

from yahtzee._support.errors import YahtzeeError
from yahtzee.handheld.install.places import Tab

_BOXES = "calculateCategoryScore"
# The `fingerprint` of each function that scores, the same in V1 and V2 as published.
FINGERPRINTS = {
    _BOXES: 0xE7C48C7F,
    "isStraight": 0xEFE56F1F,
    "isLargeStraight": 0x1D65D5F2,
    "isYahtzee": 0x9539E985,
    "calculateTotal": 0x28C1F786,
    "calculateTotalWithBonuses": 0x4B618DEE,
    "selectCategory": 0x72392188,
}
# selectCategory is mostly celebrations, which are the owner's to change. These statements give the points.
_GIVES_POINTS = re.compile(r"if\([^{};]*\)\{\(\*yahtzeeBonus\)[^;]*;|(?:score|scores\[\w+\])[-+*/]?=(?!=)[^;]*;")
_PRINTING = re.compile(r"Serial\.print(?:ln)?\([^;]*;")


def fingerprint(tabs: list[Tab], function: str) -> int:
    """A checksum of its code, without comments, spacing or printing to the serial port. 0 if it is missing."""
    code = "".join(tab.code[body.start : body.end] for tab in tabs for body in tab.bodies(function))
    code = _PRINTING.sub("", "".join(code.split()))
    if function == "selectCategory":
        code = "".join(_GIVES_POINTS.findall(code))
    return zlib.crc32(code.encode())


def check_scoring(tabs: list[Tab]) -> None:
    """A sketch without the stock function for a box's points has nothing to compare, and passes."""
    if not fingerprint(tabs, _BOXES):
        return
    if changed := [function for function, stock in FINGERPRINTS.items() if fingerprint(tabs, function) != stock]:
        raise YahtzeeError(
            f"This sketch's scoring was changed, in {' and '.join(changed)}, so nothing was written. "
            "The new player knows only the handheld's own rules, and would play badly by others. "
            "Put that code back as it was when you downloaded the sketch, and try again."
        )
